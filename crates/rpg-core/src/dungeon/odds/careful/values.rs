//! What every point of a tour is worth, from its end backwards.

use alloc::sync::Arc;
use alloc::vec;
use alloc::vec::Vec;

use foldhash::fast::FixedState;
use hashbrown::HashMap;

use super::graph::{Explorer, Graph, Half, State};
use super::model::{self, Model, Outcome, Resolution, Step};
use super::round::Round;
use super::sites::{Find, Group, Site};
use super::supplies::{Amounts, Classes, Layers, Sort, free_actions};
use super::table::{Change, Table, add, raise, split};
use super::threat::Threat;
use super::tour::{Map, Stop};
use crate::combat::{Action, Event};
use crate::dungeon::model::Plan;
use crate::game::Log;
use crate::learn::Spread;
use crate::monster::Stats;
use crate::solve::{Meter, SolveError};

/// Nearly all of a game's worth is for the win. The rest, for the health left or for how far the hero got, gives an easy
/// or a hopeless dungeon something to go by.
const WON: f32 = 0.998;
const NEARLY_WON: f32 = 0.001;
/// A step later, an ending is worth this much of itself, so that getting on is always better.
const DISCOUNT: f32 = 0.99999;
/// The most free strikes that are each tried as a step's first.
const MOST_STRIKES: usize = 4;
/// Sampling a graph's row takes about as long as valuing so many cells.
const ROW_CELLS: usize = 1000;
/// How many cells are multiplied and added in a unit of work.
const CELLS_PER_UNIT: usize = 16;

/// The steps that have been sampled, by threat and hero.
pub(super) type Models = HashMap<(usize, Stats, Step, Resolution), Arc<Model>, FixedState>;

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
    /// Of the tour in hand, by threat and hero.
    pub graphs: HashMap<(usize, Stats), Arc<Graph>, FixedState>,
    pub most_rows: usize,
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
        self.most_rows = (detail.spare_cells / row_cells.max(1)) as usize;
        self.graphs.clear();
        let mut values = Vec::<NodeValues>::with_capacity(nodes.len());
        for (node, &hero) in nodes.iter().zip(&heroes).rev() {
            let next = node.next.iter().map(|&next| &values[nodes.len() - 1 - next].entry);
            let own = self.node(&settings[node.stop], hero, &next.collect::<Vec<_>>())?;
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
    ) -> Result<NodeValues, SolveError> {
        let (&Setting { stop, site, layers, .. }, detail) = (setting, self.detail);
        let mut heroes = vec![hero];
        site.finds().for_each(|find| heroes.push(find.boost(heroes[heroes.len() - 1])));
        let before = |after: &Table, find: &Find, hero: &Stats| {
            after.before_gain(0.0, &detail.amounts(find), layers, detail.width(hero))
        };

        let width = detail.width(&heroes[heroes.len() - 1]);
        // A hero who flees into a trap cannot rest first.
        let is_trapped =
            self.map.plan.doors.of(stop.room).any(|(_, door)| self.map.lasting_effect(door.to) < 0);
        let after_flight = next.iter().map(|next| if is_trapped { &next.going_on } else { &next.resting });
        let fled = stop.can_be_left.then(|| leaving(setting, width, after_flight));
        let leaving = leaving(setting, width, next.iter().map(|next| &next.resting));
        self.meter.spend(100 + (4 + 2 * next.len()) * (2 * layers.count + leaving.len() / CELLS_PER_UNIT))?;
        let mut battles = Vec::<BattleValues>::new();
        for (at, group) in site.groups.iter().enumerate().rev() {
            let (after, hero) =
                (battles.last().map_or(&leaving, |next| &next.before.resting), &heroes[at + 1]);
            let ends = (&before(after, &group.drops, hero), fled.as_ref());
            battles.push(self.battle(setting, (group, *hero), ends, site.groups.len() - at)?);
        }
        battles.reverse();

        let inside =
            before(battles.first().map_or(&leaving, |first| &first.before.resting), &site.floor, &hero);
        let room = &self.map.plan.rooms[stop.room];
        let entry = if stop.has_effect {
            let effect =
                sampled(detail, 1, |health, dice| room.affect(health, u32::MAX, dice, &mut Log::discarded()));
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

    /// From the tables after a win and, if the tour can go on then, after a flight.
    fn battle(
        &mut self,
        setting: &Setting<'_>,
        (group, hero): (&Group, Stats),
        (won, fled): (&Table, Option<&Table>),
        battles_left: usize,
    ) -> Result<BattleValues, SolveError> {
        let (threat, Detail { resolution, classes, .. }) = (&self.threats[group.threat], self.detail);
        let (layers, levels, width) = (setting.layers, resolution.levels(threat), won.width);
        let (free, mut spends) = (self.model(group, hero, Step::Free(None))?, Vec::new());
        let plan = self.map.plan;
        let mut strikes = Vec::from_iter(free_actions(plan).filter(|action| action.aims(&plan.moves)));
        strikes.truncate(if strikes.len() > 1 { MOST_STRIKES } else { 0 });
        let strikes = strikes.into_iter().map(|first| self.model(group, hero, Step::Free(Some(first))));
        let strikes = strikes.collect::<Result<Vec<_>, _>>()?;
        for (at, class) in classes.list.iter().enumerate() {
            let is_flight = class.typical.sort == Sort::Escape;
            if layers.after(layers.count - 1, at).is_some() && (fled.is_some() || !is_flight) {
                let model = self.model(group, hero, Step::Spend(class.typical.action, class.dose))?;
                spends.push((at, model, fled.filter(|_| is_flight)));
            }
        }

        let graph = self.graph(group, hero)?;
        let mut during = Table::new(layers, 1 + levels + graph.states.len(), width);
        let [mut sum, mut best, mut row] = [(); 3].map(|()| vec![0.0; width]);
        for layer in 0..layers.count {
            let paid =
                spends.iter().filter_map(|(at, model, fled)| Some((layers.after(layer, *at)?, model, fled)));
            let paid: Vec<_> = paid.collect();
            // A mistake may spend any of them. The free steps have their own mistakes.
            let slip = self.mistakes as f32 / (paid.len() + free_actions(plan).count()) as f32;
            during.row_mut(layer, 0).copy_from_slice(won.row(layer, 0));
            let mut outcomes = 0;
            for level in 1..=levels {
                let mut weigh = |row: &mut [f32], all: &[Outcome], table: &Table, layer| {
                    row.fill(0.0);
                    all.iter().for_each(|each| each.change.add(row, table.row(layer, each.level)));
                    outcomes += all.len() + 2;
                };
                sum.fill(0.0);
                for (at, case) in free[level - 1].iter().enumerate() {
                    weigh(&mut best, &case.outcomes, &during, layer);
                    for model in &strikes {
                        weigh(&mut row, &model[level - 1][at].outcomes, &during, layer);
                        raise(&mut best, &row);
                    }
                    for &(after, model, fled) in &paid {
                        weigh(&mut row, &model[level - 1][at].outcomes, fled.unwrap_or(&during), after);
                        raise(&mut best, &row);
                        add(&mut sum, case.chance * slip, &row);
                    }
                    add(&mut sum, DISCOUNT * case.chance * (1.0 - slip * paid.len() as f32), &best);
                }
                sum[0] = NEARLY_WON
                    / ((setting.battles_after + battles_left) as f32 + level as f32 / levels as f32);
                during.row_mut(layer, level).copy_from_slice(&sum);
            }
            outcomes += self.value_graph(&graph, &mut during, layer, fled);
            self.meter.spend(outcomes * (CELLS_PER_UNIT + width) / CELLS_PER_UNIT)?;
        }
        let start = graph.row(Half::Hero, || threat.start_key);
        let start = start.unwrap_or(resolution.level(threat, threat.start_size));
        let before = self.pause(setting, during.before_gain(start, &Amounts::default(), layers, width))?;
        Ok(BattleValues { before, during, graph })
    }

    /// Fills the graph's rows of a layer whose levels are known. Returns how many outcomes it weighed.
    fn value_graph(&self, graph: &Graph, during: &mut Table, layer: usize, fled: Option<&Table>) -> usize {
        let (states, mut outcomes) = (graph.states.iter().zip(during.levels - graph.states.len()..), 0);
        let [mut row, mut best, mut any] = [(); 3].map(|()| vec![0.0; during.width]);
        // A circle begins from the levels' worth, and gets near its own in two rounds.
        for (state, at) in states.clone().filter(|_| graph.has_cycles) {
            row.fill(0.0);
            split(state.level).for_each(|(level, share)| add(&mut row, share, during.row(layer, level)));
            during.row_mut(layer, at).copy_from_slice(&row);
        }
        let replies = states.clone().filter(|(state, _)| state.half == Half::Foes);
        let earlier = replies.chain(states.clone()).filter(|_| graph.has_cycles);
        for (State { level, branches, .. }, at) in earlier.chain(states) {
            let mut choices = 0;
            best.fill(0.0);
            any.fill(0.0);
            for branch in branches {
                let is_flight = |class: usize| self.detail.classes.list[class].typical.sort == Sort::Escape;
                let table = if branch.class.is_some_and(is_flight) { fled } else { Some(&*during) };
                let after = branch.class.map_or(Some(layer), |class| during.layers.after(layer, class));
                let Some((table, after)) = table.zip(after) else { continue };
                row.fill(0.0);
                branch
                    .outcomes
                    .iter()
                    .for_each(|each| each.change.add(&mut row, table.row(after, each.level)));
                raise(&mut best, &row);
                add(&mut any, branch.count as f32, &row);
                (choices, outcomes) = (choices + branch.count, outcomes + branch.outcomes.len() + 2);
            }
            let (fallen, own) = (during.row(layer, (*level as usize).max(1))[0], during.row_mut(layer, at));
            own.fill(0.0);
            add(own, DISCOUNT * (1.0 - self.mistakes as f32), &best);
            add(own, DISCOUNT * self.mistakes as f32 / choices as f32, &any);
            own[0] = fallen;
        }
        outcomes
    }

    fn graph(&mut self, group: &Group, hero: Stats) -> Result<Arc<Graph>, SolveError> {
        let (threat, Detail { resolution, classes, .. }) = (&self.threats[group.threat], self.detail);
        // A move of a graph is one use, so it cannot pay in doses of several.
        if self.most_rows < 30 || classes.list.iter().any(|class| class.dose > 1) {
            return Ok(Arc::default());
        }
        let (plan, hero, mut work) = (self.map.plan, threat.hero_like(hero), 0);
        let graph = self.graphs.entry((group.threat, hero)).or_insert_with(|| {
            let counted =
                classes.list.iter().enumerate().filter(|(_, class)| class.typical.sort != Sort::Useless);
            let counted = counted.map(|(at, class)| (class.typical.action, Some(at)));
            let actions = Vec::from_iter(free_actions(plan).map(|action| (action, None)).chain(counted));
            let mut explorer = Explorer::new(threat, threat.sparring(plan, &hero), *resolution, &actions);
            let graph = explorer.explore(self.most_rows);
            work = explorer.sparring.work;
            graph.into()
        });
        self.meter.spend(work as usize).map(|()| graph.clone())
    }

    fn model(&mut self, group: &Group, hero: Stats, step: Step) -> Result<Arc<Model>, SolveError> {
        let (threat, resolution) = (&self.threats[group.threat], self.detail.resolution);
        let (hero, mut work) = (threat.hero_like(hero), 0);
        let model = self.models.entry((group.threat, hero, step, resolution)).or_insert_with(|| {
            let outcomes;
            (outcomes, work) =
                model::sampled((self.map.plan, &hero), threat, step, resolution, self.mistakes);
            outcomes.into()
        });
        self.meter.spend(work as usize).map(|()| model.clone())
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
