//! Playing any game, one real command at a time.

use super::runner::{Plays, Simulation};
use crate::dice::{Dice, pick};
use crate::playout::{Run, Tally, Watch};
use crate::solve::{Decision, Player, Policy, Side, SolveError, Stream, play_out};
use crate::{Game, Setup};

/// Any [`Setup`], as the start of a [`Simulation`] that plays real commands, with one policy for both sides.
///
/// Best play needs to tell states apart, so for that simulate an analysis of [`GameRules`](crate::solve::GameRules).
#[derive(Debug)]
pub struct AnyGame<'a, T>(pub &'a T);

struct GamePlayer<'a, T: Setup> {
    setup: &'a T,
    policy: Policy<'a, T::Game, <T::Game as Game>::Command>,
}

impl<'a, T, G, C> Plays<'a, AnyGame<'a, T>, G, C> for Policy<'a, G, C>
where
    T: Setup<Game = G> + Sync,
    G: Game<Command = C> + 'a,
    C: 'a,
{
    fn simulation(self, start: &AnyGame<'a, T>) -> Result<Simulation<'a, G, C>, SolveError> {
        if self.is_best() {
            return Err(SolveError::Unsupported("for best play, simulate an analysis of `GameRules`"));
        }
        Ok(Simulation::of(GamePlayer { setup: start.0, policy: self }))
    }
}

impl<G: Game, T: Setup<Game = G> + Sync> Player<G, G::Command> for GamePlayer<'_, T> {
    fn play(&self, run: Run, mut watch: Option<&mut Watch<'_, G, G::Command>>) -> Result<Tally, SolveError> {
        Tally::of(&run, |dice| {
            let mut choosers =
                [Side::Player, Side::Opponent].map(|side| self.policy.chooser(Stream::of(dice, side)));
            let choose = |game: &G, dice: &mut dyn Dice| {
                Ok(match choosers[game.mover() as usize].choose(game, dice)? {
                    Decision::Take(command) => Some(command),
                    Decision::Any | Decision::Best => pick(dice, &game.legal()).cloned(),
                })
            };
            play_out(&mut self.setup.start(dice), choose, run.turn_limit, dice, watch.as_deref_mut())
        })
    }
}
