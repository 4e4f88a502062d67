//! Damage by its types, healing, and what comes of 0 health.

use super::d20::Throw;
use super::referee::{Moment, Referee, Scene};
use crate::combat::battle::Battle;
use crate::combat::effect::Mark;
use crate::combat::engine::Happening;
use crate::combat::note::Note;
use crate::combat::rulebook::seat::{Endings, Hook};
use crate::combat::rulebook::words::{self, Words};
use crate::combat::sides::Sides;
use crate::monster::{Ability, DamageType, Endurance, Save, Trigger, Until};

const UNTYPED: usize = DamageType::ALL.len();

/// The points of each type, and last of none.
#[derive(Clone, Copy, Default)]
pub(super) struct Points {
    amounts: [u32; UNTYPED + 1],
    /// A bit for each that has been added to.
    present: u16,
}

impl Points {
    #[inline]
    pub(super) fn add(&mut self, kind: Option<DamageType>, amount: i64) {
        let place = kind.map_or(UNTYPED, |kind| kind as usize);
        self.amounts[place] = (i64::from(self.amounts[place]) + amount).clamp(0, u32::MAX.into()) as u32;
        self.present |= 1 << place;
    }

    #[inline]
    fn places(&self) -> impl Iterator<Item = usize> + use<> {
        let mut bits = self.present;
        core::iter::from_fn(move || {
            (bits != 0).then(|| bits.trailing_zeros() as usize).inspect(|_| bits &= bits - 1)
        })
    }

    #[inline]
    pub(super) fn scale(&mut self, change: impl Fn(u32) -> u32) {
        self.places().for_each(|place| self.amounts[place] = change(self.amounts[place]));
    }

    #[inline]
    pub(super) fn total(&self) -> u32 {
        self.places().fold(0, |sum, place| sum.saturating_add(self.amounts[place]))
    }

    /// The types that come to anything.
    #[inline]
    pub(super) fn words(&self) -> Words {
        self.places().fold(0, |all, place| all | u16::from(self.amounts[place] > 0) << place) as Words
            & words::TYPES
    }

    pub(super) fn has_untyped(&self) -> bool {
        self.present >> UNTYPED != 0
    }
}

impl Sides<'_> {
    /// For a member who has fallen, whether that is for good. After a win the dying live, and a lost battle spares none.
    pub(crate) fn is_dead(self, battle: &Battle, at: usize) -> bool {
        !self.stands(battle, at)
            && (self.is_beaten(battle, at) || !self.scene(battle).is_some_and(|scene| scene.is_dying(at)))
    }
}

impl Scene<'_, '_> {
    /// To a condition with some words.
    pub(super) fn is_immune(self, at: usize, words: Words, source: usize) -> bool {
        self.rules(at, Hook::Takes, Moment { words, other: source })
            .any(|rule| rule.immune & words & !words::TYPES != 0)
    }
}

impl Referee<'_, '_> {
    /// Applies a fighter's resistances and the like. Returns whether any had a say.
    pub(super) fn resist(&mut self, at: usize, points: &mut Points, moment: Moment) -> bool {
        let rules = self.scene().rules(at, Hook::Takes, moment);
        let [resist, immune, vulnerable, absorb] =
            rules.fold([0; 4], |[resist, immune, vulnerable, absorb], rule| {
                [
                    resist | rule.resist,
                    immune | rule.immune,
                    vulnerable | rule.vulnerable,
                    absorb | rule.absorb,
                ]
            });
        if (resist | immune | vulnerable | absorb) & (words::ALL | Words::from(points.present) & words::TYPES)
            == 0
        {
            return false;
        }
        for place in points.places() {
            let has = |types: Words| types & (words::ALL | 1 << place & words::TYPES) != 0;
            let (kind, amount) = (DamageType::ALL.get(place).copied(), &mut points.amounts[place]);
            if has(immune | absorb) {
                self.note(at, || Note::Immune { to: kind.map_or("damage", DamageType::word).into() });
                let absorbed = core::mem::take(amount);
                if has(absorb) {
                    self.heal(at, at, absorbed);
                }
                continue;
            }
            if has(resist) {
                *amount /= 2;
                self.note(at, || Note::Resists { kind });
            }
            if has(vulnerable) {
                *amount = amount.saturating_mul(2);
                self.note(at, || Note::Vulnerable { kind });
            }
        }
        true
    }

    /// Takes damage off a fighter who stands, with all that follows. Returns the health lost.
    #[inline]
    pub(super) fn hurt(&mut self, at: usize, damage: u32, moment: Moment) -> u32 {
        if damage == 0 {
            return 0;
        }
        let (seat, health) = (self.seat(at), self.scene().health(at));
        let temporary = self.battle.get(seat.counters.temporary);
        let through = damage.saturating_sub(temporary);
        if temporary > 0 {
            self.battle.set(seat.counters.temporary, temporary.saturating_sub(damage));
        }
        if through < health {
            self.sides.set_health(self.battle, at, health - through);
            let check = Save::new(Ability::Constitution, (damage / 2).max(10));
            let keeping = Moment { words: words::CONCENTRATION, ..moment };
            if self.is_concentrating(at) && self.saving_throw(at, check, keeping, false) != Throw::Passed {
                self.note(at, || Note::Distracted);
                self.withdraw(at, Endings::only(Until::Concentration));
            }
        } else if self.endures(at, damage, moment) {
            self.sides.set_health(self.battle, at, 1);
            self.note(at, || Note::Endured);
        } else {
            self.fall(at, through - health >= self.scene().max_health(at), moment);
            return health;
        }
        self.lift(at, Until::Hurt);
        self.fire(at, Trigger::IsHurt, moment);
        through.min(health - 1)
    }

    fn endures(&mut self, at: usize, damage: u32, moment: Moment) -> bool {
        let mut place = 0;
        while let Some(rule) = self.scene().next_rule(at, Hook::Takes, moment, &mut place) {
            let holds = match rule.written.endures {
                Some(Endurance::UpTo(most)) => damage <= most,
                endurance => endurance.is_some(),
            };
            if holds && self.invoke(at, rule, moment.other) {
                let Some(Endurance::Save(save)) = rule.written.endures else { return true };
                let save = Save::new(save.ability, save.dc.saturating_add(damage));
                if self.saving_throw(at, save, Moment { words: 0, ..moment }, false) == Throw::Passed {
                    return true;
                }
            }
        }
        false
    }

    pub(super) fn fall(&mut self, at: usize, is_killed: bool, moment: Moment) {
        let (seat, fighter, is_member) = (self.seat(at), self.sides.combatant(at), at < self.sides.members());
        let enemies = self.sides.enemies(at);
        let by = Some(moment.other).filter(|other| enemies.contains(other));
        self.battle.unset(fighter.health);
        self.battle.unset(fighter.memory.counter);
        let stays = |mark: &Mark| matches!(mark, Mark::Rank) || (is_member && mark.outlasts_a_fall());
        fighter
            .marks
            .iter()
            .filter(|slot| !stays(&slot.mark))
            .for_each(|slot| self.battle.unset(slot.counter));
        self.tell(Happening::Fell { by: by.unwrap_or(enemies.start), at });
        if seat.has_death_saves && is_killed {
            self.die(at);
        } else if let Some(prone) = seat.status_of[self.table.prone].filter(|_| seat.has_death_saves) {
            let prone = &seat.statuses[usize::from(prone)];
            let is_prone = !self.scene().is_immune(at, prone.words, at);
            self.battle.set(prone.counter, is_prone.into());
        }
        self.withdraw(at, Endings::SOURCE_FALLS);
        self.fire(at, Trigger::Falls, moment);
        if let Some(by) = by {
            self.fire(by, Trigger::Fells, Moment { other: at, ..moment });
        }
    }

    /// For a member who has fallen.
    fn die(&mut self, at: usize) {
        let seat = self.seat(at);
        let conditions = seat.statuses.iter().map(|status| status.counter);
        conditions
            .chain([seat.counters.passed, seat.counters.failed])
            .for_each(|counter| self.battle.unset(counter));
        self.battle.set(seat.counters.dead, 1);
        self.note(at, || Note::Died);
    }

    /// For a member who is dying.
    pub(super) fn death_save(&mut self, at: usize) {
        let counters = &self.seat(at).counters;
        let [passed, failed] = [counters.passed, counters.failed].map(|counter| self.battle.get(counter));
        if passed == 3 {
            return;
        }
        let (passed, failed) = match self.d20(Default::default(), [2, 10, 20]) {
            0 => (passed, failed + 2),
            1 => (passed, failed + 1),
            2 => (passed + 1, failed),
            _ => {
                self.note(at, || Note::Rallied);
                return self.heal(at, at, 1);
            }
        };
        self.note(at, || Note::DeathSave { passed, failed: failed.min(3) });
        if failed >= 3 {
            return self.die(at);
        }
        self.battle.set(counters.passed, passed);
        self.battle.set(counters.failed, if passed == 3 { 0 } else { failed });
    }

    /// It raises one who has fallen, so whoever calls it has decided that it may.
    pub(super) fn heal(&mut self, by: usize, at: usize, healing: u32) {
        let (before, counters) = (self.scene().health(at), &self.seat(at).counters);
        let health = healing.min(self.scene().max_health(at).saturating_sub(before));
        if health == 0 || self.scene().is_forbidden(at, words::HEALING) {
            return;
        }
        self.sides.set_health(self.battle, at, before + health);
        if before > 0 {
            return self.tell(Happening::Healed { by, at, health });
        }
        [(counters.passed, 0), (counters.failed, 0)]
            .into_iter()
            .for_each(|(counter, level)| self.battle.set(counter, level));
        self.sides.set_level(self.battle, at, &Mark::Raised, 1);
        self.tell(Happening::Raised { by, at, health });
    }

    /// Lowers the maximum health of a fighter who stands. At 0, that kills.
    pub(super) fn wither(&mut self, at: usize, amount: u32, moment: Moment) {
        let (withered, health) = (self.seat(at).counters.withered, amount.min(self.scene().max_health(at)));
        if health > 0 {
            self.battle.set(withered, self.battle.get(withered) + health);
            self.note(at, || Note::Withered { health });
            match self.scene().health(at).min(self.scene().max_health(at)) {
                0 => self.fall(at, true, moment),
                left => self.sides.set_health(self.battle, at, left),
            }
        }
    }
}
