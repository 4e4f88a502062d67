//! Connect Four, on two boards of bits: seven to a column, of which the top one stays empty.

use rpg_core::dice::Dice;
use rpg_core::solve::{Ending, Rules, Side};

pub struct ConnectFour;

#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Discs {
    /// Those of whoever moved last.
    last: u64,
    all: u64,
}

impl Rules for ConnectFour {
    type State = Discs;
    type Action = u8;

    fn ending(&self, discs: &Discs) -> Option<Ending> {
        let pairs = |apart: u32| discs.last & discs.last >> apart;
        if [1, 6, 7, 8].into_iter().any(|apart| pairs(apart) & pairs(apart) >> (2 * apart) != 0) {
            return Some(if self.mover(discs) == Side::Player { Ending::Lost } else { Ending::Won });
        }
        (discs.all.count_ones() == 42).then_some(Ending::Drawn)
    }

    fn actions(&self, discs: &Discs) -> impl IntoIterator<Item = u8> {
        (0..7).filter(|column| discs.all >> (7 * column + 5) & 1 == 0)
    }

    fn step(&self, discs: &mut Discs, column: &u8, _: &mut impl Dice) {
        let all = discs.all | (discs.all + (1 << (7 * column)));
        *discs = Discs { last: all ^ discs.last, all };
    }

    fn mover(&self, discs: &Discs) -> Side {
        if discs.all.count_ones().is_multiple_of(2) { Side::Player } else { Side::Opponent }
    }
}
