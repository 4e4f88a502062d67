//! A game as a conversation with a person, or as its transcript.

use std::io::Write;
use std::path::Path;

use rpg_core::{Playthrough, Status};
use rpg_io::{Failure, note};

use super::session::{Reply, Session};
use super::{Change, Front};
use crate::console::Console;
use crate::look::{BAD, GOLD, KEY, paint, wrapped};

pub fn converse<G: Front>(play: Playthrough<G>, mut console: Console) -> Result<(), Failure> {
    let mut session = Session::new(play, false);
    let mut out = rpg_io::stdout();
    let scene = session.game().scene();
    write!(out, "{}{}", session.game().title(), session.game().tell(&scene))?;

    // What the next screen follows, if the game has moved since the last.
    let mut moved = Some(scene);
    let mut choices: Vec<G::Command> = Vec::new();
    loop {
        let prompt = match session.game().status() {
            Status::Playing if choices.is_empty() => {
                write!(
                    out,
                    "{}",
                    session.game().screen(moved.as_deref().map_or(Change::Nothing, Change::Game))
                )?;
                G::PROMPT
            }
            Status::Playing => "Which one? ",
            Status::Lost if console.is_terminal() => "Type undo to go back, or press Enter to leave > ",
            _ => return Ok(()),
        };
        let Some(line) = console.ask(prompt, || session.words())? else { return Ok(()) };
        let over = session.game().status() != Status::Playing;
        let asked = std::mem::take(&mut choices);
        moved = None;
        let reply = match chosen::<G>(&asked, &line) {
            Some(command) => session.apply(command),
            None if line.trim().is_empty() && over => return Ok(()),
            None if line.trim().is_empty() => continue,
            // A number that is not on the list must not be taken for a key, and walk the hero off.
            None if !asked.is_empty() && line.trim().parse::<i64>().is_ok() => {
                Reply::Which { question: String::new(), choices: asked }
            }
            None => session.respond(&line),
        };

        match reply {
            Reply::Played(events) => {
                write!(out, "{}", session.game().tell(&events))?;
                moved = Some(events);
            }
            Reply::Undone(command) => {
                writeln!(out, "Undone: {command}.")?;
                moved = Some(Vec::new());
            }
            Reply::Which { choices: offered, .. } => {
                for (number, choice) in (1..).zip(&offered) {
                    writeln!(out, "  {} {choice}", paint(KEY, format_args!("[{number}]")))?;
                }
                choices = offered;
            }
            Reply::Shown(shown) => writeln!(out, "{}", shown.text.trim_end())?,
            Reply::Refused(why) => writeln!(out, "{}", paint(GOLD, wrapped(&why)))?,
            Reply::NotSaved(why) => note(paint(BAD, why)),
            Reply::Quit if over || session.is_saved || !console.is_terminal() => return Ok(()),
            Reply::Quit => return offer_to_save(&mut session, &mut console),
        }
    }
}

/// Asks until the game is saved, or the player says not to.
fn offer_to_save<G: Front>(session: &mut Session<G>, console: &mut Console) -> Result<(), Failure> {
    while let Some(answer) = console.ask("Save the game first? [y/n] ", Vec::new)? {
        let line = match answer.trim().to_lowercase().as_str() {
            "y" | "yes" => {
                // Another game's save is never offered, so that Enter cannot destroy it.
                let numbered = (2..).map(|number| G::SAVE_FILE.replace('.', &format!("-{number}.")));
                let free =
                    [G::SAVE_FILE.into()].into_iter().chain(numbered).find(|name| !Path::new(name).exists());
                let free = free.unwrap_or_default();
                let Some(name) = console.ask(&format!("File [{free}]: "), Vec::new)? else { break };
                format!("save {}", if name.trim().is_empty() { free } else { name })
            }
            "n" | "no" | "q" | "quit" => break,
            typed if typed.starts_with("save ") => answer,
            _ => continue,
        };
        match session.respond(&line) {
            Reply::Shown(saved) => return Ok(writeln!(rpg_io::stdout(), "{}", saved.text)?),
            Reply::NotSaved(why) => note(paint(BAD, why)),
            _ => {}
        }
    }
    Ok(())
}

/// The choice that a line answers a question with: its number, its words without the verb, or its target.
fn chosen<G: Front>(choices: &[G::Command], line: &str) -> Option<G::Command> {
    match line.trim().parse::<usize>() {
        Ok(number) => choices.get(number.checked_sub(1)?).cloned(),
        Err(_) => G::named_choice(choices, line).cloned(),
    }
}
