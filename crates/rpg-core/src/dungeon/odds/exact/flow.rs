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
use super::solution::{Opening, Position, Solution};
use super::values::Values;
use crate::dungeon::model::RoomId;
use crate::solve::{Flow, Meter, SolveError};

pub(super) type AllTactics = HashMap<FightId, Tactics, FixedState>;

/// What one pass from the start has seen.
#[derive(Default)]
pub(super) struct Traffic {
    /// By room.
    pub lost: BTreeMap<RoomId, f64>,
    /// By room and health: the chance of entering where that is not known to have been done before.
    pub entries: BTreeMap<RoomId, BTreeMap<u32, f64>>,
    /// How often the start, which is `None`, or a situation leads to each situation or to a win, which is `None` too.
    pub steps: BTreeMap<Option<SituationId>, BTreeMap<Option<SituationId>, f64>>,
}

/// Where chance has got to.
struct Arrivals<'a> {
    values: Values<'a>,
    /// A room where games are counted and then stopped.
    stop: Option<RoomId>,
    /// For each situation that chance has come to and not yet left, how much is in each cell of its table.
    waiting: BTreeMap<SituationId, Vec<f64>>,
    fights: BTreeMap<FightId, Vec<Inflow>>,
    traffic: Traffic,
}

/// Follows best play from the start, and adds the tactics of each fight that it can get into.
pub(super) fn follow(
    solution: &mut Solution,
    openings: &[Opening],
    tactics: &mut AllTactics,
    stop: Option<RoomId>,
) -> Result<Traffic, SolveError> {
    let Solution { dice, situations, tables, groups, fights, .. } = solution;
    let (values, mut flow) = (Values { situations, tables }, Flow::default());
    let (waiting, begun, traffic) = Default::default();
    let mut arrivals = Arrivals { values, stop, waiting, fights: begun, traffic };
    for &Opening { chance, position } in openings {
        arrivals.count_step(None, position.map(|start| start.situation), chance);
        position.into_iter().for_each(|start| arrivals.add(start, chance));
    }
    for members in groups.iter().rev() {
        if !members.iter().any(|id| arrivals.waiting.contains_key(id)) {
            continue;
        }
        for layer in (0..values.situation(members[0]).stock.layers).rev() {
            arrivals.drain(members, layer, &mut flow, &mut dice.meter)?;
        }
        members.iter().for_each(|id| drop(arrivals.waiting.remove(id)));

        for (id, inflows) in core::mem::take(&mut arrivals.fights) {
            if !tactics.contains_key(&id) {
                tactics.insert(id, fights.tactics(values, id, dice)?);
            }
            let situation = values.situation(id.situation);
            let (fight, length) = (&situation.fights[id.fight], situation.row_len());
            let out =
                fight_flow::follow(situation, fight, &tactics[&id], &inflows, &mut flow, &mut dice.meter)?;
            *arrivals.traffic.lost.entry(situation.room).or_default() += out.lost;
            for (passage, ends) in
                [(&fight.victory, out.won)].into_iter().chain(fight.escapes.iter().zip(out.fled))
            {
                for (cell, chance) in ends.into_iter().enumerate().filter(|&(_, chance)| chance > 0.0) {
                    let from =
                        Position { situation: id.situation, layer: cell / length, health: cell % length };
                    arrivals.pass(from, passage, chance, &mut dice.meter)?;
                }
            }
        }
    }
    Ok(arrivals.traffic)
}

impl<'a> Arrivals<'a> {
    fn cells(&mut self, id: SituationId) -> &mut [f64] {
        let length = self.values.tables[id as usize].win_values.len();
        self.waiting.entry(id).or_insert_with(|| vec![0.0; length])
    }

    fn add(&mut self, Position { situation, layer, health }: Position, chance: f64) {
        let cell = layer * self.values.situation(situation).row_len() + health;
        self.cells(situation)[cell] += chance;
    }

    fn count_step(&mut self, from: Option<SituationId>, to: Option<SituationId>, chance: f64) {
        *self.traffic.steps.entry(from).or_default().entry(to).or_default() += chance;
    }

    /// What best play takes. `None` where no win is left.
    fn choice(&self, Position { situation, layer, health }: Position) -> Option<&'a Choice> {
        Some(&self.values.situation(situation).options[self.values.choice(situation, layer, health)?])
    }

    fn stops(&self, passage: &Passage) -> bool {
        passage.enters.is_some() && passage.enters == self.stop
    }

    /// Sends on all the chance that has come to one layer of a group, as far as its fights.
    fn drain(
        &mut self,
        members: &[SituationId],
        layer: usize,
        flow: &mut Flow,
        meter: &mut Meter,
    ) -> Result<(), SolveError> {
        let (values, mut visits) = (self.values, Vec::new());
        let length = values.situation(members[0]).row_len();
        members.iter().for_each(|&id| visits.extend_from_slice(&self.cells(id)[layer * length..][..length]));
        if visits.iter().all(|&chance| chance == 0.0) {
            return meter.spend(visits.len() / 4);
        }
        meter.spend(4 * visits.len())?;
        let positions = members
            .iter()
            .flat_map(|&situation| (0..length).map(move |health| Position { situation, layer, health }));

        for at in positions.clone() {
            let choice =
                self.choice(at).filter(|choice| !matches!(choice, Choice::Go(_, way) if self.stops(way)));
            let link = choice.and_then(|choice| values.within_group(at.situation, choice));
            let outcomes = link.into_iter().flat_map(|(place, map)| {
                let member = move |health| (health > 0).then_some((place * length + health) as u32);
                map.after(at.health).iter().map(move |next| (next.chance, member(next.health)))
            });
            flow.add_member(outcomes, meter)?;
        }
        flow.circulate(&mut visits, meter)?;
        // What stays within the group has been followed already, and this layer's cells are not read again.
        positions
            .zip(visits)
            .filter(|&(_, visits)| visits > 0.0)
            .try_for_each(|(at, visits)| self.play(at, visits, meter))
    }

    fn play(&mut self, at: Position, chance: f64, meter: &mut Meter) -> Result<(), SolveError> {
        let situation = self.values.situation(at.situation);
        match self.choice(at) {
            None => *self.traffic.lost.entry(situation.room).or_default() += chance,
            Some(Choice::Go(_, passage)) => return self.pass(at, passage, chance, meter),
            Some(&Choice::Open { fight, act }) => {
                let inflow = Inflow { layer: at.layer, health: at.health, act, chance };
                self.fights.entry(FightId { situation: at.situation, fight }).or_default().push(inflow);
            }
            Some(&Choice::Rest(act, map)) => {
                let layer = situation.stock.after(at.layer, act).unwrap_or(at.layer);
                for next in self.values.health_map(map).after(at.health) {
                    self.add(Position { layer, health: next.health, ..at }, chance * next.chance);
                }
            }
        }
        meter.spend(10)
    }

    fn pass(
        &mut self,
        from: Position,
        passage: &Passage,
        chance: f64,
        meter: &mut Meter,
    ) -> Result<(), SolveError> {
        let room = passage.enters.unwrap_or(self.values.situation(from.situation).room);
        if passage.is_first_entry || self.stops(passage) {
            *self.traffic.entries.entry(room).or_default().entry(from.health as u32).or_default() += chance;
        }
        let healths = if self.stops(passage) {
            &[]
        } else {
            self.values.health_map(passage.health_map).after(from.health)
        };
        for next in healths {
            if next.health == 0 {
                *self.traffic.lost.entry(room).or_default() += chance * next.chance;
                continue;
            }
            for arrival in &passage.arrivals {
                let chance = chance * (next.chance * arrival.chance);
                self.count_step(Some(from.situation), arrival.to, chance);
                if let Some(to) = arrival.to {
                    let cell = self.values.landing(from.situation, from.layer, to) + next.health;
                    self.cells(to)[cell] += chance;
                }
            }
        }
        meter.spend(10 * healths.len() * passage.arrivals.len())
    }
}
