//! What a point of the plan is worth, by what the hero has to spend, the level of any threat, and their health.

use alloc::vec;
use alloc::vec::Vec;

use super::round::Round;
use super::supplies::{Amounts, Blend, Layers};

/// How many cells are multiplied and added in a unit of work.
pub(super) const CELLS_PER_UNIT: usize = 16;

/// The two whole numbers around a number, each with its share of it. One, if it is whole.
#[inline]
pub(super) fn split(number: f32) -> impl Iterator<Item = (usize, f32)> {
    let below = number as usize;
    let above = number - below as f32;
    [(below, 1.0 - above), (below + 1, above)].into_iter().filter(|&(_, share)| share > 0.0)
}

/// One way that the hero's health can change, in columns: a gain as far as full health, and then a loss.
#[derive(Clone, Copy)]
pub(super) struct Change {
    pub chance: f32,
    pub gain: usize,
    pub loss: usize,
}

impl Change {
    /// Those that come to a real change on average, with a chance in all. A column is so many points of health.
    pub(super) fn near(Round { gain, loss }: Round, unit: u32, chance: f32) -> impl Iterator<Item = Self> {
        let columns = move |points: f32| split((points / unit as f32).min(1e6));
        columns(gain).flat_map(move |(gain, share)| {
            columns(loss).map(move |(loss, part)| Self { chance: chance * share * part, gain, loss })
        })
    }

    /// Adds its share of the row `after` it to the row `before` it, but for column 0.
    #[inline]
    pub(super) fn add(self, before: &mut [f32], after: &[f32]) {
        let Self { chance, gain, loss } = self;
        let full = before.len() - 1;
        let first_full = full.saturating_sub(gain).max(1);
        let first_alive = (loss + 1).saturating_sub(gain).clamp(1, first_full);
        let [dead, topped] = [0, full.saturating_sub(loss)].map(|column| chance * after[column]);
        before[1..first_alive].iter_mut().for_each(|sum| *sum += dead);
        if first_alive < first_full {
            add(&mut before[first_alive..first_full], chance, &after[first_alive + gain - loss..]);
        }
        before[first_full..].iter_mut().for_each(|sum| *sum += topped);
    }
}

/// A row for each layer and level, with a column for each health. Column 0 is a hero who has fallen.
#[derive(Clone)]
pub(super) struct Table {
    pub layers: Layers,
    levels: usize,
    pub width: usize,
    cells: Vec<f32>,
}

impl Table {
    pub(super) fn new(layers: Layers, levels: usize, width: usize) -> Self {
        Self { layers, levels, width, cells: vec![0.0; layers.count * levels * width] }
    }

    pub(super) fn len(&self) -> usize {
        self.cells.len()
    }

    #[inline]
    pub(super) fn row(&self, layer: usize, level: usize) -> &[f32] {
        &self.cells[(layer * self.levels + level) * self.width..][..self.width]
    }

    #[inline]
    pub(super) fn row_mut(&mut self, layer: usize, level: usize) -> &mut [f32] {
        &mut self.cells[(layer * self.levels + level) * self.width..][..self.width]
    }

    /// Between its cells. Past its last level or column, the last.
    #[inline]
    pub(super) fn get(&self, blend: &Blend, level: f32, column: f32) -> f32 {
        let (level, column) = (level.min((self.levels - 1) as f32), column.min((self.width - 1) as f32));
        let left = (column as usize).min(self.width - 2);
        let (across, mut sum) = (column - left as f32, 0.0);
        for (level, part) in split(level) {
            for &(layer, share) in blend.shares() {
                let row = self.row(layer, level);
                sum += part * share * (row[left] + across * (row[left + 1] - row[left]));
            }
        }
        sum
    }

    /// One level as a table of its own, from before a gain of supplies, and of the health that makes up the width.
    pub(super) fn before_gain(&self, level: f32, gain: &Amounts, layers: Layers, width: usize) -> Self {
        let mut before = Self::new(layers, 1, width);
        for layer in 0..layers.count {
            let (blend, row) =
                (self.layers.blend(&layers.amounts(layer).plus(gain)), before.row_mut(layer, 0));
            for (level, part) in split(level.min((self.levels - 1) as f32)) {
                for &(layer, share) in blend.shares() {
                    let (after, share) = (self.row(layer, level), part * share);
                    row[0] += share * after[0];
                    add(&mut row[1..], share, &after[1 + self.width - width..]);
                }
            }
        }
        before
    }

    /// Keeps the greater of each cell and another table's.
    pub(super) fn raise_to(&mut self, other: &Self) {
        raise(&mut self.cells, &other.cells);
    }
}

#[inline]
pub(super) fn raise(row: &mut [f32], other: &[f32]) {
    row.iter_mut().zip(other).for_each(|(own, &other)| *own = if other > *own { other } else { *own });
}

#[inline]
pub(super) fn add(row: &mut [f32], share: f32, other: &[f32]) {
    row.iter_mut().zip(other).for_each(|(sum, other)| *sum += share * other);
}
