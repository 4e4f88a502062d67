//! The library from outside: one module for each concept, in one binary so that it links once.

#![cfg(all(feature = "serde", feature = "toml"))]

mod arena;
mod combat;
mod conformance;
mod dice;
mod dungeon;
mod dungeon_file;
mod maze;
mod maze_file;
mod odds;
mod simulation;
mod support;
