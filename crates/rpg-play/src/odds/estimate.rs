//! An estimate, as it is shown. "About" is for a sample's rate, and "at least" only for its interval's low end.

use std::fmt;

use rpg_core::simulation::{Answer, Tally};
use rpg_core::solve::SolveError;
use serde::{Serialize, Serializer};

use crate::chart::percent;
use crate::text::{STRONG, Text, paint};

/// It displays as "71.2%", or "about 71.2%".
#[derive(Clone, Copy, Debug)]
pub struct WinChance {
    pub win: f64,
    pub is_exact: bool,
}

impl WinChance {
    pub fn of(answer: &Answer) -> Self {
        Self { win: answer.win(), is_exact: answer.tally().is_none() }
    }

    /// No sample shows that every game is won.
    fn parts(self) -> (&'static str, String) {
        if self.is_exact {
            ("", percent(self.win))
        } else {
            ("about ", format!("{:.1}%", 100.0 * self.win.min(0.999)))
        }
    }

    pub(super) fn painted(self) -> Text {
        let (about, figure) = self.parts();
        Text::from(about) + paint(STRONG, figure)
    }
}

impl fmt::Display for WinChance {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (about, figure) = self.parts();
        write!(f, "{about}{figure}")
    }
}

#[derive(Clone, Debug, Serialize)]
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
    pub(crate) fn of(tally: &Tally) -> Self {
        let interval = tally.interval().into_inner().into();
        Self { win: tally.rate(), interval, policy: "careful", games: tally.games(), flawless: None }
    }

    /// The interval's ends, rounded outwards.
    pub fn ends(&self) -> [String; 2] {
        let [low, high] = self.interval.map(|share| 1000.0 * share);
        [low.floor(), high.ceil()].map(|end| format!("{:.1}%", end / 10.0))
    }

    /// "Careful play wins about 97.1% of games (estimated: 96.7% to 97.4%), so best play wins at least 96.7%."
    pub(crate) fn sentence(&self, games: &str) -> Text {
        let [low, high] = self.ends();
        let floor = if self.interval[0] < 0.001 {
            String::new()
        } else {
            format!(", so best play wins at least {low}")
        };
        Text::from("Careful play wins ")
            + WinChance { win: self.win, is_exact: false }.painted()
            + format!(" of {games} (estimated: {low} to {high}){floor}.")
    }
}

/// About half the width of a rate's 95% interval. It is Agresti and Coull's, which is never 0.
pub(crate) fn margin(rate: f64, games: u64) -> f64 {
    let (hits, games) = (rate * games as f64 + 2.0, games as f64 + 4.0);
    1.96 * (hits * (games - hits) / games).sqrt() / games
}

/// Where there is no exact chance.
#[derive(Debug, Serialize)]
pub struct Unsolved {
    /// `None` if no exact answer was wanted.
    #[serde(serialize_with = "in_words")]
    pub why: Option<SolveError>,
    /// `None` if it was cancelled.
    pub estimate: Option<Estimate>,
}

impl Unsolved {
    pub(super) fn of(answer: &Result<Answer, SolveError>, why: Option<&SolveError>) -> Self {
        let estimate = answer.iter().find_map(Answer::tally).map(Estimate::of);
        Self { why: answer.as_ref().err().or(why).cloned(), estimate }
    }
}

fn in_words<S: Serializer>(why: &Option<SolveError>, serializer: S) -> Result<S::Ok, S::Error> {
    why.as_ref().map(ToString::to_string).serialize(serializer)
}
