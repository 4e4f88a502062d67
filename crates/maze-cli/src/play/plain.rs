//! The game line by line, for screen readers, pipes and bots.

use std::fs::File;
use std::io::{self, BufRead, BufReader, IsTerminal, Write};
use std::ops::ControlFlow;

use rpg_core::maze::{MazeGame, Move};
use rpg_core::{Game, Status};
use rpg_io::{Consent, Failure, PipedLines, Saved, count, free_name, print_json, printable};
use rpg_play::maze::{Command, HELP, Reply, SAVE_FILE, Session, Standing, surroundings};
use serde::Serialize;

/// Lines come from `keyboard` if there is one, else from standard input.
pub fn play(
    mut session: Session,
    json: bool,
    keyboard: Option<File>,
    has_failed: &mut bool,
) -> Result<(), Failure> {
    let is_typed = keyboard.is_some() || io::stdin().is_terminal();
    let lines = PipedLines::<Box<dyn BufRead>>::new(match keyboard {
        Some(keyboard) => Box::new(BufReader::new(keyboard)),
        None => Box::new(io::stdin().lock()),
    });
    let mut console = Console { lines, is_typed, json };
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
        let line = console.read("> ")?;
        let reply = match line.as_deref().map_or(Ok(Command::Quit), Command::from_line) {
            Ok(Command::Quit) if json && line.is_some() => {
                return Ok(show(session.game(), Reply::default())?);
            }
            Ok(Command::Quit) if console.offer_to_save(&mut session)?.is_break() => return Ok(()),
            Ok(Command::Save(name)) => match console.save(&mut session, &name) {
                Ok(saved) => Reply { text: Some(saved.advice), ..Reply::default() },
                Err(why) => {
                    *has_failed |= !console.can_ask();
                    Reply { error: Some(why), ..Reply::default() }
                }
            },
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

struct Console {
    lines: PipedLines<Box<dyn BufRead>>,
    is_typed: bool,
    json: bool,
}

impl Console {
    fn can_ask(&self) -> bool {
        self.is_typed && !self.json
    }

    /// A piped line is echoed after its prompt, so that the output reads as a transcript.
    fn read(&mut self, prompt: &str) -> Result<Option<String>, Failure> {
        let mut out = rpg_io::stdout();
        if !self.json {
            write!(out, "{prompt}")?;
            out.flush()?;
        }
        let line = self.lines.read()?;
        if !self.json && (line.is_none() || !self.is_typed) {
            writeln!(out, "{}", printable(line.as_deref().unwrap_or_default()))?;
        }
        Ok(line)
    }

    fn save(&mut self, session: &mut Session, name: &str) -> Result<Saved, String> {
        let ask = |question: &str| match self.can_ask() {
            true => Consent::from_answer(self.read(question).ok().flatten().as_deref()),
            false => Consent::NobodyToAsk,
        };
        super::save(session.playthrough().to_json(), name, ask).inspect(|_| session.mark_saved())
    }

    /// Asks until the game is saved, or the player says not to, or goes back to it. Breaks if they are to leave.
    fn offer_to_save(&mut self, session: &mut Session) -> Result<ControlFlow<()>, Failure> {
        // Questions that are sent to a file or a pipe may never be seen.
        while self.can_ask() && io::stdout().is_terminal() && session.has_unsaved_moves() {
            let Some(answer) = self.read("Save the game first? [y/n/back] ")? else { break };
            let line = match answer.trim().to_lowercase().as_str() {
                "y" | "yes" => {
                    let free = free_name(SAVE_FILE);
                    let Some(name) = self.read(&format!("File [{free}]: "))? else { break };
                    format!("save {}", if name.trim().is_empty() { free } else { name })
                }
                "n" | "no" | "q" | "quit" => break,
                "b" | "back" | "c" | "cancel" => return Ok(ControlFlow::Continue(())),
                _ => answer,
            };
            if let Ok(Command::Save(name)) = Command::from_line(&line) {
                let outcome = self.save(session, &name).map_or_else(|why| why, |saved| saved.advice);
                writeln!(rpg_io::stdout(), "{outcome}")?;
            }
        }
        Ok(ControlFlow::Break(()))
    }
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
