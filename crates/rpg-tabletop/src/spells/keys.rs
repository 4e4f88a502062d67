//! The words in which the table of spells is written. Most stand for one of the core's keys.

use rpg_core::monster::{Ability, DamageType, Rolls, Trigger, Until};

/// A spell that is modelled.
#[derive(Debug)]
pub(super) struct Row {
    pub name: &'static str,
    pub level: u8,
    pub keys: &'static [Key],
    /// The clause that is left out, if any.
    pub lacks: &'static str,
}

pub(super) const fn spell(name: &'static str, level: u8, keys: &'static [Key]) -> Row {
    Row { name, level, keys, lacks: "" }
}

impl Row {
    pub const fn lacking(self, lacks: &'static str) -> Self {
        Self { lacks, ..self }
    }
}

/// A roll that may depend on the caster and on the slot.
#[derive(Clone, Copy, Debug)]
pub(super) struct Amount {
    pub count: u8,
    pub sides: u8,
    pub bonus: u8,
    pub adds_modifier: bool,
    /// What a higher slot adds: dice, or points.
    pub more_dice: u8,
    pub more_points: u8,
    /// The levels of slot that it takes to add them.
    pub step: u8,
}

/// Dice. A cantrip's damage has more of them as its caster rises.
pub(super) const fn d(count: u8, sides: u8) -> Amount {
    Amount { count, sides, bonus: 0, adds_modifier: false, more_dice: 0, more_points: 0, step: 1 }
}

pub(super) const fn flat(points: u8) -> Amount {
    d(0, 0).plus(points)
}

impl Amount {
    pub const fn plus(self, bonus: u8) -> Self {
        Self { bonus, ..self }
    }

    pub const fn plus_modifier(self) -> Self {
        Self { adds_modifier: true, ..self }
    }

    /// With so many more dice for each level of slot.
    pub const fn up(self, more_dice: u8) -> Self {
        Self { more_dice, ..self }
    }

    pub const fn up_points(self, more_points: u8) -> Self {
        Self { more_points, ..self }
    }

    /// With one more die for every two levels of slot.
    pub const fn up_slowly(self) -> Self {
        Self { step: 2, ..self.up(1) }
    }
}

/// Something about a move.
#[derive(Clone, Copy, Debug)]
pub(super) enum Key {
    Bonus,
    /// The spell is this trait, and no move.
    Reaction(&'static [Effect]),
    Melee,
    Ranged,
    /// Its damage needs no roll to hit.
    Unerring,
    Save(Ability),
    Half,
    Deals(Amount, DamageType),
    /// Damage that does not grow with the caster's level, even in a cantrip.
    Strikes(Amount, DamageType),
    /// Areas, in feet. A square is as a cube, a cylinder as a sphere, and a wall as a line.
    Cone(u8),
    Sphere(u8),
    Cube(u8),
    Line(u8),
    Targets(u8),
    /// One more for each level of slot.
    MoreTargets,
    /// It is made so many times, and once more for each level of slot.
    Darts(u8),
    /// It is made once for each die that a cantrip would have.
    Beams,
    Only(&'static str),
    Overcomes(Amount),
    Slays,
    Withers,
    Inflicts(&'static str, &'static [Effect]),
    OnHit(&'static [Key]),
    OnMiss(&'static [Key]),
    OnSelf,
    Ally,
    Heals(Amount),
    Temporary(Amount),
    Cures(&'static [&'static str]),
    Gains(&'static str, &'static [Effect]),
    /// While the spell lasts, its caster has this further move.
    Again(Until, &'static [Key]),
}

/// Something about a condition or a trait.
#[derive(Clone, Copy, Debug)]
pub(super) enum Effect {
    When(&'static str),
    Armor(i8),
    ToHit(i8),
    Blows(i8),
    Saves(i8),
    Advantage(Rolls),
    Disadvantage(Rolls),
    AddsD4,
    LosesD4,
    Extra(Amount, Option<DamageType>),
    Hurts(Amount, DamageType),
    Resist(&'static [&'static str]),
    Immune(&'static [&'static str]),
    Forbids(&'static [&'static str]),
    EnduresOnce,
    On(Trigger),
    Does(&'static [Key]),
    /// In each round, it reaches only as many as a sphere of this radius catches.
    Radius(u8),
    Part(&'static [Effect]),
    /// This and the rest are only for a condition.
    Is(&'static [&'static str]),
    Ends(Until),
    Turns(u8),
    SaveEnds(Ability),
    Percent(u8),
}
