//! One roll or chance of a step, and the chance of each of its outcomes.

use alloc::vec::Vec;

use crate::dice::{Chance, Pool, Roll, Shape};

/// What a draw was made for, in a form that is quick to compare.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Request(u64, u32);

impl Request {
    #[inline(always)]
    fn new(first: u32, second: u32, third: u32) -> Self {
        Self(u64::from(second) << 32 | u64::from(first), third)
    }

    #[inline(always)]
    pub(super) fn pool(pool: Pool) -> Self {
        Self::new(pool.least, pool.dice, pool.sides)
    }

    /// No pool that is drawn has 0 dice.
    #[inline(always)]
    pub(super) fn chance(chance: Chance) -> Self {
        Self::new(chance.hits(), 0, chance.out_of())
    }

    /// No pool has this many dice. There is room only for the ends: see [`Draw::has_other_shape`].
    #[inline(always)]
    pub(super) fn terms(roll: &Roll) -> Self {
        Self::new(roll.least(), u32::MAX, roll.most())
    }

    /// A digest of the weights. `None` if none is above 0.
    #[inline(always)]
    pub(super) fn weighted(weights: &[u32]) -> Option<Self> {
        let possible = weights.iter().filter(|&&weight| weight > 0).count() as u32;
        (possible > 0).then_some(Self::new(digest(0, weights), u32::MAX - 1, possible))
    }

    #[inline(always)]
    pub(super) fn hand(dice: u8, sides: usize) -> Self {
        Self::new(dice.into(), u32::MAX - 2, sides as u32)
    }

    /// A digest of a deck, and of how many cards are taken from it. `None` if that is none or all.
    #[inline(always)]
    pub(super) fn deal(cards: u8, deck: &[u32]) -> Option<Self> {
        (cards > 0 && u64::from(cards) < sum(deck))
            .then(|| Self::new(digest(u32::from(cards) << 24, deck), u32::MAX - 3, deck.len() as u32))
    }
}

#[inline(always)]
fn digest(first: u32, weights: &[u32]) -> u32 {
    weights.iter().fold(first, |digest, &weight| (digest ^ weight).wrapping_mul(0x0100_0193))
}

#[inline(always)]
pub(super) fn sum(weights: &[u32]) -> u64 {
    weights.iter().map(|&weight| u64::from(weight)).sum()
}

/// A deal that leaves nothing to chance.
#[inline(always)]
pub(super) fn take_none_or_all(cards: u8, deck: &mut [u32]) {
    if cards > 0 {
        deck.fill(0);
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Draw {
    pub request: Request,
    pub at: u32,
    pub last: u32,
    /// The chance of the draws before this one, as they stand.
    pub before: f64,
    /// The chance of those and this one.
    pub chance: f64,
    pub weights: Weights,
}

impl Draw {
    /// Whether it was made for another roll, which may have the same ends.
    pub(super) fn has_other_shape(&self, roll: &Roll, lists: &[List]) -> bool {
        matches!(self.weights, Weights::List(list) if lists[list].of != Listed::Totals(roll.shape()))
    }

    /// Adds one of the hands that this draw was made for to the count of each face.
    #[inline(always)]
    pub(super) fn add_hand(&self, at: u32, lists: &[List], faces: &mut [u8]) {
        let hand = self.hand(at, lists, faces.len());
        faces.iter_mut().zip(hand).for_each(|(count, &more)| *count = count.saturating_add(more));
    }

    /// Takes one of those hands out of a deck.
    #[inline(always)]
    pub(super) fn take_hand(&self, at: u32, lists: &[List], deck: &mut [u32]) {
        let hand = self.hand(at, lists, deck.len());
        deck.iter_mut().zip(hand).for_each(|(count, &taken)| *count = count.saturating_sub(taken.into()));
    }

    #[inline(always)]
    fn hand<'a>(&self, at: u32, lists: &'a [List], kinds: usize) -> &'a [u8] {
        match self.weights {
            Weights::List(list) => &lists[list].hands[at as usize * kinds..][..kinds],
            _ => &[],
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Weights {
    Even(f64),
    /// The first outcome's chance, and the second's.
    Two([f64; 2]),
    /// A place among the dice's lists.
    List(usize),
}

impl Weights {
    /// The chances of the first outcomes, and that of each later one.
    #[inline(always)]
    pub(super) fn split<'a>(&'a self, lists: &'a [List]) -> (&'a [f64], f64) {
        match *self {
            Self::Even(chance) => (&[], chance),
            Self::Two(ref chances) => (chances, 0.0),
            Self::List(list) => (&lists[list].chances, 0.0),
        }
    }

    #[inline(always)]
    pub(super) fn of(&self, at: u32, lists: &[List]) -> f64 {
        let (listed, rest) = self.split(lists);
        listed.get(at as usize).copied().unwrap_or(rest)
    }
}

/// The chance of each outcome of something uneven, so that it is one weighted draw.
#[derive(Debug)]
pub(super) struct List {
    pub of: Listed,
    pub chances: Vec<f64>,
    /// For a pool or a deal: the count of each face or kind, in one hand after another.
    pub hands: Vec<u8>,
}

#[derive(Debug, PartialEq)]
pub(super) enum Listed {
    Totals(Shape),
    Hands {
        dice: u8,
        sides: usize,
    },
    /// The latest weights or deal of the draw at this place. They change from state to state, so the list is reused.
    Weights {
        draw: usize,
    },
}
