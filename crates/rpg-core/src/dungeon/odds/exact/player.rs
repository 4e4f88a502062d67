//! Best play, ready to be followed by many threads at once.

use alloc::boxed::Box;

use super::fight_values::HOPELESS;
use super::fights::FightId;
use super::flow::{self, AllTactics};
use super::general::General;
use super::passage::{Passage, SituationId};
use super::situations::Choice;
use super::solution::Solution;
use crate::combat::Action;
use crate::dungeon::model::Plan;
use crate::dungeon::play::{ResolvedCommand, State};
use crate::solve::SolveError;

pub(crate) struct BestPlayer(Source);

enum Source {
    Tables(Box<Solved>),
    General(Box<General>),
}

struct Solved {
    solution: Solution,
    tactics: AllTactics,
}

/// What one game remembers, to save working its situation out again for each command.
#[derive(Default)]
pub(crate) struct KnownSituation {
    situation: Option<SituationId>,
    /// The situation that the last command leads to once any battle is over, if that is certain.
    next: Option<SituationId>,
}

impl KnownSituation {
    /// After a command other than the one that was chosen.
    pub(crate) fn forget_next(&mut self) {
        self.next = None;
    }
}

impl BestPlayer {
    pub(super) fn new(mut solution: Solution) -> Result<Self, SolveError> {
        let (openings, mut tactics) = (solution.openings()?, AllTactics::default());
        flow::follow(&mut solution, &openings, &mut tactics, None)?;
        Ok(Self(Source::Tables(Solved { solution, tactics }.into())))
    }

    pub(super) fn general(mut general: Box<General>) -> Result<Self, SolveError> {
        general.prepare().map(|()| Self(Source::General(general)))
    }

    /// For a game that goes on, and that has followed this from its start. `None` once no win is left.
    #[inline]
    pub(crate) fn choose(
        &self,
        plan: &Plan,
        state: &State,
        known: &mut KnownSituation,
    ) -> Option<ResolvedCommand> {
        match &self.0 {
            Source::Tables(solved) => solved.choose(plan, state, known),
            Source::General(general) => general.choose(state),
        }
    }
}

impl Solved {
    fn choose(&self, plan: &Plan, state: &State, known: &mut KnownSituation) -> Option<ResolvedCommand> {
        if state.opponent().is_none() {
            if !state.floor().is_empty() {
                return Some(ResolvedCommand::TakeAll);
            }
            known.situation = known.next.or_else(|| self.solution.situations.find(plan, state));
        }
        let (id, values) = (known.situation?, self.solution.values());
        let situation = values.situation(id);
        let layer = situation.stock.layer_of(&state.supplies);
        let certain = |passage: &Passage| if let [only] = passage.arrivals[..] { only.to } else { None };

        let (fight, act) = if let Some(opponent) = state.opponent() {
            let fight = situation.fight_with(opponent);
            let tactics = self.tactics.get(&FightId { situation: id, fight })?;
            let slot = situation.fights[fight].slot(&tactics.graph.layout, state, state.health)?;
            let choice = tactics.choice(layer, slot);
            (fight, (choice != HOPELESS).then_some(choice.into())?)
        } else {
            match &situation.options[values.choice(id, layer, state.health as usize)?] {
                &Choice::Open { fight, act } => (fight, act),
                &Choice::Rest(act, _) => {
                    known.next = Some(id);
                    return Some(ResolvedCommand::Rest(act));
                }
                Choice::Go(direction, passage) => {
                    let is_known = state.known_door(plan, *direction).is_some();
                    known.next = if is_known { certain(passage) } else { Some(id) };
                    return Some(if is_known {
                        ResolvedCommand::Go(*direction)
                    } else {
                        ResolvedCommand::Search
                    });
                }
            }
        };
        let fight = &situation.fights[fight];
        known.next = match &fight.escapes[..] {
            _ if fight.acts[act].action != Action::Flee => certain(&fight.victory),
            [only] => certain(only),
            _ => None,
        };
        Some(fight.command(act, state))
    }
}
