//! What each solved situation is worth, for every layer and health.

use alloc::vec;
use alloc::vec::Vec;

use super::health::HealthMap;
use super::passage::{Arrival, Destination, MapId, SituationId};
use super::situations::{Choice, Situation, Situations};
use crate::dungeon::explore::Deed;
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

/// A way that an option can turn out within its situation's own group and layer.
#[derive(Clone, Copy)]
pub(super) struct Leg<'a> {
    pub chance: f64,
    /// A place in the group.
    pub to: usize,
    pub map: &'a HealthMap,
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
    pub(super) fn health_map(self, id: MapId) -> &'a HealthMap {
        &self.situations.health_maps[id]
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

    /// The layer of a later situation's table.
    pub(super) fn landing(self, from: SituationId, layer: usize, to: SituationId) -> usize {
        self.situation(from).stock.carry(layer, &self.situation(to).stock)
    }

    /// The place in a situation's own group that an arrival comes to, if any.
    pub(super) fn place_in_group(self, id: SituationId, arrival: &Arrival) -> Option<usize> {
        let home = self.situation(arrival.situation()?).home;
        (home.group == self.situation(id).home.group).then_some(home.place)
    }

    pub(super) fn legs(self, id: SituationId, option: &'a Choice) -> impl Iterator<Item = Leg<'a>> {
        let (situation, leg) =
            (self.situation(id), move |chance, to, map| Leg { chance, to, map: self.health_map(map) });
        let (arrivals, rest) = match *option {
            Choice::Do(_, ref passage) => (&passage[..], None),
            Choice::Rest(act, map) if !situation.stock.is_counted(act) => {
                (&[][..], Some(leg(1.0, situation.home.place, map)))
            }
            _ => (&[][..], None),
        };
        arrivals
            .iter()
            .filter_map(move |it| Some(leg(it.chance, self.place_in_group(id, it)?, it.health_map)))
            .chain(rest)
    }

    /// What some arrivals are worth together, for each health that they are begun with.
    pub(super) fn after<'p>(
        self,
        from: SituationId,
        layer: usize,
        arrivals: impl Iterator<Item = &'p Arrival>,
    ) -> Vec<WinValue> {
        let mut row = vec![WinValue::LOST; self.situation(from).row_len()];
        arrivals.for_each(|arrival| self.add_arrival(&mut row, arrival, |to| self.landing(from, layer, to)));
        row
    }

    /// `layer` gives the one that it comes to in a situation.
    pub(super) fn add_arrival(
        self,
        row: &mut [WinValue],
        arrival: &Arrival,
        layer: impl Fn(SituationId) -> usize,
    ) {
        let map = self.health_map(arrival.health_map);
        match arrival.to {
            Destination::End { is_won: false, .. } => {}
            Destination::End { .. } => {
                map.add_to(
                    row,
                    arrival.chance,
                    |health| if health > 0 { WinValue::WON } else { WinValue::LOST },
                )
            }
            Destination::Situation(to) => {
                let there = self.row(to, layer(to));
                map.add_to(row, arrival.chance, |health| there[health]);
            }
        }
    }

    /// What a deed or a rest is worth for each health, less its own turn. `None` for a fight, or what has run out.
    pub(super) fn of_option(self, id: SituationId, layer: usize, option: &Choice) -> Option<Vec<WinValue>> {
        let (mut row, is_a_rest) = match option {
            Choice::Do(deed, passage) => {
                (self.after(id, layer, passage.iter()), matches!(deed, Deed::Rest(_)))
            }
            &Choice::Rest(act, map) => {
                let after = self.row(id, self.situation(id).stock.after(layer, act)?);
                let mut row = vec![WinValue::LOST; after.len()];
                self.health_map(map).add_to(&mut row, 1.0, |health| after[health]);
                (row, true)
            }
            Choice::Open { .. } => return None,
        };
        // It is refused at full health.
        row.pop_if(|_| is_a_rest);
        Some(row)
    }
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
