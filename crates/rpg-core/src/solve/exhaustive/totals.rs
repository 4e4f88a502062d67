//! The chance of each total of a roll.
//!
//! Chances are only added and multiplied, never subtracted, so the rarest totals are as precise as the commonest.

use alloc::boxed::Box;
use alloc::vec;
use alloc::vec::Vec;

use crate::dice::{Shape, Term};
use crate::solve::SolveError;
use crate::solve::budget::Meter;

/// The chances from the least total to the most. They are paid for first, and stay held on the meter.
pub(super) fn of(shape: &Shape, meter: &mut Meter) -> Result<Box<[f64]>, SolveError> {
    // Keeping terms go first: joining one costs the product of the lengths, and adding a die only their sum.
    let keeping = || shape.terms().iter().copied().filter(|term| !term.keeps_all());
    let summed = || shape.terms().iter().copied().filter(|term| term.keeps_all());

    let (mut length, mut steps) = (1, 0);
    for term in keeping() {
        steps += steps_to_keep(term) + length * (term.span() + 1);
        length += term.span();
    }
    for term in summed() {
        length += term.span();
        steps += 2 * length * u64::from(term.count);
    }
    meter.spend(usize::try_from(steps / 4).unwrap_or(usize::MAX))?;
    // At most four lists are alive at once.
    let peak = 4 * length as usize * size_of::<f64>();
    meter.hold(peak)?;

    let mut chances = keeping().fold(vec![1.0], |chances, term| join(&chances, &keep(term)));
    for term in summed() {
        for _ in 0..term.count {
            chances = add_die(&chances, term.sides as usize, 1.0 / f64::from(term.sides));
        }
    }
    let floor = shape.shortfall as usize;
    chances[floor] = chances[..=floor].iter().sum();
    let chances: Box<[f64]> = chances[floor..].into();
    meter.release(peak - size_of_val(&*chances));
    Ok(chances)
}

fn steps_to_keep(term: Term) -> u64 {
    let (count, kept, sides) = (u64::from(term.count), u64::from(term.kept), u64::from(term.sides));
    sides * (count + kept * (16 + 2 * (count - kept)) + kept * (kept - 1) / 2 * sides)
}

/// The rises of a term that keeps some of its dice.
///
/// Take the face of the worst die kept, and the number of dice `above` it. Those are free to be any higher face, and
/// the other kept dice all show that face. Horner's rule over `above` adds one free die at a time.
fn keep(term: Term) -> Vec<f64> {
    let (count, kept, sides) = (usize::from(term.count), usize::from(term.kept), term.sides as usize);
    let (each, dropped) = (1.0 / sides as f64, count - kept);
    let equal: Vec<f64> = powers(each).take(count + 1).collect();
    let ways: Vec<f64> = binomials(count).take(kept).collect();
    let mut chances = vec![0.0; term.span() as usize + 1];
    for face in 0..sides {
        // Of the dice that are not above, no more than are dropped may be below.
        let weight = |above: usize| {
            let rest = count - above;
            let below = binomials(rest).zip(powers(face as f64 * each)).take(dropped + 1).enumerate();
            ways[above] * below.map(|(dice, (ways, chance))| ways * chance * equal[rest - dice]).sum::<f64>()
        };
        let higher = sides - 1 - face;
        let mut excess = Vec::new();
        for above in (0..if higher == 0 { 1 } else { kept }).rev() {
            let raised = if excess.is_empty() { Vec::new() } else { add_die(&excess, higher, each) };
            // A free die is at least 1 higher, which leaves the first place to the case with none.
            excess.clear();
            excess.reserve_exact(1 + raised.len());
            excess.push(weight(above));
            excess.extend(raised);
        }
        for (chance, more) in chances[kept * face..].iter_mut().zip(excess) {
            *chance += more;
        }
    }
    // Keeping the lowest is the mirror image, and so is subtracting.
    if term.keeps_lowest != term.subtracted {
        chances.reverse();
    }
    chances
}

fn powers(base: f64) -> impl Iterator<Item = f64> {
    core::iter::successors(Some(1.0), move |power| Some(power * base))
}

/// The ways to choose 0, 1, 2 and so on of `count` things.
fn binomials(count: usize) -> impl Iterator<Item = f64> {
    (0..=count).scan(1.0, move |ways, chosen| {
        let next = *ways * (count - chosen) as f64 / (chosen + 1) as f64;
        Some(core::mem::replace(ways, next))
    })
}

/// Adds a die whose faces `0..sides` have the chance `each`.
///
/// A sliding window would subtract. Cut into blocks of its width, every window is the end of one block and the start
/// of the next, and both are running sums.
fn add_die(chances: &[f64], sides: usize, each: f64) -> Vec<f64> {
    let mut next = vec![0.0; chances.len() + sides - 1];
    for (index, block) in chances.chunks(sides).enumerate() {
        let next = &mut next[index * sides..];
        let mut start = 0.0;
        for (at, total) in next[..sides].iter_mut().enumerate() {
            start += block.get(at).unwrap_or(&0.0);
            *total += start * each;
        }
        let mut end = 0.0;
        for at in (1..block.len()).rev() {
            end += block[at];
            next[at + sides - 1] = end * each;
        }
    }
    next
}

/// The chances of the sum of two independent rises.
fn join(first: &[f64], second: &[f64]) -> Vec<f64> {
    let mut sums = vec![0.0; first.len() + second.len() - 1];
    for (at, chance) in first.iter().enumerate() {
        for (sum, other) in sums[at..].iter_mut().zip(second) {
            *sum += chance * other;
        }
    }
    sums
}
