//! What the advisers of both games have in common.

use std::collections::BTreeMap;

use serde::Serialize;

use crate::text::{Medium, Text};
use crate::watch::Watch;

/// Remembers what it has solved, so that only a game's first question takes any time.
pub trait Adviser<G> {
    /// `with_actions` is whether a hint in a dungeon's battle also solves that fight alone, which its text may not need.
    fn new(game: &G, with_actions: bool) -> Self;

    fn hint(&mut self, game: &G, medium: Medium, watch: &dyn Watch) -> Advice;

    /// The chance of winning from here with best play. `None` past the budget, or if it is cancelled.
    fn win(&mut self, game: &G, watch: &dyn Watch) -> Option<f64>;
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
    /// The one to play.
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
    pub(super) fn stopped() -> Self {
        Self { text: "The hint was stopped.".into(), hint: None }
    }
}
