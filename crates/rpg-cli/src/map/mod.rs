//! `rpg-cli map`, and the game's own map. Only this file reads the terminal or writes anything.

mod contents;
mod corridors;
mod graph;
mod overlay;
mod pages;
mod place;
mod sheet;
mod svg;
mod text;

use std::io::{self, Write};
use std::path::Path;

use rpg_core::dungeon::{Dungeon, DungeonGame};
use rpg_core::odds::{DungeonSolver, RoomOdds};
use rpg_core::solve::Budget;
use rpg_io::{Failure, Output, has_ending, note};

use self::overlay::{Overlay, RoomFigures};
use self::pages::Screen;
use crate::look::{on_terminal, unpainted, width};
use crate::progress::Spinner;

pub fn run(file: Option<&Path>, output: &Output) -> Result<(), Failure> {
    let dungeon = crate::dungeon::load(file)?;
    let Some(path) = output.path() else {
        return Ok(rpg_io::stdout().write_all(pages::whole(&dungeon, screen()).as_bytes())?);
    };
    let destination = output.check(None, file)?;
    let drawn = if has_ending(path, "svg") {
        svg::draw(&dungeon, overlay(&dungeon).as_ref())
    } else {
        unpainted(&pages::whole(&dungeon, None))
    };
    destination.write(&drawn)
}

fn overlay(dungeon: &Dungeon) -> Option<Overlay> {
    let spinner = Spinner::new();
    let mut solver = DungeonSolver::new(dungeon).with_budget(spinner.watching(Budget::default()));
    let solved = solver.win().and_then(|win| Ok((win, solver.report()?)));
    drop(spinner);
    let (win, report) = solved
        .inspect_err(|_| note("The picture shows no best play, as the dungeon is too large to solve."))
        .ok()?;
    let figures = |room: &RoomOdds| RoomFigures { visit: room.visit, lost: room.lost };
    Some(Overlay { win, rooms: report.rooms.iter().map(figures).collect(), route: report.route })
}

/// The rooms seen so far.
pub fn seen(game: &DungeonGame) -> String {
    pages::seen(game, screen())
}

fn screen() -> Option<Screen> {
    let rows = || terminal_size::terminal_size_of(io::stdout()).map_or(24, |(_, rows)| rows.0.into());
    on_terminal().then(|| Screen { columns: width(), rows: rows() })
}
