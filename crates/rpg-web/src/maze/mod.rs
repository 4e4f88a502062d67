//! Playing and drawing mazes.

mod board;
mod draft;
mod table;

use rpg_core::maze::MazeFile;
use wasm_bindgen::prelude::*;

use crate::js::{Answer, refusal};

pub fn read(text: &str) -> Answer<MazeFile> {
    text.parse().map_err(refusal)
}

#[wasm_bindgen(js_name = builtInMaze)]
pub fn built_in_maze() -> String {
    rpg_play::maze::BUILT_IN.into()
}
