//! Breakthrough on 6 × 6: pawns step straight or aslant, and take aslant. The first to the far row wins.

use rpg_core::dice::Dice;
use rpg_core::solve::{Ending, Rules, Side};

use crate::bits::squares;

const SIZE: u8 = 6;
const ROW: u64 = (1 << SIZE) - 1;

pub struct Breakthrough;

/// A bit for each square, row by row from the player's side.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Pawns {
    sides: [u64; 2],
    mover: Side,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Step {
    from: u8,
    to: u8,
}

impl Default for Pawns {
    fn default() -> Self {
        let two_rows = ROW | ROW << SIZE;
        Self { sides: [two_rows, two_rows << (SIZE * (SIZE - 2))], mover: Side::Player }
    }
}

impl Rules for Breakthrough {
    type State = Pawns;
    type Action = Step;

    fn ending(&self, &Pawns { sides: [own, other], .. }: &Pawns) -> Option<Ending> {
        if own >> (SIZE * (SIZE - 1)) != 0 || other == 0 {
            return Some(Ending::Won);
        }
        (other & ROW != 0 || own == 0).then_some(Ending::Lost)
    }

    fn actions(&self, &Pawns { sides, mover }: &Pawns) -> impl IntoIterator<Item = Step> {
        let own = sides[mover as usize];
        squares(own).flat_map(move |from| {
            let ahead = if mover == Side::Player { from + SIZE } else { from - SIZE };
            let is_free = move |to: u8| (if to == ahead { sides[0] | sides[1] } else { own }) >> to & 1 == 0;
            let reach = ahead - u8::from(from % SIZE > 0)..ahead + 1 + u8::from(from % SIZE < SIZE - 1);
            reach.filter(move |&to| is_free(to)).map(move |to| Step { from, to })
        })
    }

    fn step(&self, Pawns { sides, mover }: &mut Pawns, &Step { from, to }: &Step, _: &mut impl Dice) {
        sides[*mover as usize] ^= 1 << from | 1 << to;
        *mover = if *mover == Side::Player { Side::Opponent } else { Side::Player };
        sides[*mover as usize] &= !(1 << to);
    }

    fn mover(&self, pawns: &Pawns) -> Side {
        pawns.mover
    }
}
