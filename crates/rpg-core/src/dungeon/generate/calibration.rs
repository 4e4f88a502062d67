//! Finding the strength of monsters that gives a wanted chance, in few solves.
//!
//! The log of the odds falls about evenly with strength, so each solve says where to try next. Health and attack move
//! together until the chance is near; then health alone, whose steps are finer.

use super::contents::Draft;
use super::monsters::Strength;
use crate::dungeon::model::Dungeon;
use crate::dungeon::odds::DungeonTables;
use crate::solve::{Budget, SolveError};

const PROMISED: f64 = 0.02;
const TOLERANCE: f64 = 0.015;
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
        let mut trial = self.solve(draft, both(shifted(1000, COARSE_STEP * self.excess(USUAL_WIN))), [])?;
        for _ in 0..COARSE_TRIES {
            let excess = self.excess(trial.win);
            if self.is_met(trial.win) || excess.abs() < 1.5 {
                break;
            }
            trial = self.solve(draft, both(shifted(trial.strength.health, COARSE_STEP * excess)), [])?;
        }

        let (mut easy, mut hard) = (None, None);
        for _ in 0..FINE_TRIES {
            if self.is_met(trial.win) {
                break;
            }
            *(if trial.win > self.wanted { &mut easy } else { &mut hard }) = Some(trial.clone());
            let Some(health) = self.next_health(&trial, easy.as_ref().zip(hard.as_ref())) else { break };
            trial = self.solve(draft, Strength { health, ..trial.strength }, easy.iter().chain(&hard))?;
        }
        if !self.is_met(trial.win) {
            return Ok(None);
        }
        // An escape triples the cost of a solve and adds little to its chance, so it comes last.
        let hero = trial.dungeon.hero().clone().with_escapes(1);
        let dungeon = trial.dungeon.to_builder().hero(hero).build().expect("an escape spoils nothing");
        let win = self.win(&dungeon)?;
        Ok((win - self.wanted <= PROMISED).then_some((dungeon, win)))
    }

    fn win(&self, dungeon: &Dungeon) -> Result<f64, SolveError> {
        DungeonTables::new(dungeon).with_budget(self.budget.clone()).win()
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

    fn solve<'t>(
        &mut self,
        draft: &Draft,
        strength: Strength,
        known: impl IntoIterator<Item = &'t Trial>,
    ) -> Result<Trial, SolveError> {
        let dungeon = draft.dungeon(strength);
        if let Some(same) = known.into_iter().find(|trial| trial.dungeon == dungeon) {
            return Ok(Trial { strength, dungeon, win: same.win });
        }
        let win = self.win(&dungeon)?;
        if (win - self.wanted).abs() < (self.nearest - self.wanted).abs() {
            self.nearest = win;
        }
        Ok(Trial { strength, dungeon, win })
    }

    /// A small chance is held closer, so that it never becomes none.
    fn is_met(&self, win: f64) -> bool {
        (win - self.wanted).abs() <= TOLERANCE.min(self.wanted / 2.0)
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
