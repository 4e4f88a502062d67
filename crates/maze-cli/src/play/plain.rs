//! The game line by line, for screen readers, pipes and bots.

use std::fs::File;
use std::io::{self, BufRead, BufReader, IsTerminal, Write};

use rpg_core::maze::{Event, Maze, MazeGame, Move};
use rpg_core::{Game, Status};
use rpg_io::{Failure, PipedLines, count, print_json, printable};
use serde::Serialize;

use super::command::Command;
use super::{Guide, Standing};

const HELP: &str =
    "Type up, down, left or right, or several letters such as RRD. Also: look, hint, restart, quit.";

/// What one line did.
#[derive(Default, Serialize)]
struct Reply {
    events: Vec<Event>,
    #[serde(skip_serializing_if = "Option::is_none")]
    text: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    error: Option<String>,
}

/// Lines come from `keyboard` if there is one, else from standard input.
pub fn play(maze: &Maze, json: bool, keyboard: Option<File>) -> Result<(), Failure> {
    let mut game = MazeGame::new(maze);
    let mut guide = Guide::new(maze);
    let typed = keyboard.is_some() || io::stdin().is_terminal();
    let mut lines = PipedLines::<Box<dyn BufRead>>::new(match keyboard {
        Some(keyboard) => Box::new(BufReader::new(keyboard)),
        None => Box::new(io::stdin().lock()),
    });
    let mut out = rpg_io::stdout();
    let show = |game: &MazeGame, reply| if json { show_json(game, reply) } else { show_text(game, reply) };

    if !json {
        let (size, treasures) = (maze.size(), count(maze.treasures().len(), "treasure"));
        writeln!(out, "A maze of {size} cells, with {treasures} worth {} points.\n{HELP}", maze.points())?;
    }
    show(&game, Reply { events: game.scene(), ..Reply::default() })?;
    while game.status() == Status::Playing {
        if !json {
            write!(out, "> ")?;
            out.flush()?;
        }
        let line = lines.read()?;
        if !json && (line.is_none() || !typed) {
            writeln!(out, "{}", printable(line.as_deref().unwrap_or_default()))?;
        }
        let said = |text: String| Reply { text: Some(text), ..Reply::default() };
        let Some(line) = line else { return Ok(()) };
        let reply = match Command::from_line(&line) {
            Ok(Command::Quit) if json => return Ok(show(&game, Reply::default())?),
            Ok(Command::Quit) => return Ok(()),
            Ok(Command::Help) => said(HELP.into()),
            Ok(Command::Hint) => said(guide.hint(&game).text),
            Ok(Command::Look) => Reply { events: game.scene(), ..Reply::default() },
            Ok(Command::Restart) => {
                game = MazeGame::new(maze);
                guide.rewind();
                Reply { events: game.scene(), ..Reply::default() }
            }
            Ok(Command::Walk(moves)) => walk(&mut game, moves),
            Err(error) => Reply { error: Some(format!("{error} {HELP}")), ..Reply::default() },
        };
        show(&game, reply)?;
    }
    if !json {
        writeln!(out, "{}", guide.verdict(&game))?;
    }
    Ok(())
}

/// Goes as far as the first move that is blocked.
fn walk(game: &mut MazeGame, moves: Vec<Move>) -> Reply {
    let mut reply = Reply::default();
    for step in moves {
        match game.step(step) {
            Ok(events) => reply.events.extend(events),
            Err(refusal) => {
                reply.error =
                    (game.status() == Status::Playing).then(|| format!("You cannot go {step}. {refusal}"));
                break;
            }
        }
    }
    reply
}

fn show_json(game: &MazeGame, reply: Reply) -> io::Result<()> {
    #[derive(Serialize)]
    struct Object {
        #[serde(flatten)]
        standing: Standing,
        legal: Vec<String>,
        #[serde(flatten)]
        reply: Reply,
    }
    print_json(&Object {
        standing: Standing::of(game),
        legal: game.legal().iter().map(Move::to_string).collect(),
        reply,
    })
}

fn show_text(game: &MazeGame, reply: Reply) -> io::Result<()> {
    let mut out = rpg_io::stdout();
    if let Some(text) = reply.text {
        return writeln!(out, "{text}");
    }
    let news =
        reply.events.iter().filter(|event| !matches!(event, Event::Entered { .. })).map(Event::to_string);
    for line in news.chain(reply.error) {
        writeln!(out, "{line}")?;
    }
    if game.status() == Status::Playing {
        writeln!(out, "{}", surroundings(game))?;
    }
    Ok(())
}

fn surroundings(game: &MazeGame) -> String {
    let here = game.player();
    let open: Vec<_> = game.legal().iter().map(Move::to_string).collect();
    let open =
        if open.is_empty() { "You are walled in".into() } else { format!("You can go {}", open.join(", ")) };
    let (left, score) = (count(game.treasures_left(), "treasure"), game.score());
    let mut text = format!("{} {open}.\nScore {score}, {left} left", Event::Entered { cell: here });

    let apart = |cell: rpg_core::maze::Cell| cell.column.abs_diff(here.column) + cell.row.abs_diff(here.row);
    if let Some((cell, treasure)) = game.treasures().min_by_key(|&(cell, _)| apart(cell)) {
        let way = |from: u16, to: u16, [less, more]: [Move; 2]| {
            (from != to).then(|| format!("{} {}", from.abs_diff(to), if to < from { less } else { more }))
        };
        let ways = [
            way(here.column, cell.column, [Move::Left, Move::Right]),
            way(here.row, cell.row, [Move::Up, Move::Down]),
        ];
        let ways: Vec<_> = ways.into_iter().flatten().collect();
        text += &format!("; the nearest as the crow flies is {}, {}", treasure.colour(), ways.join(" and "));
    }
    text + "."
}
