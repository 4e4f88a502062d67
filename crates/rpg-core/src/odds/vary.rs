//! What tuning changes.

use alloc::vec;
use alloc::vec::Vec;
use core::fmt;

/// What [`Solver::tune`](super::Solver::tune) changes about the monsters of a name. It displays as a file's key.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Vary {
    /// The health of each.
    #[default]
    Health,
    /// How many there are in all, up to 100. Each of their entries keeps at least one, and they share the rest in the
    /// proportion that is written.
    Count,
}

impl fmt::Display for Vary {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Health => "health",
            Self::Count => "count",
        })
    }
}

/// Shares a total by Sainte-Laguë's method, so that no share falls as the total rises, and the written total gives the
/// written shares.
pub(super) fn shares(written: &[usize], total: usize) -> Vec<usize> {
    let mut shares = vec![1; written.len()];
    for _ in written.len()..total {
        let claim = |at: usize| written[at] as f64 / (2 * shares[at] + 1) as f64;
        if let Some(next) =
            (0..written.len()).rev().max_by(|&one, &other| claim(one).total_cmp(&claim(other)))
        {
            shares[next] += 1;
        }
    }
    shares
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn shares_keep_their_proportion_and_never_come_to_nothing() {
        let totals = [3, 7, 8, 14].map(|total| shares(&[4, 1, 2], total));
        assert_eq!(totals, [[1, 1, 1], [4, 1, 2], [5, 1, 2], [8, 2, 4]]);
    }
}
