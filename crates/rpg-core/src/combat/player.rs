//! Playing a fight or an arena.

use super::rounds::Rounds;
use crate::Status;
use crate::dice::{Dice, Roll, SeededDice};
use crate::playout::{Played, Run, Tally, Watch};
use crate::solve::{Analysis, Chooser, Decision, Ending, Player, Policy, Side, SolveError, Stream};

pub(crate) struct RoundsPlayer<G: Rounds> {
    pub start: G,
    pub policy: Policy<'static, G, G::Action>,
    /// For best play.
    pub solved: Option<Analysis<'static, G::Rules>>,
}

impl<G: Rounds> RoundsPlayer<G> {
    #[inline]
    fn choose(
        &self,
        chooser: &mut Chooser<'_, G, G::Action>,
        game: &G,
        dice: &mut SeededDice,
    ) -> Result<G::Action, SolveError> {
        match chooser.choose(game, dice)? {
            Decision::Best => {
                let best = |solved: &Analysis<'_, G::Rules>| {
                    solved.solved_action(&game.state(solved.rules()))?.chosen()
                };
                self.solved.as_ref().and_then(best).ok_or(SolveError::Inconsistent)
            }
            Decision::Take(action) => Ok(action),
            Decision::Any => loop {
                let place = dice.roll(Roll::below(game.action_count() as u32));
                if let Some(action) = game.legal_action(place as usize) {
                    return Ok(action);
                }
            },
        }
    }
}

impl<G: Rounds> Player<G, G::Action> for RoundsPlayer<G> {
    fn play(&self, run: Run, mut watch: Option<&mut Watch<'_, G, G::Action>>) -> Result<Tally, SolveError> {
        let mut played = self.start.new_game();
        Tally::of(&run, |dice| {
            let (mut status, mut turns) = (self.start.restart(&mut played, dice), 0);
            let mut chooser = self.policy.chooser(Stream::of(dice, Side::Player));
            while status == Status::Playing && turns < run.turn_limit {
                let action = self.choose(&mut chooser, G::at(&played), dice)?;
                let watched = watch.as_mut().map(|watch| (watch, G::at(&played).clone()));
                status = G::play(&mut played, action, dice)
                    .ok_or_else(|| SolveError::illegal_command(&action, &G::at(&played).legal_choices()))?;
                if let Some((watch, before)) = watched {
                    watch(&before, &action, G::at(&played));
                }
                turns += 1;
            }
            Ok(Played { ending: Ending::of(status), turns })
        })
    }

    fn turn_work(&self) -> u64 {
        10 * self.policy.work()
    }
}
