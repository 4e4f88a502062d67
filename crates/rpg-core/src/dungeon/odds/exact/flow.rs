//! Following chance through a solved dungeon, to see where best play goes.

use alloc::collections::BTreeMap;
use alloc::vec;
use alloc::vec::Vec;

use foldhash::fast::FixedState;
use hashbrown::HashMap;

use super::fight_flow::{self, Inflow};
use super::fights::{FightId, Fights, Tactics};
use super::health::NextHealth;
use super::situations::{Choice, Passage, SituationId};
use super::solution::{Home, Opening, Solution, place_within};
use super::values::Values;
use crate::dungeon::model::RoomId;
use crate::solve::{Circulation, ExhaustiveDice, SolveError};

pub(super) type AllTactics = HashMap<FightId, Tactics, FixedState>;

/// What one pass from the start has seen.
#[derive(Default)]
pub(super) struct Traffic {
    /// By room.
    pub lost: BTreeMap<RoomId, f64>,
    /// By room and health: the chance of entering where that is not known to have been done before.
    pub entries: BTreeMap<RoomId, BTreeMap<u32, f64>>,
    /// How often one situation leads to another, or to a win.
    pub steps: BTreeMap<(SituationId, Option<SituationId>), f64>,
}

struct Flow<'a> {
    values: Values<'a>,
    homes: &'a [Home],
    fights: &'a mut Fights,
    dice: &'a mut ExhaustiveDice,
    tactics: &'a mut AllTactics,
    /// A room where games are counted and then stopped.
    stop: Option<RoomId>,
    /// For each situation that chance has come to and not yet left, how much is in each cell of its table.
    waiting: BTreeMap<SituationId, Vec<f64>>,
    circulation: Circulation,
    traffic: Traffic,
}

/// Follows best play from the start, and adds the tactics of each fight that it can get into.
pub(super) fn follow(
    solution: &mut Solution,
    openings: &[Opening],
    tactics: &mut AllTactics,
    stop: Option<RoomId>,
) -> Result<Traffic, SolveError> {
    let Solution { dice, situations, tables, groups, homes, fights, .. } = solution;
    let values = Values { situations, tables };
    let (waiting, circulation, traffic) = Default::default();
    let mut flow = Flow { values, homes, fights, dice, tactics, stop, waiting, circulation, traffic };
    for (chance, start) in openings.iter().filter_map(|opening| Some((opening.chance, opening.position?))) {
        flow.cells(start.situation)
            [start.layer * values.situation(start.situation).row_len() + start.health] += chance;
    }
    for (group, members) in groups.iter().enumerate().rev() {
        if flow.waiting.is_empty() {
            break;
        }
        flow.dice.meter.spend(members.len())?;
        if members.iter().any(|id| flow.waiting.contains_key(id)) {
            flow.drain(group, members)?;
        }
    }
    Ok(flow.traffic)
}

impl Flow<'_> {
    fn cells(&mut self, id: SituationId) -> &mut [f64] {
        let length = self.values.tables[id as usize].win_values.len();
        self.waiting.entry(id).or_insert_with(|| vec![0.0; length])
    }

    /// Sends on all the chance that has come to a group.
    fn drain(&mut self, group: usize, members: &[SituationId]) -> Result<(), SolveError> {
        let values = self.values;
        let first = values.situation(members[0]);
        let length = first.row_len();
        let mut inflows = BTreeMap::<(SituationId, usize), Vec<Inflow>>::new();
        for layer in (0..first.stock.layers).rev() {
            let mut visits = Vec::new();
            members
                .iter()
                .for_each(|&id| visits.extend_from_slice(&self.cells(id)[layer * length..][..length]));
            self.dice.meter.spend(visits.len() / 4)?;
            if visits.iter().all(|&chance| chance == 0.0) {
                continue;
            }
            self.circulate(group, members, layer, &mut visits)?;
            for (at, &chance) in visits.iter().enumerate().filter(|&(_, &chance)| chance > 0.0) {
                let (id, health) = (members[at / length], at % length);
                let situation = values.situation(id);
                match values.choice(id, layer, health).map(|option| &situation.options[option]) {
                    None => *self.traffic.lost.entry(situation.room).or_default() += chance,
                    Some(Choice::Go(_, passage)) => {
                        self.pass(id, layer, passage, NextHealth { chance, health })?
                    }
                    Some(&Choice::Rest(act, map)) => {
                        for next in values.health_map(map).after(health) {
                            if let Some(lower) =
                                situation.stock.after(layer, act).filter(|&lower| lower < layer)
                            {
                                self.cells(id)[lower * length + next.health] += chance * next.chance;
                            }
                        }
                    }
                    Some(&Choice::Open { fight, act }) => {
                        inflows.entry((id, fight)).or_default().push(Inflow { layer, health, act, chance })
                    }
                }
            }
        }
        members.iter().for_each(|id| drop(self.waiting.remove(id)));
        inflows
            .into_iter()
            .try_for_each(|((situation, fight), inflows)| self.fight(FightId { situation, fight }, &inflows))
    }

    /// Turns the chance of coming in at each member and health of a layer into how often it is passed.
    fn circulate(
        &mut self,
        group: usize,
        members: &[SituationId],
        layer: usize,
        visits: &mut [f64],
    ) -> Result<(), SolveError> {
        let (values, meter) = (self.values, &mut self.dice.meter);
        meter.spend(4 * visits.len())?;
        for (place, &id) in members.iter().enumerate() {
            let situation = values.situation(id);
            for health in 0..situation.row_len() {
                let link = match values.choice(id, layer, health).map(|option| &situation.options[option]) {
                    Some(Choice::Go(_, passage)) if passage.enters != self.stop => {
                        place_within(self.homes, group, passage).map(|to| (to, passage.health_map))
                    }
                    Some(&Choice::Rest(act, map)) if !situation.stock.is_counted(act) => Some((place, map)),
                    _ => None,
                };
                match link {
                    None => self.circulation.add(1.0, None, meter)?,
                    Some((to, map)) => values.health_map(map).after(health).iter().try_for_each(|next| {
                        let node = (next.health > 0).then(|| (to * situation.row_len() + next.health) as u32);
                        self.circulation.add(next.chance, node, meter)
                    })?,
                }
                self.circulation.end_node(meter)?;
            }
        }
        self.circulation.visits(visits, meter)
    }

    /// Sends some chance, with a health, through a passage. What stays in its group is only counted.
    fn pass(
        &mut self,
        from: SituationId,
        layer: usize,
        passage: &Passage,
        leaving: NextHealth,
    ) -> Result<(), SolveError> {
        let values = self.values;
        let room = passage.enters.unwrap_or(values.situation(from).room);
        let stops = passage.enters.is_some() && passage.enters == self.stop;
        if passage.is_first_entry || stops {
            *self.traffic.entries.entry(room).or_default().entry(leaving.health as u32).or_default() +=
                leaving.chance;
        }
        if stops {
            return Ok(());
        }
        let stays = place_within(self.homes, self.homes[from as usize].group, passage).is_some();
        let outcomes = values.health_map(passage.health_map).after(leaving.health);
        self.dice.meter.spend(10 * outcomes.len() * passage.arrivals.len())?;
        for next in outcomes {
            if next.health == 0 {
                *self.traffic.lost.entry(room).or_default() += leaving.chance * next.chance;
                continue;
            }
            for arrival in &passage.arrivals {
                let chance = leaving.chance * next.chance * arrival.chance;
                *self.traffic.steps.entry((from, arrival.to)).or_default() += chance;
                if let Some(to) = arrival.to.filter(|_| !stays) {
                    self.cells(to)[values.landing(from, layer, to) + next.health] += chance;
                }
            }
        }
        Ok(())
    }

    fn fight(&mut self, id: FightId, inflows: &[Inflow]) -> Result<(), SolveError> {
        if !self.tactics.contains_key(&id) {
            self.tactics.insert(id, self.fights.tactics(self.values, id, self.dice)?);
        }
        let situation = self.values.situation(id.situation);
        let (fight, length) = (&situation.fights[id.fight], situation.row_len());
        let out = fight_flow::follow(
            situation,
            fight,
            &self.tactics[&id],
            inflows,
            &mut self.circulation,
            &mut self.dice.meter,
        )?;
        *self.traffic.lost.entry(situation.room).or_default() += out.lost;
        for (passage, ends) in
            [(&fight.victory, out.won)].into_iter().chain(fight.escapes.iter().zip(out.fled))
        {
            for (cell, chance) in ends.into_iter().enumerate().filter(|&(_, chance)| chance > 0.0) {
                let leaving = NextHealth { chance, health: cell % length };
                self.pass(id.situation, cell / length, passage, leaving)?;
            }
        }
        Ok(())
    }
}
