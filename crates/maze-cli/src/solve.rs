//! `maze-cli solve`.

use std::io::Write;
use std::path::Path;

use rpg_io::{Failure, count, note, print_json};
use serde::Serialize;

use crate::args::Reading;
use crate::load;

/// A wider or taller drawing would only scroll the answer away.
const LARGEST_DRAWN: u16 = 64;

#[derive(Serialize)]
struct Solution {
    moves: usize,
    route: String,
    score: u32,
    optimal: bool,
}

pub fn run(file: &Path, json: bool, reading: Reading) -> Result<(), Failure> {
    let maze = load::maze(file, reading)?;
    let route = maze.solve();
    if route.score() < maze.points() {
        note(format_args!("warning: {} cannot be reached", count(maze.unreachable().len(), "treasure")));
    }
    if json {
        load::warn_if_empty(&maze);
        let (moves, score, optimal) = (route.moves().len(), route.score(), route.is_optimal());
        return Ok(print_json(&Solution { moves, route: route.to_string(), score, optimal })?);
    }

    let mut out = rpg_io::stdout();
    if maze.size().columns().max(maze.size().rows()) <= LARGEST_DRAWN {
        write!(out, "{}", maze.drawing().with_route(&route))?;
    } else {
        note("The maze is too large to draw here; `maze-cli convert FILE --to svg --route` draws it.");
    }
    Ok(writeln!(out, "{}", format!("{}\n{route}", rpg_play::maze::summary(&maze, &route)).trim_end())?)
}
