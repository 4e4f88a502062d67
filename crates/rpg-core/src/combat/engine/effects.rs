//! Carrying out effects. No mark is named here but the two that the engine keeps for itself.

use super::happening::{Happening, Narrator};
use crate::combat::battle::Battle;
use crate::combat::effect::{Amount, Change, Mark};
use crate::combat::roster::Armed;
use crate::combat::sides::Sides;
use crate::monster::Condition;

impl Armed {
    #[inline]
    pub(in crate::combat) fn holds(&self, battle: &Battle) -> bool {
        self.slot.as_ref().is_none_or(|slot| battle.get(slot.counter) != 0)
    }

    /// Given what was rolled for it, if it is rolled.
    #[inline]
    pub(in crate::combat) fn amount(&self, battle: &Battle, rolled: u32) -> i64 {
        match self.effect.amount {
            Amount::Level => self.slot.as_ref().map_or(0, |slot| slot.level(battle)).into(),
            Amount::Number(number) => number.into(),
            Amount::Roll(_) => rolled.into(),
        }
    }
}

impl Sides<'_> {
    /// What holds for a fighter now, with the amounts.
    #[inline]
    pub(in crate::combat) fn changes(
        self,
        battle: &Battle,
        at: usize,
    ) -> impl Iterator<Item = (Change, i64)> {
        let holding = self.combatant(at).effects.iter().filter(|armed| armed.holds(battle));
        holding.map(|armed| (armed.effect.change, armed.amount(battle, 0)))
    }

    /// Of the effects on one number of a blow.
    #[inline(always)]
    pub(super) fn total(self, battle: &Battle, at: usize, wanted: Change) -> i64 {
        if self.combatant(at).has_modifiers { self.sum(battle, at, wanted) } else { 0 }
    }

    #[inline(never)]
    fn sum(self, battle: &Battle, at: usize, wanted: Change) -> i64 {
        self.changes(battle, at).filter(|&(change, _)| change == wanted).map(|(_, amount)| amount).sum()
    }

    /// Whether a fighter stands, and would not lose a turn that began now.
    #[cfg(feature = "serde")]
    pub(crate) fn can_move(self, battle: &Battle, at: usize) -> bool {
        self.stands(battle, at) && self.sum(battle, at, Change::LoseTurn) == 0 && self.has_a_turn(battle, at)
    }

    /// Carries out an effect that holds, on a fighter who stands. Returns whether the battle goes on.
    pub(in crate::combat) fn apply(
        self,
        battle: &mut Battle,
        armed: &Armed,
        rolled: u32,
        narrator: &mut impl Narrator,
    ) -> bool {
        let (at, amount) = (armed.bearer, armed.amount(battle, rolled) as u32);
        match (armed.effect.change, &armed.slot) {
            (Change::Heal, _) => {
                let health = self.heal(battle, at, amount);
                narrator.tell_if(health > 0, Happening::Healed { by: at, at, health });
            }
            (Change::Hurt, Some(slot)) if amount > 0 => {
                self.set_health(battle, at, self.health(battle, at).saturating_sub(amount));
                narrator.tell(Happening::Hurt { at, mark: &slot.mark, damage: amount });
                if !self.stands(battle, at) {
                    let by = self.standing(battle, self.enemies(at)).next().unwrap_or(self.enemies(at).start);
                    self.fall(battle, by, at, narrator);
                    return !self.is_beaten(battle, at);
                }
            }
            (Change::LoseTurn, Some(slot)) => {
                // One for this turn, and one for the next.
                self.set_level(battle, at, &Mark::Idle, 2);
                narrator.tell(Happening::LostTurn { at, mark: &slot.mark });
            }
            (change @ (Change::Fade | Change::End), Some(slot)) => {
                let left =
                    if change == Change::End { 0 } else { battle.get(slot.counter).saturating_sub(amount) };
                battle.set(slot.counter, left);
                narrator.tell_if(left == 0, Happening::Unmarked { at, mark: &slot.mark });
            }
            _ => {}
        }
        true
    }

    pub(super) fn give(
        self,
        battle: &mut Battle,
        at: usize,
        mark: &Mark,
        level: u32,
        narrator: &mut impl Narrator,
    ) {
        self.set_level(battle, at, mark, level);
        narrator.tell(Happening::Marked { at, mark, level });
    }

    /// A member who has just lost a turn cannot be made to skip more, or the player might never be asked again.
    pub(super) fn give_condition(
        self,
        battle: &mut Battle,
        at: usize,
        condition: &Condition,
        narrator: &mut impl Narrator,
    ) {
        let (mark, is_own_turn) = (condition.mark(), at == battle.actor());
        if condition.nature.skips && !is_own_turn && self.level(battle, at, &Mark::Idle) > 0 {
            return narrator.tell(Happening::Resisted { at, name: &condition.nature.name });
        }
        let level = condition.level(is_own_turn);
        if self.stands(battle, at) && level > self.level(battle, at, &mark) {
            self.set_level(battle, at, &mark, level);
            narrator.tell(Happening::Marked { at, mark: &mark, level: condition.turns });
        }
    }

    /// Returns the health regained.
    pub(super) fn heal(self, battle: &mut Battle, at: usize, healing: u32) -> u32 {
        let mut health = self.health(battle, at);
        let gain = restore(&mut health, self.stats(at).health(), healing);
        self.set_health(battle, at, health);
        gain
    }

    /// For a fighter whose health has reached 0.
    pub(super) fn fall(self, battle: &mut Battle, by: usize, at: usize, narrator: &mut impl Narrator) {
        let fallen = self.combatant(at);
        battle.set(fallen.memory.counter, 0);
        fallen.marks.iter().for_each(|slot| battle.set(slot.counter, 0));
        narrator.tell(Happening::Fell { by, at });
    }

    /// The battle is over, and all that lasted only for it.
    pub(crate) fn finish(self, battle: &mut Battle) {
        let marks = self.roster.fighters.iter().flat_map(|fighter| &fighter.marks);
        let counters = marks.filter(|slot| !slot.mark.outlasts_the_battle()).map(|slot| slot.counter);
        counters.chain(self.roster.underway).for_each(|counter| battle.set(counter, 0));
        battle.set_cursor(Default::default());
    }
}

/// Heals up to the maximum, and returns the health regained.
#[inline]
pub(crate) fn restore(health: &mut u32, max_health: u32, healing: u32) -> u32 {
    let restored = healing.min(max_health - *health);
    *health += restored;
    restored
}
