//! The questions that can be answered exactly.

use alloc::vec::Vec;

use super::rules::EncounterRules;
use crate::combat::{Battle, Choice};
use crate::encounter::{Command, Encounter, EncounterGame};
use crate::game::Step;
use crate::solve::{Analysis, Budget, Policy, Rules, Side, SolveError};

pub(crate) type EncounterPolicy = Policy<'static, EncounterGame, Command>;

/// Among choices whose chances are within this, best play takes the one that leads to the fewest falls.
const NEAR: f64 = 1e-6;
/// Even battles take about 100 units of work for each state that they seem to have. With less than this, one is huge.
const LEAST_WORK_A_STATE: f64 = 20.0;
/// A huge battle gets only this share of the work.
const SHARE_IF_HUGE: u64 = 100;

/// How an encounter goes, beside its chance of a win.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Outlook {
    /// The rounds that it lasts on average. `None` if it may never end.
    pub rounds: Option<f64>,
    /// One for each of [`Encounter::party`], in order.
    pub party: Vec<MemberOdds>,
}

/// How an encounter goes for one member.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct MemberOdds {
    /// The chance of ever falling.
    pub falls: f64,
    /// The average health at the end. `None` if the battle may never end.
    pub health: Option<f64>,
}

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
            .counting_turns(|&step| step != Step::Proceed)
            .tied_within(NEAR)
            .then_lowest(falls);
        let analysis = analysis.with_policy(Side::Player, Policy::best().slipping(policy.mistakes));
        Self { analysis, is_best: policy.is_best() }
    }

    /// It would take long to find that a huge battle is too large, but it may be simpler than it looks.
    pub(crate) fn set_budget(&mut self, budget: &Budget, game: Option<&EncounterGame>) {
        let least_work = LEAST_WORK_A_STATE * self.analysis.rules().states_from(&self.state(game));
        let work = budget.work() / if least_work > budget.work() as f64 { SHARE_IF_HUGE } else { 1 };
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
            f64::from(after.cursor().is_a_round_after(before.cursor()) && rules.ending(after).is_none())
        };
        Ok(f64::from(rules.ending(&state).is_none()) + self.analysis.expected(&state, begins)?)
    }

    pub(crate) fn outlook(&mut self, game: Option<&EncounterGame>) -> Result<Outlook, SolveError> {
        let rounds = match self.mean_rounds(game) {
            Err(SolveError::EndlessTotal) => return self.endless_outlook(game),
            rounds => rounds?,
        };
        let (endings, rules) = (self.analysis.endings(&self.state(game))?, self.analysis.rules());
        let sides = rules.encounter.sides();
        let member = |at| MemberOdds {
            falls: endings.chance_that(|state| sides.has_ever_fallen(state, at)).min(1.0),
            health: endings.mean_of(|state| sides.health(state, at).into()),
        };
        let party = sides.party().map(member).collect();
        Ok(Outlook { rounds: Some(rounds), party })
    }

    /// The endings miss a member who falls before a stalemate, so each is followed as far as their first fall.
    fn endless_outlook(&mut self, game: Option<&EncounterGame>) -> Result<Outlook, SolveError> {
        let (rules, start) = (self.analysis.rules().clone(), self.state(game));
        let member = |at: usize| {
            let has_fallen = |state: &Battle| rules.encounter.sides().has_ever_fallen(state, at);
            let falls = self.analysis.first_reached(&start, has_fallen)?.chance_that(has_fallen);
            Ok(MemberOdds { falls: if has_fallen(&start) { 1.0 } else { falls.min(1.0) }, health: None })
        };
        let party = (0..rules.encounter.party().len()).map(member).collect::<Result<_, SolveError>>()?;
        Ok(Outlook { rounds: None, party })
    }
}
