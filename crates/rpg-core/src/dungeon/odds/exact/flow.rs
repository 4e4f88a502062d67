//! Following chance through a solved dungeon, to see where best play goes.

use alloc::collections::BTreeMap;
use alloc::vec;
use alloc::vec::Vec;

use foldhash::fast::FixedState;
use hashbrown::HashMap;

use super::fight_flow::{self, Inflow};
use super::fights::{FightId, Tactics};
use super::passage::{Arrival, Destination, Passage, SituationId};
use super::situations::Choice;
use super::solution::{Position, Solution};
use super::values::Values;
use crate::combat::Action;
use crate::dungeon::explore::Deed;
use crate::dungeon::model::{EndingId, RoomId};
use crate::solve::{Flow, Meter, SolveError};

pub(super) type AllTactics = HashMap<FightId, Tactics, FixedState>;

/// What one pass from the start has seen.
#[derive(Default)]
pub(super) struct Traffic {
    /// By room.
    pub lost: BTreeMap<RoomId, f64>,
    /// By room and health: the chance of entering where that is not known to have been done before.
    pub entries: BTreeMap<RoomId, BTreeMap<u32, f64>>,
    pub endings: BTreeMap<EndingId, f64>,
    /// How often each action is chosen, in a battle or outside one. Mistakes are not counted.
    pub actions: Vec<(Action, f64)>,
    /// How often the start, which is `None`, or a situation leads to each situation or to a win.
    pub steps: BTreeMap<Option<SituationId>, BTreeMap<Destination, f64>>,
}

impl Traffic {
    fn count(&mut self, action: Action, times: f64) {
        match self.actions.iter_mut().find(|(known, _)| *known == action) {
            Some((_, sum)) => *sum += times,
            None => self.actions.push((action, times)),
        }
    }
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

/// Where a passage is begun: at the start, or in a layer of a situation.
#[derive(Clone, Copy)]
struct Departure {
    from: Option<(SituationId, usize)>,
    room: RoomId,
    health: usize,
}

/// Follows best play from the start, and adds the tactics of each fight that it can get into.
pub(super) fn follow(
    solution: &mut Solution,
    opening: &Passage,
    tactics: &mut AllTactics,
    stop: Option<RoomId>,
) -> Result<Traffic, SolveError> {
    let Solution { dungeon, dice, situations, tables, groups, fights, .. } = solution;
    let (values, mut flow) = (Values { situations, tables }, Flow::default());
    let (waiting, begun, traffic) = Default::default();
    let mut arrivals = Arrivals { values, stop, waiting, fights: begun, traffic };
    for arrival in opening {
        let start =
            Departure { from: None, room: dungeon.0.start, health: dungeon.0.starting_health as usize };
        arrivals.arrive(start, arrival, arrival.chance);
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
            fight
                .acts
                .iter()
                .zip(out.acts)
                .for_each(|(act, times)| arrivals.traffic.count(act.action, times));
            let escapes = out.fled.into_iter().enumerate().map(|(escape, ends)| (Some(escape), ends));
            for (escape, ends) in [(None, out.won)].into_iter().chain(escapes) {
                for (cell, chance) in ends.into_iter().enumerate().filter(|&(_, chance)| chance > 0.0) {
                    let (after, layer) = situation.aftermath(id.fight, cell / length);
                    let from = Position { situation: id.situation, layer, health: cell % length };
                    arrivals.pass(
                        from,
                        escape.map_or(&after.victory, |at| &after.escapes[at]),
                        chance,
                        &mut dice.meter,
                    )?;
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

    /// What best play takes. `None` where no win is left.
    fn choice(&self, Position { situation, layer, health }: Position) -> Option<&'a Choice> {
        Some(&self.values.situation(situation).options[self.values.choice(situation, layer, health)?])
    }

    fn stops(&self, arrival: &Arrival) -> bool {
        arrival.entrance.is_some_and(|entrance| Some(entrance.room) == self.stop)
    }

    /// Sends on all the chance that has come to one layer of a group, as far as its fights.
    fn drain(
        &mut self,
        members: &[SituationId],
        layer: usize,
        flow: &mut Flow,
        meter: &mut Meter,
    ) -> Result<(), SolveError> {
        let (values, mut visits, mut starts) = (self.values, Vec::new(), Vec::new());
        let length = |id| values.situation(id).row_len();
        for &id in members {
            starts.push(visits.len());
            visits.extend_from_slice(&self.cells(id)[layer * length(id)..][..length(id)]);
        }
        if visits.iter().all(|&chance| chance == 0.0) {
            return meter.spend(visits.len() / 4);
        }
        meter.spend(4 * visits.len())?;
        let positions = members.iter().flat_map(|&situation| {
            (0..length(situation)).map(move |health| Position { situation, layer, health })
        });

        for at in positions.clone() {
            let (choice, starts) = (self.choice(at), &starts);
            let arrivals = if let Some(Choice::Do(_, passage)) = choice { &passage[..] } else { &[] };
            let rest = choice
                .filter(|_| arrivals.is_empty())
                .and_then(|rest| values.legs(at.situation, rest).next());
            let ways = arrivals.iter().map(|arrival| {
                let place = values.place_in_group(at.situation, arrival).filter(|_| !self.stops(arrival));
                (arrival.chance, place, values.health_map(arrival.health_map))
            });
            let outcomes = ways.chain(rest.map(|leg| (leg.chance, Some(leg.to), leg.map))).flat_map(
                |(chance, place, map)| {
                    let member = move |health| {
                        place.filter(|_| health > 0).map(|place| (starts[place] + health) as u32)
                    };
                    map.after(at.health).iter().map(move |next| (chance * next.chance, member(next.health)))
                },
            );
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
            Some(Choice::Do(deed, passage)) => {
                // An item that the story watches.
                if let Deed::Rest(act) = *deed {
                    self.traffic.count(act, chance);
                }
                return self.pass(at, passage, chance, meter);
            }
            Some(&Choice::Open { fight, act }) => {
                let inflow =
                    Inflow { layer: situation.battle_layer(at.layer), health: at.health, act, chance };
                self.fights.entry(FightId { situation: at.situation, fight }).or_default().push(inflow);
            }
            Some(&Choice::Rest(act, map)) => {
                self.traffic.count(act, chance);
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
        let (Position { situation, layer, health }, values) = (from, self.values);
        let departure =
            Departure { from: Some((situation, layer)), room: values.situation(situation).room, health };
        passage.iter().try_for_each(|arrival| {
            self.arrive(departure, arrival, chance * arrival.chance);
            meter.spend(10 * values.health_map(arrival.health_map).after(health).len())
        })
    }

    fn arrive(&mut self, departure: Departure, arrival: &Arrival, chance: f64) {
        let first = arrival.entrance.map_or(arrival.health_map, |entrance| entrance.before);
        for next in self.values.health_map(first).after(departure.health) {
            let (chance, departure) = (chance * next.chance, Departure { health: next.health, ..departure });
            let Some(entrance) = arrival.entrance.filter(|_| next.health > 0) else {
                self.land(departure, arrival.to, chance);
                continue;
            };
            if entrance.is_first || self.stops(arrival) {
                let entries = self.traffic.entries.entry(entrance.room).or_default();
                *entries.entry(next.health as u32).or_default() += chance;
            }
            for last in self.values.health_map(entrance.after).after(next.health) {
                if !self.stops(arrival) {
                    let departure = Departure { room: entrance.room, health: last.health, ..departure };
                    self.land(departure, arrival.to, chance * last.chance);
                }
            }
        }
    }

    /// With the room and the health that a passage ends in.
    fn land(&mut self, Departure { from, room, health }: Departure, to: Destination, chance: f64) {
        match to {
            _ if health == 0 => {}
            Destination::End { ending: Some(ending), .. } => {
                *self.traffic.endings.entry(ending).or_default() += chance
            }
            Destination::End { .. } => {}
            Destination::Situation(situation) => {
                let unspent = self.values.situation(situation).stock.layers - 1;
                let layer = from.map_or(unspent, |(from, layer)| self.values.landing(from, layer, situation));
                self.add(Position { situation, layer, health }, chance);
            }
        }
        if health == 0 || matches!(to, Destination::End { is_won: false, .. }) {
            *self.traffic.lost.entry(room).or_default() += chance;
        } else {
            *self.traffic.steps.entry(from.map(|from| from.0)).or_default().entry(to).or_default() += chance;
        }
    }
}
