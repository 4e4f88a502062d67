//! What the tabletop's rules add to a move.

use alloc::string::String;
use alloc::vec::Vec;

use super::terms::{is_usual, words};
use super::{Cost, Damage, Extras, Harm, Higher, Move, Save, Test, Timing};
use crate::dice::Roll;

impl Move {
    /// The same move with one more part to its blow, which may have a type.
    ///
    /// ```
    /// use rpg_core::monster::{DamageType, Harm, Move};
    /// use rpg_core::roll;
    ///
    /// let brand = Move::new("Brand")
    ///     .with_harm(Harm::new(roll!("1d8+3"), DamageType::Slashing))
    ///     .with_harm(Harm::new(roll!("2d6"), DamageType::Fire));
    /// assert_eq!(brand.summary(), "1d8+3 slashing plus 2d6 fire");
    /// ```
    pub fn with_harm(mut self, harm: impl Into<Harm>) -> Self {
        let harms = Vec::from_iter(self.harms().chain([harm.into()]));
        self.damage = Some(total(&harms).unwrap_or(harms[0].damage));
        self.extras.harms = if matches!(harms[..], [Harm { kind: None, .. }]) { Vec::new() } else { harms };
        self
    }

    /// The same move, taking this part of a round in place of an action.
    pub fn with_takes(mut self, timing: Timing) -> Self {
        self.extras.takes = timing;
        self
    }

    /// For a member: the same move, which is what their plain attack makes.
    pub fn with_plain(mut self) -> Self {
        self.extras.plain = true;
        self
    }

    /// The same move, which lands if its target fails a saving throw, in place of a roll to hit.
    pub fn with_save(mut self, save: Save) -> Self {
        self.extras.save = Some(save);
        self
    }

    /// The same move with more words that a [`Test`] can find. The rules know "ranged", "magical" and "spell".
    pub fn with_tags(mut self, tags: impl IntoIterator<Item = impl AsRef<str>>) -> Self {
        self.extras.tags.extend(words(tags));
        self
    }

    /// The same move, only at a target for which these tests all pass too.
    pub fn with_when(mut self, tests: impl IntoIterator<Item = impl Into<Test>>) -> Self {
        self.extras.when.extend(tests.into_iter().map(Into::into));
        self
    }

    /// The same move, which once made comes back on a d6 of this or more, as its user's turn begins.
    pub fn with_recharge(mut self, least: u32) -> Self {
        self.extras.recharge = Some(least);
        self
    }

    /// The same move, taking so much from a [`Pool`](super::Pool).
    pub fn with_cost(mut self, pool: impl Into<String>, amount: u32) -> Self {
        self.extras.cost = Some(Cost { pool: pool.into(), amount });
        self
    }

    /// The same move as a spell, which spends the lowest slot of this level or more.
    pub fn with_slot(mut self, level: u32) -> Self {
        self.extras.slot = Some(level);
        self
    }

    /// The same spell, which gains this for each level of slot above its own. Each level is then a move of its own.
    pub fn with_higher(mut self, higher: Higher) -> Self {
        self.extras.higher = higher;
        self
    }

    /// The same move, made so many times, with targets as for a [combo](Self::with_combo).
    pub fn with_repeat(mut self, times: u32) -> Self {
        self.extras.repeat = Some(times).filter(|&times| times != 1);
        self
    }

    /// The same move with one more that follows it at the same target, after a hit or a failed save.
    pub fn with_on_hit(mut self, next: Self) -> Self {
        self.extras.on_hit.push(next);
        self
    }

    /// The same move with one more that follows it after a miss or a successful save.
    pub fn with_on_miss(mut self, next: Self) -> Self {
        self.extras.on_miss.push(next);
        self
    }

    /// The same move, falling only on enemies whose healths add up to this roll or less, the weakest first.
    pub fn with_overcomes(mut self, health: Roll) -> Self {
        self.extras.overcomes = Some(health);
        self
    }

    /// The same move, dropping its target to 0 health.
    pub fn with_slays(mut self) -> Self {
        self.extras.slays = true;
        self
    }

    /// The same move, lowering its target's maximum health by its damage, or by that of the move that it follows.
    pub fn with_withers(mut self) -> Self {
        self.extras.withers = true;
        self
    }

    /// The same move, whose damage leaves a member that it drops stable, and past any healing for the battle.
    pub fn with_subdues(mut self) -> Self {
        self.extras.subdues = true;
        self
    }

    /// The same move, giving temporary health to whoever its heal would go to.
    pub fn with_temporary(mut self, health: Roll) -> Self {
        self.extras.temporary = Some(health);
        self
    }

    /// The same move, ending these conditions too for whoever its heal would go to.
    pub fn with_cures(mut self, conditions: impl IntoIterator<Item = impl AsRef<str>>) -> Self {
        self.extras.cures.extend(words(conditions));
        self
    }

    /// The same move, giving its user another action in this turn.
    pub fn with_extra_action(mut self) -> Self {
        self.extras.extra_action = true;
        self
    }

    /// The same move, aimed at its own user. That is for one that a condition [does](super::Trait::with_does).
    pub fn with_on_self(mut self) -> Self {
        self.extras.on_self = true;
        self
    }

    /// The parts of its blow.
    pub fn harms(&self) -> impl Iterator<Item = Harm> + Clone {
        let whole = self.damage.filter(|_| self.extras.harms.is_empty());
        self.extras.harms.iter().copied().chain(whole.map(Harm::from))
    }

    /// The part of a round that it takes.
    pub fn takes(&self) -> Timing {
        self.extras.takes
    }

    /// Whether it asks for any of the tabletop's rules by itself. Types of damage do not, until somebody resists one.
    pub(crate) fn is_tabletop(&self) -> bool {
        let Extras { harms, .. } = &self.extras;
        let conditions = self.inflicts.iter().chain(&self.gains);
        !is_usual(&Extras { harms: Vec::new(), tags: Vec::new(), ..self.extras.clone() })
            || (harms.len() > 1 && total(harms).is_none())
            || (self.ally && self.targets > 1)
            || conditions.into_iter().any(|condition| condition.nature.is_tabletop())
    }
}

/// Some rolls as one, if they can be.
fn total(harms: &[Harm]) -> Option<Damage> {
    let mut rolls =
        harms.iter().map(|harm| if let Damage::Roll(roll) = harm.damage { Some(roll) } else { None });
    let first = rolls.next()??;
    rolls.try_fold(first, |sum, roll| sum.and(roll?, 1).ok()).map(Damage::Roll)
}
