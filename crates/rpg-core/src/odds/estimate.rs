//! Playing enough games for an estimate.

use core::sync::atomic::{AtomicUsize, Ordering};

use crate::playout::{Run, Tally};
use crate::solve::{Budget, Player, Prepared, Progress, SolveError, Stage};

/// Of the games that are reported, and of those that choose between players.
pub(super) const SEED: u64 = 1;
const TRIAL_SEED: u64 = u64::MAX;
const FEWEST_GAMES: u64 = 32;
const MOST_GAMES: u64 = 10_000;
/// Of the 95% interval.
const WIDEST: f64 = 0.04;
/// The games go on while they have taken less than this share of the budget's work.
const SHARE: u64 = 10;
/// The pieces that each round of games is cut into, for threads to share.
const PIECES: u64 = 32;

/// Prepares a player. More work can plan or learn its way to a worse one, so past the default budget, the default's
/// player is kept if it wins clearly more.
pub(super) fn prepared<S, A>(prepare: impl Fn(&Budget) -> Prepared<S, A>, budget: &Budget) -> Prepared<S, A> {
    let (player, usual) = (prepare(budget)?, budget.clone().with_work(Budget::default().work()));
    if budget.work() <= usual.work() {
        return Ok(player);
    }
    let rival = prepare(&usual)?;
    let [own, rivals] =
        [&player, &rival].map(|player| tally(&**player, budget, TRIAL_SEED, false, MOST_GAMES));
    Ok(if *rivals?.interval().start() > own?.rate() { rival } else { player })
}

pub(super) fn estimate<S, A>(
    player: &dyn Player<S, A>,
    budget: &Budget,
    may_be_rough: bool,
) -> Result<Tally, SolveError> {
    tally(player, budget, SEED, may_be_rough, MOST_GAMES)
}

/// Up to so many games, on the estimate's own dice and with at most about half of its work.
pub(super) fn sample<S, A>(
    player: &dyn Player<S, A>,
    budget: &Budget,
    games: u64,
) -> Result<Tally, SolveError> {
    tally(player, &budget.clone().with_work(budget.work() / 2), SEED, true, games)
}

/// Plays rounds of games until the work is spent and, unless it `may_be_rough`, the interval is narrow. Where it stops
/// is decided only between rounds, so threads change nothing.
fn tally<S, A>(
    player: &dyn Player<S, A>,
    budget: &Budget,
    seed: u64,
    may_be_rough: bool,
    most_games: u64,
) -> Result<Tally, SolveError> {
    let is_enough = |tally: &Tally| {
        let is_spent = tally.turns().saturating_mul(player.turn_work()) >= budget.work() / SHARE;
        let (low, high) = tally.interval().into_inner();
        tally.games() >= most_games
            || (tally.games() > 0 && is_spent && (may_be_rough || high - low <= WIDEST))
    };
    let (mut tally, played) = (Tally::default(), AtomicUsize::new(0));
    while !is_enough(&tally) {
        let first = tally.games();
        let count = (first / 6).max(FEWEST_GAMES).min(most_games - first);
        let pieces = budget.map(0..PIECES, |piece| {
            let games = first + count * piece / PIECES..first + count * (piece + 1) / PIECES;
            let before = played.fetch_add((games.end - games.start) as usize, Ordering::Relaxed);
            budget.clone().at_stage(Stage::Simulating { games: before as u64 }).report(Progress::default())?;
            player.play(Run::new(seed, games), None)
        });
        tally = pieces.into_iter().try_fold(tally, |all, piece| piece.map(|piece| all.merge(piece)))?;
    }
    Ok(tally)
}

#[cfg(test)]
mod tests {
    use alloc::boxed::Box;

    use super::*;
    use crate::dice::{Chance, Dice};
    use crate::playout::{Ending, Played, Watch};

    /// Wins this percentage of its games.
    struct Lucky(u32);

    impl Player<(), ()> for Lucky {
        fn play(&self, run: Run, _: Option<&mut Watch<'_, (), ()>>) -> Result<Tally, SolveError> {
            Tally::of(&run, |dice| {
                let ending = if dice.chance(Chance::percent(self.0)) { Ending::Won } else { Ending::Lost };
                Ok(Played { ending: Some(ending), turns: 1 })
            })
        }
    }

    #[test]
    fn more_work_keeps_the_better_player() {
        let greater = Budget::default().with_work(2 * Budget::default().work());
        for [usual, harder] in [[60, 50], [50, 60]] {
            let prepare = |budget: &Budget| -> Prepared<(), ()> {
                Ok(Box::new(Lucky(if budget.work() == greater.work() { harder } else { usual })))
            };
            let rate = estimate(&*prepared(prepare, &greater).unwrap(), &greater, false).unwrap().rate();
            assert!((rate - 0.6).abs() < 0.02, "{rate}");
        }
    }
}
