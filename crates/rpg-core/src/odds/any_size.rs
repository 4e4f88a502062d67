//! Exact if it fits, and otherwise by careful play. This is the one place that decides it.

use alloc::boxed::Box;
use alloc::vec::Vec;
use core::ops::Range;

use super::answer::{Advice, Answer};
use super::estimate::estimate;
use super::method::{Solvable, Standing};
use super::solver::{HasTables, KeptPlayer, Solver, TooLarge};
use crate::dice::Dice;
use crate::playout::{Run, TURN_LIMIT, Tally};
use crate::solve::{Player, Policy, Progress, SolveError, Stage};

const SHARE_OF_A_RETRY: u64 = 10;

/// A player for a game as it stands.
pub(crate) struct Ready<S, A> {
    pub player: Box<dyn Player<S, A>>,
    /// Why careful play stands in for best play, if it does.
    pub why_not_best: Option<SolveError>,
    /// Whether it is the policy's own, which can follow the game and is worth keeping.
    is_own: bool,
    /// What the policy's own means to play.
    action: Option<A>,
}

#[allow(private_bounds, reason = "as for the type")]
impl<S: HasTables, A> Solver<S, A> {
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
    pub fn odds_or_estimate<G: Solvable<State = S, Action = A>>(
        &mut self,
        game: &G,
    ) -> Result<Answer, SolveError> {
        match self.exactly(game, |solver| game.odds(solver))? {
            Some(odds) => Ok(Answer::Exact(odds)),
            None => self.playing(game, |solver, ready| solver.estimate(ready, G::MAY_BE_ROUGH)),
        }
    }

    /// What to play now, and the chance from here. It is never refused for size.
    ///
    /// The player and the games are those of [`odds_or_estimate`](Self::odds_or_estimate). If the games are slow it
    /// plays fewer, since someone is waiting, so the interval may be wider.
    pub fn advice(&mut self, game: &impl Solvable<State = S, Action = A>) -> Result<Advice<A>, SolveError>
    where
        A: Clone,
    {
        let exact = self.exactly(game, |solver| {
            let actions = game.actions(solver)?;
            let best = actions.iter().map(|each| each.value).max_by(|a, b| a.win().total_cmp(&b.win()));
            let best = best.filter(|_| solver.policy.is_best() && solver.policy.mistakes == 0.0);
            Ok((best.map_or_else(|| game.odds(solver), Ok)?, actions))
        })?;
        if let Some((odds, actions)) = exact {
            let action =
                actions.first().filter(|best| best.value.win() > 0.0).map(|best| best.action.clone());
            return Ok(Advice { action, answer: Answer::Exact(odds), actions });
        }
        self.playing(game, |solver, ready| {
            let action = match game.standing() {
                Standing::Playing(state) if !ready.is_own => ready.player.follow(state, &solver.budget)?,
                _ => ready.action.take(),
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
        self.playing(game, |_, ready| {
            let mut tally = ready.player.play(Run { seed, games, turn_limit: TURN_LIMIT }, None)?;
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
        if !matches!(game.standing(), Standing::Playing(_)) {
            return Ok(None);
        }
        game.adopt(self, false);
        let policy = self.policy.clone();
        let own = if policy.is_best() { None } else { self.own_player(game, &policy)? };
        let Some(Ready { player, action, .. }) = own else { return game.chosen_action(self, dice) };
        self.player = Some(KeptPlayer { player, has_followed: true });
        Ok(game.mistake(&policy, dice).or(action))
    }

    /// `None` if the policy has no exact odds, or they are past the budget.
    fn exactly<T>(
        &mut self,
        game: &impl Solvable<State = S, Action = A>,
        question: impl FnOnce(&mut Self) -> Result<T, SolveError>,
    ) -> Result<Option<T>, SolveError> {
        game.adopt(self, false);
        let is_over = matches!(game.standing(), Standing::Over);
        let has_failed = self.too_large.as_ref().is_some_and(|failed| game.size() >= failed.size);
        if !is_over && (has_failed || self.policy.work().is_none()) {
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
                game.adopt(self, true);
                let why = self.too_large.take().map_or(why, |first| first.why);
                self.too_large = Some(TooLarge { why, size: game.size() });
                Ok(None)
            }
            answer => answer.map(Some),
        }
    }

    fn estimate(&self, ready: &Ready<S, A>, may_be_rough: bool) -> Result<Answer, SolveError> {
        let tally = estimate(&*ready.player, &self.budget, may_be_rough)?;
        let is_floor = self.policy.is_best() || self.policy.work().is_none();
        Ok(if is_floor { Answer::AtLeast(tally) } else { Answer::About(tally) })
    }

    fn playing<T>(
        &mut self,
        game: &impl Solvable<State = S, Action = A>,
        question: impl FnOnce(&Self, &mut Ready<S, A>) -> Result<T, SolveError>,
    ) -> Result<T, SolveError> {
        let mut ready = self.ready(game)?;
        let answer = question(self, &mut ready);
        if ready.is_own {
            let has_followed = !matches!(game.standing(), Standing::Unopened);
            self.player = Some(KeptPlayer { player: ready.player, has_followed });
        }
        answer
    }

    /// The player behind every estimate, piece of advice and simulation.
    pub(crate) fn ready(
        &mut self,
        game: &impl Solvable<State = S, Action = A>,
    ) -> Result<Ready<S, A>, SolveError> {
        let plain = |player| Ready { player, why_not_best: None, is_own: false, action: None };
        let (mut policy, mut why_not_best) = (self.policy.clone(), None);
        game.adopt(self, false);
        if matches!(game.standing(), Standing::Over) {
            return game.player(self, Policy::random()).map(plain);
        }
        if policy.is_best() {
            if let Some(player) = self.exactly(game, |solver| game.player(solver, policy.clone()))? {
                return Ok(plain(player));
            }
            (policy, why_not_best) =
                (game.stand_in().slipping(policy.mistakes), self.why_not_exact().cloned());
        }
        let ready = match self.own_player(game, &policy)? {
            Some(own) => own,
            None => plain(game.player(self, policy)?),
        };
        Ok(Ready { why_not_best, ..ready })
    }

    /// It is prepared for the game's start and then follows it, so that play is the same wherever it is asked for.
    fn own_player(
        &mut self,
        game: &impl Solvable<State = S, Action = A>,
        policy: &Policy<'static, S, A>,
    ) -> Result<Option<Ready<S, A>>, SolveError> {
        let budget = self.budget.clone().at_stage(Stage::Preparing);
        let state = if let Standing::Playing(state) = game.standing() { Some(state) } else { None };
        let mut player = match self.player.take().filter(|kept| state.is_some() || !kept.has_followed) {
            Some(kept) => kept.player,
            None => {
                if policy.work().is_none() {
                    budget.report(Progress::default())?;
                }
                let Some(prepared) = policy.prepare(&game.any_state(self)?, &budget) else { return Ok(None) };
                prepared?
            }
        };
        match state.map_or(Ok(None), |state| player.follow(state, &budget)) {
            Ok(action) => Ok(Some(Ready { player, why_not_best: None, is_own: true, action })),
            Err(error) => {
                self.player = Some(KeptPlayer { player, has_followed: true });
                Err(error)
            }
        }
    }
}
