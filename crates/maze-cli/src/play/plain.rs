//! The game line by line, for screen readers, pipes and bots.

use std::fs::File;
use std::io::{self, BufRead, BufReader, IsTerminal, Write};

use rpg_core::maze::{MazeGame, Move};
use rpg_core::{Game, Status};
use rpg_io::{Consent, Failure, PipedLines, count, print_json, printable};
use rpg_play::maze::{Command, HELP, Reply, Session, Standing, surroundings};
use serde::Serialize;

/// Lines come from `keyboard` if there is one, else from standard input.
pub fn play(
    mut session: Session,
    json: bool,
    keyboard: Option<File>,
    has_failed: &mut bool,
) -> Result<(), Failure> {
    let typed = keyboard.is_some() || io::stdin().is_terminal();
    let mut lines = PipedLines::<Box<dyn BufRead>>::new(match keyboard {
        Some(keyboard) => Box::new(BufReader::new(keyboard)),
        None => Box::new(io::stdin().lock()),
    });
    let mut out = rpg_io::stdout();
    let show = |game: &MazeGame, reply| if json { show_json(game, reply) } else { show_text(game, reply) };

    if !json {
        let maze = session.game().maze();
        let (size, treasures) = (maze.size(), count(maze.treasures().len(), "treasure"));
        writeln!(out, "A maze of {size} cells, with {treasures} worth {} points.\n{HELP}", maze.points())?;
    }
    let opening = session.respond(Command::Look);
    show(session.game(), opening)?;
    while session.game().status() == Status::Playing {
        if !json {
            write!(out, "> ")?;
            out.flush()?;
        }
        let line = lines.read()?;
        if !json && (line.is_none() || !typed) {
            writeln!(out, "{}", printable(line.as_deref().unwrap_or_default()))?;
        }
        let Some(line) = line else { return Ok(()) };
        let reply = match Command::from_line(&line) {
            Ok(Command::Quit) if json => return Ok(show(session.game(), Reply::default())?),
            Ok(Command::Quit) => return Ok(()),
            Ok(Command::Save(name)) => {
                let ask = |question: &str| {
                    if json || !typed {
                        return Consent::NobodyToAsk;
                    }
                    let asked = write!(out, "{question}").and_then(|()| out.flush());
                    Consent::from_answer(asked.ok().and_then(|()| lines.read().ok()?).as_deref())
                };
                match super::save(session.playthrough().to_json(), &name, ask) {
                    Ok(saved) => Reply { text: Some(saved.advice), ..Reply::default() },
                    Err(why) => {
                        *has_failed |= json || !typed;
                        Reply { error: Some(why), ..Reply::default() }
                    }
                }
            }
            Ok(command) => session.respond(command),
            Err(error) => Reply { error: Some(format!("{error} {HELP}")), ..Reply::default() },
        };
        show(session.game(), reply)?;
    }
    if !json {
        writeln!(out, "{}", session.verdict())?;
    }
    Ok(())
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
    for line in reply.news() {
        writeln!(out, "{line}")?;
    }
    if game.status() == Status::Playing {
        writeln!(out, "{}", surroundings(game))?;
    }
    Ok(())
}
