//! Othello: place a disc so that it closes a line of the other side's, which turn over. Most discs win.

use std::cmp::Ordering;

use rpg_core::dice::Dice;
use rpg_core::solve::{Ending, Rules, Side};

use crate::bits::squares;

/// All but the first and last columns, so that a line cannot run round the edge.
const INNER: u64 = 0x7e7e_7e7e_7e7e_7e7e;

pub struct Othello;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Discs {
    /// The mover's.
    own: u64,
    other: u64,
    mover: Side,
    passes: u8,
}

impl Default for Discs {
    fn default() -> Self {
        Self { own: 1 << 28 | 1 << 35, other: 1 << 27 | 1 << 36, mover: Side::Player, passes: 0 }
    }
}

/// The other side's discs that run from some squares in one direction, and the squares just past them.
struct Run {
    discs: u64,
    past: u64,
}

impl Discs {
    #[inline(always)]
    fn runs(&self, from: u64) -> [Run; 8] {
        [1, 7, 8, 9, -1, -7, -8, -9].map(
            #[inline(always)]
            |way: i32| {
                let on = |bits: u64| if way > 0 { bits << way } else { bits >> -way };
                let other = if way.abs() == 8 { self.other } else { self.other & INNER };
                let discs = (0..5).fold(on(from) & other, |discs, _| discs | on(discs) & other);
                Run { discs, past: on(discs) }
            },
        )
    }
}

impl Rules for Othello {
    type State = Discs;
    /// A square, or a pass.
    type Action = Option<u8>;

    fn ending(&self, &Discs { own, other, mover, passes }: &Discs) -> Option<Ending> {
        (passes == 2 || own | other == u64::MAX).then(|| match own.count_ones().cmp(&other.count_ones()) {
            Ordering::Equal => Ending::Drawn,
            lead if lead.is_gt() == (mover == Side::Player) => Ending::Won,
            _ => Ending::Lost,
        })
    }

    fn actions(&self, discs: &Discs) -> impl IntoIterator<Item = Option<u8>> {
        let legal =
            discs.runs(discs.own).iter().fold(0, |all, run| all | run.past) & !(discs.own | discs.other);
        squares(legal).map(Some).chain((legal == 0).then_some(None))
    }

    fn step(&self, discs: &mut Discs, square: &Option<u8>, _: &mut impl Dice) {
        let placed = square.map_or(0, |square| 1 << square);
        let closed = discs.runs(placed).into_iter().filter(|run| run.past & discs.own != 0);
        let turned = closed.fold(0, |all, run| all | run.discs);
        *discs = Discs {
            own: discs.other ^ turned,
            other: discs.own | placed | turned,
            mover: if discs.mover == Side::Player { Side::Opponent } else { Side::Player },
            passes: if square.is_some() { 0 } else { discs.passes + 1 },
        };
    }

    fn mover(&self, discs: &Discs) -> Side {
        discs.mover
    }
}
