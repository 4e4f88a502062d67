//! Shut the Box: roll two dice, and shut any open tiles that add up to the roll, or lose.

use rpg_core::solve::{Ending, Rules};
use rpg_core::{dice::Dice, roll};

pub struct ShutTheBox;

/// Tile `n` is bit `n - 1`.
type Tiles = u16;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Board {
    open: Tiles,
    /// Whether some tile is over 12, which no roll can shut.
    has_high_tile: bool,
    rolled: Option<u32>,
}

impl Board {
    pub fn new(tiles: u32) -> Self {
        Self { open: (1 << tiles.min(12)) - 1, has_high_tile: tiles > 12, rolled: None }
    }

    fn ways_to_shut(self, sum: u32) -> impl Iterator<Item = Tiles> {
        let subsets =
            std::iter::successors(Some(self.open), move |&tiles| Some(tiles.checked_sub(1)? & self.open));
        subsets.filter(move |tiles| (1..=12).filter(|tile| tiles >> (tile - 1) & 1 == 1).sum::<u32>() == sum)
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Action {
    Roll,
    Shut(Tiles),
}

impl Rules for ShutTheBox {
    type State = Board;
    type Action = Action;

    fn ending(&self, board: &Board) -> Option<Ending> {
        match board.rolled {
            Some(sum) => board.ways_to_shut(sum).next().is_none().then_some(Ending::Lost),
            None => (board.open == 0 && !board.has_high_tile).then_some(Ending::Won),
        }
    }

    fn actions(&self, board: &Board) -> impl IntoIterator<Item = Action> {
        board.rolled.map_or(vec![Action::Roll], |sum| board.ways_to_shut(sum).map(Action::Shut).collect())
    }

    fn step(&self, board: &mut Board, action: &Action, dice: &mut impl Dice) {
        match action {
            Action::Roll => board.rolled = Some(dice.roll(roll!("2d6"))),
            Action::Shut(tiles) => (board.open, board.rolled) = (board.open & !tiles, None),
        }
    }
}
