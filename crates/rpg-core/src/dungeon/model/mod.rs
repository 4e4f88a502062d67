//! Rooms, exits and items as an author wrote them, and the checked plan that games share.

mod builder;
mod direction;
mod doors;
mod exit;
#[cfg(any(feature = "serde", feature = "toml"))]
mod groups;
mod item;
mod locks;
mod plan;
mod resolver;
mod room;
mod source;
mod walk;

pub use builder::DungeonBuilder;
pub use direction::Direction;
pub(crate) use doors::{Door, Doors, KeyId};
pub use exit::Exit;
#[cfg(any(feature = "serde", feature = "toml"))]
pub(crate) use groups::{Expansion, Group};
pub use item::Item;
pub(crate) use item::default_loot;
pub use plan::{Dungeon, UnknownRoom};
pub(crate) use plan::{MoveId, Plan};
pub(crate) use resolver::Resolver;
pub use room::Room;
pub(crate) use room::RoomId;
#[cfg(feature = "toml")]
pub(crate) use source::Reference;
pub(crate) use walk::Walk;
