//! What a fighter does in a round, as data.

use alloc::string::String;

use super::Strike;
use crate::dice::{Chance, Dice, Roll};

/// What a [`Move`]'s blow rolls.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Damage {
    /// The fighter's own attack, boosts included.
    Attack,
    /// Just this roll, with no boost.
    Roll(Roll),
}

impl From<Roll> for Damage {
    fn from(roll: Roll) -> Self {
        Self::Roll(roll)
    }
}

/// What a fighter does in a round: a monster's move, a hero's skill, or the use of an item.
///
/// It is checked with whatever it is given to, since some settings are only for a hero and some for a monster. A
/// fighter may have up to 32.
///
/// ```
/// use rpg_core::combat::{Action, Fight, Hero};
/// use rpg_core::monster::{Damage, Move, Troll};
/// use rpg_core::{Game, chance, dice::ScriptedDice};
///
/// let berserk = Move::new("Berserk").with_damage(Damage::Attack).with_times(3).with_exposed(2);
/// let sleep = Move::new("Sleep").with_stun(chance!(3 in 5)).with_uses(2);
/// let hero = Hero::default().with_skill(berserk).with_skill(sleep);
/// let events = Fight::new(hero, Troll)?.apply(Action::Use(1), &mut ScriptedDice::default().then_chance(true))?;
/// assert_eq!(events[1].to_string(), "The Troll is stunned.");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Move {
    pub(crate) name: String,
    pub(crate) text: String,
    pub(crate) damage: Option<Damage>,
    pub(crate) times: u32,
    pub(crate) critical: Chance,
    pub(crate) drain: bool,
    pub(crate) poison: u32,
    pub(crate) stun: Chance,
    pub(crate) hit: Chance,
    pub(crate) heal: Option<Roll>,
    pub(crate) block: u32,
    pub(crate) exposed: u32,
    pub(crate) uses: Option<u32>,
    pub(crate) weight: u32,
    pub(crate) then: Option<String>,
}

impl Move {
    /// The most skills that a hero may have, and the most moves that a monster may.
    pub(crate) const MAX_PER_FIGHTER: usize = 32;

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
            hit: Chance::percent(100),
            heal: None,
            block: 0,
            exposed: 1,
            uses: None,
            weight: 1,
            then: None,
        }
    }

    /// The same move with a sentence that is told when it is made.
    #[must_use]
    pub fn with_text(self, text: impl Into<String>) -> Self {
        Self { text: text.into(), ..self }
    }

    /// The same move with a blow: [`Damage::Attack`], or a roll of its own.
    #[must_use]
    pub fn with_damage(self, damage: impl Into<Damage>) -> Self {
        Self { damage: Some(damage.into()), ..self }
    }

    /// The same move with its blow multiplied.
    #[must_use]
    pub fn with_times(self, times: u32) -> Self {
        Self { times, ..self }
    }

    /// The same move with a chance that its blow is also doubled.
    #[must_use]
    pub fn with_critical(self, critical: Chance) -> Self {
        Self { critical, ..self }
    }

    /// The same move, healing the fighter by the health that the target loses to its blow.
    #[must_use]
    pub fn with_drain(self) -> Self {
        Self { drain: true, ..self }
    }

    /// The same move, raising the target's poison to this if it is lower.
    #[must_use]
    pub fn with_poison(self, poison: u32) -> Self {
        Self { poison, ..self }
    }

    /// The same move with a chance that the target loses its next move.
    #[must_use]
    pub fn with_stun(self, stun: Chance) -> Self {
        Self { stun, ..self }
    }

    /// The same move with only a chance of landing. If it does not, there is no blow, poison or stun.
    #[must_use]
    pub fn with_hit(self, hit: Chance) -> Self {
        Self { hit, ..self }
    }

    /// The same move, healing the fighter by a roll whether or not it lands.
    #[must_use]
    pub fn with_heal(self, heal: Roll) -> Self {
        Self { heal: Some(heal).filter(|heal| heal.most() > 0), ..self }
    }

    /// For a hero: the same move with extra defense for the round.
    #[must_use]
    pub fn with_block(self, block: u32) -> Self {
        Self { block, ..self }
    }

    /// For a hero: the same move, multiplying the round's blows against them, before defense.
    #[must_use]
    pub fn with_exposed(self, exposed: u32) -> Self {
        Self { exposed, ..self }
    }

    /// For a skill: the same move with only so many uses in the whole game.
    #[must_use]
    pub fn with_uses(self, uses: u32) -> Self {
        Self { uses: Some(uses), ..self }
    }

    /// For a monster: the same move, picked `weight` times in the sum of all its moves' weights.
    #[must_use]
    pub fn with_weight(self, weight: u32) -> Self {
        Self { weight, ..self }
    }

    /// For a monster: the same move, announcing the move of this name, which then comes next.
    #[must_use]
    pub fn with_then(self, next: impl Into<String>) -> Self {
        Self { then: Some(next.into()), ..self }
    }

    /// Its name.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The uses that it has, if they are counted.
    pub fn uses(&self) -> Option<u32> {
        self.uses
    }

    /// Whether it has a blow, poison or a stun, and so needs a target.
    #[inline]
    pub(crate) fn aims(&self) -> bool {
        self.damage.is_some() || self.poison > 0 || self.stun.hits() > 0
    }

    /// The largest blow that it can deal for a fighter, before defense.
    pub(crate) fn most_damage(&self, fighter: &super::Stats) -> u32 {
        let most = |damage: Damage| {
            if let Damage::Roll(roll) = damage { roll.most() } else { fighter.attack().most() }
        };
        self.damage.map_or(0, most).saturating_mul(self.times)
    }

    /// Whether it heals or drains.
    pub fn restores_health(&self) -> bool {
        self.drain || self.heal.is_some()
    }

    /// Whether it heals and does nothing else, so that outside a battle it costs no turn.
    #[inline]
    pub fn only_heals(&self) -> bool {
        self.heal.is_some() && !self.aims() && self.block == 0 && self.exposed == 1
    }

    /// Rolls it, for either side. A seed's game depends on the order: hit, damage, critical, stun, heal.
    pub(crate) fn roll(&self, attack: Roll, may_stun: bool, dice: &mut (impl Dice + ?Sized)) -> Strike {
        let strike = if !self.aims() {
            Strike::no_blow()
        } else if dice.chance(self.hit) {
            let strike = self.damage.as_ref().map_or(Strike::no_blow(), |damage| {
                let roll = if let Damage::Roll(roll) = damage { *roll } else { attack };
                let blow = Strike { drains: self.drain, ..Strike::hit(dice.roll(roll)).times(self.times) };
                if dice.chance(self.critical) { blow.critical() } else { blow }
            });
            Strike { stuns: may_stun && dice.chance(self.stun), ..strike.poisoning(self.poison) }
        } else {
            Strike::miss()
        };
        strike.healing(self.heal.map_or(0, |heal| dice.roll(heal)))
    }
}
