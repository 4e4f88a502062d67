//! The chance of careful play, where there are no exact odds.

use std::fmt;
use std::ops::Range;

use rpg_core::odds::{Solvable, Solver};
use rpg_core::simulation::{Simulation, Tally};
use rpg_core::solve::SolveError;
use serde::Serialize;

use crate::chart::percent;
use crate::text::{STRONG, Text, paint};
use crate::watch::Watch;

/// It displays as "71.2%", or "at least 71.2%".
#[derive(Clone, Copy, Debug)]
pub struct WinChance {
    pub win: f64,
    pub is_exact: bool,
}

impl WinChance {
    pub fn exact(win: f64) -> Self {
        Self { win, is_exact: true }
    }

    /// From a few games of careful play. Luck could put their rate above the truth, so it is their interval's low end.
    pub(crate) fn sampled<G: Solvable>(
        game: &G,
        careful: &mut Solver<G::State, G::Action>,
        turns: u64,
    ) -> Option<Self> {
        let tally = sample(turns, |games| careful.simulate(game, 1, games))?;
        Some(Self { win: *tally.interval().start(), is_exact: false })
    }
}

impl fmt::Display for WinChance {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.is_exact {
            f.write_str(&percent(self.win))
        } else {
            write!(f, "at least {}", percent(self.win.min(0.999)))
        }
    }
}

#[derive(Debug, Serialize)]
pub struct Estimate {
    pub win: f64,
    pub interval: [f64; 2],
    pub policy: &'static str,
    pub games: u64,
    /// For an encounter.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub flawless: Option<f64>,
}

impl Estimate {
    pub(super) fn of(tally: &Tally) -> Self {
        let interval = tally.interval().into_inner().into();
        Self { win: tally.rate(), interval, policy: "careful", games: tally.games(), flawless: None }
    }

    /// "Best play wins at least 97.1% of games (estimated: 96.7% to 97.4%)."
    pub(super) fn sentence(&self) -> Text {
        // No sample shows that every game is won.
        let [win, low, high] = [self.win.min(0.999), self.interval[0], self.interval[1]]
            .map(|share| format!("{:.1}%", 100.0 * share));
        Text::from("Best play wins at least ")
            + paint(STRONG, win)
            + format!(" of games (estimated: {low} to {high}).")
    }
}

/// Until the interval is at most 4 points wide, and on to 10,000 games while they take fewer than so many turns. `None`
/// if it is cancelled.
pub(super) fn simulate<G: Solvable>(
    game: &G,
    careful: Solver<G::State, G::Action>,
    turns: u64,
    watch: &dyn Watch,
) -> Option<Tally> {
    let (simulation, mut tally) = (Simulation::new(game, careful).ok()?, Tally::default());
    let is_wide = |tally: &Tally| tally.interval().end() - tally.interval().start() > 0.04;
    while tally.games() < 10_000 && (tally.turns() < turns || is_wide(&tally)) {
        let next = tally.games();
        let more = simulation.run(1, next..10_000.min(next + next / 8 + 1));
        tally = tally.merge(more.ok().filter(|_| !watch.is_cancelled())?);
    }
    Some(tally)
}

/// From 20 to 1,000 games, as fit in about so many turns.
pub(super) fn sample(
    turns: u64,
    mut play: impl FnMut(Range<u64>) -> Result<Tally, SolveError>,
) -> Option<Tally> {
    let first = play(0..20).ok()?;
    let games = (20 * turns / first.turns().max(1)).clamp(20, 1000);
    Some(first.merge(play(20..games).ok()?))
}
