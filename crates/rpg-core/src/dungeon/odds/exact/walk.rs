//! Valuing situations that lead to each other and spend nothing: walking about among cleared rooms.
//!
//! Each table already holds the best way out of the group. Walking in a circle is worth as much as the way out that it
//! puts off, so the chances are settled first, and then the fewest turns that keep them.

use alloc::vec::Vec;

use super::health::{HealthMap, NextHealth};
use super::values::{NO_CHOICE, Table};
use crate::solve::{AS_GOOD, Meter, Quickest, SolveError, WinValue};

/// An option that stays within the group. Its ends are places among the members.
pub(super) struct Link<'a> {
    pub from: usize,
    pub option: usize,
    pub to: usize,
    pub map: &'a HealthMap,
}

/// One layer of a group. The members have the same maximum health and stock, as nothing is gained on the way round.
pub(super) struct Walk<'a> {
    pub tables: &'a mut [Table],
    /// In the order of the members that they are from.
    pub links: &'a [Link<'a>],
    pub first_cell: usize,
    pub row_len: usize,
}

impl Walk<'_> {
    pub(super) fn solve(&mut self, quickest: &mut Quickest, meter: &mut Meter) -> Result<(), SolveError> {
        match self.links.iter().map(|link| link.map.certain()).collect::<Option<Vec<_>>>() {
            Some(healths) => self.relax(&healths, meter),
            None => self.solve_rolled(quickest, meter),
        }
    }

    /// Where nothing is rolled these are shortest paths, which settle exactly.
    fn relax(&mut self, healths: &[&[NextHealth]], meter: &mut Meter) -> Result<(), SolveError> {
        let (cells, length) = (self.first_cell..self.first_cell + self.row_len, self.row_len);
        let rows = || self.tables.iter().flat_map(|table| &table.win_values[cells.clone()]);
        let mut wins: Vec<_> = rows().map(|value| value.win).collect();
        self.sweep(healths, meter, |_, from, to| {
            let rises = wins[to] > wins[from];
            wins[from] = if rises { wins[to] } else { wins[from] };
            rises
        })?;

        let keeps = |win: f64, best: f64| win > best * (1.0 - AS_GOOD);
        let own_turns =
            |(out, &best): (&WinValue, &f64)| if keeps(out.win, best) { out.turns } else { f64::INFINITY };
        let mut turns: Vec<_> = rows().zip(&wins).map(own_turns).collect();
        let mut choices: Vec<_> =
            self.tables.iter().flat_map(|table| &table.choices[cells.clone()]).copied().collect();
        self.sweep(healths, meter, |option, from, to| {
            let is_quicker = turns[to] + 1.0 < turns[from] * (1.0 - AS_GOOD) && keeps(wins[to], wins[from]);
            if is_quicker {
                (turns[from], choices[from]) = (turns[to] + 1.0, option as u16);
            }
            is_quicker
        })?;

        for (member, table) in self.tables.iter_mut().enumerate() {
            for (cell, at) in cells.clone().zip(member * length..).filter(|&(_, at)| wins[at] > 0.0) {
                (table.win_values[cell], table.choices[cell]) =
                    (WinValue { win: wins[at], turns: turns[at] }, choices[at]);
            }
        }
        Ok(())
    }

    /// Passes over every link and health, forwards and backwards by turns, until `update` changes nothing.
    #[inline]
    fn sweep(
        &self,
        healths: &[&[NextHealth]],
        meter: &mut Meter,
        mut update: impl FnMut(usize, usize, usize) -> bool,
    ) -> Result<(), SolveError> {
        for pass in 0_u64.. {
            meter.spend(1 + self.links.len() * self.row_len / 4)?;
            let mut changed = false;
            for at in 0..self.links.len() {
                let at = if pass % 2 == 0 { at } else { self.links.len() - 1 - at };
                let (link, healths) = (&self.links[at], healths[at]);
                let (from, to) = (link.from * self.row_len + 1, link.to * self.row_len);
                for (below, next) in healths.iter().enumerate().rev() {
                    changed |= update(link.option, from + below, to + next.health);
                }
            }
            if !changed {
                break;
            }
        }
        Ok(())
    }

    fn solve_rolled(&mut self, quickest: &mut Quickest, meter: &mut Meter) -> Result<(), SolveError> {
        // The healthiest come first, since resting leads there.
        let (members, most) = (self.tables.len(), self.row_len - 1);
        let node = |member: usize, health: usize| ((most - health) * members + member) as u32;
        quickest.clear();
        for health in (1..=most).rev() {
            let mut links = self.links.iter().peekable();
            for (member, table) in self.tables.iter().enumerate() {
                let cell = self.first_cell + health;
                quickest.end_branch(table.choices[cell].into(), table.win_values[cell], 1.0, meter)?;
                while let Some(link) = links.next_if(|link| link.from == member) {
                    let mut deaths = 0.0;
                    for next in link.map.after(health) {
                        match next.health {
                            0 => deaths += next.chance,
                            alive => quickest.add_link(next.chance, node(link.to, alive), meter)?,
                        }
                    }
                    quickest.end_branch(link.option as u32, WinValue::LOST.after_turn(), deaths, meter)?;
                }
                quickest.end_node(meter)?;
            }
        }
        for (at, (win_value, option)) in quickest.solve(meter)?.enumerate() {
            let (table, cell) = (&mut self.tables[at % members], self.first_cell + most - at / members);
            (table.win_values[cell], table.choices[cell]) =
                (win_value, option.map_or(NO_CHOICE, |option| option as u16));
        }
        Ok(())
    }
}
