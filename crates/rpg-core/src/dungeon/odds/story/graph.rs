//! The situations of a story's sketch that are known so far, and what each is worth to a hero of any fitness.

use alloc::boxed::Box;
use alloc::sync::Arc;
use alloc::vec::Vec;

use super::fitness::{CELLS, Grid, Shift};
use super::tolls::{TollId, Tolls};
use crate::Status;
use crate::dice::Chance;
use crate::dungeon::explore::{Concern, Deed, Key, Sequel, Sketch, Stride, follow, sequel_work};
use crate::dungeon::model::{Branch, Dungeon, Item};
use crate::dungeon::play::{Run, State, Stroke};
use crate::solve::{Components, ExhaustiveDice, Interner, Meter, SolveError};

/// Each stride keeps this share of the worth, so that no circle is as good as the way out of it.
const HASTE: f32 = 1.0 - 2e-5;
const NO_CHOICE: u16 = u16::MAX;
/// A cycle is gone over until no worth rises by this share, or so many times.
const SETTLED: f32 = 1e-5;
const MOST_SWEEPS: usize = 400;

/// A place in [`Graph::nodes`]. The first is the start of the game.
pub(super) type NodeId = u32;

pub(super) struct Graph {
    /// With no loot, unless the story could tell.
    pub dungeon: Dungeon,
    has_loot: bool,
    pub sketch: Sketch,
    pub tolls: Tolls,
    grid: Grid,
    pub nodes: Vec<Node>,
    /// Of each node but the first.
    keys: Interner<Key>,
    pub causes: Interner<Cause>,
    pub shifts: Vec<Shift>,
}

pub(super) struct Node {
    pub state: State,
    /// `None` until it is expanded. Until then it is worth nothing.
    pub options: Option<Vec<Choice>>,
    table: Option<Box<Table>>,
}

struct Table {
    worths: [f32; CELLS],
    choices: [u16; CELLS],
}

pub(super) struct Choice {
    pub stride: Stride,
    pub arrivals: Vec<Arrival>,
}

pub(super) struct Arrival {
    pub chance: f32,
    /// A place among the causes and their shifts.
    pub shift: u32,
    pub outcomes: Vec<Branch>,
    /// Or else whether the game is won.
    pub to: Result<NodeId, bool>,
}

#[derive(PartialEq, Eq, Hash)]
pub(super) struct Cause {
    maximum: u32,
    toll: Option<TollId>,
    pub strokes: Vec<Stroke>,
    gain: u32,
}

impl Graph {
    pub(super) fn new(real: &Dungeon, mistakes: f64) -> Self {
        let is_noticed = |item: &Item| real.0.key(item).is_some() || real.0.script.kind_of(item).is_some();
        let (mut dungeon, has_loot) = (real.clone(), real.0.loot.iter().any(is_noticed));
        if !has_loot {
            Arc::make_mut(&mut dungeon.0).rooms.iter_mut().for_each(|room| room.loot = Chance::percent(0));
        }
        let (plan, tolls) = (&*dungeon.0, Tolls::new(real, mistakes));
        let heals_freely = plan.moves[..plan.skills]
            .iter()
            .any(|it| it.only_heals() && it.uses.is_none() && !plan.is_tabletop());
        let (sketch, grid) =
            (Sketch::new(plan, Concern::of_odds()), Grid::new(tolls.most_reserve(real), heals_freely));
        let (nodes, (keys, causes, shifts)) =
            ([Node { state: State::new(plan), options: None, table: None }].into(), Default::default());
        Self { dungeon, has_loot, sketch, tolls, grid, nodes, keys, causes, shifts }
    }

    /// A real game as the sketch has it, outside any battle.
    fn sketched(&self, state: &State) -> State {
        let (plan, mut sketched) = (&*self.dungeon.0, State { combat: None, ..state.clone() });
        let is_loot = |room: usize, slot| !self.has_loot && slot == plan.rooms[room].items.len();
        for &id in state.inventory.iter().chain(&state.used).filter(|id| is_loot(id.room, id.slot)) {
            sketched.stats = state.item(plan, id).unboost(sketched.stats, plan.hero.stats());
        }
        for (room, visit) in sketched.visits.iter_mut() {
            visit.floor.retain(|&slot| !is_loot(room, slot));
        }
        self.sketch.reduce(plan, sketched)
    }

    pub(super) fn cell(&self, state: &State) -> usize {
        self.grid.cell(state.health, state.stats.health(), self.tolls.reserve(state))
    }

    /// For a real game. `None` where the graph knows of no win.
    pub(super) fn best(&self, state: &State) -> Option<Stride> {
        let node = 1 + self.keys.find(&Key::of(&self.sketched(state)))?;
        let stride = self.choice(node, self.cell(state))?.stride;
        // The nearest cell may be below full health where the hero is not.
        let is_a_rest = matches!(stride, Stride::Do(Deed::Rest(_)));
        (!is_a_rest || state.health < state.stats.health()).then_some(stride)
    }

    pub(super) fn choice(&self, id: NodeId, cell: usize) -> Option<&Choice> {
        let node = &self.nodes[id as usize];
        node.options.as_ref()?.get(usize::from(node.table.as_ref()?.choices[cell]))
    }

    pub(super) fn add_game(&mut self, state: &State, meter: &mut Meter) -> Result<NodeId, SolveError> {
        self.add(self.sketched(state), meter)
    }

    fn add(&mut self, state: State, meter: &mut Meter) -> Result<NodeId, SolveError> {
        let id = 1 + self.keys.intern(Key::of(&state), 0, meter)?;
        if id as usize == self.nodes.len() {
            self.nodes.push(Node { state, options: None, table: None });
        }
        Ok(id)
    }

    /// Lists a node's options, unless it has them.
    pub(super) fn expand(&mut self, id: NodeId, dice: &mut ExhaustiveDice) -> Result<(), SolveError> {
        let Node { state, options: None, .. } = &self.nodes[id as usize] else { return Ok(()) };
        let (state, dungeon, mut options) = (state.clone(), self.dungeon.clone(), Vec::new());
        let plan = &*dungeon.0;
        for stride in if id == 0 { [Stride::Open].into() } else { self.sketch.strides(plan, &state) } {
            let play = |run: &mut Run<'_>| {
                let mut next = state.clone();
                self.sketch.play(&mut next, stride, run, &mut |_, _| {});
                next
            };
            let mut sequels = Vec::new();
            follow(plan, &play, dice, &mut |chance, sequel, meter| {
                meter.spend(2 * sequel_work(&sequel.state))?;
                sequels.push((chance, sequel));
                Ok(())
            })?;
            let (toll, mut arrivals) = (self.tolls.of(&state, stride), Vec::new());
            for (chance, sequel) in sequels {
                self.arrive(&mut arrivals, (&state, toll), chance as f32, sequel, &mut dice.meter)?;
            }
            options.push(Choice { stride, arrivals });
        }
        options.truncate(NO_CHOICE.into());
        self.nodes[id as usize].options = Some(options);
        dice.meter.spend(core::mem::take(&mut self.tolls.work))
    }

    fn arrive(
        &mut self,
        arrivals: &mut Vec<Arrival>,
        (from, toll): (&State, Option<TollId>),
        chance: f32,
        Sequel { state, trace }: Sequel,
        meter: &mut Meter,
    ) -> Result<(), SolveError> {
        let (plan, maximum) = (&*self.dungeon.0, from.stats.health());
        let gain = (self.tolls.reserve(&state) - self.tolls.reserve(from)) as u32;
        let cause = Cause { maximum, toll, strokes: trace.strokes, gain };
        let to = match state.status(plan) {
            Status::Playing => Ok(self.add(self.sketch.reduce(plan, state), meter)?),
            status => Err(status == Status::Won),
        };
        let shift = match self.causes.find(&cause) {
            Some(known) => known,
            None => {
                meter.spend(CELLS * 100 * (1 + cause.strokes.len()))?;
                let shift = self.grid.shift(
                    maximum,
                    toll.map(|id| &self.tolls.losses[id]),
                    &cause.strokes,
                    gain as f32,
                )?;
                let id = self.causes.add(cause, 0, meter)?;
                self.shifts.push(shift);
                id
            }
        };
        meter.spend(arrivals.len())?;
        match arrivals.iter_mut().find(|known| (known.shift, known.to) == (shift, to)) {
            Some(known) => known.chance += chance,
            None => arrivals.push(Arrival { chance, shift, outcomes: trace.outcomes, to }),
        }
        Ok(())
    }

    /// Works a node's worth out again from what it leads to. Returns whether that has risen by much, and the work.
    pub(super) fn update(&mut self, id: NodeId) -> (bool, usize) {
        let (mut table, mut work) = (Table { worths: [0.0; CELLS], choices: [NO_CHOICE; CELLS] }, 0);
        for (place, option) in (0..).zip(self.nodes[id as usize].options.iter().flatten()) {
            let (mut worths, mut has_worth) = ([0.0; CELLS], false);
            for Arrival { chance, shift, to, .. } in &option.arrivals {
                let after = match *to {
                    Ok(to) => self.nodes[to as usize].table.as_ref().map(|table| &table.worths),
                    Err(is_won) => is_won.then_some(&[1.0; CELLS]),
                };
                let shift = &self.shifts[*shift as usize];
                after.inspect(|after| shift.add(&mut worths, HASTE * chance, after));
                (has_worth, work) = (has_worth || after.is_some(), work + after.map_or(1, |_| shift.work()));
            }
            for cell in (0..CELLS).filter(|_| has_worth) {
                let is_better = worths[cell] > table.worths[cell];
                table.choices[cell] = if is_better { place } else { table.choices[cell] };
                table.worths[cell] = if is_better { worths[cell] } else { table.worths[cell] };
            }
        }
        let known = &mut self.nodes[id as usize].table;
        let before = known.as_ref().map_or(&[0.0; CELLS], |known| &known.worths);
        let has_risen = table.worths.iter().zip(before).any(|(now, before)| *now > before * (1.0 + SETTLED));
        match known {
            Some(known) => **known = table,
            None => *known = has_risen.then(|| table.into()),
        }
        (has_risen, 20 + work)
    }

    /// Updates all that a node leads to. With too little work, cycles are gone over fewer times.
    pub(super) fn solve(&mut self, root: NodeId, work: u64, meter: &mut Meter) -> Result<(), SolveError> {
        let onward = |id: u32| {
            let options = self.nodes[id as usize].options.iter().flatten();
            options.flat_map(|option| &option.arrivals).filter_map(|arrival| arrival.to.ok())
        };
        let order = Components::find(self.nodes.len(), [root].into_iter(), onward, meter)?;
        let (mut allowed, share) = (0, work / order.nodes.len() as u64);
        for members in order.each() {
            allowed += (share * members.len() as u64) as i64;
            for sweep in 0..MOST_SWEEPS {
                let mut has_risen = false;
                for at in 0..members.len() {
                    let (rose, work) =
                        self.update(members[if sweep % 2 == 0 { at } else { members.len() - 1 - at }]);
                    (has_risen, allowed) = (has_risen || rose, allowed - work as i64);
                    meter.spend(work)?;
                }
                if !has_risen || (allowed < 0 && sweep >= 4) {
                    break;
                }
            }
        }
        Ok(())
    }
}
