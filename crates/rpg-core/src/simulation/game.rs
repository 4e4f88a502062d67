//! Simulating any [`Game`].

use alloc::string::ToString;
use core::ops::Range;

use super::tally::Played;
use super::{TURN_LIMIT, Tally};
use crate::dice::SeededDice;
use crate::solve::{Ending, SolveError};
use crate::{Game, Setup, Status};

/// Plays any [`Game`] many times, with a closure as its policy. Threads can share one.
///
/// To count draws or a score, give [`GameRules`](crate::solve::GameRules) to a
/// [`RulesSimulation`](super::RulesSimulation).
///
/// ```
/// use rpg_core::dice::pick;
/// use rpg_core::{Game, dungeon::Dungeon, simulation::GameSimulation};
///
/// let dungeon = Dungeon::classic();
/// let tally = GameSimulation::new(&dungeon).run(7, 0..20, |game, dice| {
///     pick(dice, &game.legal()).expect("a dungeon has a legal command").clone()
/// })?;
/// println!("{tally}, in {:.0} turns on average", tally.mean_turns());
/// # Ok::<(), rpg_core::solve::SolveError>(())
/// ```
#[derive(Debug)]
pub struct GameSimulation<'a, S> {
    setup: &'a S,
    turn_limit: u64,
}

impl<'a, S: Setup> GameSimulation<'a, S> {
    /// Prepares to play the games that a setup starts.
    pub fn new(setup: &'a S) -> Self {
        Self { setup, turn_limit: TURN_LIMIT }
    }

    /// The same simulation, giving a game up after this many commands in place of 5,000,000.
    #[must_use]
    pub fn with_turn_limit(self, turn_limit: u64) -> Self {
        Self { turn_limit, ..self }
    }

    /// Plays the games with these numbers, each on [its own stream](SeededDice::with_stream) of the seed. The policy
    /// is given the game's dice, in case it wants to roll.
    ///
    /// # Errors
    /// [`SolveError::IllegalAction`] if the game refuses the policy's command.
    pub fn run(
        &self,
        seed: u64,
        games: Range<u64>,
        mut policy: impl FnMut(&S::Game, &mut SeededDice) -> <S::Game as Game>::Command,
    ) -> Result<Tally, SolveError> {
        Tally::of(seed, games, |dice| {
            let (mut game, mut turns) = (self.setup.start(dice), 0);
            while game.status() == Status::Playing && turns < self.turn_limit {
                let command = policy(&game, dice);
                game.apply(command.clone(), dice).map_err(|_| SolveError::IllegalAction {
                    action: command.to_string(),
                    legal: game.legal().iter().map(ToString::to_string).collect(),
                })?;
                turns += 1;
            }
            Ok(Played { ending: Ending::of(game.status()), turns })
        })
    }
}
