//! What a front end draws: a game as it stands, as plain data.
//!
//! A view is a copy, and holds no history. With the `serde` feature it serialises as the `state` or the `map` of
//! `rpg-cli --json`.
//!
//! ```
//! use rpg_core::dungeon::{Direction, Dungeon, Room};
//! use rpg_core::{Setup, dice::SeededDice};
//!
//! let hall = Room::new("hall").with_exit(Direction::East, "yard");
//! let dungeon = Dungeon::builder("Home").start("hall").goal("yard").room(hall).room(Room::new("yard")).build()?;
//! let columns: Vec<_> = dungeon.map().iter().map(|room| room.position.column).collect();
//! assert_eq!(columns, [0, 1]);
//!
//! let view = dungeon.start(&mut SeededDice::new(7)).view();
//! assert_eq!(view.room.exits[0].to, None); // not seen yet
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

pub use crate::arena::view::{ArenaHeroView, ArenaView};
pub use crate::combat::view::{
    Bearing, ConditionView, Fate, FighterView, HeroView, MonsterView, MoveView, SupplyView, TurnLeft,
};
pub use crate::dungeon::view::{
    ChoiceView, Destination, DungeonView, ExitView, ItemView, Lead, MapPosition, MapRoom, RoomView,
    SceneryView, StoryView,
};
pub use crate::encounter::view::EncounterView;
