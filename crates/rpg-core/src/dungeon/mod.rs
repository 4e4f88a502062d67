//! Dungeons: a graph of [`Room`]s with locked doors, items and monsters.
//!
//! Build one in code or read it from TOML. Either way it is checked first, so a [`Dungeon`] that exists has no
//! exit to nowhere, and a goal that can be reached.
//!
//! ```
//! use rpg_core::dungeon::{Direction, Dungeon, Item, Room};
//! use rpg_core::{Game, Setup, Status, dice::SeededDice, monster::Goblin};
//!
//! let dungeon = Dungeon::builder("The Cellar")
//!     .start("stairs")
//!     .goal("vault")
//!     .room(
//!         Room::new("stairs")
//!             .with_item(Item::new("Brass Key"))
//!             .with_locked_exit(Direction::North, "vault", "Brass Key"),
//!     )
//!     .room(Room::new("vault").with_monster(Goblin))
//!     .build()?;
//!
//! let mut dice = SeededDice::new(7);
//! let mut game = dungeon.start(&mut dice);
//! game.apply("take brass key".parse()?, &mut dice)?;
//! game.apply("north".parse()?, &mut dice)?;
//! while game.status() == Status::Playing {
//!     game.apply("attack".parse()?, &mut dice)?;
//! }
//! assert_eq!(game.status(), Status::Won);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

pub(crate) mod check;
mod explore;
#[cfg(feature = "toml")]
mod file;
pub(crate) mod generate;
mod model;
pub(crate) mod odds;
mod parse;
mod play;
#[cfg(feature = "serde")]
mod save;
pub(crate) mod view;

pub use crate::naming::{Label, Pick};
pub use model::{
    Choice, Direction, Dungeon, DungeonBuilder, Ending, Exit, Item, Outcome, Room, UnknownEnding,
    UnknownRoom, Value, Variable,
};
pub use parse::{Command, Input, Thing};
pub use play::{DungeonGame, Event, Refusal, Shortcut};
