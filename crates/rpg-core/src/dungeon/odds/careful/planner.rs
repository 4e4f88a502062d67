//! Making a plan within a budget: it learns each threat, improves an order of rooms on coarse tables, and then values
//! the best order as finely as it can.

use alloc::collections::BTreeMap;
use alloc::vec;
use alloc::vec::Vec;

use foldhash::fast::FixedState;
use hashbrown::{HashMap, HashSet};

use super::battle::Models;
use super::model::Resolution;
use super::order::{Approaches, Change, go_round};
use super::sites::{Site, sites};
use super::supplies::{Classes, Sort, Supply, counts, index, is_counted};
use super::threat::Threat;
use super::tour::{Map, Stop, Want, Wanted, tour};
use super::values::{Detail, Valued, Valuer};
use crate::combat::{Action, Event};
use crate::dungeon::model::{Dungeon, Plan, RoomId};
use crate::dungeon::odds::audit::best_possible_hero;
use crate::dungeon::play::State;
use crate::game::Log;
use crate::learn::Spread;
use crate::monster::FightKey;
use crate::solve::{Budget, Meter, SolveError};
use crate::sorting;

/// The budget's work is divided by these, for practice and for the search.
const PRACTICE_SHARE: u64 = 10;
const SEARCH_SHARE: u64 = 3;
/// About the units of work for one cell of a coarse table, and the budget's units for one of the final plan.
const WORK_PER_CELL: u64 = 4;
const BUDGET_PER_CELL: u64 = 50;
const MOST_CELLS: u64 = 60_000_000;
/// From the finest: the most levels, columns and positions, and the layers that must be left to count supplies with.
const RESOLUTIONS: [(usize, u32, usize, usize); 6] =
    [(96, 256, 8, 400), (64, 128, 8, 200), (40, 64, 6, 120), (20, 48, 4, 60), (12, 24, 3, 4), (6, 16, 1, 0)];
/// A worth that leaves nothing to search for.
const CERTAIN: f32 = 0.997;
/// A worth below which the search may have gone astray.
const DOUBTFUL: f32 = 0.1;
/// The most rooms with a boost that the hero decides about on the spot.
const MOST_DOUBTS: usize = 5;

/// What is learnt of a dungeon, and holds from any state of it.
pub(super) struct Planner {
    dungeon: Dungeon,
    mistakes: f64,
    /// The most that the hero can have.
    health: u32,
    pub threats: Vec<Threat>,
    known: HashMap<Vec<FightKey>, usize, FixedState>,
    strengths: HashMap<Action, f32, FixedState>,
    models: Models,
    /// The rooms of the last plan, in order.
    earlier: Vec<RoomId>,
}

/// A tour from one state, with what every point of it is worth.
pub(super) struct Planned {
    pub sites: Vec<Option<Site>>,
    pub detail: Detail,
    pub tour: Valued,
}

struct Search<'a> {
    valuer: Valuer<'a>,
    approaches: &'a Approaches,
    /// The work at which to stop.
    until: u64,
    /// The tours that have been valued, by their rooms.
    tried: HashSet<Vec<RoomId>, FixedState>,
    best: Option<(Vec<Wanted>, f32)>,
    /// For each room, the worth with the other decision about it, as a share of the better one's.
    closeness: Vec<f32>,
}

impl Planner {
    pub(super) fn new(dungeon: &Dungeon, mistakes: f64) -> Self {
        let (threats, known, strengths, models, earlier) = Default::default();
        let health = best_possible_hero(dungeon).health().min(u32::MAX / 2);
        Self { dungeon: dungeon.clone(), mistakes, health, threats, known, strengths, models, earlier }
    }

    /// For a game that goes on. `None` if the goal cannot be reached. Past the budget it makes the roughest plan.
    pub(super) fn plan(&mut self, start: &State, budget: &Budget) -> Result<Option<Planned>, SolveError> {
        let (dungeon, work) = (self.dungeon.clone(), budget.work());
        let (plan, mut meter) = (&*dungeon.0, Meter::new(&budget.clone().with_work(u64::MAX)));
        let mut sites = sites(plan, start);
        let map = Map { plan, start, sites: &sites };
        let toll = |room| u64::from(map.lasting_effect(room).min(0).unsigned_abs());
        let approaches =
            Approaches::new(map, |room| Some(sites[room].as_ref().map_or(toll(room), |site| site.cost)));
        let mut is_reached = vec![false; sites.len()];
        approaches.rooms.iter().for_each(|&room| is_reached[room] = true);
        sites
            .iter_mut()
            .zip(is_reached)
            .filter(|(_, is_reached)| !is_reached)
            .for_each(|(site, _)| *site = None);
        if sites[plan.goal].is_none() {
            return Ok(None);
        }
        self.learn(start, &mut sites, &approaches.rooms, budget, &mut meter)?;
        let map = Map { plan, start, sites: &sites };
        let supplies = self.supplies(map, &mut meter)?;

        let trials = (10 * sites.iter().flatten().count() as u64).clamp(20, 400);
        let coarse = self.detail(map, &supplies, work / SEARCH_SHARE / trials / WORK_PER_CELL);
        let cells = (work / BUDGET_PER_CELL).min(MOST_CELLS);
        let fine = |doubts: usize| self.detail(map, &supplies, cells >> doubts);
        let is_enough = |&doubts: &usize| {
            let [with, without] = [fine(doubts), fine(0)];
            with.resolution.most_levels >= 64
                && with.classes.layer_count() >= without.classes.layer_count().min(300)
        };
        let most_doubts = (1..=MOST_DOUBTS).take_while(is_enough).count();
        let mut details = Vec::from_iter((0..=most_doubts).map(fine));

        let (until, Self { threats, models, mistakes, earlier, .. }) =
            (meter.used().work() + work / SEARCH_SHARE, self);
        let valuer = Valuer { map, threats, detail: &coarse, mistakes: *mistakes, models, meter: &mut meter };
        let closeness = vec![0.0; sites.len()];
        let mut search = Search {
            valuer,
            approaches: &approaches,
            until,
            tried: HashSet::default(),
            best: None,
            closeness,
        };
        let Some(order) = search.run(earlier, most_doubts)? else { return Ok(None) };
        let Some(stops) = tour(map, &order, &mut 0, u64::MAX) else { return Ok(None) };
        let detail = details.swap_remove(order.iter().filter(|wanted| wanted.want == Want::Maybe).count());
        let detail = Detail { spare_cells: cells, ..detail };
        let mut valuer = Valuer { detail: &detail, ..search.valuer };
        let mut valued = valuer.value(stops)?;
        // Coarse tables that saw no win had nothing to choose by, so the order with every reward gets a second look.
        let every_reward = (valued.worth < DOUBTFUL).then(|| approaches.first_orders(map).nth(1)).flatten();
        if let Some(stops) = every_reward.and_then(|order| tour(map, &order, &mut 0, work / SEARCH_SHARE)) {
            let other = valuer.value(stops)?;
            valued = if other.worth > valued.worth { other } else { valued };
        }
        *earlier = valued.stops.iter().filter(|stop| stop.clears).map(|stop| stop.room).collect();
        Ok(Some(Planned { sites, detail, tour: valued }))
    }

    /// Gives each group its threat. A new one is practised by a hero with all that lies nearer.
    fn learn(
        &mut self,
        start: &State,
        sites: &mut [Option<Site>],
        rooms: &[RoomId],
        budget: &Budget,
        meter: &mut Meter,
    ) -> Result<(), SolveError> {
        let (plan, mut hero, mut new) = (&*self.dungeon.0, start.stats, Vec::new());
        let mut known = self.known.clone();
        for &room in rooms {
            let Some(Site { floor, groups, .. }) = &mut sites[room] else { continue };
            hero = floor.boost(hero);
            for group in groups {
                let key =
                    group.monsters.iter().map(|&at| plan.rooms[room].monsters[at].fight_key()).collect();
                group.threat = *known.entry(key).or_insert_with(|| {
                    let roster = match group.monsters[..] {
                        [only] => plan.duel_roster(room, only),
                        _ => plan.pack_roster(room, &group.monsters.clone().into()),
                    };
                    new.push((hero.with_health(self.health), roster));
                    self.threats.len() + new.len() - 1
                });
                hero = group.drops.boost(hero);
            }
        }
        let (work, mut learnt) = (budget.work() / PRACTICE_SHARE / new.len().max(3) as u64, Vec::new());
        for some in new.chunks(16) {
            for (threat, work) in
                budget.map(some, |(hero, roster)| Threat::learn(plan, *hero, roster.clone(), work))
            {
                meter.spend(work as usize)?;
                learnt.push(threat);
            }
        }
        self.threats.append(&mut learnt);
        self.known = known;
        Ok(())
    }

    /// All that the hero has or could find to spend.
    fn supplies(
        &mut self,
        Map { plan, start, sites }: Map<'_>,
        meter: &mut Meter,
    ) -> Result<Vec<Supply>, SolveError> {
        let (skills, mut supplies) = (plan.hero.skills(), BTreeMap::<usize, (Action, u32)>::new());
        let found = sites
            .iter()
            .flatten()
            .flat_map(Site::finds)
            .flat_map(|find| &find.uses)
            .map(|&action| (action, 1));
        let is_free_heal = |action: &Action| !is_counted(*action, skills) && action.only_heals(&plan.moves);
        let free_heals = (0..skills.len()).map(Action::Use).filter(is_free_heal).map(|action| (action, 1));
        for (action, count) in
            counts(&start.supplies).chain(found).chain(free_heals).filter(|each| each.1 > 0)
        {
            let total = &mut supplies.entry(index(action)).or_insert((action, 0)).1;
            *total = total.saturating_add(count);
        }
        let mut longest = Vec::from_iter(&self.threats);
        sorting::sort_by(&mut longest, |one, other| other.rounds.total_cmp(&one.rounds));
        longest.truncate((100 / supplies.len().max(1)).clamp(1, 8));
        longest.extend(self.threats.iter().max_by_key(|threat| threat.fighters()));

        let mut supply = |(action, count): (Action, u32)| {
            let (mut work, only_heals) = (0, action.only_heals(&plan.moves));
            let strength = *self.strengths.entry(action).or_insert_with(|| match action {
                Action::Flee => 1.0,
                _ if only_heals => healing(plan, action, self.health),
                _ => longest.iter().map(|threat| threat.saving(plan, action, &mut work)).fold(0.0, f32::max),
            });
            let (sort, count) = match action {
                Action::Flee => (Sort::Escape, count),
                _ if strength < 0.05 => (Sort::Useless, count),
                _ if is_free_heal(&action) => (Sort::FreeHeal, (2.0 * self.health as f32 / strength) as u32),
                _ if only_heals => (Sort::Heal, count),
                Action::Use(id) if plan.moves[id].targets > 1 => (Sort::ManyTargets, count),
                _ if action.aims(&plan.moves) => (Sort::OneTarget, count),
                _ => (Sort::NoTarget, count),
            };
            meter.spend(work as usize).map(|()| Supply { action, sort, count: count as f32, strength })
        };
        supplies.into_values().map(&mut supply).collect()
    }

    /// The finest in which a tour of every site has about so many cells.
    fn detail(&self, map: Map<'_>, supplies: &[Supply], cells: u64) -> Detail {
        let all_layers = Classes::new(supplies, 1 << 16, self.health).layer_count();
        let detail = |(most_levels, columns, positions, least_layers): (usize, u32, usize, usize)| {
            let resolution = Resolution { most_levels, unit: self.health.div_ceil(columns), positions };
            let rows = |site: &Site| {
                3 + site
                    .groups
                    .iter()
                    .map(|group| 3 + resolution.levels(&self.threats[group.threat]))
                    .sum::<usize>()
            };
            let rows = map.sites.iter().flatten().map(rows).sum::<usize>() as u64;
            let layers = (cells / rows / u64::from(8 + self.health / resolution.unit)).min(1 << 16) as usize;
            let classes = || Classes::new(supplies, layers, self.health);
            (layers >= least_layers.min(all_layers)).then(|| Detail {
                resolution,
                classes: classes(),
                spare_cells: 0,
            })
        };
        RESOLUTIONS.into_iter().find_map(detail).expect("the coarsest asks for no layers")
    }
}

/// What an action that only heals restores on average, to a hero who can have so much.
fn healing(plan: &Plan, action: Action, most: u32) -> f32 {
    let restored = |mut dice| {
        let mut health = 0;
        action.heal(&plan.moves, &mut health, most, &mut dice, &mut Log::<Event>::discarded());
        health as f32
    };
    Spread::each(Spread::FULL, Spread::SHIFTS[0]).map(restored).sum::<f32>() / Spread::FULL as f32
}

impl Search<'_> {
    /// The best order that it finds, with up to so many rooms left in doubt. It keeps to an earlier plan if it can.
    fn run(&mut self, earlier: &[RoomId], most_doubts: usize) -> Result<Option<Vec<Wanted>>, SolveError> {
        const CHANGES: [Change; 8] = {
            use Change::{Earlier, First, Last, Later, Toggle};
            [Toggle, Last, First, Later(2), Toggle, Earlier(2), Later(1), Later(4)]
        };
        let (map, approaches) = (self.valuer.map, self.approaches);
        // A later search has too little work to better the first, and on its rough tables it would go astray.
        let earlier = (!earlier.is_empty()).then(|| approaches.around(map, earlier, None));
        if let Some(order) = earlier.filter(|order| tour(map, order, &mut 0, u64::MAX).is_some()) {
            return Ok(Some(order));
        }
        for (tried, order) in approaches.first_orders(map).enumerate() {
            self.offer(order)?;
            if tried > 0 && self.is_over() {
                break;
            }
        }
        let mut unchanged = 0;
        for change in CHANGES.into_iter().cycle() {
            let Some((order, worth)) = self.best.clone() else { return Ok(None) };
            if unchanged == CHANGES.len() || self.is_over() {
                break;
            }
            for Wanted { room, .. } in order {
                if !self.is_over() {
                    self.try_change(room, change)?;
                }
            }
            unchanged = if self.best.as_ref().is_some_and(|best| best.1 > worth) { 0 } else { unchanged + 1 };
        }
        self.best.take().map(|best| self.with_doubts(best, most_doubts)).transpose()
    }

    /// The most work for walking one tour. There is none until some tour has been found.
    fn tour_limit(&self) -> u64 {
        if self.best.is_some() { (self.until / 8).max(1_000_000) } else { u64::MAX }
    }

    fn is_over(&self) -> bool {
        self.best
            .as_ref()
            .is_some_and(|best| best.1 >= CERTAIN || self.valuer.meter.used().work() >= self.until)
    }

    fn try_change(&mut self, room: RoomId, change: Change) -> Result<(), SolveError> {
        let (map, Some((order, best))) = (self.valuer.map, &self.best) else { return Ok(()) };
        let (at, best) = (order.iter().position(|wanted| wanted.room == room), *best);
        self.valuer.meter.spend(order.len())?;
        let Some(mut changed) = at.and_then(|at| self.approaches.changed(order, at, change)) else {
            return Ok(());
        };
        let mut work = 0;
        if change == Change::Toggle && tour(map, &changed, &mut work, self.tour_limit()).is_none() {
            go_round(map, &mut changed, room);
        }
        self.valuer.meter.spend(2 * work as usize)?;
        if let Some(worth) = self.offer(changed)?.filter(|_| change == Change::Toggle) {
            self.closeness[room] = worth.min(best) / worth.max(best);
        }
        Ok(())
    }

    /// Keeps an order if it is the best so far. Returns its worth, unless it has no tour or one that has been tried.
    fn offer(&mut self, order: Vec<Wanted>) -> Result<Option<f32>, SolveError> {
        let mut work = 0;
        let stops = tour(self.valuer.map, &order, &mut work, self.tour_limit());
        self.valuer.meter.spend(work as usize)?;
        let is_new = |stops: &Vec<Stop>| self.tried.insert(stops.iter().map(|stop| stop.room).collect());
        let Some(stops) = stops.filter(is_new) else { return Ok(None) };
        let worth = self.valuer.value(stops)?.worth;
        if self.best.as_ref().is_none_or(|best| worth > best.1 * (1.0 + 2e-5)) {
            self.best = Some((order, worth));
        }
        Ok(Some(worth))
    }

    /// Leaves the closest decisions about boosts to be made on the spot, each only if that does no harm.
    fn with_doubts(
        &mut self,
        (mut order, mut best): (Vec<Wanted>, f32),
        most: usize,
    ) -> Result<Vec<Wanted>, SolveError> {
        let (map, closeness) = (self.valuer.map, core::mem::take(&mut self.closeness));
        let is_close = |&at: &usize| {
            closeness[order[at].room] > 0.7 && map.sites[order[at].room].as_ref().is_some_and(Site::boosts)
        };
        let mut doubts = Vec::from_iter((0..order.len()).filter(is_close));
        sorting::sort_by(&mut doubts, |&a, &b| closeness[order[b].room].total_cmp(&closeness[order[a].room]));
        for at in doubts.into_iter().take(most) {
            let decided = core::mem::replace(&mut order[at].want, Want::Maybe);
            match tour(map, &order, &mut 0, u64::MAX).map(|stops| self.valuer.value(stops)).transpose()? {
                Some(valued) if valued.worth > best => best = valued.worth,
                _ => order[at].want = decided,
            }
        }
        Ok(order)
    }
}
