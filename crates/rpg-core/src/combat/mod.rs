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

mod action;
mod battle;
mod duel;
pub(crate) mod engine;
mod event;
mod fight;
#[cfg(feature = "toml")]
pub(crate) mod file;
mod hero;
#[cfg(any(feature = "serde", feature = "toml"))]
pub(crate) mod kinds;
mod player;
#[cfg(any(feature = "serde", feature = "toml"))]
pub(crate) mod probe;
mod rounds;
mod rules;
#[cfg(feature = "serde")]
mod save;
mod stock;
mod story;
mod supplies;
mod twins;
pub(crate) mod view;

pub use action::{Action, Refusal};
pub(crate) use battle::{Battle, MOST_FOES, Sides};
pub(crate) use duel::{Duel, Matchup, Poison, Vitals};
pub(crate) use engine::{Choice, Condition, Field, Roster, Silence, Stage, Stance, restore};
pub use event::Event;
pub use fight::Fight;
pub use hero::Hero;
pub(crate) use rounds::Rounds;
pub(crate) use rules::{FightRules, FightState};
pub(crate) use stock::Stock;
pub(crate) use story::story;
pub(crate) use supplies::Supplies;
pub(crate) use twins::Twins;

pub use crate::limits::SetupError;
pub(crate) use player::RoundsPlayer;
#[cfg(feature = "serde")]
pub(crate) use save::{
    FoeReader, FoeWriter, StoredCondition, StoredFoe, StoredHero, StoredKind, StoredMove, StoredTraits,
    check_traces, most_poison,
};
pub(crate) use view::{FighterView, MoveView};
