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
use crate::dungeon::explore::{Deed, gathering};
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
        let (opening, mut tactics) = (solution.opening()?, AllTactics::default());
        flow::follow(&mut solution, &opening, &mut tactics, None)?;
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
            if let Some(command) = gathering(plan, state) {
                return Some(command);
            } else if self.solution.situations.canonical.is_chatting(plan, state) {
                return Deed::Chat.command(plan, state);
            }
            known.situation = known.next.or_else(|| self.solution.situations.find(plan, state));
        }
        let (id, values) = (known.situation?, self.solution.values());
        let situation = values.situation(id);
        // What a situation has forgotten may open a chat in it that the game never has.
        let is_real =
            |&id: &SituationId| !matches!(values.situation(id).options[..], [Choice::Do(Deed::Chat, _)]);
        let certain = |passage: &Passage| {
            if let [only] = passage[..] { only.situation().filter(is_real) } else { None }
        };

        let (fight, act) = if let Some(opponent) = state.opponent() {
            let fight = situation.fight_with(opponent);
            let tactics = self.tactics.get(&FightId { situation: id, fight })?;
            let slot = situation.fights[fight].slot(&tactics.graph.layout, state, state.health)?;
            let choice = tactics.choice(situation.battle_stock.layer_of(&state.supplies), slot);
            (fight, (choice != HOPELESS).then_some(choice.into())?)
        } else {
            match &situation.options
                [values.choice(id, situation.stock.layer_of(&state.supplies), state.health as usize)?]
            {
                &Choice::Open { fight, act } => (fight, act),
                &Choice::Rest(act, _) => {
                    known.next = Some(id);
                    return Some(ResolvedCommand::Rest(act));
                }
                Choice::Do(deed, passage) => {
                    let command = deed.command(plan, state)?;
                    known.next =
                        if matches!(command, ResolvedCommand::Search) { Some(id) } else { certain(passage) };
                    return Some(command);
                }
            }
        };
        let fight = &situation.fights[fight];
        known.next = match &fight.aftermaths[..] {
            [after] if fight.acts[act].action != Action::Flee => certain(&after.victory),
            [after] if after.escapes.len() == 1 => certain(&after.escapes[0]),
            _ => None,
        };
        Some(fight.command(act, state))
    }
}
