//! Telling a player what can be typed.

use std::fmt::Display;

use crate::front::{Front, Mode};
use crate::text::Medium;

/// All that Tab should offer.
pub fn completions<G: Front>(game: &G) -> Vec<String> {
    let legal = game.legal();
    let names = legal
        .iter()
        .filter_map(|command| Some(game.spoken(command)).filter(|name| *name != command.to_string()));
    let others = G::QUERIES.iter().chain(&["hint", "undo", "save ", "help", "quit"]);
    legal.iter().map(ToString::to_string).chain(names).chain(others.map(ToString::to_string)).collect()
}

pub(super) fn help(game: &impl Front, mode: Mode, medium: Medium) -> String {
    let repeat =
        if mode == Mode::Interactive { "\nIn a battle, Enter repeats your last attack." } else { "" };
    let save = match medium {
        Medium::Graphical => "save         save the game as a file",
        _ => "save FILE    save the game; `rpg-cli resume FILE` goes on from here",
    };
    format!(
        "{}{repeat}

At any prompt:
  hint         what to do now, with the odds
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
