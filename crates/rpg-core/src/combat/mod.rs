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
mod engine;
mod event;
mod fight;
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
mod supplies;
pub(crate) mod view;

pub use action::{Action, Refusal};
pub(crate) use battle::{Battle, Phase, Poison, suffer};
pub(crate) use engine::{Decision, Matchup, Stance, Vitals, restore};
pub use event::Event;
pub use fight::Fight;
pub use hero::Hero;
pub(crate) use rounds::Rounds;
pub(crate) use rules::{FightRules, FightState};
pub(crate) use stock::Stock;
pub(crate) use supplies::Supplies;

pub use crate::limits::SetupError;
pub(crate) use player::RoundsPlayer;
#[cfg(feature = "serde")]
pub(crate) use save::{FoeReader, FoeWriter, StoredFoe, StoredKind, StoredMove, check_traces, most_poison};
pub(crate) use view::FighterView;
