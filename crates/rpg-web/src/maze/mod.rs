//! Playing and drawing mazes.

mod board;
mod draft;
mod solids;
mod table;

use rpg_core::maze::Maze;
use rpg_play::words::count;
use wasm_bindgen::prelude::*;

use crate::js::{Answer, refusal};

pub fn read(text: &str) -> Answer<Maze> {
    text.parse().map_err(refusal)
}

#[wasm_bindgen(js_name = builtInMaze)]
pub fn built_in_maze() -> String {
    rpg_play::maze::BUILT_IN.into()
}

/// A maze has no title, so a sentence names it by what it is like.
#[wasm_bindgen(js_name = mazeName)]
pub fn maze_name(text: &str) -> Answer<String> {
    let maze = read(text)?;
    Ok(format!("a maze of {} cells with {}", maze.size(), count(maze.treasures().len(), "treasure")))
}

/// Whatever form each is written in.
#[wasm_bindgen(js_name = isSameMaze)]
pub fn is_same_maze(one: &str, other: &str) -> bool {
    one.parse::<Maze>().is_ok_and(|one| other.parse::<Maze>().is_ok_and(|other| one == other))
}
