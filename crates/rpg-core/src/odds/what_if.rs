//! How much an encounter's chance rests on how it is played.

use super::estimate::sample;
use super::solvable::ToStart;
use super::solver::Solver;
use crate::encounter::odds::Outlook;
use crate::encounter::{Command, Encounter, EncounterGame};
use crate::monster::Targeting;
use crate::solve::{SolveError, Variation};

/// The share of the work that an exact answer may take, and the share of that which careful play may learn with.
const SHARE: u64 = 4;
const SHARE_TO_LEARN: u64 = 3;
const MOST_GAMES: u64 = 2000;

/// A change to how an encounter is played, for [`Solver::what_if`].
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum WhatIf {
    /// Every foe picks its targets so.
    FoesPick(Targeting),
    /// This share of the party's choices are [mistakes](crate::solve::Policy::with_mistakes).
    Mistakes(f64),
}

impl Solver<EncounterGame, Command> {
    /// The outlook with one change, at a small part of the cost of [the chance itself](Self::odds_or_estimate). Ask for
    /// that first: if it was an estimate, the same player now plays up to 2,000 games with the change, and learns
    /// nothing more. Otherwise this is exact, if it fits a quarter of the budget.
    pub fn what_if(&mut self, encounter: &Encounter, change: WhatIf) -> Result<Outlook, SolveError> {
        let (changed, policy) = match change {
            WhatIf::FoesPick(picks) => {
                (encounter.with_foes(|foe| foe.with_picks(picks)), self.policy.clone())
            }
            WhatIf::Mistakes(chance) => (encounter.clone(), self.policy.clone().with_mistakes(chance)?),
        };
        self.tables(&encounter.to_start().state);
        let start = changed.to_start();
        let variation = Variation::Game { state: &start.state, mistakes: policy.mistakes };
        if let Some(player) = self.player.as_ref().and_then(|kept| kept.player.varied(variation)) {
            return Ok(Outlook::of_games(&changed, &sample(&*player, &self.budget, MOST_GAMES)?));
        }
        let mut other =
            Self::new(policy).with_budget(self.budget.clone().with_work(self.budget.work() / SHARE));
        if self.too_large.is_none()
            && let Some(exact) = other.exactly(&start, |solver| solver.outlook(&changed))?
        {
            return Ok(exact);
        }
        Ok(Outlook::of_games(&changed, &other.roughly(&start, SHARE_TO_LEARN, MOST_GAMES)?))
    }
}
