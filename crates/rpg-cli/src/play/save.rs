//! Saving a game, and offering to when the player is leaving.

use std::io::Write;
use std::ops::ControlFlow;

use rpg_io::{Consent, Failure, Saved, free_name, note, save_game};
use rpg_play::front::Front;
use rpg_play::session::{Reply, Session};
use rpg_play::text::{BAD, FAINT};

use crate::console::{Completions, Console};
use crate::look::{medium, styled};

/// The error is a sentence for the player.
pub fn save<G: Front>(
    session: &mut Session<G>,
    name: &str,
    ask: impl FnOnce(&str) -> Consent,
) -> Result<Saved, String> {
    save_game(G::to_json(session.playthrough()), name, "rpg-cli", ask).inspect(|_| session.mark_saved())
}

/// Asks until the game is saved, or the player says not to, or goes back to it.
pub fn offer_to_save<G: Front>(
    session: &mut Session<G>,
    console: &mut Console,
) -> Result<ControlFlow<()>, Failure> {
    let mut out = rpg_io::stdout();
    let ways_out = medium().wrapped("Type back to play on. Ctrl-C or Ctrl-D now leaves without saving.");
    writeln!(out, "{}", styled(FAINT, ways_out))?;
    while let Some(answer) = console.ask("Save the game first? [y/n] ", &[])? {
        let line = match answer.trim().to_lowercase().as_str() {
            "y" | "yes" => {
                let free = free_name(G::SAVE_FILE);
                let name = console.read(&format!("File [{free}]: "), || Completions::Files)?;
                let Some(name) = name.line() else { break };
                format!("save {}", if name.trim().is_empty() { free } else { name })
            }
            "n" | "no" | "q" | "quit" => break,
            "b" | "back" | "c" | "cancel" => return Ok(ControlFlow::Continue(())),
            typed if typed.starts_with("save ") => answer,
            _ => continue,
        };
        let saved = match session.respond(&format!("/{}", line.trim())) {
            Reply::Save { name } => save(session, &name, |question| console.confirm(question)),
            Reply::Refused(why) => Err(why),
            _ => continue,
        };
        match saved {
            Ok(saved) => {
                writeln!(out, "{}", saved.advice)?;
                break;
            }
            Err(why) => note(styled(BAD, why)),
        }
    }
    Ok(ControlFlow::Break(()))
}
