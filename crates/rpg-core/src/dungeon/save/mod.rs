//! A dungeon game as a save holds it.

mod format1;
mod rooms;
mod setup;
mod state;
