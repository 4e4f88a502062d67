//! Finding the health that gives a wanted chance.

use alloc::collections::BTreeMap;
use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use super::{Solver, Tunable};
use crate::dungeon::Dungeon;
use crate::monster::{Foe, Move, Stats};
use crate::playout::{Run, TURN_LIMIT};
use crate::solve::{Budget, Policy, SolveError};
use crate::text::{Quoted, bare, did_you_mean, fold, suggestion};

/// A chance may be summed to a hair under its true value.
const ROUNDING: f64 = 1e-13;
/// Chances that differ by less than this are level.
const LEVEL: f64 = 1e-9;
/// The healths that are tried between the doublings, where the chance may rise with the health.
const EXTRA_TRIES: usize = 40;

/// What [`tune`] found.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Tuning<T = Dungeon> {
    /// Whether it was past the budget, so that the chances are those of careful play in 2,500 simulated games.
    pub is_estimate: bool,
    /// The most health at which best play still wins often enough.
    pub health: u32,
    /// The chance with that health.
    pub win: f64,
    /// The chance with each health that was tried. One less and one more are among them, where they are valid.
    pub tried: BTreeMap<u32, f64>,
    /// The dungeon, or the encounter, with those monsters at that health.
    pub dungeon: T,
}

/// Why no health is the answer. Each `tried` has the chance with each health that was solved.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum TuneError {
    /// The wanted chance is not above 0 and at most 1, or that of a mistake is not from 0 to 1.
    #[error("a chance must be at most 1, and the wanted one above 0")]
    BadChance,
    /// No monster has that name.
    #[error("no monster is called {}{}", Quoted(name), suggestion(nearest.as_deref()))]
    #[non_exhaustive]
    UnknownMonster {
        /// What was asked for.
        name: String,
        /// The name that was probably meant.
        nearest: Option<String>,
    },
    /// The rest is too hard.
    #[error("no health that was tried gives that chance: {}", summary(tried))]
    #[non_exhaustive]
    TooHard {
        /// The healths, which begin at 1.
        tried: BTreeMap<u32, f64>,
    },
    /// The monster need never be met.
    #[error("any health will do, as the monster can be avoided: without meeting it, best play wins {}", decimal(*win))]
    #[non_exhaustive]
    Avoidable {
        /// The chance without entering its rooms.
        win: f64,
    },
    /// More health stopped changing the chance while that was still enough, as with a monster that does no harm.
    #[error("no health that was tried is too much, as the chance levels off: {}", summary(tried))]
    #[non_exhaustive]
    LevelsOff {
        /// The healths.
        tried: BTreeMap<u32, f64>,
    },
    /// It could not be solved with a health that the search needed.
    #[error("with a health of {health}, {error}{}{}", if tried.is_empty() { "" } else { "; " }, summary(tried))]
    #[non_exhaustive]
    Unsolved {
        /// That health.
        health: u32,
        /// Why not.
        error: SolveError,
        /// The healths before it.
        tried: BTreeMap<u32, f64>,
    },
}

/// Never rounded up to 1.
fn decimal(win: f64) -> String {
    if win > 0.999_999 && win < 1.0 { "over 0.999999".into() } else { format!("{win:.6}") }
}

fn summary(tried: &BTreeMap<u32, f64>) -> String {
    let best = tried.iter().rev().max_by(|one, other| one.1.total_cmp(other.1));
    let (Some((best, &most)), Some((first, _)), Some((last, &at_last))) =
        (best, tried.first_key_value(), tried.last_key_value())
    else {
        return String::new();
    };
    let (most, at_last) = (decimal(most), decimal(at_last));
    match tried.len() {
        1 => format!("with {first} health, best play wins {most}"),
        count if most == at_last => {
            format!("of {count} healths from {first} to {last}, the last wins {at_last}")
        }
        count => format!(
            "of {count} healths from {first} to {last}, {best} wins most, {most}, and the last {at_last}"
        ),
    }
}

/// The most health that the monsters of a name, in any letter case, can have while best play still wins at least so
/// often. The budget is for each health that is tried.
///
/// Mostly the chance can only fall as the health rises, and about ten tries find the answer. It can rise where a move
/// heals in a fight, or the monster is written in Rust. Then about sixty healths across the whole range are tried.
///
/// # Errors
/// If no health that was tried gives the chance, every health does, or the game cannot be solved.
pub fn tune<T: Tunable>(game: &T, monster: &str, win: f64, budget: &Budget) -> Result<Tuning<T>, TuneError> {
    tune_with_mistakes(game, monster, win, 0.0, budget)
}

/// Like [`tune`], for a hero who makes [mistakes](crate::solve::Policy::with_mistakes) with this chance.
///
/// # Errors
/// As for [`tune`].
pub fn tune_with_mistakes<T: Tunable>(
    game: &T,
    monster: &str,
    win: f64,
    mistakes: f64,
    budget: &Budget,
) -> Result<Tuning<T>, TuneError> {
    if !(win > 0.0 && win <= 1.0) {
        return Err(TuneError::BadChance);
    }
    let foes = || game.every_foe();
    let mut search = Search {
        game,
        name: fold(monster),
        wanted: win,
        careful: T::careful().with_mistakes(mistakes).map_err(|_| TuneError::BadChance)?,
        is_estimate: false,
        budget,
        tried: BTreeMap::new(),
        load: 0.0,
        work: 0,
    };
    let Some(written) = foes().find(|foe| search.is_tuned(foe)).map(|foe| foe.stats().health()) else {
        let nearest = did_you_mean(monster, foes().map(Foe::name)).map(Into::into);
        return Err(TuneError::UnknownMonster { name: monster.into(), nearest });
    };
    search.check_unavoidable()?;
    if search.may_rise() {
        search.scan()?;
    } else {
        search.step_down_from(written)?;
    }
    search.step_up()?;
    let health = search.narrow()?;
    search.is_enough((health - 1).max(1))?;
    Ok(Tuning {
        is_estimate: search.is_estimate,
        health,
        win: search.tried[&health],
        dungeon: search.with_health(health),
        tried: search.tried,
    })
}

struct Search<'a, T: Tunable> {
    game: &'a T,
    name: String,
    wanted: f64,
    /// For past the budget.
    careful: Policy<'static, T::State, T::Action>,
    is_estimate: bool,
    budget: &'a Budget,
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
        let limit = self.work.saturating_add(self.budget.work());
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
                Err(TuneError::Unsolved { error: SolveError::PastBudget(_), .. }) if health > 1 => health = 1,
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
        let game = self.with_health(health);
        let solver = |policy, work| {
            let solver = Solver::new(policy).with_budget(self.budget.clone().with_work(work));
            if avoids { game.avoiding(solver, |foe| self.is_tuned(foe)) } else { Some(solver) }
        };
        // Careful play has less work than one estimate is given, since there will be a dozen.
        let best = solver(Policy::best().slipping(self.careful.mistakes), self.budget.work());
        let Some((best, careful)) = best.zip(solver(self.careful.clone(), self.budget.work() / 4)) else {
            return Ok(None);
        };
        let win = match (!self.is_estimate).then(|| self.exact(&game, best)) {
            None | Some(Err(SolveError::PastBudget(_))) => self.estimate(&game, careful),
            Some(win) => win,
        };
        win.map(Some).map_err(|error| TuneError::Unsolved { health, error, tried: self.tried.clone() })
    }

    fn exact(&mut self, game: &T, mut solver: Solver<T::State, T::Action>) -> Result<f64, SolveError> {
        let (odds, cost) = (solver.odds(game)?, solver.last_cost());
        self.work += cost.work();
        self.load = f64::max(
            cost.work() as f64 / self.budget.work() as f64,
            cost.memory() as f64 / self.budget.memory() as f64,
        );
        Ok(match odds.win() {
            win if self.wanted < 1.0 => win,
            win if win > 1.0 - LEVEL && game.is_certain(&mut solver, odds)? => 1.0,
            win => win.min(1.0_f64.next_down()),
        })
    }

    fn estimate(&mut self, game: &T, careful: Solver<T::State, T::Action>) -> Result<f64, SolveError> {
        (self.is_estimate, self.load, self.work) =
            (true, 1.0, self.work.saturating_add(self.budget.work() / 4));
        Ok(game.player(careful)?.play(Run { seed: 1, games: 0..2500, turn_limit: TURN_LIMIT }, None)?.rate())
    }

    fn with_health(&self, health: u32) -> T {
        self.game.with_foes(|foe| if self.is_tuned(&foe) { foe.with_health(health) } else { foe })
    }
}
