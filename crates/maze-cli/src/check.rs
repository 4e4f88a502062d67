//! `maze-cli check`.

use std::io::Write;
use std::path::{Path, PathBuf};

use rpg_core::maze::{Maze, MazeGame, Treasure};
use rpg_core::{Game, Status};
use rpg_io::{Failure, count, note, print_json, printable};
use serde::Serialize;

use crate::args::Reading;
use crate::load;

const EXTENSIONS: [&str; 6] = ["txt", "maze", "ascii", "csv", "lay", "map"];

#[derive(Serialize)]
struct Report<'a> {
    file: &'a str,
    #[serde(flatten)]
    finding: Finding,
}

#[derive(Serialize)]
#[serde(untagged)]
enum Finding {
    Read { columns: u16, rows: u16, walls: usize, treasures: usize, points: u32, unreachable: Vec<[i32; 2]> },
    Faulty { error: String },
}

pub fn run(paths: &[PathBuf], json: bool, reading: Reading) -> Result<(), Failure> {
    let (mut checked, mut failed, mut empty) = (0, 0, 0);
    for path in paths {
        let (files, unlisted) =
            files(path).map_or_else(|failure| (Vec::new(), Some(failure)), |files| (files, None));
        let read = files.iter().map(|file| (file, load::maze(file, reading)));
        for (file, maze) in read.chain(unlisted.map(|failure| (path, Err(failure)))) {
            checked += 1;
            empty += usize::from(maze.as_ref().is_ok_and(|maze| maze.treasures().is_empty()));
            failed += usize::from(!report(&printable(&file.to_string_lossy()), maze, json)?);
        }
    }
    if checked > 1 && !json {
        let (mazes, sound) = (count(checked, "maze"), checked - failed - empty);
        let empty = if empty > 0 { format!(", {empty} with nothing to collect") } else { String::new() };
        writeln!(rpg_io::stdout(), "{mazes}: {sound} can be won, {failed} cannot{empty}.")?;
    }
    if failed == 0 { Ok(()) } else { Err(Failure::reported()) }
}

/// The path itself, or the mazes in it if it is a folder.
fn files(path: &Path) -> Result<Vec<PathBuf>, Failure> {
    if !path.is_dir() {
        return Ok(vec![path.into()]);
    }
    let listed = path.read_dir().and_then(|entries| entries.map(|entry| Ok(entry?.path())).collect());
    let mut files: Vec<PathBuf> =
        listed.map_err(|error| Failure::new(format_args!("cannot read {}: {error}", path.display())))?;
    let is_maze = |file: &PathBuf| {
        file.extension().is_some_and(|own| EXTENSIONS.iter().any(|known| own.eq_ignore_ascii_case(known)))
    };
    files.retain(|file| is_maze(file) && !file.is_dir());
    files.sort();
    if files.is_empty() {
        return Err(Failure::new(format_args!(
            "{} has no files that end in .{}",
            path.display(),
            EXTENSIONS.join(", .")
        )));
    }
    Ok(files)
}

/// Returns whether the maze passed.
fn report(file: &str, maze: Result<Maze, Failure>, json: bool) -> std::io::Result<bool> {
    let maze = match maze {
        Ok(maze) => maze,
        Err(failure) => {
            failure.show();
            if json {
                print_json(&Report { file, finding: Finding::Faulty { error: failure.to_string() } })?;
            }
            return Ok(false);
        }
    };
    let unreachable = maze.unreachable();
    if json {
        if maze.treasures().is_empty() {
            note(format_args!("warning: {file} has nothing to collect"));
        }
        let finding = Finding::Read {
            columns: maze.size().columns(),
            rows: maze.size().rows(),
            walls: maze.walls().len(),
            treasures: maze.treasures().len(),
            points: maze.points(),
            unreachable: unreachable
                .iter()
                .map(|treasure| [treasure.corner().x, treasure.corner().y])
                .collect(),
        };
        print_json(&Report { file, finding })?;
    } else {
        describe(file, &maze, &unreachable)?;
    }
    Ok(unreachable.is_empty())
}

fn describe(file: &str, maze: &Maze, unreachable: &[Treasure]) -> std::io::Result<()> {
    const LISTED: usize = 20;
    let game = MazeGame::new(maze);
    let verdict = match unreachable.len() {
        0 if maze.treasures().is_empty() => "it has nothing to collect".into(),
        0 if game.status() == Status::Won => "ok, but it is won before the first move".into(),
        0 => "ok".into(),
        _ if game.legal().is_empty() => "the start is walled in".into(),
        lost => format!("{} cannot be reached", count(lost, "treasure")),
    };
    let (walls, treasures) = (count(maze.walls().len(), "wall"), count(maze.treasures().len(), "treasure"));
    let mut out = rpg_io::stdout();
    writeln!(
        out,
        "{file}: {} cells, {walls}, {treasures}, {}: {verdict}",
        maze.size(),
        count(maze.points(), "point")
    )?;
    for treasure in unreachable.iter().take(LISTED) {
        writeln!(
            out,
            "  unreachable: {} {} {}",
            treasure.corner().x,
            treasure.corner().y,
            treasure.colour()
        )?;
    }
    if unreachable.len() > LISTED {
        writeln!(out, "  and {} more; --json lists them all", unreachable.len() - LISTED)?;
    }
    Ok(())
}
