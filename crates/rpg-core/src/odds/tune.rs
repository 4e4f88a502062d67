//! Finding the health or the count that gives a wanted chance.

use alloc::collections::BTreeMap;
use alloc::vec::Vec;

use super::answer::Answer;
use super::solver::{Solver, TooLarge};
use super::tunable::Tunable;
use super::tune_error::TuneError;
use super::tuned::Tuned;
use super::vary::Vary;
use crate::combat::Method;
use crate::dungeon::Dungeon;
use crate::solve::{Progress, SolveError};

/// A chance may be summed to a hair under its true value.
const ROUNDING: f64 = 1e-13;
/// Chances that differ by less than this are level.
const LEVEL: f64 = 1e-9;
/// The healths that are tried between the doublings, where the chance may rise with the health.
const EXTRA_TRIES: usize = 40;

/// What [`Solver::tune`] found.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Tuning<T = Dungeon> {
    /// Whether any value was past the budget, so that its chance is an estimate.
    pub is_estimate: bool,
    /// The most health, or the greatest count, at which the policy still wins often enough.
    pub value: u32,
    /// The chance with that value.
    pub win: f64,
    /// The chance with each value that was tried. One more is among them, unless that is past the limit.
    pub tried: BTreeMap<u32, f64>,
    /// How many of those monsters each of their entries then has, in order.
    pub counts: Vec<usize>,
    /// The dungeon, or the encounter, with that value.
    pub tuned: T,
}

#[allow(private_bounds, reason = "as for the type")]
impl<S: Method<Action = A>, A> Solver<S, A> {
    /// The most health that the monsters of a name, in any letter case, can have, or the most of them that there can be,
    /// while the policy still wins at least so often. Each value that is tried has the whole budget, and gets the chance
    /// that [`odds_or_estimate`](Self::odds_or_estimate) gives.
    ///
    /// Mostly the chance can only fall as the health rises, and about ten tries find the answer. It can rise where a
    /// move heals in a fight, or the monster is written in Rust. Then about sixty healths are tried.
    ///
    /// For a count, and under the tabletop's rules, the chance is taken to fall. A search by
    /// [first looks](Self::first_look) then finds where to begin, so that a count takes two or three tries.
    ///
    /// # Errors
    /// If no value that was tried gives the chance, or every value does.
    pub fn tune<T: Tunable<State = S, Action = A>>(
        &self,
        game: &T,
        monster: &str,
        vary: Vary,
        win: f64,
    ) -> Result<Tuning<T>, TuneError> {
        if !(win > 0.0 && win <= 1.0) {
            return Err(TuneError::BadChance);
        }
        let tuned = Tuned::new(game, monster, vary)?;
        let mut search = Search::new(self, &tuned, win, false);
        search.check_unavoidable()?;
        let value = if tuned.is_slow() {
            let guess = Search::new(self, &tuned, win, true).guess()?;
            search.find_from(guess, Some(1 + guess / 24))?
        } else {
            let value = if tuned.may_rise() {
                search.scan().and_then(|()| search.close_in(None))?
            } else {
                search.find_from(tuned.written, None)?
            };
            search.is_enough((value - 1).max(1))?;
            value
        };
        Ok(Tuning {
            is_estimate: search.too_large.is_some(),
            value,
            win: search.tried[&value],
            counts: tuned.counts(value),
            tuned: tuned.with(value),
            tried: search.tried,
        })
    }
}

struct Search<'a, T: Tunable> {
    tuned: &'a Tuned<'a, T>,
    wanted: f64,
    /// For its policy and its budget.
    solver: &'a Solver<T::State, T::Action>,
    /// Whether each try is only a first look.
    is_rough: bool,
    /// The least value that has had no exact odds. No greater one is solved.
    too_large: Option<(u32, Option<TooLarge>)>,
    tried: BTreeMap<u32, f64>,
    /// The share of the budget that the last try took.
    load: f64,
    /// The work of all the tries.
    work: u64,
}

impl<'a, T: Tunable> Search<'a, T> {
    fn new(
        solver: &'a Solver<T::State, T::Action>,
        tuned: &'a Tuned<'a, T>,
        wanted: f64,
        is_rough: bool,
    ) -> Self {
        Self { tuned, wanted, solver, is_rough, too_large: None, tried: BTreeMap::new(), load: 0.0, work: 0 }
    }

    /// Where to begin a search that counts. It is for that one to find that there is no answer.
    fn guess(mut self) -> Result<u32, TuneError> {
        match self.find_from(self.tuned.written, Some(1 + self.tuned.written / 3)) {
            Err(TuneError::TooHard { .. } | TuneError::LevelsOff { .. }) => {
                Ok(self.greatest_enough().unwrap_or(*self.tuned.values.start()))
            }
            found => found,
        }
    }

    /// With the least value, so that a monster which is written too large does not keep this from being solved.
    fn check_unavoidable(&mut self) -> Result<(), TuneError> {
        let (win, vary) = (self.solve(*self.tuned.values.start(), true)?, self.tuned.vary);
        win.filter(|&win| self.meets(win)).map_or(Ok(()), |win| Err(TuneError::Avoidable { vary, win }))
    }

    /// Doubles the health across the range, and then halves the widest gaps above the greatest that is enough.
    fn scan(&mut self) -> Result<(), TuneError> {
        let (mut health, top) = (1, self.tuned.most_health_worth_trying());
        self.is_enough(health)?;
        while health < top && self.load < 0.4 {
            health = (2 * health).min(top);
            self.is_enough(health)?;
        }
        let limit = self.work.saturating_add(self.solver.budget.work());
        for turn in 0..EXTRA_TRIES {
            let from = self.tried.range(self.greatest_enough().unwrap_or(1)..);
            let points: Vec<_> = from.map(|(&health, &win)| (health, win)).collect();
            // Every other try is where the chance is highest, since a peak may be narrow.
            let merit = |gap: &&[(u32, f64)]| {
                let width = 1.0 - f64::from(gap[0].0) / f64::from(gap[1].0);
                if turn % 2 == 0 { width } else { gap[0].1.max(gap[1].1) + 1e-3 * width }
            };
            let gaps = points.windows(2).filter(|gap| gap[1].0 - gap[0].0 > 1);
            match gaps.max_by(|one, other| merit(one).total_cmp(&merit(other))) {
                Some(gap) if self.work < limit => self.is_enough(gap[0].0.midpoint(gap[1].0))?,
                _ => break,
            };
        }
        Ok(())
    }

    /// Takes longer and longer steps down until a value is enough, and closes in. The first step is an eighth by default.
    fn find_from(&mut self, mut value: u32, first_step: Option<u32>) -> Result<u32, TuneError> {
        let (least, mut step) = (*self.tuned.values.start(), first_step.unwrap_or(value / 8 + 1));
        while !self.is_enough(value)? && value > least {
            (value, step) = (value.saturating_sub(step).max(least), 2 * step);
        }
        self.close_in(first_step)
    }

    /// Takes longer and longer steps from the greatest value that is enough until one is not, and then narrows the gap.
    fn close_in(&mut self, first_step: Option<u32>) -> Result<u32, TuneError> {
        let (vary, most) = (self.tuned.vary, *self.tuned.values.end());
        let Some(mut value) = self.greatest_enough() else {
            return Err(TuneError::TooHard { vary, tried: self.tried.clone() });
        };
        let mut step = first_step.unwrap_or(value / 8 + 1);
        while value < most && self.next_tried(value).is_none() {
            if vary == Vary::Health && self.levels_off(value) {
                return Err(TuneError::LevelsOff { tried: self.tried.clone() });
            }
            let next = (value + step).min(most);
            if self.is_enough(next)? {
                (value, step) = (next, 2 * step);
            }
        }
        self.narrow()
    }

    /// A level chance may only mean that the monster is still far too weak. So it must have fallen first, or the
    /// health must be as high as is worth solving.
    fn levels_off(&self, health: u32) -> bool {
        let win = self.tried[&health];
        let is_level_since = |earlier| {
            self.tried.range(..=earlier).next_back().is_some_and(|(_, before)| (before - win).abs() < LEVEL)
        };
        let has_fallen = self.tried.values().any(|&before| before > win + 1e-6);
        let is_high =
            health >= self.tuned.most_health_worth_trying() || (self.load > 0.4 && !self.tuned.is_slow());
        (has_fallen && is_level_since(health / 4)) || (is_level_since(health / 2) && is_high)
    }

    /// Closes the gap above the greatest value that is enough, and returns that value.
    fn narrow(&mut self) -> Result<u32, TuneError> {
        loop {
            let enough = self.greatest_enough().unwrap_or(1);
            let Some(too_much) = self.next_tried(enough).filter(|&next| next > enough + 1) else {
                return Ok(enough);
            };
            // Where a straight line would cross the chance. Every third try is the middle, in case it is far from one.
            let [high, low] = [enough, too_much].map(|value| self.tried[&value]);
            let share = if self.tried.len().is_multiple_of(3) || self.wanted == 1.0 {
                0.5
            } else {
                (high - self.wanted) / (high - low)
            };
            self.is_enough(
                (enough + (share * f64::from(too_much - enough)) as u32).clamp(enough + 1, too_much - 1),
            )?;
        }
    }

    fn greatest_enough(&self) -> Option<u32> {
        self.tried.iter().rev().find(|&(_, &win)| self.meets(win)).map(|(&value, _)| value)
    }

    fn next_tried(&self, value: u32) -> Option<u32> {
        self.tried.range(value + 1..).next().map(|(&next, _)| next)
    }

    /// Certainty is never met by rounding.
    fn meets(&self, win: f64) -> bool {
        win >= self.wanted || (self.wanted < 1.0 && win >= self.wanted * (1.0 - ROUNDING))
    }

    fn is_enough(&mut self, value: u32) -> Result<bool, TuneError> {
        if !self.tried.contains_key(&value) {
            let win = self.solve(value, false)?.unwrap_or(0.0);
            self.tried.insert(value, win);
        }
        Ok(self.meets(self.tried[&value]))
    }

    /// `None` if the monsters are to be avoided, and cannot be.
    fn solve(&mut self, value: u32, avoids: bool) -> Result<Option<f64>, TuneError> {
        let (game, Solver { policy, budget, .. }) = (self.tuned.with(value), self.solver);
        let solver = Solver::new(policy.clone()).with_budget(budget.clone().trying(value));
        let solver = if avoids { game.avoiding(solver, |foe| self.tuned.has(foe)) } else { Some(solver) };
        let Some(mut solver) = solver else { return Ok(None) };
        solver.tables(&game.to_start().state);
        solver.too_large =
            self.too_large.clone().filter(|&(least, _)| value >= least).and_then(|(_, why)| why);
        let (win, is_exact) = self.chance(&game, &mut solver).map_err(|error| TuneError::Unsolved {
            vary: self.tuned.vary,
            value,
            error,
            tried: self.tried.clone(),
        })?;
        if !is_exact && !avoids && self.too_large.as_ref().is_none_or(|&(least, _)| value < least) {
            self.too_large = Some((value, solver.too_large));
        }
        Ok(Some(win))
    }

    /// With whether it fitted the budget.
    fn chance(
        &mut self,
        game: &T,
        solver: &mut Solver<T::State, T::Action>,
    ) -> Result<(f64, bool), SolveError> {
        solver.budget.report(Progress::default())?;
        if self.is_rough {
            return Ok((solver.first_look(game)?.win(), true));
        }
        let (answer, budget) = (solver.odds_or_estimate(game)?, &self.solver.budget);
        let Answer::Exact(odds) = answer else {
            (self.load, self.work) = (1.0, self.work.saturating_add(budget.work() / 4));
            return Ok((answer.win(), false));
        };
        let cost = solver.last_cost();
        self.work += cost.work();
        self.load = f64::max(
            cost.work() as f64 / budget.work() as f64,
            cost.memory() as f64 / budget.memory() as f64,
        );
        let win = match odds.win() {
            win if self.wanted < 1.0 => win,
            win if win > 1.0 - LEVEL && game.is_certain(solver, odds)? => 1.0,
            win => win.min(1.0_f64.next_down()),
        };
        Ok((win, true))
    }
}
