//! The random choices that every algorithm makes.

use crate::dice::{Dice, Roll};
use crate::maze::Move;

/// Through `dyn Dice` the whole of a roll would be built and read for each cell, which is much of a maze's time.
#[inline]
pub(super) fn below(count: usize, dice: &mut (impl Dice + ?Sized)) -> usize {
    dice.roll(Roll::below(count as u32)) as usize
}

/// One of a set of moves that is not empty.
#[inline]
pub(super) fn any_of(set: u8, dice: &mut (impl Dice + ?Sized)) -> Move {
    /// For each set, its moves in order.
    const MEMBERS: [[Move; 4]; 16] = {
        let mut members = [Move::ALL; 16];
        let mut at = 0;
        while at < 64 {
            let (mut rest, mut skip) = ((at / 4) as u8, at % 4);
            while skip > 0 {
                (rest, skip) = (rest & rest.wrapping_sub(1), skip - 1);
            }
            members[at / 4][at % 4] = Move::first_of(rest);
            at += 1;
        }
        members
    };
    let nth = if set.is_power_of_two() { 0 } else { below(set.count_ones() as usize, dice) };
    MEMBERS[usize::from(set & 0b1111)][nth & 3]
}
