//! Advice in an encounter, with its reasons.

use alloc::vec::Vec;

use super::answer::{Advice, Answer};
use super::estimate::sample;
use super::solvable::ToStart;
use super::solver::Solver;
use crate::combat::Tables;
use crate::dice::SeededDice;
use crate::encounter::odds::Forecast;
use crate::encounter::{Command, EncounterGame};
use crate::solve::{SolveError, Variation};

/// The most games that are played after each of the other commands.
const MOST_GAMES: u64 = 1000;
/// The rest of the turn is played so many times, for up to so many commands.
const TURNS: u64 = 9;
const LONGEST_TURN: usize = 6;

/// What to play in an encounter and why, from [`Solver::lesson`].
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Lesson {
    /// The command, and the chance from here.
    pub advice: Advice<Command>,
    /// What most often follows it in the same turn. That depends on how the dice fall.
    pub then: Vec<Command>,
    /// The advised command, and then up to three that might tempt a player. Empty if none is advised.
    pub weighed: Vec<Weighed>,
}

/// One command of a [`Lesson`].
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Weighed {
    /// A legal command.
    pub command: Command,
    /// The chance of a win, if the policy plays on after it.
    pub answer: Answer,
    /// What it does at once.
    pub forecast: Forecast,
}

impl Solver<EncounterGame, Command> {
    /// The [`advice`](Self::advice), with the rest of the turn and with figures to show why. It is never refused for size.
    pub fn lesson(&mut self, game: &EncounterGame) -> Result<Lesson, SolveError> {
        let advice = self.advice(game)?;
        let Some(advised) = advice.action.clone() else {
            return Ok(Lesson { advice, then: Vec::new(), weighed: Vec::new() });
        };
        let mut weighed = Vec::new();
        for (command, forecast) in game.beside_rivals(&advised) {
            let answer = match advice.actions.iter().find(|each| each.action == command) {
                Some(exact) => Some(Answer::Exact(exact.value)),
                None if weighed.is_empty() => Some(advice.answer.clone()),
                None => self.estimate_after(&command)?,
            };
            weighed.extend(answer.map(|answer| Weighed { command, answer, forecast }));
        }
        let is_exact = advice.answer.tally().is_none();
        let turns = (0..TURNS).map(|seed| self.rest_of_turn(game, &advised, is_exact, seed));
        let turns = turns.collect::<Result<Vec<_>, _>>()?;
        let likeliest =
            turns.iter().rev().max_by_key(|&turn| turns.iter().filter(|&other| other == turn).count());
        Ok(Lesson { advice, then: likeliest.cloned().unwrap_or_default(), weighed })
    }

    /// In the game that the player has just followed.
    fn estimate_after(&self, command: &Command) -> Result<Option<Answer>, SolveError> {
        let player = self.player.as_ref().and_then(|kept| kept.player.varied(Variation::First(command)));
        player.map(|player| Ok(self.answer(sample(&*player, &self.budget, MOST_GAMES)?))).transpose()
    }

    fn rest_of_turn(
        &mut self,
        game: &EncounterGame,
        first: &Command,
        is_exact: bool,
        seed: u64,
    ) -> Result<Vec<Command>, SolveError> {
        let (mut game, mut rest, dice) = (game.clone(), Vec::new(), &mut SeededDice::new(seed));
        while rest.len() < LONGEST_TURN && game.keeps_turn_after(rest.last().unwrap_or(first), dice) {
            let next = match &mut self.player {
                Some(kept) if !is_exact => kept.player.follow(&game, &self.budget),
                _ if self.policy.is_best() => self.ask(&game.to_start(), |tables| tables.best_action(&game)),
                _ => self.chosen_action(&game, dice),
            };
            match next {
                Ok(Some(command)) => rest.push(command),
                Ok(None) | Err(SolveError::PastBudget(_)) => break,
                Err(error) => return Err(error),
            }
        }
        Ok(rest)
    }
}
