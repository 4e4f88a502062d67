//! The arena: random encounters, one after another, until the hero or the boss falls.
//!
//! ```
//! use rpg_core::arena::{Action, Arena};
//! use rpg_core::{Game, Setup, Status, dice::SeededDice};
//!
//! let mut dice = SeededDice::new(7);
//! let mut game = Arena::classic().start(&mut dice);
//! while game.status() == Status::Playing {
//!     for event in game.apply(Action::Berserk, &mut dice)? {
//!         println!("{event}");
//!     }
//! }
//! # Ok::<(), rpg_core::arena::Refusal>(())
//! ```

mod action;
mod event;
mod game;
mod position;
mod round;
mod rules;
#[cfg(feature = "serde")]
mod save;
mod setup;
pub(crate) mod view;

pub use action::{Action, Refusal};
pub use event::{Event, Kills};
pub use game::ArenaGame;
pub use position::Position;
pub(crate) use round::State;
pub use setup::{Arena, ArenaBuilder, Spawn};
