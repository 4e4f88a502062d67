#![doc = include_str!("../README.md")]

mod arena;
pub mod chart;
pub mod check;
mod dungeon;
mod encounter;
pub mod file;
pub mod front;
pub mod generate;
pub mod hint;
pub mod import;
pub mod map;
pub mod maze;
pub mod menu;
pub mod odds;
mod rows;
pub mod saves;
pub mod session;
pub mod text;
pub mod watch;
pub mod words;

pub use dungeon::{ending_words, shown_variables};
pub use encounter::supplies::shared_in_words as shared_supplies;
pub use encounter::what_is_left;
pub use rows::strength;
pub use rpg_tabletop::bestiary;
