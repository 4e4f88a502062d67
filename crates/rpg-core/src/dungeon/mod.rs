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

mod check;
#[cfg(feature = "toml")]
mod file;
mod generate;
mod model;
mod odds;
mod parse;
mod play;
mod view;

pub(crate) use check::Explorer;
pub use generate::{DungeonRecipe, GenerateError, GeneratedDungeon};
pub use model::{Direction, Dungeon, DungeonBuilder, Exit, Item, Room, UnknownRoom};
pub(crate) use model::{Expansion, Group, Plan, RoomId};
pub(crate) use odds::{DungeonPlayer, DungeonTables, Following};
pub use odds::{DungeonReport, RoomOdds, TuneError, Tuning, impassable_rooms, tune};
pub use parse::{Command, Input, Label, Pick, Thing};
pub(crate) use parse::{nth, number, numbered};
pub use play::{DungeonGame, Event, Refusal, Shortcut};
pub(crate) use play::{ItemId, Opponent, State, Visit};
pub use view::{
    DungeonView, ExitView, HeroView, ItemView, MapPosition, MapRoom, MonsterView, MoveView, RoomView,
};
