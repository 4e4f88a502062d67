//! What each solved situation is worth, for every layer and health.

use alloc::vec;
use alloc::vec::Vec;

use super::health::HealthMap;
use super::passage::{Passage, SituationId};
use super::situations::{Choice, Situation, Situations};
use crate::solve::WinValue;

/// The choice where no win is left.
pub(super) const NO_CHOICE: u16 = u16::MAX;

/// A row of healths for each layer.
#[derive(Default)]
pub(super) struct Table {
    pub win_values: Vec<WinValue>,
    /// Places among the situation's options.
    pub choices: Vec<u16>,
}

#[derive(Clone, Copy)]
pub(super) struct Values<'a> {
    pub situations: &'a Situations,
    pub tables: &'a [Table],
}

impl<'a> Values<'a> {
    #[inline]
    pub(super) fn situation(self, id: SituationId) -> &'a Situation {
        &self.situations.list[id as usize]
    }

    #[inline]
    pub(super) fn health_map(self, place: usize) -> &'a HealthMap {
        &self.situations.health_maps[place]
    }

    pub(super) fn row(self, id: SituationId, layer: usize) -> &'a [WinValue] {
        let length = self.situation(id).row_len();
        &self.tables[id as usize].win_values[layer * length..][..length]
    }

    /// The option taken; `None` where no win is left.
    #[inline]
    pub(super) fn choice(self, id: SituationId, layer: usize, health: usize) -> Option<usize> {
        let choice = self.tables[id as usize].choices[layer * self.situation(id).row_len() + health];
        (choice != NO_CHOICE).then_some(choice.into())
    }

    /// The cell of a later situation's table to add a hero's health to. A boost raises that by as much as the maximum.
    pub(super) fn landing(self, from: SituationId, layer: usize, to: SituationId) -> usize {
        let (from, to) = (self.situation(from), self.situation(to));
        from.stock.carry(layer, &to.stock) * to.row_len() + to.row_len() - from.row_len()
    }

    /// Where an option leads if that is within the situation's own group and layer: to a place in the group, by a map.
    pub(super) fn within_group(self, id: SituationId, option: &Choice) -> Option<(usize, &'a HealthMap)> {
        let (to, map) = match option {
            Choice::Go(_, passage) => (passage.arrivals.first()?.to?, passage.health_map),
            &Choice::Rest(act, map) if !self.situation(id).stock.is_counted(act) => (id, map),
            _ => return None,
        };
        let [from, to] = [id, to].map(|id| self.situation(id).home);
        (from.group == to.group).then(|| (to.place, self.health_map(map)))
    }

    /// What a passage is worth, for each health that it is begun with.
    pub(super) fn after(self, from: SituationId, layer: usize, passage: &Passage) -> Vec<WinValue> {
        let mut arrived = vec![WinValue::LOST; self.situation(from).row_len()];
        for arrival in &passage.arrivals {
            match arrival.to {
                None => arrived[1..].iter_mut().for_each(|sum| sum.add(arrival.chance, WinValue::WON)),
                Some(to) => {
                    let there = &self.tables[to as usize].win_values[self.landing(from, layer, to)..];
                    arrived[1..]
                        .iter_mut()
                        .zip(&there[1..])
                        .for_each(|(sum, &next)| sum.add(arrival.chance, next));
                }
            }
        }
        before(self.health_map(passage.health_map), &arrived)
    }

    /// What a walk or a rest is worth for each health, less its own turn. `None` for a fight, or what has run out.
    pub(super) fn of_option(self, id: SituationId, layer: usize, option: &Choice) -> Option<Vec<WinValue>> {
        match option {
            Choice::Go(_, passage) => Some(self.after(id, layer, passage)),
            &Choice::Rest(act, map) => {
                let mut row =
                    before(self.health_map(map), self.row(id, self.situation(id).stock.after(layer, act)?));
                // It is refused at full health.
                row.pop();
                Some(row)
            }
            Choice::Open { .. } => None,
        }
    }
}

fn before(map: &HealthMap, after: &[WinValue]) -> Vec<WinValue> {
    core::iter::once(WinValue::LOST)
        .chain((1..after.len()).map(|health| map.win_value(health, after)))
        .collect()
}

impl Table {
    /// Takes an option at a cell, if it is better than those before it.
    #[inline]
    pub(super) fn offer(&mut self, cell: usize, win_value: WinValue, option: usize) {
        if self.win_values[cell].offer(win_value) {
            self.choices[cell] = option as u16;
        }
    }
}
