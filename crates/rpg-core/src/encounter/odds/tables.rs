//! The questions that can be answered exactly.

use alloc::vec::Vec;

use super::rules::EncounterRules;
use crate::combat::{Battle, Choice};
use crate::dice::Dice;
use crate::encounter::{Command, Encounter, EncounterGame};
use crate::game::Step;
use crate::solve::{
    ActionValue, Analysis, Budget, Distribution, Odds, Policy, Progress, Rules, Side, SolveError, Stream,
};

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
    analysis: Analysis<'static, EncounterRules>,
    policy: EncounterPolicy,
}

impl EncounterTables {
    pub(crate) fn new(encounter: &Encounter, policy: &EncounterPolicy, budget: &Budget) -> Self {
        Self::seeking(encounter, policy, budget, false)
    }

    /// With `is_flawless`, any member's fall counts as a loss.
    pub(crate) fn seeking(
        encounter: &Encounter,
        policy: &EncounterPolicy,
        budget: &Budget,
        is_flawless: bool,
    ) -> Self {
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
        Self { analysis, policy: policy.clone() }.with_budget(budget, None)
    }

    /// It would take long to find that a huge battle is too large, but it may be simpler than it looks.
    pub(crate) fn with_budget(self, budget: &Budget, game: Option<&EncounterGame>) -> Self {
        let least_work = LEAST_WORK_A_STATE * self.analysis.rules().states_from(&self.state(game));
        let work = budget.work() / if least_work > budget.work() as f64 { SHARE_IF_HUGE } else { 1 };
        let analysis = self.analysis.with_budget(budget.clone().with_work(work));
        Self { analysis, ..self }
    }

    pub(crate) fn are_for(&self, encounter: &Encounter) -> bool {
        self.analysis.rules().encounter.plays_like(encounter)
    }

    pub(crate) fn last_cost(&self) -> Progress {
        self.analysis.last_cost()
    }

    fn state(&self, game: Option<&EncounterGame>) -> Battle {
        self.analysis.rules().state(game)
    }

    pub(crate) fn odds(&mut self, game: Option<&EncounterGame>) -> Result<Odds, SolveError> {
        self.analysis.odds(&self.state(game))
    }

    /// For a game that goes on: every legal command, with the one that is played first, and then from the best.
    pub(crate) fn commands(&mut self, game: &EncounterGame) -> Result<Vec<ActionValue<Command>>, SolveError> {
        let (rules, state) = (self.analysis.rules().clone(), self.state(Some(game)));
        let wording = game.wording();
        let first = if self.policy.is_best() { Some(self.best_choice(game)?) } else { None };
        let mut valued = Vec::new();
        for choice in game.choices() {
            let target = rules.twins.same(choice.target, &game.battle, &state);
            let value = self.analysis.average(|dice| {
                let mut next = state.clone();
                rules.advance(&mut next, Some(Choice { target, ..choice }), dice);
                next
            });
            valued.push((choice, value?));
        }
        valued.sort_by(|(one, ours), (other, theirs)| {
            (Some(*other) == first).cmp(&(Some(*one) == first)).then(theirs.win().total_cmp(&ours.win()))
        });
        Ok(valued
            .into_iter()
            .map(|(choice, value)| ActionValue { action: wording(choice), value, turns: None })
            .collect())
    }

    /// What the policy plays in a game that goes on.
    pub(crate) fn command(
        &mut self,
        game: &EncounterGame,
        dice: &mut dyn Dice,
    ) -> Result<Command, SolveError> {
        Ok(game.wording()(match self.policy.is_best() {
            false => game.choice_of(&mut self.policy.chooser(Stream::default()), dice)?,
            true if self.policy.slips(dice) => game.any_choice(dice)?,
            true => self.best_choice(game)?,
        }))
    }

    pub(super) fn best_command(&mut self, game: &EncounterGame) -> Result<Command, SolveError> {
        self.best_choice(game).map(game.wording())
    }

    fn best_choice(&mut self, game: &EncounterGame) -> Result<Choice, SolveError> {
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
    pub(crate) fn rounds(&mut self, game: Option<&EncounterGame>) -> Result<f64, SolveError> {
        let (state, rules) = (self.state(game), self.analysis.rules().clone());
        let begins = |before: &Battle, _: &_, after: &Battle| {
            f64::from(after.cursor().is_a_round_after(before.cursor()) && rules.ending(after).is_none())
        };
        Ok(f64::from(rules.ending(&state).is_none()) + self.analysis.expected(&state, begins)?)
    }

    /// The party's health at the end, added up.
    pub(crate) fn health_left(&mut self, game: Option<&EncounterGame>) -> Result<Distribution, SolveError> {
        let endings = self.analysis.endings(&self.state(game))?;
        let health = |state| self.analysis.rules().game(state).party().map(|member| member.health()).sum();
        Ok(Distribution::of(endings.iter().map(|(state, chance)| (health(state), chance))))
    }

    pub(crate) fn outlook(&mut self, game: Option<&EncounterGame>) -> Result<Outlook, SolveError> {
        let rounds = match self.rounds(game) {
            Err(SolveError::EndlessTotal) => return self.endless_outlook(game),
            rounds => rounds?,
        };
        let (endings, rules) = (self.analysis.endings(&self.state(game))?, self.analysis.rules());
        let mut party = alloc::vec![MemberOdds { falls: 0.0, health: None }; rules.encounter.party().len()];
        for (state, chance) in endings.iter() {
            for (at, odds) in party.iter_mut().enumerate() {
                odds.falls = (odds.falls
                    + chance * f64::from(rules.encounter.sides().has_ever_fallen(state, at)))
                .min(1.0);
                *odds.health.get_or_insert(0.0) +=
                    chance * f64::from(rules.encounter.sides().health(state, at));
            }
        }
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
