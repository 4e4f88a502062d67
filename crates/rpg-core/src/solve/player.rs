//! A policy that has been prepared for one game.

use alloc::boxed::Box;

use super::{Budget, SolveError};
use crate::dice::{Dice, SeededDice};
use crate::playout::{Ending, Played, Run, Tally, Watch};
use crate::{Game, Status};

/// A difference that a prepared player may take in its stride.
pub(crate) enum Variation<'a, S, A> {
    /// It plays from the start of the game of a state, whose fighters differ only in how they choose, and errs so often.
    Game { state: &'a S, mistakes: f64 },
    /// It begins with this legal action, in the game that it last followed.
    First(&'a A),
}

/// What plays one game by one policy: exact tables, a planned route, learnt values or a search.
pub(crate) trait Player<S, A>: Send + Sync {
    /// Plays numbered games, from the game that it last followed, or else from its start. Threads call it at once.
    fn play(&self, run: Run, watch: Option<&mut Watch<'_, S, A>>) -> Result<Tally, SolveError>;

    /// For a policy's own player: moves to any game that goes on, and gives what it means to play there. `None` if it sees no way on.
    fn follow(&mut self, _game: &S, _budget: &Budget) -> Result<Option<A>, SolveError> {
        Err(SolveError::Unsupported("this player cannot follow a game"))
    }

    /// A copy that knows what this one has learnt. `None` if that would be of no use.
    fn varied(&self, _: Variation<'_, S, A>) -> Option<Box<dyn Player<S, A>>> {
        None
    }

    /// Roughly the units of work of one turn.
    fn turn_work(&self) -> u64 {
        20
    }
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
        game.apply(command.clone(), dice)
            .map_err(|_| SolveError::illegal_command(&command, &game.legal()))?;
        if let Some((watch, before)) = watched {
            watch(&before, &command, game);
        }
        turns += 1;
    }
    Ok(Played { ending: Ending::of(game.status()), turns })
}
