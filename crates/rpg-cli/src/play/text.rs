//! A game as a conversation with a person, or as its transcript.

use std::io::Write;

use rpg_core::Playthrough;
use rpg_io::{Failure, failing_after_a_failed_save, note};
use rpg_play::front::{Front, Mode};
use rpg_play::hint::{Advised, Adviser};
use rpg_play::session::{Reply, Session, completions};
use rpg_play::text::BAD;

use super::save;
use crate::console::{Answer, Completions, Console};
use crate::look::{coloured, medium, styled};
use crate::progress::Spinner;
use crate::{interrupt, load};

pub fn converse<G: Front + Advised>(
    play: Playthrough<G>,
    ending: Option<&str>,
    console: Console,
) -> Result<(), Failure> {
    failing_after_a_failed_save(|has_failed| talk(play, ending, console, has_failed))
}

fn talk<G: Front + Advised>(
    play: Playthrough<G>,
    ending: Option<&str>,
    mut console: Console,
    has_failed: &mut bool,
) -> Result<(), Failure> {
    let mode = if console.is_terminal() { Mode::Interactive } else { Mode::Transcript };
    if mode == Mode::Interactive {
        interrupt::catch()?;
    }
    let mut adviser = G::Adviser::new(play.game(), false);
    let mut session = Session::new(play, mode, medium()).aiming_at(ending).map_err(load::no_ending)?;
    let mut out = rpg_io::stdout();
    write!(out, "{}", coloured(&session.opening()))?;

    while let Some(prompt) = session.prompt() {
        write!(out, "{}", coloured(&prompt.screen))?;
        let answer = console.read(prompt.words, || Completions::Commands(completions(session.game())))?;
        session.medium = medium();
        let reply = match answer {
            Answer::End | Answer::Interrupted => session.quit(),
            Answer::Line(line) => session.respond(&line),
        };
        match reply {
            Reply::Hint { aimed } => {
                let advice =
                    adviser.hint(aimed.as_deref().unwrap_or(session.game()), session.medium, &Spinner::new());
                writeln!(out, "{}", coloured(&advice.text.trim_end()))?;
            }
            Reply::Save { name } => {
                match save::save(&mut session, &name, |question| console.confirm(question)) {
                    Ok(saved) => writeln!(out, "{}", saved.advice)?,
                    Err(why) => {
                        // A person has seen it, and will be asked again before leaving.
                        *has_failed |= mode != Mode::Interactive;
                        note(styled(BAD, why));
                    }
                }
            }
            Reply::Quit { offer_to_save } => {
                if !offer_to_save || save::offer_to_save(&mut session, &mut console)?.is_break() {
                    break;
                }
            }
            reply => write!(out, "{}", coloured(&session.tell(&reply)))?,
        }
    }
    Ok(())
}
