//! The [`Monster`] trait, the six standard monsters, and the [`Bestiary`] that finds them by kind. A monster can also be
//! put together from [`Move`]s, as a [`DataMonster`].
//!
//! ```
//! use rpg_core::monster::{Guard, Monster, Stats, Strike, Turn};
//! use rpg_core::roll;
//!
//! /// Winds up for a turn, then hits three times as hard. Its hide stops weak blows.
//! struct Ogre;
//!
//! impl Monster for Ogre {
//!     fn name(&self) -> &str {
//!         "Ogre"
//!     }
//!     fn default_stats(&self) -> Stats {
//!         Stats::new(60, roll!("2d6"))
//!     }
//!     fn strike(&self, turn: &mut Turn<'_>) -> Strike {
//!         let wound_up = turn.memory() == 1;
//!         turn.remember(if wound_up { 0 } else { 1 });
//!         if wound_up { Strike::hit(turn.roll_attack()).times(3) } else { Strike::miss() }
//!     }
//!     fn defend(&self, blow: u32, _turn: &mut Turn<'_>) -> Guard {
//!         if blow < 7 { Guard::Dodge } else { Guard::Take }
//!     }
//! }
//! ```

mod aim;
mod bestiary;
mod combo;
mod condition;
mod data;
mod foe;
mod harm;
mod higher;
mod kinds;
mod model;
pub(crate) mod move_checks;
mod move_extras;
mod move_words;
mod moves;
mod name;
mod profile;
mod sourcebook;
mod standard_conditions;
mod stats;
mod strike;
mod targeting;
mod terms;
mod trait_checks;
mod trait_words;
mod traits;
mod turn;
mod when;

pub(crate) use aim::{Aim, D20};
pub use bestiary::Bestiary;
pub use data::{DataMonster, DataMonsterBuilder};
pub(crate) use foe::FightKey;
pub use foe::Foe;
pub use harm::{Damage, Harm};
pub use kinds::Standard;
pub use kinds::Standard::{Dragon, FrostQueen, Goblin, Sahur, Troll, Wizard};
pub use model::{Condition, Endurance, Higher, Move, Trait};
pub(crate) use model::{Cost, Extras};
pub use name::Name;
pub use profile::{LeftOut, Pool, Profile, Refill};
pub use sourcebook::{Request, SourceError, Sourcebook};
pub use stats::{Fighter, Stats};
pub(crate) use strike::Patient;
pub use strike::{Guard, Strike};
pub use targeting::Targeting;
pub(crate) use terms::is_usual;
pub use terms::{Ability, DamageType, Rolls, Save, Timing, Trigger, Until};
pub(crate) use trait_checks::Node;
pub use turn::Turn;
pub(crate) use turn::{Scene, Told};
pub(crate) use when::Subject;
pub use when::Test;

pub use crate::limits::UnknownKind;

/// How a kind of monster behaves. The engine keeps its health and its memory, and applies what it decides.
///
/// What [`strike`](Self::strike) and [`defend`](Self::defend) return must follow from their arguments alone: take
/// randomness from the [`Turn`] and keep state in [`Turn::memory`]. Then seeds, saves, undo and exact odds all work
/// for the monster with no further code. The solvers may ask once and reuse the answer in many states, and make only
/// spot checks, so a monster that keeps state elsewhere can get wrong odds with no error.
pub trait Monster: Send + Sync {
    /// What the player calls it: "Frost Queen".
    fn name(&self) -> &str;

    /// Its health, attack and defense, unless a [`Foe`] or a dungeon file sets others.
    fn default_stats(&self) -> Stats;

    /// What dungeon files and saves call it; by default, its name. Letter case, spaces, `-` and `_` do not matter.
    ///
    /// A save finds its monsters again by kind, so give monsters that behave differently different kinds. Saving
    /// refuses a game in which it can tell that two monsters share one.
    fn kind(&self) -> &str {
        self.name()
    }

    /// A few words that warn the player of what is special about it: "dodges 30% of blows".
    fn ability(&self) -> Option<&str> {
        None
    }

    /// Its move. By default it hits for one roll of its attack.
    fn strike(&self, turn: &mut Turn<'_>) -> Strike {
        Strike::hit(turn.roll_attack())
    }

    /// The moves that [`Strike::using`] picks from. They are checked as a [`DataMonster`]'s are.
    fn moves(&self) -> &[Move] {
        &[]
    }

    /// Its initiative, saving throws, resistances and traits, if it follows the tabletop's rules.
    fn profile(&self) -> Option<&Profile> {
        None
    }

    /// Whom it aims at, by a place in [`Turn::party`]. It is asked before each move, if several heroes stand. With
    /// `None`, or a place where nobody stands, its foe's [`Targeting`] decide.
    fn target(&self, turn: &mut Turn<'_>) -> Option<usize> {
        let _ = turn;
        None
    }

    /// Its answer to the hero's `blow`, which it sees multiplied but before defense. By default it takes it.
    fn defend(&self, blow: u32, turn: &mut Turn<'_>) -> Guard {
        let _ = (blow, turn);
        Guard::Take
    }

    /// The health that it regains at the end of each round, stunned or not.
    fn regeneration(&self) -> u32 {
        0
    }

    /// The name of the move that it will make next, to warn the player, if its [memory](Turn::memory) says so.
    fn announcement(&self, memory: u32) -> Option<&str> {
        let _ = memory;
        None
    }

    /// What it is made of, which saves and files go by. Only a wrapper that changes nothing should forward this.
    fn definition(&self) -> Definition<'_> {
        Definition::Code(core::any::type_name::<Self>())
    }
}

/// What a [`Monster`] is made of.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Definition<'a> {
    /// Code, in the Rust type of this name. Saves and files hold only its kind.
    Code(&'static str),
    /// Moves, which saves and files hold whole.
    Data(&'a DataMonster),
}

macro_rules! forward_monster {
    ($($pointer:ty),*) => {$(
        impl<M: Monster + ?Sized> Monster for $pointer {
            fn name(&self) -> &str {
                (**self).name()
            }

            fn default_stats(&self) -> Stats {
                (**self).default_stats()
            }

            fn kind(&self) -> &str {
                (**self).kind()
            }

            fn ability(&self) -> Option<&str> {
                (**self).ability()
            }

            fn strike(&self, turn: &mut Turn<'_>) -> Strike {
                (**self).strike(turn)
            }

            fn moves(&self) -> &[Move] {
                (**self).moves()
            }

            fn profile(&self) -> Option<&Profile> {
                (**self).profile()
            }

            fn target(&self, turn: &mut Turn<'_>) -> Option<usize> {
                (**self).target(turn)
            }

            fn defend(&self, blow: u32, turn: &mut Turn<'_>) -> Guard {
                (**self).defend(blow, turn)
            }

            fn regeneration(&self) -> u32 {
                (**self).regeneration()
            }

            fn announcement(&self, memory: u32) -> Option<&str> {
                (**self).announcement(memory)
            }

            fn definition(&self) -> Definition<'_> {
                (**self).definition()
            }
        }
    )*};
}

forward_monster!(&M, alloc::boxed::Box<M>, alloc::sync::Arc<M>);
