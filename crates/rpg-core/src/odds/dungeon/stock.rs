//! What the hero has left to spend, as one number: a *layer* of a table.

use alloc::vec::Vec;

use crate::dungeon::{Act, State};

#[derive(Clone, Copy, PartialEq, Eq)]
struct Digit {
    act: Act,
    most: usize,
    stride: usize,
}

/// Every combination of heals, uses and items, from none up to all that the hero has been given. Spending anything
/// leads to a lower layer.
#[derive(Clone, PartialEq, Eq)]
pub(super) struct Stock {
    /// The largest is last, which keeps the [`window`](Self::window) small.
    digits: Vec<Digit>,
    pub layers: usize,
}

impl Stock {
    /// For a hero who has spent nothing. `None` if there are more combinations than can be counted.
    pub(super) fn new(state: &State) -> Option<Self> {
        let counts =
            state.stock.iter().map(|(&id, &count)| (Act::Use(id), count)).chain([(Act::Heal, state.heals)]);
        let mut digits: Vec<_> =
            counts.map(|(act, most)| Digit { act, most: most as usize, stride: 0 }).collect();
        digits.sort_by_key(|digit| digit.most);
        let mut layers = 1_usize;
        for digit in &mut digits {
            digit.stride = layers;
            layers = layers.checked_mul(digit.most + 1)?;
        }
        Some(Self { digits, layers })
    }

    fn digit(&self, act: Act) -> Option<&Digit> {
        self.digits.iter().find(|digit| digit.act == act)
    }

    pub(super) fn is_counted(&self, act: Act) -> bool {
        self.digit(act).is_some()
    }

    /// The layer once an act is paid for; `None` if there is none of it left.
    pub(super) fn after(&self, layer: usize, act: Act) -> Option<usize> {
        self.digit(act).map_or(Some(layer), |digit| (digit.left(layer) > 0).then(|| layer - digit.stride))
    }

    /// How many layers in a row hold any layer and all that are one payment below it.
    pub(super) fn window(&self) -> usize {
        self.digits.last().filter(|digit| digit.most > 0).map_or(1, |digit| digit.stride + 1)
    }

    /// The layer of a real game's state.
    pub(super) fn layer_of(&self, state: &State) -> usize {
        let left = |digit: &Digit| digit.most.min(state.left(digit.act).unwrap_or(0) as usize);
        self.digits.iter().map(|digit| left(digit) * digit.stride).sum()
    }

    /// The layer of a later stock in which as much has been spent.
    pub(super) fn carry(&self, layer: usize, later: &Self) -> usize {
        if self == later {
            return layer;
        }
        let spent = |act| self.digit(act).map_or(0, |digit| digit.most - digit.left(layer));
        later.digits.iter().map(|digit| (digit.most - spent(digit.act)) * digit.stride).sum()
    }
}

impl Digit {
    fn left(&self, layer: usize) -> usize {
        layer / self.stride % (self.most + 1)
    }
}
