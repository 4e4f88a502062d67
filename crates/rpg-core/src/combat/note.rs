//! What the tabletop's rules have to say of one fighter, which every game tells alike.

use alloc::string::String;
use core::fmt;

use crate::monster::{DamageType, Name, Save};

/// Why a blow went as it did, or what else befell a fighter by the tabletop's rules.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize), serde(tag = "what", rename_all = "snake_case"))]
#[non_exhaustive]
pub enum Note {
    /// It rolled for the order of turns, for any like foes after it too. These come in that order.
    Initiative {
        /// With its bonus.
        total: i32,
    },
    /// Its attack, which is told next, is the better of two rolls.
    Advantage,
    /// The worse of two.
    Disadvantage,
    /// It made a saving throw.
    Saved {
        /// Which.
        save: Save,
        /// Whether it succeeded.
        passed: bool,
    },
    /// It takes half.
    Resists {
        /// Of this type.
        kind: Option<DamageType>,
    },
    /// It takes double.
    Vulnerable {
        /// Of this type.
        kind: Option<DamageType>,
    },
    /// It is untouched.
    Immune {
        /// By a type of damage, a condition, or a move that could not overcome it.
        to: String,
    },
    /// It paid for a trait, or one made a move.
    Invoked {
        /// The trait's.
        name: String,
    },
    /// A trait of its own hurt it.
    Suffered {
        /// The trait's.
        name: String,
        /// Not cut to the health left.
        damage: u32,
    },
    /// A move or a pool is ready again.
    Recharged {
        /// Its name.
        name: String,
    },
    /// It gained temporary health.
    Bolstered {
        /// How much it has now.
        health: u32,
    },
    /// Its maximum health fell.
    Withered {
        /// By how much.
        health: u32,
    },
    /// It lost its concentration.
    Distracted,
    /// It stayed at 1 health.
    Endured,
    /// It made a death save. With three passed it is stable.
    DeathSave {
        /// So far.
        passed: u32,
        /// So far.
        failed: u32,
    },
    /// It is stable, and nothing will raise it in this battle.
    Subdued,
    /// Its death save was a 20.
    Rallied,
    /// A member who could have been raised no longer can.
    Died,
}

impl Note {
    /// Of a fighter, or else of "you".
    pub(crate) fn tell(&self, f: &mut fmt::Formatter<'_>, fighter: Option<&Name>) -> fmt::Result {
        let (who, is, has, s) =
            fighter.map_or(("You".into(), "are", "have", ""), |name| (name.first(), "is", "has", "s"));
        let damage = |kind: &Option<DamageType>| kind.map_or("damage", DamageType::word);
        write!(f, "{who} ")?;
        match self {
            Self::Initiative { total } => write!(f, "roll{s} {total} for initiative."),
            Self::Advantage => write!(f, "attack{s} with advantage."),
            Self::Disadvantage => write!(f, "attack{s} with disadvantage."),
            Self::Saved { save, passed: true } => {
                write!(f, "save{s} (DC {} {}).", save.dc, save.ability.name())
            }
            Self::Saved { save, .. } => {
                write!(f, "fail{s} to save (DC {} {}).", save.dc, save.ability.name())
            }
            Self::Resists { kind } => write!(f, "resist{s} {}.", damage(kind)),
            Self::Vulnerable { kind } => write!(f, "{is} vulnerable to {}.", damage(kind)),
            Self::Immune { to } => write!(f, "{is} unaffected ({to})."),
            Self::Invoked { name } => write!(f, "use{s} {name}."),
            Self::Suffered { name, damage } if name.is_empty() => write!(f, "lose{s} {damage} HP."),
            Self::Suffered { name, damage } => write!(f, "lose{s} {damage} HP to {name}."),
            Self::Recharged { name } => write!(f, "{has} {name} ready again."),
            Self::Bolstered { health } => write!(f, "{has} {health} temporary HP."),
            Self::Withered { health } => write!(f, "lose{s} {health} of maximum HP."),
            Self::Distracted => write!(f, "lose{s} concentration."),
            Self::Endured => write!(f, "stay{s} up, with 1 HP."),
            Self::DeathSave { passed: 3, .. } => write!(f, "make{s} a third death save, and {is} stable."),
            Self::DeathSave { passed, failed } => write!(f, "{is} dying: {passed} passed, {failed} failed."),
            Self::Subdued => write!(f, "{is} stable, but out of the fight."),
            Self::Rallied => write!(f, "roll{s} a 20 on a death save!"),
            Self::Died => write!(f, "{is} dead."),
        }
    }
}
