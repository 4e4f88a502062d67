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

mod blame;
mod builder;
mod check;
mod check_take;
mod check_use;
mod command;
mod direction;
mod doors;
mod event;
mod examine;
mod execute;
mod exit;
mod explorer;
#[cfg(feature = "toml")]
mod file;
mod game;
#[cfg(any(feature = "serde", feature = "toml"))]
pub(crate) mod groups;
mod input;
mod interpret;
mod item;
mod label;
mod lists;
mod locks;
mod names;
mod one_way;
pub(crate) mod pick;
mod plan;
mod reach;
mod refusal;
mod resolver;
mod room;
mod shortcut;
mod source;
mod spelling;
pub(crate) mod state;
mod traps;

pub use builder::DungeonBuilder;
pub use command::Command;
pub use direction::Direction;
pub(crate) use doors::Door;
pub use event::Event;
pub(crate) use execute::ResolvedCommand;
pub use exit::Exit;
pub(crate) use explorer::Explorer;
pub use game::DungeonGame;
pub use input::{Input, Thing};
pub use item::Item;
pub use label::Label;
pub(crate) use one_way::{can_finish, leads_to_goal};
pub use pick::Pick;
pub(crate) use plan::Plan;
pub use plan::{Dungeon, UnknownRoom};
pub use refusal::Refusal;
pub use room::Room;
pub(crate) use room::RoomId;
pub use shortcut::Shortcut;
pub(crate) use state::{ItemId, State};
