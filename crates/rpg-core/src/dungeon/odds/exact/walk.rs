//! Valuing situations that lead to each other and spend nothing: walking about among cleared rooms, and a story's loops.
//!
//! Each table already holds the best way out of the group. Walking in a circle may be worth just as much as the way out
//! that it puts off, so the chances are settled first, and then the fewest turns that keep them.

use alloc::vec::Vec;

use super::health::{HealthMap, NextHealth};
use super::values::{Leg, NO_CHOICE, Table};
use crate::solve::{AS_GOOD, Meter, Quickest, SolveError, WinValue};

/// An option that can stay within the group.
pub(super) struct Link<'a> {
    /// A place among the members.
    pub from: usize,
    pub option: usize,
    pub legs: Vec<Leg<'a>>,
    /// The chance that it leaves the group, and what that adds for each health in this layer. Empty if it cannot.
    pub leak: f64,
    pub exit: Vec<WinValue>,
}

/// One layer of a group. The members have the same stock, since that never shrinks, but not always the same maximum health.
pub(super) struct Walk<'a> {
    pub tables: &'a mut [Table],
    /// In the order of the members that they are from.
    pub links: &'a [Link<'a>],
    pub layer: usize,
    /// Where each member's row begins among all of theirs, and then where the last ends.
    pub starts: &'a [usize],
}

impl Link<'_> {
    fn certain(&self) -> Option<&[NextHealth]> {
        Some(&self.legs[..])
            .filter(|legs| legs.len() == 1 && self.leak == 0.0)
            .and_then(|legs| HealthMap::certain(legs[0].map))
    }
}

impl Walk<'_> {
    pub(super) fn solve(&mut self, quickest: &mut Quickest, meter: &mut Meter) -> Result<(), SolveError> {
        match self.links.iter().map(Link::certain).collect::<Option<Vec<_>>>() {
            Some(healths) => self.relax(&healths, meter),
            None => self.solve_rolled(quickest, meter),
        }
    }

    /// Of a member's table.
    fn cells(&self, member: usize) -> core::ops::Range<usize> {
        let length = self.starts[member + 1] - self.starts[member];
        self.layer * length..(self.layer + 1) * length
    }

    /// Where nothing is rolled these are shortest paths, which settle exactly.
    fn relax(&mut self, healths: &[&[NextHealth]], meter: &mut Meter) -> Result<(), SolveError> {
        let members = || self.tables.iter().enumerate().map(|(member, table)| (table, self.cells(member)));
        let rows = || members().flat_map(|(table, cells)| &table.win_values[cells]);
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
            members().flat_map(|(table, cells)| &table.choices[cells]).copied().collect();
        self.sweep(healths, meter, |option, from, to| {
            let is_quicker = turns[to] + 1.0 < turns[from] * (1.0 - AS_GOOD) && keeps(wins[to], wins[from]);
            if is_quicker {
                (turns[from], choices[from]) = (turns[to] + 1.0, option as u16);
            }
            is_quicker
        })?;

        for member in 0..self.tables.len() {
            let (cells, table) = (self.cells(member), &mut self.tables[member]);
            for (cell, at) in cells.zip(self.starts[member]..).filter(|&(_, at)| wins[at] > 0.0) {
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
            meter.spend(1 + self.links.len() * self.starts[1] / 4)?;
            let mut changed = false;
            for at in 0..self.links.len() {
                let at = if pass % 2 == 0 { at } else { self.links.len() - 1 - at };
                let (link, healths) = (&self.links[at], healths[at]);
                let (from, to) = (self.starts[link.from] + 1, self.starts[link.legs[0].to]);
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
        // The healthiest come first, since resting leads there. A member has an idle node for each health that it cannot have.
        let members = self.tables.len();
        let most = (0..members).map(|member| self.cells(member).len() - 1).max().unwrap_or(0);
        let node = |member: usize, health: usize| ((most - health) * members + member) as u32;
        quickest.clear();
        for health in (1..=most).rev() {
            let mut links = self.links.iter().peekable();
            for (member, table) in self.tables.iter().enumerate() {
                let cell = self.cells(member).nth(health);
                let (choice, out) =
                    cell.map_or((NO_CHOICE, WinValue::LOST), |at| (table.choices[at], table.win_values[at]));
                quickest.end_branch(choice.into(), out, 1.0, meter)?;
                while let Some(link) = links.next_if(|link| link.from == member) {
                    let mut leak = link.leak;
                    for leg in link.legs.iter().filter(|_| cell.is_some()) {
                        for next in leg.map.after(health) {
                            match next.health {
                                0 => leak += leg.chance * next.chance,
                                alive => {
                                    quickest.add_link(leg.chance * next.chance, node(leg.to, alive), meter)?
                                }
                            }
                        }
                    }
                    let exit = link.exit.get(health).copied().unwrap_or_default().after_turn();
                    cell.map(|_| quickest.end_branch(link.option as u32, exit, leak, meter)).transpose()?;
                }
                quickest.end_node(meter)?;
            }
        }
        for (at, (win_value, option)) in quickest.solve(meter)?.enumerate() {
            let Some(cell) = self.cells(at % members).nth(most - at / members) else { continue };
            let table = &mut self.tables[at % members];
            (table.win_values[cell], table.choices[cell]) =
                (win_value, option.map_or(NO_CHOICE, |option| option as u16));
        }
        Ok(())
    }
}
