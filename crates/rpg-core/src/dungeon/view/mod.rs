//! What a front end draws of a dungeon.

mod dungeon;
mod exit;
mod flow;
mod game;
mod lead;
mod map;
mod neighbours;
mod place;
mod spot;
mod story;

pub use exit::ExitView;
pub use game::{DungeonView, ItemView, RoomView, SceneryView};
pub use lead::{Destination, Lead};
pub use map::MapRoom;
pub use place::MapPosition;
pub use story::{ChoiceView, StoryView};
