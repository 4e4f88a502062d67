//! Careful play: quick rules of thumb, fed by trials of the engine's own steps.
//!
//! A choice depends on the state alone. All that is kept between choices would be worked out the same again, and
//! holds for one dungeon only.

mod one_way;
mod rest;
mod survey;
mod tactics;
mod trial;
mod walk;

use alloc::sync::Arc;

use self::tactics::Tactics;
use self::walk::Walk;
use super::stalemate::Stalemates;
use crate::Status;
use crate::combat::Action;
use crate::dice::SeededDice;
use crate::dungeon::model::Plan;
use crate::dungeon::play::{ResolvedCommand, State};
use crate::game::Log;
pub(super) use survey::Survey;

#[derive(Default)]
pub(super) struct Careful {
    /// Made when it is first needed, as advice in a battle seldom needs it.
    survey: Option<Arc<Survey>>,
    tactics: Tactics,
    walk: Walk,
}

impl Careful {
    pub(super) fn with_survey(survey: Option<Arc<Survey>>) -> Self {
        Self { survey, ..Self::default() }
    }

    /// Plays a game from its start, and returns the turns that it took.
    pub(super) fn play(
        &mut self,
        plan: &Plan,
        state: &mut State,
        limit: u64,
        stalemates: &mut Stalemates,
        dice: &mut SeededDice,
    ) -> u64 {
        self.walk.begin_game();
        let mut turns = 0;
        while turns < limit && state.status(plan) == Status::Playing && !stalemates.has_stalled(plan, state) {
            let Some(command) = self.choose(plan, state) else { break };
            state.execute(plan, command, dice, &mut Log::discarded());
            turns += 1;
        }
        turns
    }

    pub(super) fn choose(&mut self, plan: &Plan, state: &State) -> Option<ResolvedCommand> {
        if state.opponent.is_none() && !state.floor().is_empty() {
            return Some(ResolvedCommand::TakeAll);
        }
        if let Some(act) = self.tactics.free_heal(plan, state) {
            return Some(ResolvedCommand::Rest(act));
        }
        if state.monsters.is_empty() {
            return self.move_on(plan, state);
        }
        let at = state.opponent.map_or(0, |opponent| opponent.at);
        if self.tactics.should_flee(plan, state, at)
            && !self.survey.get_or_insert_with(|| Survey::new(plan).into()).rooms[state.room].is_needed
        {
            return Some(ResolvedCommand::Fight(Action::Flee, at));
        }
        Some(match self.tactics.heal(plan, state, at) {
            Some(act) if state.opponent.is_none() => ResolvedCommand::Rest(act),
            Some(act) => ResolvedCommand::Fight(act, at),
            None => ResolvedCommand::Fight(self.tactics.strike(plan, state, at), at),
        })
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
