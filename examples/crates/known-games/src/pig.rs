//! Pig: roll a die to add to the turn's total, or hold to bank it. A 1 loses it and ends the turn.

use rpg_core::solve::{Ending, Rules};
use rpg_core::{dice::Dice, roll};
use serde::{Deserialize, Serialize};

pub struct Pig {
    pub goal: u32,
}

#[derive(Clone, Copy, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Score {
    pub bank: u32,
    pub turn: u32,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Action {
    Roll,
    Hold,
}

impl Rules for Pig {
    type State = Score;
    type Action = Action;

    fn ending(&self, score: &Score) -> Option<Ending> {
        (score.bank + score.turn >= self.goal).then_some(Ending::Won)
    }

    fn actions(&self, _: &Score) -> impl IntoIterator<Item = Action> {
        [Action::Roll, Action::Hold]
    }

    fn step(&self, score: &mut Score, action: &Action, dice: &mut impl Dice) {
        match action {
            Action::Hold => *score = Score { bank: score.bank + score.turn, turn: 0 },
            Action::Roll => match dice.roll(roll!("1d6")) {
                1 => score.turn = 0,
                pips => score.turn += pips,
            },
        }
    }
}
