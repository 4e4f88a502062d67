//! Playing any game, one real command at a time.

use alloc::string::ToString;

use super::runner::{Player, Run, Watch};
use super::tally::Played;
use super::{Simulation, Tally};
use crate::dice::{Dice, SeededDice, pick};
use crate::solve::{Ending, Kind, Policy, SolveError};
use crate::{Game, Setup, Status};

struct GamePlayer<'a, T: Setup> {
    setup: &'a T,
    policy: Policy<'a, T::Game, <T::Game as Game>::Command>,
}

impl<'a, G: Game<Command = C> + 'a, C: 'a> Simulation<'a, G, C> {
    /// A simulation of any game, with one policy for every move.
    ///
    /// # Errors
    /// For best play, which needs to tell states apart: give [`of_rules`](Self::of_rules) an analysis of
    /// [`GameRules`](crate::solve::GameRules).
    pub fn of_game(
        setup: &'a (impl Setup<Game = G> + Sync),
        policy: Policy<'a, G, C>,
    ) -> Result<Self, SolveError> {
        if policy.is_best() {
            return Err(SolveError::Unsupported(
                "for best play, give `Simulation::of_rules` an analysis of `GameRules`",
            ));
        }
        Ok(Self::of(GamePlayer { setup, policy }))
    }
}

impl<G: Game, T: Setup<Game = G> + Sync> Player<G, G::Command> for GamePlayer<'_, T> {
    fn play(&self, run: Run, mut watch: Option<&mut Watch<'_, G, G::Command>>) -> Result<Tally, SolveError> {
        let mut choose = |game: &G, dice: &mut dyn Dice| match &self.policy.0 {
            Kind::Custom(custom) => Ok(Some((custom.choose)(game, dice))),
            _ => Ok(pick(dice, &game.legal()).cloned()),
        };
        Tally::of(run.seed, run.games, |dice| {
            play_out(&mut self.setup.start(dice), &mut choose, run.turn_limit, dice, watch.as_deref_mut())
        })
    }
}

/// Plays until the game ends, or `choose` gives no command.
pub(super) fn play_out<G: Game>(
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
