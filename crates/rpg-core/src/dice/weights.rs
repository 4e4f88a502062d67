//! Choosing by weight. Every line of [`roll`] decides what a seed means, so none may change.

use super::{Dice, Roll};

/// A weighted pick made of plain rolls.
#[inline]
pub(super) fn roll(dice: &mut (impl Dice + ?Sized), weights: &[u32]) -> Option<usize> {
    // A roll to hit has three or four weights, and is common enough to be compiled for those lengths.
    match *weights {
        [miss, hit, twenty] => by_ticket(dice, &[miss, hit, twenty]),
        [miss, turned, hit, critical] => by_ticket(dice, &[miss, turned, hit, critical]),
        _ => by_ticket(dice, weights),
    }
}

#[inline(always)]
fn by_ticket(dice: &mut (impl Dice + ?Sized), weights: &[u32]) -> Option<usize> {
    let mut ticket = match weights.iter().map(|&weight| u64::from(weight)).sum() {
        0 => return None,
        total @ ..=0xffff_ffff => dice.roll(Roll::below(total as u32)).into(),
        total => below(dice, total),
    };
    weights.iter().position(|&weight| ticket.checked_sub(weight.into()).map(|rest| ticket = rest).is_none())
}

/// Past the largest die, a number is rolled in two halves, and again if it is too large.
fn below(dice: &mut (impl Dice + ?Sized), count: u64) -> u64 {
    const HALF: u32 = 1 << 31;
    if let Ok(sides) = u32::try_from(count) {
        return dice.roll(Roll::below(sides)).into();
    }
    loop {
        let number = below(dice, count.div_ceil(HALF.into())) * u64::from(HALF) + below(dice, HALF.into());
        if number < count {
            return number;
        }
    }
}

/// The place of a weight, counting only those above 0.
#[inline]
pub(crate) fn nth_possible(weights: &[u32], n: u32) -> Option<usize> {
    (0..weights.len()).filter(|&place| weights[place] > 0).nth(n as usize)
}
