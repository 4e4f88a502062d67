//! A dungeon's map: corridors between the rooms that the core has placed, as text, as a picture or as data.

mod contents;
mod corridors;
mod graph;
mod layout;
mod overlay;
mod pages;
mod sheet;
mod svg;
mod text;

pub use contents::Sort;
pub use layout::{CorridorLayout, Entry, Layout, RoomLayout, SheetLayout, StubLayout};
pub use overlay::Overlay;
pub use pages::{seen, whole};
pub use sheet::Spot;
pub use svg::picture;
