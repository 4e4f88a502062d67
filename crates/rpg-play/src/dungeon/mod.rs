//! How a dungeon is shown.

mod controls;
mod examine;
mod front;
mod hero;
mod screen;
mod story;
mod tabletop;
