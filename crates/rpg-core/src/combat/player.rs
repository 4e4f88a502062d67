//! Playing a fight or an arena.

use alloc::string::ToString;

use super::rounds::Rounds;
use crate::Status;
use crate::dice::{Dice, Roll, SeededDice};
use crate::game::Step;
use crate::playout::{Played, Player, Run, Tally, Watch};
use crate::solve::{Analysis, Ending, Kind, Mind, Policy, SolveError};

pub(crate) struct RoundsPlayer<G: Rounds> {
    pub start: G,
    pub policy: Policy<'static, G, G::Action>,
    /// For best play.
    pub solved: Option<Analysis<'static, G::Rules>>,
}

impl<G: Rounds> RoundsPlayer<G> {
    #[inline(always)]
    fn choose<'s>(
        &'s self,
        mind: &mut Option<Mind<'s, G, G::Action>>,
        game: &G,
        dice: &mut SeededDice,
    ) -> Result<G::Action, SolveError> {
        match if self.policy.slips(dice) { &Kind::Random } else { &self.policy.kind } {
            Kind::Best => match self
                .solved
                .as_ref()
                .and_then(|solved| solved.solved_action(&game.state(solved.rules())))
            {
                Some(Step::Choose(action)) => Ok(action),
                _ => Err(SolveError::Inconsistent),
            },
            Kind::Custom(custom) => Ok((custom.choose)(game, dice)),
            Kind::Agent(agent) => mind.get_or_insert_with(|| agent.begin())(game),
            Kind::Random => loop {
                let place = dice.roll(Roll::below(game.action_count() as u32));
                if let Some(action) = game.legal_action(place as usize) {
                    return Ok(action);
                }
            },
        }
    }
}

#[cold]
fn illegal<G: Rounds>(action: G::Action, game: &G) -> SolveError {
    let legal = (0..game.action_count()).filter_map(|place| Some(game.legal_action(place)?.to_string()));
    SolveError::IllegalAction { action: action.to_string(), legal: legal.collect() }
}

impl<G: Rounds> Player<G, G::Action> for RoundsPlayer<G> {
    fn play(&self, run: Run, mut watch: Option<&mut Watch<'_, G, G::Action>>) -> Result<Tally, SolveError> {
        let mut played = self.start.new_game();
        Tally::of(run.seed, run.games, |dice| {
            let (mut status, mut turns) = (self.start.restart(&mut played, dice), 0);
            let mut mind = None;
            while status == Status::Playing && turns < run.turn_limit {
                let action = self.choose(&mut mind, G::at(&played), dice)?;
                let watched = watch.as_mut().map(|watch| (watch, G::at(&played).clone()));
                status = G::play(&mut played, action, dice).ok_or_else(|| illegal(action, G::at(&played)))?;
                if let Some((watch, before)) = watched {
                    watch(&before, &action, G::at(&played));
                }
                turns += 1;
            }
            Ok(Played { ending: Ending::of(status), turns })
        })
    }
}
