//! Pig for two: the first to reach the goal wins.

use rpg_core::dice::Dice;
use rpg_core::solve::{Ending, Rules, Side};

use crate::pig::{Action, Pig, Score};

pub struct PigDuel(pub Pig);

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Table {
    mover: Side,
    /// The mover's.
    score: Score,
    other_bank: u32,
}

impl Table {
    pub const START: Self = Self { mover: Side::Player, score: Score { bank: 0, turn: 0 }, other_bank: 0 };
}

impl Rules for PigDuel {
    type State = Table;
    type Action = Action;

    fn ending(&self, table: &Table) -> Option<Ending> {
        self.0
            .ending(&table.score)
            .map(|_| if table.mover == Side::Player { Ending::Won } else { Ending::Lost })
    }

    fn actions(&self, table: &Table) -> impl IntoIterator<Item = Action> {
        self.0.actions(&table.score)
    }

    fn step(&self, table: &mut Table, action: &Action, dice: &mut impl Dice) {
        self.0.step(&mut table.score, action, dice);
        if table.score.turn == 0 {
            std::mem::swap(&mut table.score.bank, &mut table.other_bank);
            table.mover = if table.mover == Side::Player { Side::Opponent } else { Side::Player };
        }
    }

    fn mover(&self, table: &Table) -> Side {
        table.mover
    }
}
