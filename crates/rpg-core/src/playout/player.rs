//! What plays one kind of game by one policy.

use alloc::string::ToString;
use core::ops::Range;

use super::tally::{Played, Tally};
use crate::dice::{Dice, SeededDice};
use crate::solve::{Ending, SolveError};
use crate::{Game, Status};

/// Is shown each turn: the state before, the action and the state after.
pub(crate) type Watch<'a, S, A> = dyn FnMut(&S, &A, &S) + 'a;

/// Which games to play, and for how long at most.
pub(crate) struct Run {
    pub seed: u64,
    pub games: Range<u64>,
    pub turn_limit: u64,
}

/// One kind of game with its policy.
pub(crate) trait Player<S, A>: Send + Sync {
    fn play(&self, run: Run, watch: Option<&mut Watch<'_, S, A>>) -> Result<Tally, SolveError>;
}

/// Plays until the game ends, or `choose` gives no command.
pub(crate) fn play_out<G: Game>(
    game: &mut G,
    mut choose: impl FnMut(&G, &mut dyn Dice) -> Result<Option<G::Command>, SolveError>,
    turn_limit: u64,
    dice: &mut SeededDice,
    mut watch: Option<&mut Watch<'_, G, G::Command>>,
) -> Result<Played, SolveError> {
    let mut turns = 0;
    while game.status() == Status::Playing && turns < turn_limit {
        let Some(command) = choose(game, dice)? else { break };
        let watched = watch.as_mut().map(|watch| (watch, game.clone()));
        game.apply(command.clone(), dice).map_err(|_| SolveError::IllegalAction {
            action: command.to_string(),
            legal: game.legal().iter().map(ToString::to_string).collect(),
        })?;
        if let Some((watch, before)) = watched {
            watch(&before, &command, game);
        }
        turns += 1;
    }
    Ok(Played { ending: Ending::of(game.status()), turns })
}
