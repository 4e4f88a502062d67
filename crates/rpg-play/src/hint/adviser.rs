//! What the advisers of all the games have in common.

use std::collections::BTreeMap;
use std::fmt::Display;

use rpg_core::Status;
use rpg_core::odds::{self, Solvable, Solver};
use rpg_core::solve::{Budget, SolveError};
use serde::Serialize;

use super::ranking;
use crate::odds::{Estimate, WinChance};
use crate::text::{BAD, GOOD, Medium, Text, paint};
use crate::watch::Watch;

/// Remembers what it has solved, so that only a game's first question takes any time.
pub trait Adviser<G> {
    /// `with_actions` is whether a hint in a dungeon's battle also solves that fight alone, which its text may not need.
    fn new(game: &G, with_actions: bool) -> Self;

    fn hint(&mut self, game: &G, medium: Medium, watch: &dyn Watch) -> Advice;

    /// The chance of winning from here with best play. `None` if it is cancelled.
    fn win(&mut self, game: &G, watch: &dyn Watch) -> Option<WinChance>;

    /// A rough chance, to show while the first answer is on its way. `None` for a game that has none to give.
    fn glance(&mut self, _game: &G, _watch: &dyn Watch) -> Option<f64> {
        None
    }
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
    /// Only past the budget.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub estimate: Option<Estimate>,
    /// That chance after each command worth weighing.
    pub commands: BTreeMap<String, f64>,
    /// Each action's chance in the arena, or in this fight.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub actions: Option<BTreeMap<String, f64>>,
    /// In an encounter, what most often follows the command in the same turn.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub then: Option<Vec<String>>,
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
            hint: Some(Hint {
                command: None,
                win: Some(win),
                estimate: None,
                commands: BTreeMap::new(),
                actions: None,
                then: None,
            }),
        })
    }

    /// `ranked` words exact advice, and `spoken` a command.
    pub(super) fn of<A: Display>(
        advice: Result<odds::Advice<A>, SolveError>,
        medium: Medium,
        spoken: impl Fn(&A) -> String,
        ranked: impl FnOnce(&odds::Advice<A>) -> Text,
    ) -> Self {
        let advice = match advice {
            Ok(advice) => advice,
            Err(SolveError::Cancelled) => return Self { text: "The hint was stopped.".into(), hint: None },
            Err(error) => return Self { text: format!("There is no hint: {error}.").into(), hint: None },
        };
        let estimate = advice.answer.tally().map(Estimate::of);
        let text = match (&estimate, &advice.action) {
            (Some(estimate), action) => {
                medium.wrapped(by_careful_play(action.as_ref().map(spoken), estimate))
            }
            (None, Some(_)) => ranked(&advice),
            (None, None) => no_win_left(medium),
        };
        let hint = Hint {
            command: advice.action.as_ref().map(ToString::to_string),
            win: estimate.is_none().then(|| advice.answer.win()),
            estimate,
            commands: ranking::chances(&advice.actions),
            actions: None,
            then: None,
        };
        Self { text, hint: Some(hint) }
    }
}

pub(super) fn ask<G: Solvable>(
    solver: &mut Solver<G::State, G::Action>,
    game: &G,
    watch: &dyn Watch,
) -> Result<odds::Advice<G::Action>, SolveError> {
    watched::<G>(solver, watch).advice(game)
}

/// With the budget of `odds`, so that both give one figure.
pub(super) fn watched<'s, G: Solvable>(
    solver: &'s mut Solver<G::State, G::Action>,
    watch: &dyn Watch,
) -> &'s mut Solver<G::State, G::Action> {
    *solver = std::mem::replace(solver, Solver::best()).with_budget(watch.watching("", Budget::default()));
    solver
}

fn by_careful_play(command: Option<String>, estimate: &Estimate) -> Text {
    let advice = command.map_or("finds nothing left to do".into(), |command| {
        Text::from("says: ") + paint(GOOD.bold(), command)
    });
    Text::from("This is past the budget for exact odds. Careful play ")
        + advice
        + ".\n"
        + estimate.sentence("games from here")
}

pub(super) fn no_win_left(medium: Medium) -> Text {
    paint(BAD, medium.wrapped("No win is left from here, whatever you do. Type undo to go back."))
}
