//! Finding the health that gives a wanted chance.

use alloc::collections::BTreeMap;
use alloc::string::String;
use alloc::vec::Vec;

use super::answer::Answer;
use super::solver::{Solver, TooLarge};
use super::tunable::Tunable;
use super::tune_error::TuneError;
use crate::combat::Method;
use crate::dungeon::Dungeon;
use crate::monster::{Foe, Move, Stats};
use crate::solve::{Progress, SolveError};
use crate::text::{bare, did_you_mean, fold};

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
    /// Whether any health was past the budget, so that its chance is an estimate.
    pub is_estimate: bool,
    /// The most health at which the policy still wins often enough.
    pub health: u32,
    /// The chance with that health.
    pub win: f64,
    /// The chance with each health that was tried. One less and one more are among them, where they are valid.
    pub tried: BTreeMap<u32, f64>,
    /// The dungeon, or the encounter, with those monsters at that health.
    pub tuned: T,
}

#[allow(private_bounds, reason = "as for the type")]
impl<S: Method<Action = A>, A> Solver<S, A> {
    /// The most health that the monsters of a name, in any letter case, can have while the policy still wins at least
    /// so often. Each health that is tried has the whole budget, and gets the chance that
    /// [`odds_or_estimate`](Self::odds_or_estimate) gives.
    ///
    /// Mostly the chance can only fall as the health rises, and about ten tries find the answer. It can rise where a
    /// move heals in a fight, or the monster is written in Rust. Then about sixty healths are tried.
    ///
    /// # Errors
    /// If no health that was tried gives the chance, or every health does.
    pub fn tune<T: Tunable<State = S, Action = A>>(
        &self,
        game: &T,
        monster: &str,
        win: f64,
    ) -> Result<Tuning<T>, TuneError> {
        if !(win > 0.0 && win <= 1.0) {
            return Err(TuneError::BadChance);
        }
        let (name, tried) = (fold(monster), BTreeMap::new());
        let mut search =
            Search { game, name, wanted: win, solver: self, too_large: None, tried, load: 0.0, work: 0 };
        let Some(written) = game.every_foe().find(|foe| search.is_tuned(foe)) else {
            let nearest = did_you_mean(monster, game.every_foe().map(Foe::name)).map(Into::into);
            return Err(TuneError::UnknownMonster { name: monster.into(), nearest });
        };
        search.check_unavoidable()?;
        if search.may_rise() {
            search.scan()?;
        } else {
            search.step_down_from(written.stats().health())?;
        }
        search.step_up()?;
        let health = search.narrow()?;
        search.is_enough((health - 1).max(1))?;
        Ok(Tuning {
            is_estimate: search.too_large.is_some(),
            health,
            win: search.tried[&health],
            tuned: search.with_health(health),
            tried: search.tried,
        })
    }
}

struct Search<'a, T: Tunable> {
    game: &'a T,
    name: String,
    wanted: f64,
    /// For its policy and its budget.
    solver: &'a Solver<T::State, T::Action>,
    /// The least health that has had no exact odds. No greater one is solved.
    too_large: Option<(u32, Option<TooLarge>)>,
    tried: BTreeMap<u32, f64>,
    /// The share of the budget that the last try took.
    load: f64,
    /// The work of all the tries.
    work: u64,
}

impl<T: Tunable> Search<'_, T> {
    fn is_tuned(&self, foe: &Foe) -> bool {
        bare(&fold(foe.name())) == bare(&self.name)
    }

    /// Whether a longer fight can be better for the hero.
    fn may_rise(&self) -> bool {
        let feeds = |used: &Move| used.restores_health() && !used.only_heals();
        self.game.heroes().any(|(_, stats, moves)| stats.regeneration > 0 || moves.iter().any(feeds))
            || self.game.every_foe().any(|foe| self.is_tuned(foe) && !foe.favours_the_strong())
    }

    /// The damage that the heroes could deal while losing only 1 health a round.
    fn top_of_range(&self) -> u32 {
        let (mut health, mut blow) = (0_u32, 1_u32);
        for (hero, stats, moves) in self.game.heroes() {
            health = health.saturating_add(stats.health().saturating_mul(hero.heals().min(3) + 1));
            blow = blow.saturating_add(
                moves.iter().map(|used| used.most_damage(&stats)).fold(stats.attack().most(), u32::max),
            );
        }
        health.saturating_mul((blow - 1).max(1)).min(Stats::LIMIT)
    }

    /// With 1 health, so that a monster which is written too large does not keep this from being solved.
    fn check_unavoidable(&mut self) -> Result<(), TuneError> {
        let win = self.solve(1, true)?;
        win.filter(|&win| self.meets(win)).map_or(Ok(()), |win| Err(TuneError::Avoidable { win }))
    }

    /// Doubles the health across the range, and then halves the widest gaps above the greatest that is enough.
    fn scan(&mut self) -> Result<(), TuneError> {
        let (mut health, top) = (1, self.top_of_range());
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

    /// Takes longer and longer steps, until a health is enough or none is left.
    fn step_down_from(&mut self, written: u32) -> Result<(), TuneError> {
        let (mut health, mut step) = (written, written / 8 + 1);
        loop {
            match self.is_enough(health) {
                Ok(false) if health > 1 => (health, step) = (health.saturating_sub(step).max(1), 2 * step),
                done => return done.map(drop),
            }
        }
    }

    /// Takes longer and longer steps from the greatest health that is enough, until one is not.
    fn step_up(&mut self) -> Result<(), TuneError> {
        let Some(mut health) = self.greatest_enough() else {
            return Err(TuneError::TooHard { tried: self.tried.clone() });
        };
        let mut step = health / 8 + 1;
        while health < Stats::LIMIT && self.next_tried(health).is_none() {
            if self.levels_off(health) {
                return Err(TuneError::LevelsOff { tried: self.tried.clone() });
            }
            let next = (health + step).min(Stats::LIMIT);
            if self.is_enough(next)? {
                (health, step) = (next, 2 * step);
            }
        }
        Ok(())
    }

    /// A level chance may only mean that the monster is still far too weak. So it must have fallen first, or the
    /// health must be as high as is worth solving.
    fn levels_off(&self, health: u32) -> bool {
        let win = self.tried[&health];
        let is_level_since = |earlier| {
            self.tried.range(..=earlier).next_back().is_some_and(|(_, before)| (before - win).abs() < LEVEL)
        };
        let has_fallen = self.tried.values().any(|&before| before > win + 1e-6);
        (has_fallen && is_level_since(health / 4))
            || (is_level_since(health / 2) && (health >= self.top_of_range() || self.load > 0.4))
    }

    /// Closes the gap above the greatest health that is enough, and returns that health.
    fn narrow(&mut self) -> Result<u32, TuneError> {
        loop {
            let enough = self.greatest_enough().unwrap_or(1);
            let Some(too_much) = self.next_tried(enough).filter(|&next| next > enough + 1) else {
                return Ok(enough);
            };
            // Where a straight line would cross the chance. Every third try is the middle, in case it is far from one.
            let [high, low] = [enough, too_much].map(|health| self.tried[&health]);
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
        self.tried.iter().rev().find(|&(_, &win)| self.meets(win)).map(|(&health, _)| health)
    }

    fn next_tried(&self, health: u32) -> Option<u32> {
        self.tried.range(health + 1..).next().map(|(&next, _)| next)
    }

    /// Certainty is never met by rounding.
    fn meets(&self, win: f64) -> bool {
        win >= self.wanted || (self.wanted < 1.0 && win >= self.wanted * (1.0 - ROUNDING))
    }

    fn is_enough(&mut self, health: u32) -> Result<bool, TuneError> {
        if !self.tried.contains_key(&health) {
            let win = self.solve(health, false)?.unwrap_or(0.0);
            self.tried.insert(health, win);
        }
        Ok(self.meets(self.tried[&health]))
    }

    /// `None` if the monsters are to be avoided, and cannot be.
    fn solve(&mut self, health: u32, avoids: bool) -> Result<Option<f64>, TuneError> {
        let (game, Solver { policy, budget, .. }) = (self.with_health(health), self.solver);
        let solver = Solver::new(policy.clone()).with_budget(budget.clone().trying(health));
        let solver = if avoids { game.avoiding(solver, |foe| self.is_tuned(foe)) } else { Some(solver) };
        let Some(mut solver) = solver else { return Ok(None) };
        solver.tables(&game.to_start().state);
        solver.too_large =
            self.too_large.clone().filter(|&(least, _)| health >= least).and_then(|(_, why)| why);
        let (win, is_exact) = self.chance(&game, &mut solver).map_err(|error| TuneError::Unsolved {
            health,
            error,
            tried: self.tried.clone(),
        })?;
        if !is_exact && !avoids && self.too_large.as_ref().is_none_or(|&(least, _)| health < least) {
            self.too_large = Some((health, solver.too_large));
        }
        Ok(Some(win))
    }

    /// With whether it is exact.
    fn chance(
        &mut self,
        game: &T,
        solver: &mut Solver<T::State, T::Action>,
    ) -> Result<(f64, bool), SolveError> {
        solver.budget.report(Progress::default())?;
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

    fn with_health(&self, health: u32) -> T {
        self.game.with_foes(|foe| if self.is_tuned(&foe) { foe.with_health(health) } else { foe })
    }
}
