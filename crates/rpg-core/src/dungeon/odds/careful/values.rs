//! What every point of a tour is worth, from its end backwards.

use alloc::sync::Arc;
use alloc::vec;
use alloc::vec::Vec;

use super::battle::{Engagement, Models, NEARLY_WON};
use super::graph::{Graph, Half};
use super::model::Resolution;
use super::round::Round;
use super::sites::{Find, Site};
use super::supplies::{Amounts, Classes, Layers};
use super::table::{CELLS_PER_UNIT, Change, Table, raise};
use super::threat::Threat;
use super::tour::{Map, Stop};
use crate::combat::{Action, Event};
use crate::dungeon::model::Plan;
use crate::dungeon::play::Stroke;
use crate::game::Log;
use crate::learn::Spread;
use crate::monster::Stats;
use crate::solve::{Meter, SolveError};

/// Nearly all of a game's worth is for the win. The rest, for the health left, gives an easy dungeon something to go by.
const WON: f32 = 0.998;
/// Sampling a graph's row takes about as long as valuing so many cells.
const ROW_CELLS: usize = 1000;

/// The worth of going on at once, and that with the best rests first.
pub(super) struct Pause {
    pub going_on: Table,
    pub resting: Table,
}

pub(super) struct BattleValues {
    pub before: Pause,
    /// By level, and then by the graph's rows.
    pub during: Table,
    pub graph: Arc<Graph>,
}

/// A stop, for a hero who comes with certain stats.
#[derive(Default)]
pub(super) struct Node {
    pub stop: usize,
    /// For each of the stop's ways.
    pub next: Vec<usize>,
}

pub(super) struct NodeValues {
    pub entry: Pause,
    pub battles: Vec<BattleValues>,
    /// If the tour can go on after a flight.
    pub fled: Option<Table>,
}

/// A tour with its worth. The first node is where the hero is.
pub(super) struct Valued {
    pub stops: Vec<Stop>,
    pub nodes: Vec<Node>,
    /// From the last node to the first.
    values: Vec<NodeValues>,
    pub worth: f32,
}

impl Valued {
    pub(super) fn values(&self, node: usize) -> &NodeValues {
        &self.values[self.nodes.len() - 1 - node]
    }
}

/// How a dungeon is made simpler.
pub(super) struct Detail {
    pub resolution: Resolution,
    pub classes: Classes,
    /// For the rows of the battles' graphs.
    pub spare_cells: u64,
}

impl Detail {
    #[inline]
    pub(super) fn column(&self, health: u32) -> f32 {
        health as f32 / self.resolution.unit as f32
    }

    fn width(&self, stats: &Stats) -> usize {
        1 + (libm::roundf(self.column(stats.health())) as usize).max(1)
    }

    fn amounts(&self, find: &Find) -> Amounts {
        self.classes.amounts(find.uses.iter().map(|&action| (action, 1)))
    }
}

pub(super) struct Valuer<'a> {
    pub map: Map<'a>,
    pub threats: &'a [Threat],
    pub detail: &'a Detail,
    pub mistakes: f64,
    pub models: &'a mut Models,
    pub meter: &'a mut Meter,
}

/// What a stop's tables have in common.
struct Setting<'a> {
    stop: &'a Stop,
    site: &'a Site,
    layers: Layers,
    battles_after: usize,
    /// For each class that heals, what a dose does outside a battle.
    rests: &'a [(usize, Vec<Change>)],
}

impl Valuer<'_> {
    pub(super) fn value(&mut self, stops: Vec<Stop>) -> Result<Valued, SolveError> {
        let (Map { start, sites, plan }, detail, nothing) = (self.map, self.detail, Site::default());
        let site = |stop: &Stop| sites[stop.room].as_ref().filter(|_| stop.clears).unwrap_or(&nothing);
        let (nodes, heroes) = nodes(&stops, start.stats, |stop, hero| {
            site(stop).finds().fold(hero, |hero, find| find.boost(hero))
        });
        let (held, rests) = (detail.classes.held(&start.supplies), rests(plan, detail));
        let (mut most, mut battles_after) =
            (held, stops.iter().map(|stop| site(stop).groups.len()).sum::<usize>());
        let mut settings = Vec::new();
        for stop in &stops {
            most = site(stop).finds().fold(most, |most, find| most.plus(&detail.amounts(find)));
            battles_after -= site(stop).groups.len();
            let layers = detail.classes.layers(&most);
            settings.push(Setting { stop, site: site(stop), layers, battles_after, rests: &rests });
        }
        let row_cells = |(node, hero): (&Node, &Stats)| {
            let Setting { site, layers, .. } = &settings[node.stop];
            (site.groups.len() * (layers.count * detail.width(hero) + ROW_CELLS)) as u64
        };
        let row_cells: u64 = nodes.iter().zip(&heroes).map(row_cells).sum();
        let most_rows = (detail.spare_cells / row_cells.max(1)) as usize;
        self.models.graphs.clear();
        let mut values = Vec::<NodeValues>::with_capacity(nodes.len());
        for (node, &hero) in nodes.iter().zip(&heroes).rev() {
            let next = node.next.iter().map(|&next| &values[nodes.len() - 1 - next].entry);
            let own = self.node(&settings[node.stop], hero, &next.collect::<Vec<_>>(), most_rows)?;
            values.push(own);
        }
        let first = &values[nodes.len() - 1].entry.resting;
        let worth = first.get(&first.layers.blend(&held), 0.0, detail.column(start.health));
        Ok(Valued { stops, nodes, values, worth })
    }

    fn node(
        &mut self,
        setting: &Setting<'_>,
        hero: Stats,
        next: &[&Pause],
        most_rows: usize,
    ) -> Result<NodeValues, SolveError> {
        let (&Setting { stop, site, layers, .. }, detail) = (setting, self.detail);
        let mut heroes = vec![hero];
        site.finds().for_each(|find| heroes.push(find.boost(heroes[heroes.len() - 1])));
        let before = |after: &Table, find: &Find, hero: &Stats| {
            after.before_gain(0.0, &detail.amounts(find), layers, detail.width(hero))
        };

        let width = detail.width(&heroes[heroes.len() - 1]);
        // A hero who flees into a trap cannot rest first.
        let back =
            stop.ways.first().and_then(|way| self.map.plan.doors.get(stop.room, way.legs[0].direction));
        let is_trapped = back.is_some_and(|door| self.map.lasting_effect(door.to) < 0);
        let after_flight = next.iter().map(|next| if is_trapped { &next.going_on } else { &next.resting });
        let fled = stop.can_be_left.then(|| leaving(setting, width, after_flight));
        let leaving = leaving(setting, width, next.iter().map(|next| &next.resting));
        self.meter.spend(100 + (4 + 2 * next.len()) * (2 * layers.count + leaving.len() / CELLS_PER_UNIT))?;
        let mut battles = Vec::<BattleValues>::new();
        for (at, group) in site.groups.iter().enumerate().rev() {
            let (after, threat) =
                (battles.last().map_or(&leaving, |next| &next.before.resting), &self.threats[group.threat]);
            let (&Detail { resolution, ref classes, .. }, mut work) = (detail, 0);
            let engagement = Engagement {
                plan: self.map.plan,
                threat: (group.threat, threat),
                hero: heroes[at + 1],
                resolution,
                classes,
                mistakes: self.mistakes,
                won: &before(after, &group.drops, &heroes[at + 1]),
                fled: fled.as_ref(),
                battles_left: setting.battles_after + site.groups.len() - at,
                most_rows,
            };
            let (during, graph) = engagement.value(self.models, &mut work);
            self.meter.spend(work as usize)?;
            let start = graph
                .row(Half::Opening, || threat.start_key)
                .unwrap_or(resolution.level(threat, threat.start_size));
            let before =
                self.pause(setting, during.before_gain(start, &Amounts::default(), layers, during.width))?;
            battles.push(BattleValues { before, during, graph });
        }
        battles.reverse();

        let inside =
            before(battles.first().map_or(&leaving, |first| &first.before.resting), &site.floor, &hero);
        let room = &self.map.plan.rooms[stop.room];
        let entry = if stop.has_effect {
            let stroke = Stroke::Effect(room.effect);
            let effect = sampled(detail, 1, |health, dice| {
                *health = stroke.health_after(*health, u32::MAX, stroke.roll(dice))
            });
            let mut outside = inside.clone();
            (0..layers.count)
                .for_each(|layer| mean(outside.row_mut(layer, 0), &effect, inside.row(layer, 0)));
            self.meter.spend(200 + effect.len() * outside.len() / CELLS_PER_UNIT)?;
            self.pause(setting, outside)?
        } else {
            Pause { going_on: inside.clone(), resting: inside }
        };
        Ok(NodeValues { entry, battles, fled })
    }

    fn pause(&mut self, setting: &Setting<'_>, going_on: Table) -> Result<Pause, SolveError> {
        let (mut resting, mut row) = (going_on.clone(), vec![0.0; going_on.width]);
        for layer in 0..setting.layers.count {
            for (class, changes) in setting.rests {
                let Some(after) = setting.layers.after(layer, *class) else { continue };
                mean(&mut row, changes, resting.row(after, 0));
                raise(resting.row_mut(layer, 0), &row);
                self.meter.spend(changes.len() * (1 + row.len() / CELLS_PER_UNIT))?;
            }
        }
        Ok(Pause { going_on, resting })
    }
}

/// Every stop with each of the stats that the hero can come with, in the order of the stops, and those stats.
fn nodes(stops: &[Stop], hero: Stats, boost: impl Fn(&Stop, Stats) -> Stats) -> (Vec<Node>, Vec<Stats>) {
    let (mut heroes, mut nodes) = (vec![Vec::new(); stops.len()], Vec::new());
    heroes[0].push(hero);
    let mut firsts = Vec::new();
    for (at, stop) in stops.iter().enumerate() {
        firsts.push(nodes.len());
        for hero in heroes[at].clone() {
            let hero = boost(stop, hero);
            let place = |known: &mut Vec<Stats>| {
                known.iter().position(|&known| known == hero).unwrap_or_else(|| {
                    known.push(hero);
                    known.len() - 1
                })
            };
            nodes.push(Node {
                stop: at,
                next: stop.ways.iter().map(|way| place(&mut heroes[way.to])).collect(),
            });
        }
    }
    for Node { stop, next } in &mut nodes {
        next.iter_mut().zip(&stops[*stop].ways).for_each(|(next, way)| *next += firsts[way.to]);
    }
    (nodes, heroes.concat())
}

/// The worth of a stop once its site is cleared: that of the best way on, or else of the win.
fn leaving<'a>(
    &Setting { stop, layers, .. }: &Setting<'_>,
    width: usize,
    next: impl Iterator<Item = &'a Table>,
) -> Table {
    let mut table = Table::new(layers, 1, width);
    next.for_each(|next| table.raise_to(&next.before_gain(0.0, &Amounts::default(), layers, width)));
    for layer in 0..layers.count {
        let row = table.row_mut(layer, 0);
        if stop.ways.is_empty() {
            (0..width).for_each(|column| row[column] = WON + (1.0 - WON) * column as f32 / width as f32);
            row[0] = NEARLY_WON;
        } else if stop.is_spring {
            let well = row[width - 1];
            row[1..].fill(well);
        }
    }
    table
}

fn rests(plan: &Plan, detail: &Detail) -> Vec<(usize, Vec<Change>)> {
    let heals = detail
        .classes
        .list
        .iter()
        .enumerate()
        .filter(|(_, class)| class.typical.action.only_heals(&plan.moves));
    let rest = |action: Action| {
        move |health: &mut u32, dice: &mut Spread| {
            action.heal(&plan.moves, health, u32::MAX, dice, &mut Log::<Event>::discarded())
        }
    };
    heals.map(|(at, class)| (at, sampled(detail, class.dose, rest(class.typical.action)))).collect()
}

/// What something does to the hero's health, so many times over.
fn sampled(detail: &Detail, times: u32, change: impl Fn(&mut u32, &mut Spread)) -> Vec<Change> {
    const MIDDLE: u32 = u32::MAX / 2;
    let (mut changes, samples) = (Vec::<Change>::new(), 2.0 * Spread::FULL as f32);
    for mut dice in Spread::SHIFTS.into_iter().flat_map(|shift| Spread::each(Spread::FULL, shift)) {
        let mut health = MIDDLE;
        (0..times).for_each(|_| change(&mut health, &mut dice));
        let round = Round::between(MIDDLE, health);
        for new in Change::near(round, detail.resolution.unit, 1.0 / samples) {
            match changes.iter_mut().find(|known| (known.gain, known.loss) == (new.gain, new.loss)) {
                Some(known) => known.chance += new.chance,
                None => changes.push(new),
            }
        }
    }
    changes
}

/// Makes a row the worth of some changes to the health, from the row after them.
fn mean(before: &mut [f32], changes: &[Change], after: &[f32]) {
    before[1..].fill(0.0);
    changes.iter().for_each(|change| change.add(before, after));
}
