//! Building and reading a move.

use alloc::string::String;

use super::{Condition, Damage, Extras, Move};
use crate::dice::{Chance, Roll};
use crate::uncompared::Uncompared;

impl Move {
    /// The most skills that a hero may have, and the most moves that a monster may.
    pub(crate) const MAX_PER_FIGHTER: usize = 64;

    /// The `targets` of a move that falls on every enemy.
    pub(crate) const ALL: u32 = u32::MAX;

    /// A move that does nothing yet. A monster's or an item's may have an empty name.
    pub fn new(name: impl Into<String>) -> Self {
        Self {
            name: name.into(),
            text: String::new(),
            damage: None,
            times: 1,
            critical: Chance::percent(0),
            drain: false,
            poison: 0,
            stun: Chance::percent(0),
            hit: None,
            heal: None,
            block: 0,
            exposed: 1,
            uses: None,
            weight: None,
            then: None,
            to_hit: None,
            half_on_miss: false,
            targets: 1,
            ally: false,
            revive: false,
            combo: None,
            inflicts: None,
            gains: None,
            extras: Extras::default(),
            parts: Uncompared::default(),
        }
    }

    /// The same move under another name.
    pub fn with_name(self, name: impl Into<String>) -> Self {
        Self { name: name.into(), ..self }
    }

    /// The same move with a sentence that is told when it is made.
    pub fn with_text(self, text: impl Into<String>) -> Self {
        Self { text: text.into(), ..self }
    }

    /// The same move with a blow: [`Damage::Attack`], or a roll of its own.
    pub fn with_damage(mut self, damage: impl Into<Damage>) -> Self {
        self.extras.harms.clear();
        Self { damage: Some(damage.into()), ..self }
    }

    /// The same move with its blow multiplied.
    pub fn with_times(self, times: u32) -> Self {
        Self { times, ..self }
    }

    /// The same move with a chance that its blow is also doubled.
    pub fn with_critical(self, critical: Chance) -> Self {
        Self { critical, ..self }
    }

    /// The same move, healing the fighter by the health that the target loses to its blow.
    pub fn with_drain(self) -> Self {
        Self { drain: true, ..self }
    }

    /// The same move, raising the target's poison to this if it is lower.
    pub fn with_poison(self, poison: u32) -> Self {
        Self { poison, ..self }
    }

    /// The same move with a chance that the target loses its next move.
    pub fn with_stun(self, stun: Chance) -> Self {
        Self { stun, ..self }
    }

    /// The same move, leaving a condition on each target that it lands on.
    pub fn with_inflicts(self, condition: Condition) -> Self {
        Self { inflicts: Some(condition), ..self }
    }

    /// The same move, giving a condition to its user, whether or not it lands, or else to the [ally](Self::with_ally).
    pub fn with_gains(self, condition: Condition) -> Self {
        Self { gains: Some(condition), ..self }
    }

    /// The same move with only a chance of landing. If it does not, it does nothing to its target.
    ///
    /// A move with a roll of its own for damage then goes by this chance in place of its user's bonus to hit.
    pub fn with_hit(self, hit: Chance) -> Self {
        Self { hit: Some(hit), ..self }
    }

    /// The same move, healing the fighter by a roll whether or not it lands.
    pub fn with_heal(self, heal: Roll) -> Self {
        Self { heal: Some(heal).filter(|heal| heal.most() > 0), ..self }
    }

    /// For a hero: the same move with extra defense for the round.
    pub fn with_block(self, block: u32) -> Self {
        Self { block, ..self }
    }

    /// For a hero: the same move, multiplying the round's blows against them, before defense.
    pub fn with_exposed(self, exposed: u32) -> Self {
        Self { exposed, ..self }
    }

    /// For a skill: the same move with only so many uses in the whole game.
    pub fn with_uses(self, uses: u32) -> Self {
        Self { uses: Some(uses), ..self }
    }

    /// For a monster: the same move, picked `weight` times in the sum of all its moves' weights. The default is 1,
    /// or 0 for a move that a combo names.
    pub fn with_weight(self, weight: u32) -> Self {
        Self { weight: Some(weight), ..self }
    }

    /// For a monster: the same move, announcing the move of this name, which then comes next.
    pub fn with_then(self, next: impl Into<String>) -> Self {
        Self { then: Some(next.into()), ..self }
    }

    /// The same move with a [bonus to hit](super::Stats::with_to_hit) of its own, in place of its user's.
    pub fn with_to_hit(self, bonus: i32) -> Self {
        Self { to_hit: Some(bonus), ..self }
    }

    /// The same move, dealing half its blow where it does not land or is dodged.
    pub fn with_half_on_miss(self) -> Self {
        Self { half_on_miss: true, ..self }
    }

    /// The same move, also falling on other enemies at random, up to so many in all. Unless it rolls to hit, its damage is
    /// rolled once for them all.
    pub fn with_targets(self, targets: u32) -> Self {
        Self { targets, ..self }
    }

    /// The same move, falling on every enemy who stands.
    pub fn with_all_targets(self) -> Self {
        self.with_targets(Self::ALL)
    }

    /// The same move, whose heal and [gain](Self::with_gains) go to any one of its own side who stands. For a heal alone, they
    /// must be hurt.
    pub fn with_ally(self) -> Self {
        Self { ally: true, ..self }
    }

    /// Like [`with_ally`](Self::with_ally), for the fallen too.
    pub fn with_revive(self) -> Self {
        Self { ally: true, revive: true, ..self }
    }

    /// A move that makes the fighter's other moves of these names in order, where `"attack"` is the plain attack.
    pub fn with_combo(self, names: impl IntoIterator<Item = impl Into<String>>) -> Self {
        Self { combo: Some(names.into_iter().map(Into::into).collect()), ..self }
    }

    /// Its name.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The uses that it has, if they are counted.
    pub fn uses(&self) -> Option<u32> {
        self.uses
    }

    /// Whether its target is on its own side.
    pub fn is_for_ally(&self) -> bool {
        self.ally
    }

    /// Whether it does anything to an enemy, and so needs a target and can begin a battle.
    #[inline]
    pub fn aims(&self) -> bool {
        self.damage.is_some()
            || self.poison > 0
            || self.stun.hits() > 0
            || self.inflicts.is_some()
            || self.combo.is_some()
            || self.extras.save.is_some()
            || self.extras.slays
            || self.extras.withers
            || (self.to_hit.is_some() && !self.extras.on_hit.is_empty())
    }

    /// Whether it does any good to its user or an ally.
    pub(crate) fn helps(&self) -> bool {
        self.heal.is_some()
            || self.gains.is_some()
            || self.extras.temporary.is_some()
            || !self.extras.cures.is_empty()
    }

    #[inline]
    pub(crate) fn has_condition(&self) -> bool {
        self.inflicts.is_some() || self.gains.is_some()
    }

    #[inline]
    pub(crate) fn has_stance(&self) -> bool {
        self.block > 0 || self.exposed != 1
    }

    /// What it adds to its d20 for a user, if it needs a roll to hit.
    #[inline]
    pub(crate) fn bonus_to_hit(&self, user: &super::Stats) -> Option<i32> {
        let takes_users = match self.damage {
            _ if self.extras.save.is_some() => false,
            Some(Damage::Attack) => true,
            Some(Damage::Roll(_)) => self.hit.is_none(),
            None => false,
        };
        self.to_hit.or(user.to_hit().filter(|_| takes_users))
    }

    /// About the most that it can deal to one target for a fighter, before defense.
    pub(crate) fn most_damage(&self, fighter: &super::Stats) -> u32 {
        let most = |damage: Damage| {
            if let Damage::Roll(roll) = damage { roll.most() } else { fighter.attack().most() }
        };
        let blow = |part: &Self| part.damage.map_or(0, most).saturating_mul(part.times);
        self.parts().iter().map(blow).fold(0, u32::saturating_add)
    }

    /// Whether it heals or drains.
    pub fn restores_health(&self) -> bool {
        self.parts().iter().any(|part| {
            part.drain
                || part.heal.is_some()
                || part.gains.as_ref().is_some_and(|gains| gains.nature.heal.is_some())
        })
    }

    /// Whether it heals and does nothing else, so that outside a battle it costs no turn.
    #[inline]
    pub fn only_heals(&self) -> bool {
        self.heal.is_some()
            && !self.aims()
            && !self.has_stance()
            && self.gains.is_none()
            && self.extras.temporary.is_none()
    }
}
