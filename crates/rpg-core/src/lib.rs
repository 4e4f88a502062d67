#![doc = include_str!("../README.md")]
#![no_std]
#![warn(missing_docs, missing_debug_implementations)]

extern crate alloc;

pub mod arena;
pub mod combat;
pub mod dice;
pub mod dungeon;
pub mod encounter;
pub mod generate;
pub mod geometry;
pub mod maze;
pub mod monster;
pub mod odds;
#[cfg(feature = "toml")]
pub mod outline;
#[cfg(feature = "serde")]
pub mod save;
pub mod simulation;
pub mod solve;
pub mod view;

#[cfg(feature = "serde")]
mod as_text;
mod fault;
#[cfg(feature = "toml")]
mod file;
mod game;
mod learn;
mod limits;
mod naming;
mod paged;
mod playout;
mod playthrough;
mod short;
mod sorting;
#[cfg(feature = "serde")]
mod stored;
mod text;
mod uncompared;

pub use dungeon::Room;
pub use fault::{Fault, Faults};
pub use game::{Game, ParseCommandError, RULES_VERSION, Setup, Status};
pub use maze::Maze;
pub use monster::Monster;
pub use playthrough::{Divergence, Playthrough};
pub use text::is_control;
