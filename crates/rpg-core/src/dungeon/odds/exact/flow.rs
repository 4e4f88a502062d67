//! Following chance through a solved dungeon, to see where best play goes.

use alloc::collections::BTreeMap;
use alloc::vec;
use alloc::vec::Vec;

use foldhash::fast::FixedState;
use hashbrown::HashMap;

use super::fight_flow::{self, Inflow};
use super::fights::{FightId, Tactics};
use super::passage::{Passage, SituationId};
use super::situations::Choice;
use super::solution::{Home, Opening, Solution, place_within};
use super::values::Values;
use crate::dungeon::model::RoomId;
use crate::solve::{Chain, Flow, Link, Meter, SolveError};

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

/// One layer of a group of situations. A member is a situation and a health.
struct Group<'a> {
    values: Values<'a>,
    homes: &'a [Home],
    members: &'a [SituationId],
    layer: usize,
    /// A room where games are counted and then stopped.
    stop: Option<RoomId>,
    meter: &'a mut Meter,
}

/// Where chance goes.
enum To {
    /// A cell of a situation's table.
    Cell(SituationId, usize),
    Fight(FightId, Inflow),
    Lost(RoomId),
    Won,
    Stopped,
}

/// Where chance goes, and what is counted on its way.
struct Step {
    to: To,
    /// The situation that it leaves by a passage.
    from: Option<SituationId>,
    /// The room that it enters, and with what health.
    entry: Option<(RoomId, u32)>,
}

/// Where chance has got to.
struct Arrivals<'a> {
    values: Values<'a>,
    /// For each situation that chance has come to and not yet left, how much is in each cell of its table.
    waiting: BTreeMap<SituationId, Vec<f64>>,
    fights: BTreeMap<(SituationId, usize), Vec<Inflow>>,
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
    let (values, mut flow) = (Values { situations, tables }, Flow::default());
    let mut arrivals =
        Arrivals { values, waiting: BTreeMap::new(), fights: BTreeMap::new(), traffic: Traffic::default() };
    for (chance, start) in openings.iter().filter_map(|opening| Some((opening.chance, opening.position?))) {
        let cell = start.layer * values.situation(start.situation).row_len() + start.health;
        arrivals.cells(start.situation)[cell] += chance;
    }
    for members in groups.iter().rev() {
        if !members.iter().any(|id| arrivals.waiting.contains_key(id)) {
            continue;
        }
        Group { values, homes, members, layer: 0, stop, meter: &mut dice.meter }
            .drain(&mut flow, &mut arrivals)?;
        for ((situation, fight), inflows) in core::mem::take(&mut arrivals.fights) {
            let id = FightId { situation, fight };
            if !tactics.contains_key(&id) {
                tactics.insert(id, fights.tactics(values, id, dice)?);
            }
            let mut group = Group { values, homes, members, layer: 0, stop, meter: &mut dice.meter };
            group.fight(id, &tactics[&id], &inflows, &mut flow, &mut arrivals)?;
        }
    }
    Ok(arrivals.traffic)
}

impl Arrivals<'_> {
    fn cells(&mut self, id: SituationId) -> &mut [f64] {
        let length = self.values.tables[id as usize].win_values.len();
        self.waiting.entry(id).or_insert_with(|| vec![0.0; length])
    }

    fn add(
        &mut self,
        Link { chance, within, to: step }: Link<Step>,
        meter: &mut Meter,
    ) -> Result<(), SolveError> {
        if let Some((room, health)) = step.entry {
            *self.traffic.entries.entry(room).or_default().entry(health).or_default() += chance;
        }
        let mut walk = |to| {
            step.from
                .into_iter()
                .for_each(|from| *self.traffic.steps.entry((from, to)).or_default() += chance)
        };
        match step.to {
            To::Cell(id, cell) => {
                walk(Some(id));
                self.cells(id)[cell] += if within.is_none() { chance } else { 0.0 };
            }
            To::Fight(id, inflow) => {
                self.fights.entry((id.situation, id.fight)).or_default().push(Inflow { chance, ..inflow });
            }
            To::Lost(room) => *self.traffic.lost.entry(room).or_default() += chance,
            To::Won => walk(None),
            To::Stopped => {}
        }
        meter.spend(10)
    }
}

impl Group<'_> {
    /// Sends on all the chance that has come to it, as far as its fights.
    fn drain(mut self, flow: &mut Flow, arrivals: &mut Arrivals<'_>) -> Result<(), SolveError> {
        let first = self.values.situation(self.members[0]);
        for layer in (0..first.stock.layers).rev() {
            let mut inflow = Vec::new();
            for &id in self.members {
                inflow.extend_from_slice(&arrivals.cells(id)[layer * first.row_len()..][..first.row_len()]);
            }
            let is_reached = inflow.iter().any(|&chance| chance > 0.0);
            self.meter.spend(if is_reached { 4 * inflow.len() } else { inflow.len() / 4 })?;
            self.layer = layer;
            flow.drain(&mut self, &mut inflow, true, |link, meter| arrivals.add(link, meter))?;
        }
        self.members.iter().for_each(|id| drop(arrivals.waiting.remove(id)));
        Ok(())
    }

    fn fight(
        &mut self,
        id: FightId,
        tactics: &Tactics,
        inflows: &[Inflow],
        flow: &mut Flow,
        arrivals: &mut Arrivals<'_>,
    ) -> Result<(), SolveError> {
        let situation = self.values.situation(id.situation);
        let (fight, length) = (&situation.fights[id.fight], situation.row_len());
        let out = fight_flow::follow(situation, fight, tactics, inflows, flow, self.meter)?;
        *arrivals.traffic.lost.entry(situation.room).or_default() += out.lost;
        for (passage, ends) in
            [(&fight.victory, out.won)].into_iter().chain(fight.escapes.iter().zip(out.fled))
        {
            for (cell, chance) in ends.into_iter().enumerate().filter(|&(_, chance)| chance > 0.0) {
                self.layer = cell / length;
                self.pass(id.situation, passage, cell % length, |link, meter| {
                    arrivals.add(Link { chance: chance * link.chance, ..link }, meter)
                })?;
            }
        }
        Ok(())
    }

    /// Each outcome of going through a passage with a health.
    fn pass(
        &mut self,
        from: SituationId,
        passage: &Passage,
        health: usize,
        mut visit: impl FnMut(Link<Step>, &mut Meter) -> Result<(), SolveError>,
    ) -> Result<(), SolveError> {
        let (values, situation) = (self.values, self.values.situation(from));
        let room = passage.enters.unwrap_or(situation.room);
        let stops = passage.enters.is_some() && passage.enters == self.stop;
        let entry = (passage.is_first_entry || stops).then_some((room, health as u32));
        let mut link = |chance, within, to| {
            visit(Link { chance, within, to: Step { to, from: Some(from), entry } }, self.meter)
        };
        if stops {
            return link(1.0, None, To::Stopped);
        }
        let place = place_within(self.homes, self.homes[from as usize].group, passage);
        for next in values.health_map(passage.health_map).after(health) {
            if next.health == 0 {
                link(next.chance, None, To::Lost(room))?;
                continue;
            }
            let within = place.map(|place| (place * situation.row_len() + next.health) as u32);
            for arrival in &passage.arrivals {
                let cell = |to| To::Cell(to, values.landing(from, self.layer, to) + next.health);
                link(next.chance * arrival.chance, within, arrival.to.map_or(To::Won, cell))?;
            }
        }
        Ok(())
    }
}

impl Chain for Group<'_> {
    type To = Step;

    fn links(
        &mut self,
        member: usize,
        mut visit: impl FnMut(Link<Step>, &mut Meter) -> Result<(), SolveError>,
    ) -> Result<(), SolveError> {
        let (values, layer) = (self.values, self.layer);
        let length = values.situation(self.members[0]).row_len();
        let (id, health) = (self.members[member / length], member % length);
        let situation = values.situation(id);
        let link = |chance, within, to| Link { chance, within, to: Step { to, from: None, entry: None } };
        match values.choice(id, layer, health).map(|option| &situation.options[option]) {
            None => visit(link(1.0, None, To::Lost(situation.room)), self.meter),
            Some(Choice::Go(_, passage)) => self.pass(id, passage, health, visit),
            Some(&Choice::Open { fight, act }) => {
                let to =
                    To::Fight(FightId { situation: id, fight }, Inflow { layer, health, act, chance: 1.0 });
                visit(link(1.0, None, to), self.meter)
            }
            Some(&Choice::Rest(act, map)) => {
                values.health_map(map).after(health).iter().try_for_each(|next| {
                    let lower = situation.stock.after(layer, act).unwrap_or(layer);
                    let within = (lower == layer).then_some((member - health + next.health) as u32);
                    visit(link(next.chance, within, To::Cell(id, lower * length + next.health)), self.meter)
                })
            }
        }
    }

    fn meter(&mut self) -> &mut Meter {
        self.meter
    }
}
