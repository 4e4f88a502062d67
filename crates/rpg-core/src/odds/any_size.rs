//! Exact if it fits, and otherwise by careful play. This is the one place that decides it.

use alloc::boxed::Box;
use alloc::vec::Vec;
use core::fmt::Display;
use core::ops::Range;

use super::answer::{Advice, Answer};
use super::estimate::{estimate, prepared, sample};
use super::solvable::Solvable;
use super::solver::{KeptPlayer, Solver, TooLarge};
use crate::combat::{Method, Start, Tables};
use crate::dice::{Dice, SeededDice};
use crate::playout::{Run, Tally};
use crate::solve::{Player, Policy, Prepared, Progress, SolveError, Stage, Stream};

const SHARE_OF_A_RETRY: u64 = 10;
/// A first look prepares its player with this share of the work, and plays up to so many games.
const SHARE_OF_A_LOOK: u64 = 25;
const GAMES_OF_A_LOOK: u64 = 400;

/// A player for a game as it stands.
pub(crate) struct Ready<S, A> {
    pub player: Box<dyn Player<S, A>>,
    /// Why careful play stands in for best play, if it does.
    pub why_not_best: Option<SolveError>,
    source: Source<S, A>,
}

enum Source<S, A> {
    /// The policy made it, and it means to play this. It can follow the game, so is worth keeping.
    Own(Option<A>),
    /// The game made it, to play by this policy.
    Game(Policy<'static, S, A>),
}

#[allow(private_bounds, reason = "as for the type")]
impl<S: Method<Action = A>, A: Display> Solver<S, A> {
    /// The [`odds`](Self::odds) if they fit the budget, and otherwise an estimate. It is never refused for size.
    ///
    /// Past the budget, [careful play](Policy::careful) stands in for best play, and any other policy is simulated as it
    /// is. The interval is at most 4 points wide. In a fight or an arena a search stands in, and it may be wider.
    ///
    /// ```
    /// use rpg_core::{encounter::Encounter, odds::Solver, simulation::Answer, solve::Budget};
    ///
    /// let mut hurried = Solver::best().with_budget(Budget::default().with_work(100_000));
    /// let answer = hurried.odds_or_estimate(&Encounter::toll_bridge())?;
    /// assert!(matches!(answer, Answer::AtLeast(_)));
    /// println!("Best play wins {answer}");
    /// # Ok::<(), rpg_core::solve::SolveError>(())
    /// ```
    pub fn odds_or_estimate(
        &mut self,
        game: &impl Solvable<State = S, Action = A>,
    ) -> Result<Answer, SolveError> {
        let start = game.to_start();
        match self.exactly(&start, |solver| solver.odds(game))? {
            Some(odds) => Ok(Answer::Exact(odds)),
            None => self.playing(&start, |solver, ready| solver.estimate(ready, S::MAY_BE_ROUGH)),
        }
    }

    /// A rough estimate, to show while [the answer](Self::odds_or_estimate) is on its way: a few hundred games, by a
    /// player that is prepared with a twenty-fifth of the budget. It changes nothing that the solver knows.
    pub fn first_look(&self, game: &impl Solvable<State = S, Action = A>) -> Result<Answer, SolveError> {
        Ok(self.answer(self.roughly(&game.to_start(), SHARE_OF_A_LOOK, GAMES_OF_A_LOOK)?))
    }

    /// Up to so many games, by a player that is prepared afresh with a share of the work.
    pub(super) fn roughly(&self, start: &Start<S>, share: u64, games: u64) -> Result<Tally, SolveError> {
        let policy = match self.policy.is_best() {
            true => start.state.stand_in().slipping(self.policy.mistakes),
            false => self.policy.clone(),
        };
        let mut hasty =
            Self::new(policy).with_budget(self.budget.clone().with_work(self.budget.work() / share));
        // They hold the rooms that a hero is to avoid.
        hasty.tables = self
            .tables
            .as_ref()
            .filter(|tables| tables.are_for(&start.state))
            .map(|tables| tables.afresh(&start.state, &hasty.policy));
        sample(&*hasty.ready(start)?.player, &self.budget, games)
    }

    /// What to play now, and the chance from here. It is never refused for size.
    ///
    /// The player and the games are those of [`odds_or_estimate`](Self::odds_or_estimate). If the games are slow it
    /// plays fewer, since someone is waiting, so the interval may be wider.
    pub fn advice(&mut self, game: &impl Solvable<State = S, Action = A>) -> Result<Advice<A>, SolveError>
    where
        A: Clone,
    {
        let start = game.to_start();
        let exact = self.exactly(&start, |solver| {
            let actions = solver.actions(game)?;
            let best = actions.iter().map(|each| each.value).max_by(|a, b| a.win().total_cmp(&b.win()));
            let best = best.filter(|_| solver.policy.is_best() && solver.policy.mistakes == 0.0);
            Ok((best.map_or_else(|| solver.odds(game), Ok)?, actions))
        })?;
        if let Some((odds, actions)) = exact {
            let action =
                actions.first().filter(|best| best.value.win() > 0.0).map(|best| best.action.clone());
            return Ok(Advice { action, answer: Answer::Exact(odds), actions });
        }
        self.playing(&start, |solver, ready| {
            let action = match (&ready.source, start.playing()) {
                (Source::Own(action), _) => action.clone(),
                (Source::Game(policy), Some(game)) => {
                    game.meant(&mut policy.chooser(Stream::default()), &mut SeededDice::new(0), || Ok(None))?
                }
                (Source::Game(_), None) => None,
            };
            Ok(Advice { action, answer: solver.estimate(ready, true)?, actions: Vec::new() })
        })
    }

    /// Plays the games with these numbers from here, as a [`Simulation`](crate::simulation::Simulation) does.
    ///
    /// Careful play keeps its preparation from one question to the next. So this can follow a game move by move.
    pub fn simulate(
        &mut self,
        game: &impl Solvable<State = S, Action = A>,
        seed: u64,
        games: Range<u64>,
    ) -> Result<Tally, SolveError> {
        self.playing(&game.to_start(), |_, ready| {
            let mut tally = ready.player.play(Run::new(seed, games), None)?;
            tally.is_stand_in = ready.why_not_best.is_some();
            Ok(tally)
        })
    }

    /// The action that the policy takes; the dice are for one that rolls. `None` where there are no
    /// [`actions`](Self::actions), and where the policy gives up, as best play in a dungeon does with no win left.
    pub fn chosen_action(
        &mut self,
        game: &impl Solvable<State = S, Action = A>,
        dice: &mut dyn Dice,
    ) -> Result<Option<A>, SolveError> {
        let (start, policy) = (game.to_start(), self.policy.clone());
        let Some(game) = start.playing() else { return Ok(None) };
        if policy.prepare.is_some() {
            let meant = self.playing(&start, |_, ready| match &mut ready.source {
                Source::Own(action) => Ok(action.take()),
                Source::Game(_) => Ok(None),
            })?;
            return Ok(game.mistake(&policy, dice).or(meant));
        }
        let chosen = self.ask(&start, |tables| match game.mistake(&policy, dice) {
            None => game.meant(&mut policy.chooser(Stream::default()), dice, || tables.best_action(game)),
            mistake => Ok(mistake),
        })?;
        match chosen {
            Some(action) if !game.allows(&action) => {
                Err(SolveError::illegal_command(&action, &game.legal_actions()))
            }
            chosen => Ok(chosen),
        }
    }

    /// `None` if the policy has no exact odds, or they are past the budget.
    pub(super) fn exactly<T>(
        &mut self,
        start: &Start<S>,
        question: impl FnOnce(&mut Self) -> Result<T, SolveError>,
    ) -> Result<Option<T>, SolveError> {
        self.tables(&start.state);
        let size = start.state.size();
        let has_failed = self.too_large.as_ref().is_some_and(|failed| size >= failed.size);
        if !start.is_over() && (has_failed || !self.policy.has_exact_odds()) {
            return Ok(None);
        }
        // Once a game has proved too large, a later try must not keep its player waiting as long again.
        let work = self.budget.work() / if self.too_large.is_some() { SHARE_OF_A_RETRY } else { 1 };
        let lesser = self.budget.clone().with_work(work);
        let whole = core::mem::replace(&mut self.budget, lesser);
        let answer = question(self);
        self.budget = whole;
        match answer {
            Err(why @ (SolveError::PastBudget(_) | SolveError::UnboundedRolls)) => {
                self.take_tables(&start.state);
                let why = self.too_large.take().map_or(why, |first| first.why);
                self.too_large = Some(TooLarge { why, size });
                Ok(None)
            }
            answer => answer.map(Some),
        }
    }

    fn estimate(&self, ready: &Ready<S, A>, may_be_rough: bool) -> Result<Answer, SolveError> {
        Ok(self.answer(estimate(&*ready.player, &self.budget, may_be_rough)?))
    }

    pub(super) fn answer(&self, tally: Tally) -> Answer {
        if self.policy.seeks_best() { Answer::AtLeast(tally) } else { Answer::About(tally) }
    }

    pub(super) fn playing<T>(
        &mut self,
        start: &Start<S>,
        question: impl FnOnce(&Self, &mut Ready<S, A>) -> Result<T, SolveError>,
    ) -> Result<T, SolveError> {
        let mut ready = self.ready(start)?;
        let answer = question(self, &mut ready);
        if let Source::Own(_) = ready.source {
            self.player = Some(KeptPlayer { player: ready.player, has_followed: start.is_opened });
        }
        answer
    }

    /// The player behind every estimate, piece of advice and simulation.
    pub(crate) fn ready(&mut self, start: &Start<S>) -> Result<Ready<S, A>, SolveError> {
        let mut policy = if start.is_over() { Policy::random() } else { self.policy.clone() };
        let mut why_not_best = None;
        if policy.is_best() {
            if let Some(player) = self.exactly(start, |solver| solver.game_player(start, &policy))? {
                return Ok(Ready { player, why_not_best, source: Source::Game(policy) });
            }
            policy = start.state.stand_in().slipping(policy.mistakes);
            why_not_best = self.why_not_exact().cloned();
        }
        let Some(prepare) = policy.prepare else {
            return Ok(Ready {
                player: self.game_player(start, &policy)?,
                why_not_best,
                source: Source::Game(policy),
            });
        };

        // It is prepared for the game's start and then follows it, so that play is the same wherever it is asked for.
        let budget = self.budget.clone().at_stage(Stage::Preparing);
        self.tables(&start.state).begin(start, &budget)?;
        let mut player = match self.player.take().filter(|kept| start.is_opened || !kept.has_followed) {
            Some(kept) => kept.player,
            None => {
                let game = self.tables(&start.state).permitted(&start.state);
                if policy.has_exact_odds() {
                    prepare(&game, policy.mistakes, &budget)?
                } else {
                    budget.report(Progress::default())?;
                    prepared(|budget| prepare(&game, policy.mistakes, budget), &budget)?
                }
            }
        };
        match start.game().map_or(Ok(None), |game| player.follow(game, &budget)) {
            Ok(action) => Ok(Ready { player, why_not_best, source: Source::Own(action) }),
            Err(error) => {
                self.player = Some(KeptPlayer { player, has_followed: true });
                Err(error)
            }
        }
    }

    /// For a policy with no player of its own. Best play takes what has been solved.
    fn game_player(&mut self, start: &Start<S>, policy: &Policy<'static, S, A>) -> Prepared<S, A> {
        let mut tables =
            if policy.is_best() { self.take_tables(&start.state) } else { self.fresh_tables(&start.state) };
        let player =
            tables.begin(start, &self.budget).and_then(|()| tables.into_player(start, policy.clone()));
        player.map_err(|error| self.blaming_budget(error))
    }
}
