//! What a front end draws of a dungeon.

mod exit;
mod game;
mod map;
mod neighbours;
mod place;
mod spot;
mod story;

pub use exit::ExitView;
pub use game::SceneryView;
pub use game::{DungeonView, ItemView, RoomView};
pub use map::MapRoom;
pub use place::MapPosition;
pub use story::{ChoiceView, StoryView};
