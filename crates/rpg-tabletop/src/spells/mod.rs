//! The spells of the SRD, as the moves and traits of whoever casts them.
//!
//! ```
//! use rpg_tabletop::spells::{Caster, Payment, cast};
//!
//! let mage = Caster { dc: 14, to_hit: 6, modifier: 3, level: 9 };
//! let fireball = cast("fireball", &mage).paid(Payment::Slots { highest: 5 });
//! assert_eq!(fireball.moves[0].at_level(5).unwrap().name(), "Fireball at level 5");
//! assert!(cast("light", &mage).is_ignored());
//! assert!(cast("counterspell", &mage).left_out().is_some());
//! ```

mod build;
mod keys;
mod modelled;
mod unmodelled;

use rpg_core::monster::{Move, Pool, Trait};

use keys::Row;

/// The figures that a spell takes from whoever casts it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Caster {
    /// What a saving throw against the spell must reach.
    pub dc: u32,
    /// The bonus to hit with a spell.
    pub to_hit: i32,
    /// The modifier of the spellcasting ability.
    pub modifier: i32,
    /// The level by which cantrips grow.
    pub level: u32,
}

/// What each casting of a spell costs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Payment<'a> {
    /// Nothing.
    AtWill,
    /// One of so many uses.
    PerDay(u32),
    /// A spell slot, unless it is a cantrip.
    Slots {
        /// The level of the caster's best slot. If that is no higher than the spell's, it gains nothing from a better one.
        highest: u32,
    },
    /// Some of a pool, which the caster must have.
    Pool {
        /// The pool's name.
        name: &'a str,
        /// How much of it.
        amount: u32,
    },
}

/// What a spell adds to a fighter.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Casting {
    /// The first is the casting itself. Others cast it at a higher level, or use it again while it lasts.
    pub moves: Vec<Move>,
    /// A spell that is a reaction is a trait.
    pub traits: Vec<Trait>,
    /// What its moves and traits need, beside their payment.
    pub pools: Vec<Pool>,
}

/// A spell in a caster's hands. It is modelled, perhaps with a clause left out, or ignored, or left out whole.
#[derive(Clone, Debug)]
#[must_use]
pub struct Spell {
    name: String,
    level: u32,
    fate: Fate,
    caster: Caster,
    is_self_only: bool,
    /// The bonus to hit that its caster has anyway.
    usual_to_hit: Option<i32>,
    /// Added to its first roll of damage.
    bonus_damage: i32,
    healing: Option<Healing>,
}

/// What a feature adds to a spell that heals.
#[derive(Clone, Copy, Debug)]
struct Healing {
    /// So much, and the spell's level.
    bonus: u8,
    /// Whether the caster regains that too.
    is_shared: bool,
}

#[derive(Clone, Copy, Debug)]
enum Fate {
    Modelled(&'static Row),
    Ignored,
    LeftOut(&'static str),
}

const HIGHEST_LEVEL: u32 = 9;

/// The tag of those whom Heat Metal can burn.
pub(crate) const METAL_ARMOR: &str = "in metal armor";

/// The spell of this name, in any letter case. One that is not known is left out.
///
/// A remark in brackets may follow the name, such as "(self only)" or "(level 5 version)".
pub fn cast(name: &str, caster: &Caster) -> Spell {
    let (name, remark) = split(name);
    let (name, level, mut fate) = find(&name).unwrap_or((&name, 0, Fate::LeftOut("an unknown spell")));
    let is_self_only = remark.contains("self only");
    // What is left of these is a way out, and a disguise.
    if (name == "Plane Shift" && is_self_only) || (name == "Shapechange" && remark.contains("no temporary")) {
        fate = Fate::Ignored;
    }
    let (name, caster) = (name.into(), *caster);
    let spell =
        Spell { name, level, fate, caster, is_self_only, usual_to_hit: None, bonus_damage: 0, healing: None };
    let version = remark.split_once("level ").and_then(|(_, rest)| rest.chars().next()?.to_digit(10));
    spell.at_level(version.unwrap_or(0))
}

/// Whether [`cast`] knows a spell of this name.
pub fn is_known(name: &str) -> bool {
    find(&split(name).0).is_some()
}

/// The name of every spell that is known.
pub fn names() -> impl Iterator<Item = &'static str> {
    all().map(|(name, ..)| name)
}

/// A name, and the remark after it in lower case.
fn split(text: &str) -> (String, String) {
    let (name, remark) = text.split_once('(').unwrap_or((text, ""));
    (name.trim_matches([' ', '*', '_']).replace('’', "'"), remark.to_ascii_lowercase())
}

fn all() -> impl Iterator<Item = (&'static str, u32, Fate)> {
    let modelled = modelled::SPELLS.iter().map(|row| (row.name, row.level.into(), Fate::Modelled(row)));
    modelled.chain(unmodelled::all())
}

fn find(name: &str) -> Option<(&'static str, u32, Fate)> {
    let named = |name: &str| all().find(|(known, ..)| known.eq_ignore_ascii_case(name));
    // Other books put an inventor's name before some spells.
    named(name).or_else(|| named(name.split_once("'s ")?.1))
}

impl Spell {
    /// Its name, as the SRD spells it.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The level at which it is cast: 0 for a cantrip, and for a spell that is not known.
    pub fn level(&self) -> u32 {
        self.level
    }

    /// Whether it has no bearing on a fight without a map.
    pub fn is_ignored(&self) -> bool {
        matches!(self.fate, Fate::Ignored)
    }

    /// Whether it comes to any move or trait.
    pub fn is_modelled(&self) -> bool {
        matches!(self.fate, Fate::Modelled(_))
    }

    /// What of it bears on a fight and is not modelled. That may be all of it, or a clause.
    pub fn left_out(&self) -> Option<&'static str> {
        match self.fate {
            Fate::Modelled(row) => Some(row.lacks).filter(|clause| !clause.is_empty()),
            Fate::Ignored => None,
            Fate::LeftOut(clause) => Some(clause),
        }
    }

    /// The same spell, cast at this level if that is higher than its own. A cantrip stays as it is.
    pub fn at_level(self, level: u32) -> Self {
        let level = if self.level == 0 { 0 } else { level.clamp(self.level, HIGHEST_LEVEL) };
        Self { level, ..self }
    }

    /// The same spell for a fighter with this bonus to hit. If the spell's is the same, it gives none of its own.
    pub fn beside(self, to_hit: i32) -> Self {
        Self { usual_to_hit: Some(to_hit), ..self }
    }

    /// The same spell, with more on its first roll of damage.
    pub(crate) fn with_bonus_damage(self, bonus_damage: i32) -> Self {
        Self { bonus_damage, ..self }
    }

    /// The same spell, which if it heals adds a bonus and its level. Its caster may regain as much.
    pub(crate) fn with_bonus_healing(self, bonus: u8, is_shared: bool) -> Self {
        Self { healing: Some(Healing { bonus, is_shared }), ..self }
    }

    /// Its moves and traits, at a price. There are none unless it is modelled.
    pub fn paid(&self, payment: Payment<'_>) -> Casting {
        match self.fate {
            Fate::Modelled(row) => build::casting(self, row, payment),
            _ => Casting::default(),
        }
    }
}
