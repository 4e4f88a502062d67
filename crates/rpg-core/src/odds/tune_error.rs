//! Why tuning has no answer, in words that say what to ask for instead.

use alloc::collections::BTreeMap;
use alloc::format;
use alloc::string::String;

use super::vary::Vary;
use crate::solve::SolveError;
use crate::text::{Quoted, suggestion};

/// Why no value is the answer. Each `tried` has the chance with each value that was solved.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum TuneError {
    /// The wanted chance is not above 0 and at most 1.
    #[error("the wanted chance must be above 0% and at most 100%")]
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
    #[error("no {vary} gives that chance: {}", too_hard(*vary, tried))]
    #[non_exhaustive]
    TooHard {
        /// What was varied.
        vary: Vary,
        /// The values, which begin at the least.
        tried: BTreeMap<u32, f64>,
    },
    /// The monster need never be met.
    #[error("any {vary} will do, as the monster can be avoided: {}", avoided(*win))]
    #[non_exhaustive]
    Avoidable {
        /// What was varied.
        vary: Vary,
        /// The chance without entering its rooms.
        win: f64,
    },
    /// More health stopped changing the chance while that was still enough, as with a monster that does no harm.
    #[error("no health is too much, as the chance levels off: {}", levelled(tried))]
    #[non_exhaustive]
    LevelsOff {
        /// The healths.
        tried: BTreeMap<u32, f64>,
    },
    /// It could not be solved with a value that the search needed.
    #[error("with a {vary} of {value}, {error}")]
    #[non_exhaustive]
    Unsolved {
        /// What was varied.
        vary: Vary,
        /// That value.
        value: u32,
        /// Why not.
        error: SolveError,
        /// The values before it.
        tried: BTreeMap<u32, f64>,
    },
}

/// Rounded down, so that asking for it succeeds.
fn percent(win: f64) -> String {
    format!("{:.1}%", libm::floor(1000.0 * win + 1e-10) / 10.0)
}

fn too_hard(vary: Vary, tried: &BTreeMap<u32, f64>) -> String {
    match tried.iter().rev().max_by(|one, other| one.1.total_cmp(other.1)) {
        Some((value, &most)) if most >= 0.001 => format!(
            "the most that can be had is {0}, with a {vary} of {value}. Ask for {0} or less, or make the rest easier",
            percent(most.min(0.9999))
        ),
        _ => "the most that can be had is under 0.1%. Make the rest easier".into(),
    }
}

fn levelled(tried: &BTreeMap<u32, f64>) -> String {
    let (health, &win) = tried.last_key_value().unwrap_or((&1, &1.0));
    let advice = if win < 0.999 { "Ask for more than that, or make" } else { "Make" };
    format!(
        "with a health of {health}, the chance is still {}. {advice} the monster more dangerous",
        percent(win)
    )
}

fn avoided(win: f64) -> String {
    let advice = if win < 0.999 { "Ask for more than that, or put" } else { "Put" };
    format!("without meeting it, the chance is {}. {advice} it on every way to the goal", percent(win))
}
