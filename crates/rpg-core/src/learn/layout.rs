//! The features of one battle, counter by counter, so that what a move changes is found from the bits that differ.

use alloc::vec::Vec;
use core::ops::Range;

use super::features::{Features, Gauge};
use super::network::Feature;
use crate::combat::{Battle, Counter, Sides};

#[derive(Clone)]
pub(crate) struct Layout {
    gauges: Vec<(Counter, Gauge)>,
    /// For each fighter, its places among those.
    owned: Vec<Range<usize>>,
    /// For each bit of a battle, the place of the gauge that has it.
    owners: Vec<Option<u16>>,
}

impl Layout {
    pub(crate) fn new(features: &Features, sides: Sides<'_>) -> Self {
        let mut layout = Self { gauges: Vec::new(), owned: Vec::new(), owners: Vec::new() };
        for at in 0..sides.count() {
            let first = layout.gauges.len();
            layout.gauges.extend(features.gauges(sides, [at; 2], |_| true));
            layout.owned.push(first..layout.gauges.len());
        }
        for (place, (counter, _)) in layout.gauges.iter().enumerate() {
            let bits = counter.places();
            layout.owners.resize(layout.owners.len().max(bits.end), None);
            layout.owners[bits].fill(u16::try_from(place).ok());
        }
        layout
    }

    #[inline]
    pub(crate) fn of_fighter(&self, battle: &Battle, at: usize, mut each: impl FnMut(Feature)) {
        for (counter, gauge) in &self.gauges[self.owned[at].clone()] {
            gauge.show(battle.get(*counter), &mut each);
        }
    }

    /// What must be added to the features of one battle to give those of another. Returns how many counters differ.
    #[inline]
    pub(crate) fn between(&self, before: &Battle, after: &Battle, mut each: impl FnMut(Feature)) -> u64 {
        let mut count = 0;
        before.each_difference(after, |bit| {
            let (counter, gauge) = &self.gauges[usize::from((*self.owners.get(bit)?)?)];
            gauge.show(before.get(*counter), &mut |Feature { row, size }| each(Feature { row, size: -size }));
            gauge.show(after.get(*counter), &mut each);
            count += 1;
            Some(*counter)
        });
        count
    }
}
