//! Which games to play.

use core::ops::Range;

/// The commands after which a game is given up as unfinished, unless a simulation is told otherwise.
pub const TURN_LIMIT: u64 = 5_000_000;

/// Is shown each turn: the state before, the action and the state after.
pub(crate) type Watch<'a, S, A> = dyn FnMut(&S, &A, &S) + 'a;

/// Which games to play, and for how long at most.
pub(crate) struct Run {
    pub seed: u64,
    pub games: Range<u64>,
    pub turn_limit: u64,
}
