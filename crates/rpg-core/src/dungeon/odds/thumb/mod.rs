//! Play by rules of thumb, which take no planning. Careful play starts from their order of rooms, and falls back on
//! them where its tables have nothing.

mod one_way;
mod rest;
mod survey;
mod tactics;
pub(super) mod trial;
mod walk;

use alloc::sync::Arc;

use self::tactics::Tactics;
use self::walk::Walk;
use crate::combat::Action;
use crate::dungeon::model::Plan;
use crate::dungeon::play::{ResolvedCommand, State};
pub(super) use survey::Survey;

#[derive(Default)]
pub(super) struct Thumb {
    /// Made when it is first needed, as advice in a battle seldom needs it.
    survey: Option<Arc<Survey>>,
    tactics: Tactics,
    walk: Walk,
}

impl Thumb {
    pub(super) fn with_survey(survey: Option<Arc<Survey>>) -> Self {
        Self { survey, ..Self::default() }
    }

    pub(super) fn begin_game(&mut self) {
        self.walk.begin_game();
    }

    pub(super) fn choose(&mut self, plan: &Plan, state: &State) -> Option<ResolvedCommand> {
        if state.opponent().is_none() && !state.floor().is_empty() {
            return Some(ResolvedCommand::TakeAll);
        }
        if let Some(act) = self.tactics.free_heal(plan, state) {
            return Some(ResolvedCommand::Rest(act));
        }
        if state.monsters.is_empty() {
            return self.move_on(plan, state);
        }
        let at = state.opponent().unwrap_or(0);
        if self.tactics.should_flee(plan, state, at)
            && !self.survey.get_or_insert_with(|| Survey::new(plan).into()).rooms[state.room].is_needed
        {
            return Some(ResolvedCommand::Fight(Action::Flee, at));
        }
        Some(self.fight(plan, state, at))
    }

    /// A round against the monster at a place, with no thought of flight.
    pub(super) fn fight(&mut self, plan: &Plan, state: &State, at: usize) -> ResolvedCommand {
        let at = self.tactics.target(plan, state, at);
        match self.tactics.heal(plan, state, at) {
            Some(act) if state.opponent().is_none() => ResolvedCommand::Rest(act),
            Some(act) => ResolvedCommand::Fight(act, at),
            None => ResolvedCommand::Fight(self.tactics.strike(plan, state, at), at),
        }
    }

    fn move_on(&mut self, plan: &Plan, state: &State) -> Option<ResolvedCommand> {
        let survey = self.survey.get_or_insert_with(|| Survey::new(plan).into());
        let to_rest = rest::next_step(plan, survey, state);
        let direction = match to_rest {
            Some(direction) => direction,
            None => self.walk.next_step(plan, survey, state, &mut self.tactics)?,
        };
        let Some(door) = state.known_door(plan, direction) else { return Some(ResolvedCommand::Search) };
        if survey.entry_damage(plan, state, door.to) >= state.health
            && let Some((act, _)) = self.tactics.largest_heal(plan, state)
        {
            return Some(ResolvedCommand::Rest(act));
        }
        // The first return to the start may spend its effect, which changes what other ways cost.
        if to_rest.is_some() || door.to == plan.start {
            self.walk.forget();
        } else {
            self.walk.advance();
        }
        Some(ResolvedCommand::Go(direction))
    }
}
