//! Every hand that a pool of dice or a deal of cards can give, as a count of each kind, with its chance.

use super::draw::{List, sum};
use crate::solve::SolveError;
use crate::solve::budget::Meter;

pub(super) fn of_pool(
    dice: u8,
    sides: usize,
    list: &mut List,
    hands: &mut u64,
    meter: &mut Meter,
) -> Result<(), SolveError> {
    fill(list, (dice, sides), &|_| dice, &|_, _, _| (1.0, sides as f64), hands, meter)
}

/// The deck holds more than so many cards.
pub(super) fn of_deck(
    cards: u8,
    deck: &[u32],
    list: &mut List,
    hands: &mut u64,
    meter: &mut Meter,
) -> Result<(), SolveError> {
    let all = sum(deck) as f64;
    let left = |kind: usize, alike: f64, drawn: f64| (f64::from(deck[kind]) - alike, all - drawn);
    fill(list, (cards, deck.len()), &|kind| deck[kind].min(cards.into()) as u8, &left, hands, meter)
}

/// Lists the hands of a size, with at `most` so many of each kind, from all of the first kinds to all of the last.
///
/// `share` is the chance, as a fraction, that the next is of a kind, after so many of that kind and so many in all.
/// `hands` is told how many there are, even if they are past the budget.
fn fill(
    list: &mut List,
    (size, kinds): (u8, usize),
    most: &dyn Fn(usize) -> u8,
    share: &dyn Fn(usize, f64, f64) -> (f64, f64),
    hands: &mut u64,
    meter: &mut Meter,
) -> Result<(), SolveError> {
    // Paid for first, so that too many hands fail at once.
    *hands = count(list, (size, kinds), most, meter)?;
    let count = usize::try_from(*hands).unwrap_or(usize::MAX);
    meter.spend(count.saturating_mul(1 + (kinds + usize::from(size)) / 4))?;
    list.chances.clear();
    list.hands.clear();
    meter.reserve(&mut list.chances, count)?;
    meter.reserve(&mut list.hands, count.saturating_mul(kinds))?;

    list.hands.resize(kinds, 0);
    let (mut spare, mut below) = (size, kinds);
    loop {
        let hand = &mut list.hands[list.chances.len() * kinds..];
        for (kind, count) in hand[..below].iter_mut().enumerate() {
            *count = spare.min(most(kind));
            spare -= *count;
        }
        list.chances.push(chance(hand, share));

        // The first kind that can take one from those before it does, and they begin again.
        let next = (1..kinds).find(|&kind| {
            spare += hand[kind - 1];
            spare > 0 && hand[kind] < most(kind)
        });
        let Some(kind) = next else { return Ok(()) };
        list.hands.extend_from_within(list.hands.len() - kinds..);
        list.hands[list.chances.len() * kinds + kind] += 1;
        (spare, below) = (spare - 1, kind);
    }
}

/// How many hands there are. The list's chances are room for the count of each size.
fn count(
    list: &mut List,
    (size, kinds): (u8, usize),
    most: &dyn Fn(usize) -> u8,
    meter: &mut Meter,
) -> Result<u64, SolveError> {
    let (ways, size) = (&mut list.chances, usize::from(size));
    meter.fill(ways, size + 1, 0.0)?;
    ways[0] = 1.0;
    for kind in 0..kinds {
        let most = usize::from(most(kind));
        meter.spend(size * most / 32)?;
        for held in (1..=size).rev() {
            ways[held] = ways[held.saturating_sub(most)..=held].iter().sum();
        }
    }
    Ok(ways[size] as u64)
}

/// Each in turn may be any of those drawn so far, but like ones cannot be told apart.
fn chance(hand: &[u8], share: &dyn Fn(usize, f64, f64) -> (f64, f64)) -> f64 {
    let (mut chance, mut drawn) = (1.0, 0.0);
    for (kind, &count) in hand.iter().enumerate() {
        for alike in (0..count).map(f64::from) {
            let (hits, out_of) = share(kind, alike, drawn);
            drawn += 1.0;
            chance *= drawn * hits / ((alike + 1.0) * out_of);
        }
    }
    chance
}
