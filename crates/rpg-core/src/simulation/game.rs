//! Playing any game, one real command at a time.

use super::Simulation;
use crate::dice::{Dice, pick};
use crate::playout::{Player, Run, Tally, Watch, play_out};
use crate::solve::{Kind, Policy, SolveError};
use crate::{Game, Setup};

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
        Tally::of(run.seed, run.games, |dice| {
            let mut mind = None;
            let choose = |game: &G, dice: &mut dyn Dice| match &self.policy.kind {
                Kind::Custom(custom) if !self.policy.slips(dice) => Ok(Some((custom.choose)(game, dice))),
                Kind::Agent(agent) if !self.policy.slips(dice) => {
                    mind.get_or_insert_with(|| agent.begin())(game).map(Some)
                }
                _ => Ok(pick(dice, &game.legal()).cloned()),
            };
            play_out(&mut self.setup.start(dice), choose, run.turn_limit, dice, watch.as_deref_mut())
        })
    }
}
