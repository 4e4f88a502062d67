//! A game as a conversation with a person, or as its transcript.

use std::io::Write;

use rpg_core::{Playthrough, Status};
use rpg_io::{Failure, note};

use super::leave::offer_to_save;
use super::session::{Reply, Session};
use super::{Change, Front, Mode};
use crate::console::{Answer, Completions, Console};
use crate::interrupt;
use crate::look::{BAD, FAINT, GOLD, KEY, paint, wrapped};

pub fn converse<G: Front>(play: Playthrough<G>, mut console: Console) -> Result<(), Failure> {
    let mode = if console.is_terminal() { Mode::Interactive } else { Mode::Transcript };
    let is_interactive = mode == Mode::Interactive;
    if is_interactive {
        interrupt::catch()?;
    }
    let mut session = Session::new(play, mode);
    let mut out = rpg_io::stdout();
    let scene = session.game().scene();
    write!(out, "{}{}", session.game().title(), session.game().tell(&scene))?;

    // What the next screen follows, if the game has moved since the last.
    let mut moved = Some(scene);
    let mut choices: Vec<G::Command> = Vec::new();
    let mut enter_tip = Some("Press Enter to attack again.");
    let mut attacked_by_enter = false;
    loop {
        let prompt = match session.game().status() {
            Status::Playing if choices.is_empty() => {
                let since = moved.as_deref().map_or(Change::Nothing, Change::Game);
                write!(out, "{}", session.game().screen(since, mode))?;
                if let Some(tip) = enter_tip.take_if(|_| session.enter_attacks()) {
                    writeln!(out, "{}", paint(FAINT, tip))?;
                }
                G::PROMPT
            }
            Status::Playing => "Which one? ",
            // One Enter too many must not throw away a game that can still be undone.
            Status::Lost if attacked_by_enter => "Type undo to go back, or quit to leave > ",
            Status::Lost if is_interactive => "Type undo to go back, or press Enter to leave > ",
            _ => return Ok(()),
        };
        let answer = console.read(prompt, || Completions::Commands(session.words()))?;
        let over = session.game().status() != Status::Playing;
        let asked = std::mem::take(&mut choices);
        moved = None;
        let reply = match answer {
            Answer::End => return Ok(()),
            Answer::Interrupted => Reply::Quit,
            Answer::Line(line) if !line.trim().is_empty() => {
                attacked_by_enter &= over;
                respond(&mut session, asked, &line)
            }
            Answer::Line(line) if asked.is_empty() && session.enter_attacks() => {
                attacked_by_enter = true;
                session.respond(&line)
            }
            Answer::Line(_) if over && !attacked_by_enter => return Ok(()),
            Answer::Line(_) => continue,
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
            Reply::Quit => {
                if over
                    || session.is_saved
                    || !is_interactive
                    || offer_to_save(&mut session, &mut console)?.is_break()
                {
                    return Ok(());
                }
            }
        }
    }
}

/// `asked` has the choices of the question that the line follows, if there was one.
fn respond<G: Front>(session: &mut Session<G>, asked: Vec<G::Command>, line: &str) -> Reply<G> {
    match chosen::<G>(&asked, line) {
        Some(command) => session.apply(command),
        // A number that is not on the list must not be taken for a key, and walk the hero off.
        None if !asked.is_empty() && line.trim().parse::<i64>().is_ok() => {
            Reply::Which { question: String::new(), choices: asked }
        }
        None => session.respond(line),
    }
}

/// The choice that a line answers a question with: its number, its words without the verb, or its target.
fn chosen<G: Front>(choices: &[G::Command], line: &str) -> Option<G::Command> {
    match line.trim().parse::<usize>() {
        Ok(number) => choices.get(number.checked_sub(1)?).cloned(),
        Err(_) => G::named_choice(choices, line).cloned(),
    }
}
