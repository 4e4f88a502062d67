//! What the hero can do outside a battle, and all that can follow.

use alloc::vec::Vec;

use crate::Status;
use crate::combat::Action;
use crate::dungeon::model::{Direction, Plan, StepId};
use crate::dungeon::play::{ItemId, ResolvedCommand, Run, State, Trace};
use crate::game::Log;
use crate::solve::{ExhaustiveDice, Meter, SolveError};

/// A command as a situation has it, where no exit is secret and some things are forgotten.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Deed {
    Go(Direction),
    /// The item in a slot, which the story watches.
    Take(usize),
    Choose(StepId),
    /// Gets through a talk in which nothing matters.
    Chat,
    Rest(Action),
}

/// One way that something can turn out.
pub(crate) struct Sequel {
    pub state: State,
    pub trace: Trace,
}

impl Deed {
    pub(crate) fn perform(self, state: &mut State, run: &mut Run<'_>) {
        match self {
            Self::Go(direction) => state.perform(ResolvedCommand::Go(direction), run),
            Self::Chat => state.plot.talk = None,
            _ => self.command(run.plan, state).into_iter().for_each(|command| state.perform(command, run)),
        }
        state.settle(run);
    }

    /// The next command towards it, in a real game. That is a search, for an exit that has not been found.
    pub(crate) fn command(self, plan: &Plan, state: &State) -> Option<ResolvedCommand> {
        Some(match self {
            Self::Go(way) if state.known_door(plan, way).is_none() => ResolvedCommand::Search,
            Self::Go(way) => ResolvedCommand::Go(way),
            Self::Take(slot) => ResolvedCommand::Take([state.floor().binary_search(&slot).ok()?].into()),
            Self::Choose(step) => ResolvedCommand::Choose(step),
            Self::Chat => ResolvedCommand::Choose(state.legal_choices(plan).next()?),
            Self::Rest(action) => ResolvedCommand::Rest(action),
        })
    }
}

/// The command that takes every item that the story does not watch, if there is one and it can be taken now.
#[inline]
pub(crate) fn gathering(plan: &Plan, state: &State) -> Option<ResolvedCommand> {
    let is_free = state.combat.is_none() && state.plot.talk.is_none();
    let floor = is_free.then(|| state.floor()).filter(|floor| !floor.is_empty())?;
    let is_unwatched = |&at: &usize| {
        plan.script.kind_of(state.item(plan, ItemId { room: state.room, slot: floor[at] })).is_none()
    };
    match (0..floor.len()).filter(is_unwatched).count() {
        0 => None,
        count if count == floor.len() => Some(ResolvedCommand::TakeAll),
        _ => Some(ResolvedCommand::Take(Vec::from_iter((0..floor.len()).filter(is_unwatched)))),
    }
}

/// Best play takes those as soon as it can.
pub(crate) fn gather(state: &mut State, run: &mut Run<'_>) {
    if let Some(command) = gathering(run.plan, state).filter(|_| state.status(run.plan) == Status::Playing) {
        state.perform(command, run);
    }
}

/// Visits each way that some play can turn out, with its chance. What it does to the hero's health is only traced.
pub(crate) fn follow(
    plan: &Plan,
    play: &dyn Fn(&mut Run<'_>) -> State,
    dice: &mut ExhaustiveDice,
    visit: &mut dyn FnMut(f64, Sequel, &mut Meter) -> Result<(), SolveError>,
) -> Result<(), SolveError> {
    let step = |dice: &mut ExhaustiveDice| {
        let mut trace = Trace::default();
        let state = play(&mut Run { plan, dice, log: &mut Log::discarded(), trace: Some(&mut trace) });
        Sequel { state, trace }
    };
    dice.each_once(&step, visit)
}
