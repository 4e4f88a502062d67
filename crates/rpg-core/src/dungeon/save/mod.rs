//! A dungeon game as a save holds it.

mod format1;
mod items;
mod plot;
mod rooms;
mod setup;
mod state;
mod story;
mod values;
