//! Playing enough games for an estimate.

use core::sync::atomic::{AtomicUsize, Ordering};

use crate::playout::{Run, TURN_LIMIT, Tally};
use crate::solve::{Budget, Player, Progress, SolveError, Stage};

const SEED: u64 = 1;
const FEWEST_GAMES: u64 = 32;
const MOST_GAMES: u64 = 10_000;
/// Of the 95% interval.
const WIDEST: f64 = 0.04;
/// The games go on while they have taken less than this share of the budget's work.
const SHARE: u64 = 10;
/// The pieces that each round of games is cut into, for threads to share.
const PIECES: u64 = 32;

/// Plays rounds of games until the work is spent and, unless it `may_be_rough`, the interval is narrow. Where it stops
/// is decided only between rounds, so threads change nothing.
pub(super) fn estimate<S, A>(
    player: &dyn Player<S, A>,
    budget: &Budget,
    may_be_rough: bool,
) -> Result<Tally, SolveError> {
    let is_enough = |tally: &Tally| {
        let is_spent = tally.turns().saturating_mul(player.turn_work()) >= budget.work() / SHARE;
        let (low, high) = tally.interval().into_inner();
        tally.games() >= MOST_GAMES
            || (tally.games() > 0 && is_spent && (may_be_rough || high - low <= WIDEST))
    };
    let (mut tally, played) = (Tally::default(), AtomicUsize::new(0));
    while !is_enough(&tally) {
        let first = tally.games();
        let count = (first / 6).max(FEWEST_GAMES).min(MOST_GAMES - first);
        let pieces = budget.map(0..PIECES, |piece| {
            let games = first + count * piece / PIECES..first + count * (piece + 1) / PIECES;
            let before = played.fetch_add((games.end - games.start) as usize, Ordering::Relaxed);
            budget.clone().at_stage(Stage::Simulating { games: before as u64 }).report(Progress::default())?;
            player.play(Run { seed: SEED, games, turn_limit: TURN_LIMIT }, None)
        });
        tally = pieces.into_iter().try_fold(tally, |all, piece| piece.map(|piece| all.merge(piece)))?;
    }
    Ok(tally)
}
