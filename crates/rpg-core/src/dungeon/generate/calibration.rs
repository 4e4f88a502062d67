//! Finding the strength of monsters that gives a wanted chance, in few solves.
//!
//! The log of the odds falls about evenly with strength, so each trial says where to try next. Health and attack move
//! together until the chance is near; then health alone, whose steps are finer. The first trials go by careful play's
//! plan, which is far quicker than a solve.

use super::contents::Draft;
use super::monsters::Strength;
use crate::dungeon::model::Dungeon;
use crate::dungeon::odds::{Careful, DungeonTables};
use crate::solve::{Budget, SolveError};

/// A little under the 0.02 that is promised, so that a rounded figure keeps the promise too.
const TOLERANCE: f64 = 0.0195;
/// For each room.
const PLAN_WORK: u64 = 1_000_000;
const LEAST_STRENGTH: u32 = 300;
const MOST_STRENGTH: u32 = 2500;
/// About what a strength of 1000 gives.
const USUAL_WIN: f64 = 0.99;
const COARSE_TRIES: u32 = 3;
/// Most of these cost nothing, being the same dungeon as an earlier one.
const FINE_TRIES: u32 = 16;
/// The strength that typically halves the odds, if added to health and attack both, and to health alone.
const COARSE_STEP: f64 = 50.0;
const FINE_STEP: f64 = 95.0;

pub(super) struct Calibration<'a> {
    wanted: f64,
    budget: &'a Budget,
    pub nearest: f64,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Method {
    Plan,
    Solve,
}

#[derive(Clone)]
struct Trial {
    strength: Strength,
    dungeon: Dungeon,
    win: f64,
}

impl<'a> Calibration<'a> {
    pub(super) fn new(wanted: f64, budget: &'a Budget) -> Self {
        Self { wanted, budget, nearest: f64::INFINITY }
    }

    /// The draft at a strength that gives the wanted chance, and its exact chance.
    pub(super) fn fit(&mut self, draft: &Draft) -> Result<Option<(Dungeon, f64)>, SolveError> {
        let both = |level| Strength { health: level, attack: level };
        let first = both(shifted(1000, COARSE_STEP * self.excess(USUAL_WIN)));
        let mut trial = self.judge(draft, first, Method::Plan, [])?;
        for _ in 0..COARSE_TRIES {
            let excess = self.excess(trial.win);
            if self.is_met(trial.win, Method::Plan) || excess.abs() < 1.5 {
                break;
            }
            trial = self.judge(
                draft,
                both(shifted(trial.strength.health, COARSE_STEP * excess)),
                Method::Plan,
                [],
            )?;
        }
        let planned = self.refine(draft, trial, Method::Plan)?;
        let trial = self.judge(draft, planned.strength, Method::Solve, [])?;
        let trial = self.refine(draft, trial, Method::Solve)?;
        Ok(self.is_met(trial.win, Method::Solve).then_some((trial.dungeon, trial.win)))
    }

    /// Changes the health until the chance is met, or nothing is left to try.
    fn refine(&mut self, draft: &Draft, mut trial: Trial, method: Method) -> Result<Trial, SolveError> {
        let (mut easy, mut hard) = (None, None);
        for _ in 0..if method == Method::Plan { COARSE_TRIES } else { FINE_TRIES } {
            if self.is_met(trial.win, method) {
                break;
            }
            *(if trial.win > self.wanted { &mut easy } else { &mut hard }) = Some(trial.clone());
            let Some(health) = self.next_health(&trial, easy.as_ref().zip(hard.as_ref())) else { break };
            trial =
                self.judge(draft, Strength { health, ..trial.strength }, method, easy.iter().chain(&hard))?;
        }
        Ok(trial)
    }

    /// `None` if nothing lies between a trial that is too easy and one that is too hard.
    fn next_health(&self, last: &Trial, bounds: Option<(&Trial, &Trial)>) -> Option<u32> {
        let Some((easy, hard)) = bounds else {
            return Some(shifted(last.strength.health, FINE_STEP * self.excess(last.win)));
        };
        let (low, high) = (easy.strength.health, hard.strength.health);
        let (over, under) = (self.excess(easy.win), self.excess(hard.win));
        let share = (over / (over - under)).clamp(0.2, 0.8);
        (low + 1 < high).then(|| shifted(low, share * f64::from(high - low)).clamp(low + 1, high - 1))
    }

    fn judge<'t>(
        &mut self,
        draft: &Draft,
        strength: Strength,
        method: Method,
        known: impl IntoIterator<Item = &'t Trial>,
    ) -> Result<Trial, SolveError> {
        let dungeon = draft.dungeon(strength);
        if let Some(same) = known.into_iter().find(|trial| trial.dungeon == dungeon) {
            return Ok(Trial { strength, dungeon, win: same.win });
        }
        if method == Method::Plan {
            // Its work is fixed, since a budget must not change which dungeon is made.
            let budget = self.budget.clone().with_work(PLAN_WORK * dungeon.rooms().len() as u64);
            let planned = Careful::new(&dungeon, 0.0, &budget)?.planned_chance();
            // So rough a plan takes the odds to be worse than they are, by about this factor.
            let factor = 1.0 + dungeon.rooms().len() as f64 / 10.0;
            let win = planned * factor / (1.0 + planned * (factor - 1.0));
            return Ok(Trial { strength, dungeon, win });
        }
        let win = DungeonTables::new(&dungeon).with_budget(self.budget.clone()).win()?;
        if (win - self.wanted).abs() < (self.nearest - self.wanted).abs() {
            self.nearest = win;
        }
        Ok(Trial { strength, dungeon, win })
    }

    /// A small chance is held closer, so that it never becomes none.
    fn is_met(&self, win: f64, method: Method) -> bool {
        let tolerance = TOLERANCE.min(self.wanted / 2.0);
        (win - self.wanted).abs() <= if method == Method::Plan { tolerance / 2.0 } else { tolerance }
    }

    /// How many times the odds of a chance must be halved to be those wanted. Certainty is never aimed at.
    fn excess(&self, win: f64) -> f64 {
        log_odds(win) - log_odds(self.wanted.min(0.995))
    }
}

fn shifted(strength: u32, by: f64) -> u32 {
    ((f64::from(strength) + by) as u32).clamp(LEAST_STRENGTH, MOST_STRENGTH)
}

/// To base 2, and straight between powers of 2: a true logarithm may differ in its last bit between platforms.
fn log_odds(chance: f64) -> f64 {
    let chance = chance.clamp(1e-4, 1.0 - 1e-4);
    let (mut odds, mut log) = (chance / (1.0 - chance) * 16384.0, -14.0);
    while odds >= 2.0 {
        (odds, log) = (odds / 2.0, log + 1.0);
    }
    log + odds - 1.0
}
