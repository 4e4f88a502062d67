//! Telling a player what can be typed.

use std::fmt::Display;

use crate::front::{Front, Mode, Offer};
use crate::text::Medium;

/// All that Tab should offer.
pub fn completions<G: Front>(game: &G) -> Vec<String> {
    let offered = game.offers().into_iter().flat_map(|Offer { line, spoken }| {
        let other = (spoken != line).then_some(spoken);
        [line].into_iter().chain(other)
    });
    let others = G::QUERIES.iter().chain(&["hint", "undo", "save ", "help", "quit"]).map(ToString::to_string);
    let hints = game.ending_ids().into_iter().map(|id| format!("hint {}", id.to_lowercase()));
    offered.chain(others.chain(hints).map(|words| game.escaped(&words))).collect()
}

pub(super) fn help(game: &impl Front, mode: Mode, medium: Medium) -> String {
    let repeat = if mode == Mode::Interactive && game.has_battles() {
        "\nIn a battle, Enter repeats your last attack."
    } else {
        ""
    };
    let save = match medium {
        Medium::Graphical => "save         save the game as a file",
        _ => "save FILE    save the game; `rpg-cli resume FILE` goes on from here",
    };
    let for_ending = match game.ending_ids().len() {
        0 => "",
        _ => "\n  hint ENDING  the same, playing for one ending",
    };
    format!(
        "{}{repeat}

At any prompt:
  hint         what to do now, with the odds{for_ending}
  undo         take back your last command; the dice stay the same
  {save}
  help, quit",
        game.help()
    )
}

/// Why a line was refused, and what to try instead.
pub(super) fn refusal(game: &impl Front, why: impl Display) -> String {
    let mut options: Vec<_> = game.legal().iter().take(12).map(|command| game.spoken(command)).collect();
    if options.is_empty() {
        options.push("undo".into());
    }
    format!("{why} Try: {}, or help.", options.join(", "))
}
