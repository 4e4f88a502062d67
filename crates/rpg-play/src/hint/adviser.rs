//! What the advisers of all the games have in common.

use std::collections::BTreeMap;

use rpg_core::Status;
use serde::Serialize;

use crate::odds::WinChance;
use crate::text::{BAD, Medium, Text, paint};
use crate::watch::Watch;

/// Remembers what it has solved, so that only a game's first question takes any time.
pub trait Adviser<G> {
    /// `with_actions` is whether a hint in a dungeon's battle also solves that fight alone, which its text may not need.
    fn new(game: &G, with_actions: bool) -> Self;

    fn hint(&mut self, game: &G, medium: Medium, watch: &dyn Watch) -> Advice;

    /// The chance of winning from here with best play. `None` if it is cancelled.
    fn win(&mut self, game: &G, watch: &dyn Watch) -> Option<WinChance>;
}

/// A game that has an adviser.
pub trait Advised: Sized {
    type Adviser: Adviser<Self>;
}

#[derive(Debug, Serialize)]
pub struct Advice {
    pub text: Text,
    /// `None` if the text only says why there is none.
    pub hint: Option<Hint>,
}

/// The `hint` of the JSON protocol.
#[derive(Debug, Serialize)]
pub struct Hint {
    /// The one to play; `None` where no win is left, or the game is over.
    pub command: Option<String>,
    /// The chance of the whole game; `None` past the budget.
    pub win: Option<f64>,
    /// That chance after each command worth weighing.
    pub commands: BTreeMap<String, f64>,
    /// Each action's chance in the arena, or in this fight.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub actions: Option<BTreeMap<String, f64>>,
}

impl Advice {
    /// For a game that is over, or else `None`.
    pub(super) fn after_the_end(status: Status, medium: Medium) -> Option<Self> {
        let (text, win) = match status {
            Status::Playing => return None,
            Status::Won => ("You have already won.".into(), 1.0),
            Status::Lost | Status::Drawn => (no_win_left(medium), 0.0),
        };
        Some(Self {
            text,
            hint: Some(Hint { command: None, win: Some(win), commands: BTreeMap::new(), actions: None }),
        })
    }

    pub(super) fn stopped() -> Self {
        Self { text: "The hint was stopped.".into(), hint: None }
    }
}

pub(super) fn no_win_left(medium: Medium) -> Text {
    paint(BAD, medium.wrapped("No win is left from here, whatever you do. Type undo to go back."))
}
