//! Hex on 7 × 7: place stones in turn, to join your own two sides of the board.

use rpg_core::dice::Dice;
use rpg_core::solve::{Ending, Rules, Side};

use crate::bits::squares;

/// Eight bits to a row, of which the last stays empty.
const BOARD: u64 = ROW * COLUMN;
const ROW: u64 = 0x7f;
const COLUMN: u64 = 0x01_0101_0101_0101;

pub struct Hex;

#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Stones([u64; 2]);

fn joins(stones: u64, from: u64, to: u64) -> bool {
    let mut reached = stones & from;
    loop {
        let next = [1, 7, 8].into_iter().fold(reached, |next, way| next | reached << way | reached >> way);
        if next & stones == reached {
            return reached & to != 0;
        }
        reached = next & stones;
    }
}

impl Rules for Hex {
    type State = Stones;
    type Action = u8;

    fn ending(&self, stones: &Stones) -> Option<Ending> {
        match self.mover(stones) {
            Side::Player => joins(stones.0[1], COLUMN, COLUMN << 6).then_some(Ending::Lost),
            Side::Opponent => joins(stones.0[0], ROW, ROW << 48).then_some(Ending::Won),
        }
    }

    fn actions(&self, Stones([own, other]): &Stones) -> impl IntoIterator<Item = u8> {
        squares(BOARD & !(own | other))
    }

    fn step(&self, stones: &mut Stones, square: &u8, _: &mut impl Dice) {
        stones.0[self.mover(stones) as usize] |= 1 << square;
    }

    fn mover(&self, Stones([own, other]): &Stones) -> Side {
        if (own | other).count_ones().is_multiple_of(2) { Side::Player } else { Side::Opponent }
    }
}
