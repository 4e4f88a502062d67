//! Which games to play.

use core::ops::Range;

use super::Ending;

/// The commands after which a game is given up as unfinished, unless a simulation is told otherwise.
pub const TURN_LIMIT: u64 = 5_000_000;

/// Is shown each turn: the state before, the action and the state after.
pub(crate) type Watch<'a, S, A> = dyn FnMut(&S, &A, &S) + 'a;

/// Which games to play, and for how long at most.
pub(crate) struct Run<'a> {
    pub seed: u64,
    pub games: Range<u64>,
    pub turn_limit: u64,
    /// Is told each game's number and ending, as that game ends.
    pub ended: Option<&'a dyn Fn(u64, Option<Ending>)>,
}

impl Run<'_> {
    pub(crate) fn new(seed: u64, games: Range<u64>) -> Self {
        Self { seed, games, turn_limit: TURN_LIMIT, ended: None }
    }
}
