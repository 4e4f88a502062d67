//! A game's chance at any size.

use alloc::vec::Vec;
use core::fmt;
use core::ops::RangeInclusive;

use crate::playout::Tally;
use crate::solve::{ActionValue, Odds};

/// The chance of a win, and how it is known. It displays as "93.6%", as "about 91.2% (estimated: 88.4% to 93.4%)", or as
/// "at least 88.4% (estimated: about 91.2%, 88.4% to 93.4%)".
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Answer {
    /// The game was solved.
    Exact(Odds),
    /// Careful play or a search played these games for the player. Best play has at least its chance.
    AtLeast(Tally),
    /// These games were played, and are no bound: the player has a policy, or a search played for the opponent.
    About(Tally),
}

impl Answer {
    /// The exact chance, or the share of the games that were won.
    pub fn win(&self) -> f64 {
        match self {
            Self::Exact(odds) => odds.win(),
            Self::AtLeast(tally) | Self::About(tally) => tally.rate(),
        }
    }

    /// The 95% confidence interval of an estimate. That of an exact chance holds only the chance.
    pub fn interval(&self) -> RangeInclusive<f64> {
        self.tally().map_or(self.win()..=self.win(), Tally::interval)
    }

    /// The games that an estimate is of. `None` if it is exact.
    pub fn tally(&self) -> Option<&Tally> {
        match self {
            Self::Exact(_) => None,
            Self::AtLeast(tally) | Self::About(tally) => Some(tally),
        }
    }
}

impl fmt::Display for Answer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (low, high) = self.interval().into_inner();
        let [rate, low, high] = [self.win(), low, high].map(|share| 100.0 * share);
        match self {
            Self::Exact(odds) => odds.fmt(f),
            // A few lucky games would put the rate itself above the truth.
            Self::AtLeast(_) => {
                write!(f, "at least {low:.1}% (estimated: about {rate:.1}%, {low:.1}% to {high:.1}%)")
            }
            Self::About(_) => write!(f, "about {rate:.1}% (estimated: {low:.1}% to {high:.1}%)"),
        }
    }
}

/// What to play in a game as it stands, from [`Solver::advice`](super::Solver::advice).
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Advice<A> {
    /// `None` if the game is over or has yet to roll its opening, or no way to win is seen.
    pub action: Option<A>,
    /// The chance from here.
    pub answer: Answer,
    /// The odds after each action, best first. Empty if the answer is an estimate.
    pub actions: Vec<ActionValue<A>>,
}
