//! A rush through a story: it makes for the nearest win that the checker finds, takes only what that needs, and never heals.

use alloc::sync::Arc;

use super::errands::{Errands, Finder, Progress, THOROUGH};
use crate::combat::Action;
use crate::dungeon::explore::Stride;
use crate::dungeon::model::Plan;
use crate::dungeon::odds::rush::blow;
use crate::dungeon::play::{ResolvedCommand, State};

pub(crate) struct StoryRush {
    finder: Finder,
    errands: Arc<Errands>,
}

impl StoryRush {
    /// From a game, or else from the start.
    pub(crate) fn new(plan: &Plan, from: Option<&State>) -> Self {
        let finder = Finder::new(plan);
        let from = from.map(|state| State { combat: None, ..state.clone() });
        Self { errands: finder.find(plan, from.as_ref(), THOROUGH).unwrap_or_default().into(), finder }
    }

    pub(crate) fn start(&self) -> Progress {
        Progress::new(self.errands.clone())
    }

    /// For a game that goes on. `None` if it sees no way on.
    pub(crate) fn command(
        &self,
        plan: &Plan,
        state: &State,
        progress: &mut Progress,
    ) -> Option<ResolvedCommand> {
        let stride = if state.combat.is_some() {
            Stride::Slay(None)
        } else {
            progress.next(plan, &self.finder, state)?
        };
        let command = match stride {
            Stride::Do(deed) => deed.command(plan, state)?,
            Stride::Spend(id) => ResolvedCommand::Fight(Action::Use(id), 0),
            Stride::Flee => ResolvedCommand::Fight(Action::Flee, 0),
            Stride::Slay(_) | Stride::Open => return blow(plan, state),
        };
        (command == ResolvedCommand::Search || progress.note(plan, state, stride)).then_some(command)
    }
}
