//! Choosing each command.

use super::lookahead::{candidates, weigh};
use super::rest;
use super::route::Route;
use super::sight::{Sight, View};
use crate::combat::{Action, Battle};
use crate::dungeon::model::Plan;
use crate::dungeon::odds::careful::Place;
use crate::dungeon::odds::rush;
use crate::dungeon::play::{Combat, ResolvedCommand, State};
use crate::learn::{Network, Spread, race};
use crate::solve::{Budget, SolveError};

/// The idle choices after which it only strikes.
pub(super) const LONGEST_WAIT: u64 = 30;

pub(crate) struct Practised {
    pub(super) route: Route,
    pub(super) sight: Sight,
    pub(super) network: Network,
    /// Roughly the units of work of one turn.
    pub(crate) turn_work: u64,
}

/// What one game keeps from command to command.
pub(crate) struct Progress {
    place: Place,
    /// Of the battle in hand.
    view: Option<View>,
}

impl Practised {
    /// Where games begin: at the one that was last followed, or else at the opening.
    pub(crate) fn start(&self) -> Progress {
        Progress { place: self.route.start(), view: None }
    }

    /// Moves to any game that goes on, and gives its command.
    pub(crate) fn follow(
        &mut self,
        plan: &Plan,
        state: &State,
        budget: &Budget,
    ) -> Result<Option<ResolvedCommand>, SolveError> {
        self.route.follow(state, budget)?;
        Ok(self.command(plan, state, &mut self.start(), 0))
    }

    /// For a game that goes on, in which the last so many choices have got nowhere. `None` if it sees no way on.
    pub(crate) fn command(
        &self,
        plan: &Plan,
        state: &State,
        progress: &mut Progress,
        idle: u64,
    ) -> Option<ResolvedCommand> {
        if state.combat.is_some() {
            return self.fight(plan, state, 0, progress, idle);
        }
        let planned = self.route.command(plan, state, &mut progress.place);
        match planned.or_else(|| rush::advise(plan, state))? {
            ResolvedCommand::Fight(_, at) => self.fight(plan, state, at, progress, idle),
            ResolvedCommand::Go(way) => {
                let most = plan.rooms[plan.doors.get(state.room, way)?.to].effect.most();
                let could_kill = most < 0 && most.unsigned_abs() >= state.health;
                let heal = could_kill.then(|| rest::heal(plan, state, true)).flatten();
                Some(heal.map_or(ResolvedCommand::Go(way), ResolvedCommand::Rest))
            }
            command => Some(command),
        }
    }

    /// In the battle in hand, or else to begin one with the monster at a place.
    pub(crate) fn fight(
        &self,
        plan: &Plan,
        state: &State,
        at: usize,
        progress: &mut Progress,
        idle: u64,
    ) -> Option<ResolvedCommand> {
        if let Some(combat) = &state.combat {
            let view = self.view(plan, state, combat, progress);
            return self.blow(plan, state, combat, view, idle >= LONGEST_WAIT);
        }
        progress.view = None;
        if let Some(heal) = rest::heal(plan, state, false) {
            return Some(ResolvedCommand::Rest(heal));
        } else if state.rolls_initiative(plan, at) {
            return Some(ResolvedCommand::Fight(Action::Attack, at));
        }
        let mut combat = state.combat_with(plan, at);
        combat.battle.set_unopened(false);
        let blow = self.blow(plan, state, &combat, self.view(plan, state, &combat, progress), true);
        blow.filter(|blow| matches!(*blow, ResolvedCommand::Fight(action, at) if state.allows_at(plan, action, Some(at)).is_ok()))
    }

    pub(super) fn view<'p>(
        &self,
        plan: &Plan,
        state: &State,
        combat: &Combat,
        progress: &'p mut Progress,
    ) -> &'p View {
        progress.view.get_or_insert_with(|| self.sight.view(plan, state, combat))
    }

    fn blow(
        &self,
        plan: &Plan,
        state: &State,
        combat: &Combat,
        view: &View,
        must_strike: bool,
    ) -> Option<ResolvedCommand> {
        let (sides, battle) = (state.sides(combat), &combat.battle);
        let all = Some(candidates(sides, battle, must_strike)).filter(|all| !all.is_empty())?;
        let worth = |after: &Battle| self.sight.worth(&self.network, view, sides, after);
        let mean =
            |choice, samples, shift| weigh((sides, battle), choice, Spread::each(samples, shift), &worth).0;
        Some(state.resolved(plan, combat, race(all, Spread::FULL, || 1, mean)))
    }
}
