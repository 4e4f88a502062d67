//! A hero's [`Supplies`] as one number: a *layer* of a table.

use alloc::vec::Vec;

use super::{Action, Supplies};
use crate::sorting::sort_by_key;

#[derive(Clone, Copy, PartialEq, Eq)]
struct Digit {
    act: Action,
    most: usize,
    stride: usize,
}

/// Every combination of heals, uses and items, from none up to all that the hero has been given. Spending anything
/// leads to a lower layer.
#[derive(Clone, PartialEq, Eq)]
pub(crate) struct Stock {
    /// The largest is last, which keeps the [`window`](Self::window) small.
    digits: Vec<Digit>,
    pub layers: usize,
}

impl Stock {
    /// For a hero who has spent nothing. `None` if there are more combinations than can be counted.
    pub(crate) fn new(supplies: &Supplies) -> Option<Self> {
        let counts = supplies
            .uses
            .iter()
            .map(|(&id, &count)| (Action::Use(id), count))
            .chain([(Action::Heal, supplies.heals)]);
        let mut digits: Vec<_> =
            counts.map(|(act, most)| Digit { act, most: most as usize, stride: 0 }).collect();
        sort_by_key(&mut digits, |digit| digit.most);
        let mut layers = 1_usize;
        for digit in &mut digits {
            digit.stride = layers;
            layers = layers.checked_mul(digit.most + 1)?;
        }
        Some(Self { digits, layers })
    }

    #[inline]
    fn digit(&self, act: Action) -> Option<&Digit> {
        self.digits.iter().find(|digit| digit.act == act)
    }

    pub(crate) fn is_counted(&self, act: Action) -> bool {
        self.digit(act).is_some()
    }

    /// The layer once an act is paid for; `None` if there is none of it left.
    pub(crate) fn after(&self, layer: usize, act: Action) -> Option<usize> {
        self.digit(act).map_or(Some(layer), |digit| (digit.left(layer) > 0).then(|| layer - digit.stride))
    }

    /// How many layers in a row hold any layer and all that are one payment below it.
    pub(crate) fn window(&self) -> usize {
        self.digits.last().filter(|digit| digit.most > 0).map_or(1, |digit| digit.stride + 1)
    }

    /// What is left of something in a layer; `None` if it is not counted.
    #[inline]
    pub(crate) fn left(&self, layer: usize, act: Action) -> Option<u32> {
        self.digit(act).map(|digit| digit.left(layer) as u32)
    }

    /// How far paying for something lowers the layer.
    #[inline]
    pub(crate) fn stride(&self, act: Action) -> usize {
        if act == Action::Attack { 0 } else { self.digit(act).map_or(0, |digit| digit.stride) }
    }

    /// Whether there is a layer with just these supplies.
    pub(crate) fn holds(&self, supplies: &Supplies) -> bool {
        self.digits
            .iter()
            .all(|digit| supplies.left(digit.act).is_some_and(|left| left as usize <= digit.most))
    }

    /// The supplies of a layer, with no escapes.
    pub(crate) fn supplies(&self, layer: usize) -> Supplies {
        let uses = self.digits.iter().filter_map(|digit| match digit.act {
            Action::Use(place) => Some((place, digit.left(layer) as u32)),
            _ => None,
        });
        Supplies {
            heals: self.left(layer, Action::Heal).unwrap_or(0),
            uses: uses.collect(),
            ..Supplies::default()
        }
    }

    #[inline]
    pub(crate) fn layer_of(&self, supplies: &Supplies) -> usize {
        let left = |digit: &Digit| digit.most.min(supplies.left(digit.act).unwrap_or(0) as usize);
        self.digits.iter().map(|digit| left(digit) * digit.stride).sum()
    }

    /// The layer of another stock in which as much has been spent, of what that one counts.
    pub(crate) fn carry(&self, layer: usize, later: &Self) -> usize {
        if self == later {
            return layer;
        }
        let spent = |act| self.digit(act).map_or(0, |digit| digit.most - digit.left(layer));
        later.digits.iter().map(|digit| digit.most.saturating_sub(spent(digit.act)) * digit.stride).sum()
    }
}

impl Digit {
    #[inline]
    fn left(&self, layer: usize) -> usize {
        layer / self.stride % (self.most + 1)
    }
}
