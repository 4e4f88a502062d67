//! What one action, or one group of them, is worth to a side.

use core::fmt;

use super::answer::{Answer, Figure};
use crate::solve::Odds;

/// How often an action is used, and what it would cost to forbid it: from
/// [`Study::actions`](crate::simulation::Study::actions), or [`Solver::each_ability`](super::Solver::each_ability).
///
/// It displays as "Drink: used 1.84 times a game; without it 24.9%, a cost of 68.7 points".
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct ActionReport<K, M: Figure = Odds> {
    /// What the actions of this group have in common.
    pub key: K,
    /// How many times they are taken in a game, on average.
    pub uses: Answer<f64>,
    /// The player's odds or total when they are forbidden. A total is infinite if the game then need not end.
    pub without: Answer<M>,
    /// How much worse that is for the side that loses them: in the player's chance of a win, or in the total.
    pub cost: Answer<f64>,
    /// How many times a game they are still taken when forbidden, because nothing else is legal.
    pub forced: Answer<f64>,
    /// Like an exact `cost`, in the chance of a draw. It tells only where no win is lost.
    pub(crate) draws_lost: f64,
}

impl<K: fmt::Debug, M: Figure> ActionReport<K, M>
where
    Answer<M>: fmt::Display,
{
    /// The cost is shown so many times as large, with its decimals and its unit.
    fn write(&self, f: &mut fmt::Formatter<'_>, scale: f64, decimals: usize, unit: &str) -> fmt::Result {
        let is_exact = matches!(self.cost, Answer::Exact(_));
        let about = if is_exact { "" } else { "about " };
        write!(
            f,
            "{:?}: used {about}{:.2} times a game; without it {}, ",
            self.key,
            self.uses.mean(),
            self.without
        )?;
        let (low, high) = self.cost.interval().into_inner();
        let [cost, low, high] = [self.cost.mean(), low, high].map(|cost| scale * cost);
        match is_exact {
            true if cost == 0.0 && self.draws_lost > 0.0 => {
                write!(f, "no cost in wins, but {:.1} points in draws", 100.0 * self.draws_lost)?
            }
            true if cost == 0.0 => f.write_str("no cost")?,
            true if cost < 0.0 => write!(f, "a gain of {:.decimals$}{unit}", -cost)?,
            // A search may play better with less to choose from, which best play never does.
            false if low <= 0.0 => f.write_str("no clear cost")?,
            _ => write!(f, "a cost of {about}{cost:.decimals$}{unit}")?,
        }
        if !is_exact {
            write!(f, " ({low:.decimals$} to {high:.decimals$})")?;
        }
        if self.forced.mean() > 0.0 {
            write!(f, "; still forced {about}{:.2} times a game", self.forced.mean())?;
        }
        Ok(())
    }
}

impl<K: fmt::Debug> fmt::Display for ActionReport<K> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.write(f, 100.0, 1, " points")
    }
}

impl<K: fmt::Debug> fmt::Display for ActionReport<K, f64> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.write(f, 1.0, 2, "")
    }
}
