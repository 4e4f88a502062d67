//! One hero against one monster, by the dungeon's rules: attack, heal or use a skill until one side falls.
//!
//! ```
//! use rpg_core::combat::{Action, Fight, Hero};
//! use rpg_core::{Game, Status, dice::SeededDice, monster::Troll};
//!
//! let mut fight = Fight::new(Hero::default(), Troll)?;
//! let mut dice = SeededDice::new(7);
//! while fight.status() == Status::Playing {
//!     for event in fight.apply(Action::Attack, &mut dice)? {
//!         println!("{event}");
//!     }
//! }
//! assert_eq!(fight.status(), Status::Won);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

pub(crate) mod ability;
mod action;
mod battle;
mod condition_event;
mod duel;
mod effect;
mod engine;
mod entrant;
mod event;
mod fight;
#[cfg(feature = "toml")]
pub(crate) mod file;
mod healing;
mod hero;
#[cfg(any(feature = "serde", feature = "toml"))]
pub(crate) mod kinds;
mod lone;
mod method;
mod narration;
mod note;
mod player;
#[cfg(any(feature = "serde", feature = "toml"))]
pub(crate) mod probe;
mod roster;
mod rounds;
mod rounds_method;
mod rulebook;
mod rules;
#[cfg(feature = "serde")]
mod save;
mod sides;
mod stock;
mod supplies;
mod tabletop;
mod twins;
pub(crate) mod view;

pub(crate) use ability::{Ability, HasAbilities};
pub use action::{Action, Refusal};
pub(crate) use battle::{Battle, Counter, Cursor, Healths, Phase, Stage};
pub use condition_event::Course;
pub(crate) use duel::{HERO, MONSTER, PlainBlows};
pub(crate) use effect::Mark;
pub(crate) use engine::{Decision, Happening, Narrator, Silence};
pub(crate) use entrant::Entrant;
pub use event::Event;
pub use fight::Fight;
pub use hero::Hero;
pub(crate) use method::{HasCarefulPlay, Method, PolicyOf, Start, TABLETOP_STEP_WORK, Tables};
pub(crate) use narration::narrator;
pub use note::Note;
#[cfg(feature = "serde")]
pub(crate) use roster::Bounded;
pub(crate) use roster::{MOST_FOES, Roster};
pub(crate) use rounds::Rounds;
pub(crate) use rounds_method::RoundsTables;
pub(crate) use rulebook::check_limits;
#[cfg(feature = "serde")]
pub(crate) use save::{
    FoeReader, FoeWriter, StoredFighter, StoredFoe, StoredHero, StoredKind, StoredMarks, StoredMove,
    StoredTraits,
};
pub(crate) use sides::{Choice, Sides, Snapshot};
pub(crate) use stock::Stock;
pub(crate) use supplies::Supplies;
pub(crate) use tabletop::{Hindrance, Supply};
pub(crate) use twins::Twins;
pub(crate) use view::{FighterView, HeroView, MonsterView, MoveView};

pub use crate::limits::SetupError;
