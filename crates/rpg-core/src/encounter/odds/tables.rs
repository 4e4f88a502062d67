//! The questions that can be answered exactly.

use super::measure::Measure;
use super::outlook::Outlook;
use super::rules::EncounterRules;
use crate::combat::{Battle, Choice};
use crate::encounter::{Command, Encounter, EncounterGame};
use crate::game::Step;
use crate::solve::{Analysis, Budget, Distribution, Policy, Rules, Side, SolveError};

pub(crate) type EncounterPolicy = Policy<'static, EncounterGame, Command>;

/// Among choices whose chances are within this, best play takes the one that leads to the fewest falls.
const NEAR: f64 = 1e-6;
/// Even battles take about 100 units of work for each state that they seem to have. With less than this, one is huge.
const LEAST_WORK_A_STATE: f64 = 20.0;
/// A step by the tabletop's rules takes as long as so many others.
const TABLETOP_STEP: u64 = 6;
/// A huge battle gets only this share of the work.
const SHARE_IF_HUGE: u64 = 100;

/// An encounter under one policy, as far as it has been solved. Each question is of a game as it stands, or else of
/// the encounter from its start.
pub(crate) struct EncounterTables {
    pub(super) analysis: Analysis<'static, EncounterRules>,
    pub(super) is_best: bool,
}

impl EncounterTables {
    /// With `is_flawless`, any member's fall counts as a loss.
    pub(crate) fn seeking(encounter: &Encounter, policy: &EncounterPolicy, is_flawless: bool) -> Self {
        let rules = EncounterRules::new(encounter, policy, is_flawless);
        let encounter = encounter.clone();
        let falls = move |before: &Battle, _: &_, after: &Battle| {
            let standing = |battle| encounter.sides().standing(battle, encounter.sides().party()).count();
            standing(before).saturating_sub(standing(after)) as f64
        };
        let analysis = Analysis::new(rules)
            .for_players()
            .counting_turns(|&step| step != Step::Proceed)
            .tied_within(NEAR)
            .then_lowest(falls);
        let analysis = analysis.with_policy(Side::Player, Policy::best().slipping(policy.mistakes));
        Self { analysis, is_best: policy.is_best() }
    }

    /// It would take long to find that a huge battle is too large, but it may be simpler than it looks.
    pub(crate) fn set_budget(&mut self, budget: &Budget, game: Option<&EncounterGame>) {
        let least_work = LEAST_WORK_A_STATE * self.analysis.rules().states_from(&self.state(game));
        let usual = budget.work()
            / if self.analysis.rules().encounter.sides().is_tabletop() { TABLETOP_STEP } else { 1 };
        let work = usual / if least_work > usual as f64 { SHARE_IF_HUGE } else { 1 };
        self.analysis.set_budget(budget.clone().with_work(work));
    }

    pub(super) fn state(&self, game: Option<&EncounterGame>) -> Battle {
        self.analysis.rules().state(game)
    }

    pub(super) fn best_choice(&mut self, game: &EncounterGame) -> Result<Choice, SolveError> {
        self.analysis.best_action(&self.state(Some(game)))?;
        self.solved_choice(game)
    }

    /// Solves all that [`solved_choice`](Self::solved_choice) can be asked on the way from there.
    pub(super) fn prepare(&mut self, game: Option<&EncounterGame>) -> Result<(), SolveError> {
        self.analysis.prepare(&self.state(game))
    }

    pub(super) fn solved_choice(&self, game: &EncounterGame) -> Result<Choice, SolveError> {
        match self.analysis.solved_action(&self.state(Some(game))) {
            Some(Step::Choose(choice)) => Ok(self.analysis.rules().real_choice(choice, game)),
            _ => Err(SolveError::Inconsistent),
        }
    }

    /// The one in hand counts in full.
    pub(super) fn mean_rounds(&mut self, game: Option<&EncounterGame>) -> Result<f64, SolveError> {
        let (state, rules) = (self.state(game), self.analysis.rules().clone());
        let begins = |before: &Battle, _: &_, after: &Battle| {
            f64::from(
                rules.encounter.sides().has_begun_round(before.cursor(), after.cursor())
                    && rules.ending(after).is_none(),
            )
        };
        Ok(f64::from(rules.ending(&state).is_none()) + self.analysis.expected(&state, begins)?)
    }

    pub(crate) fn outlook(&mut self, game: Option<&EncounterGame>) -> Result<Outlook, SolveError> {
        let rounds = match self.mean_rounds(game) {
            Err(SolveError::EndlessTotal) => return self.endless_outlook(game),
            rounds => rounds?,
        };
        let (endings, encounter) = (self.whole_endings(game)?, &self.analysis.rules().encounter);
        let mean =
            &mut |measure: &Measure| endings.mean_of(|state| measure.of(encounter.sides(), state).into());
        Ok(Outlook { rounds: Some(rounds), ..Outlook::of(encounter, mean) })
    }

    /// With all that there is to know of the party. No state of a battle that goes on is changed by that.
    fn whole_endings(&mut self, game: Option<&EncounterGame>) -> Result<Distribution<Battle>, SolveError> {
        self.analysis.rules_mut().keeps_party = true;
        let endings = self.analysis.endings(&self.state(game));
        self.analysis.rules_mut().keeps_party = false;
        endings
    }

    /// The endings miss what happens before a stalemate, so each game is followed as far as the first time that it does.
    fn endless_outlook(&mut self, game: Option<&EncounterGame>) -> Result<Outlook, SolveError> {
        let (encounter, start) = (self.analysis.rules().encounter.clone(), self.state(game));
        let (stalemate, mut failure) = ((1.0 - self.analysis.endings(&start)?.total()).max(0.0), Ok(()));
        let ever = &mut |measure: &Measure| {
            let holds = |state: &Battle| measure.of(encounter.sides(), state) > 0;
            match measure {
                Measure::Health(_) | Measure::Spent(..) => None,
                _ if holds(&start) => Some(1.0),
                _ => match self.analysis.first_reached(&start, holds) {
                    Ok(reached) => Some(reached.chance_that(holds)),
                    Err(error) => {
                        failure = Err(error);
                        None
                    }
                },
            }
        };
        let outlook = Outlook { stalemate, ..Outlook::of(&encounter, ever) };
        failure.map(|()| outlook)
    }
}
