//! Listing a fight's steps with the engine's own.

use alloc::vec::Vec;

use super::fight_graph::{Edge, FightGraph, LOST, Layout, Shape, Slot, UNREACHED};
use super::fight_order::put_in_order;
use super::fight_step::{Step, StepMemo, Weighted};
use crate::combat::{Action, Battle, Matchup, Phase, Stock};
use crate::solve::{Components, ExhaustiveDice, Interner, SolveError};

struct Builder<'a> {
    matchup: Matchup<'a>,
    acts: &'a [Action],
    dice: &'a mut ExhaustiveDice,
    graph: FightGraph,
    /// For each plane, one for each act. The first serves for the monster's move.
    memos: Vec<StepMemo>,
    waiting: Vec<Slot>,
    edges: Vec<Edge>,
    /// The shape in hand, kept for its allocation.
    choices: Vec<Option<u32>>,
    /// For each plane, the shape of the slot listed last. Neighbours mostly share one, and comparing beats hashing.
    last_shapes: Vec<u32>,
}

pub(super) fn build(
    matchup: Matchup<'_>,
    acts: &[Action],
    stock: &Stock,
    dice: &mut ExhaustiveDice,
) -> Result<FightGraph, SolveError> {
    let row_len = matchup.hero.health().saturating_add(1);
    let plane_len =
        row_len.checked_mul(matchup.foe.stats().health() + 1).ok_or_else(|| dice.meter.out_of_memory())?;
    let graph = FightGraph {
        layout: Layout { row_len, plane_len, planes: Interner::default() },
        slots: Vec::new(),
        shapes: Interner::default(),
        lists: Interner::default(),
        order: Components::default(),
        places: Vec::new(),
        size: 0,
    };
    let held = dice.meter.used().memory();
    let (memos, waiting, edges, choices, last_shapes) = Default::default();
    let mut builder = Builder { matchup, acts, dice, graph, memos, waiting, edges, choices, last_shapes };
    builder.list_all()?;
    let (mut graph, meter) = (builder.graph, &mut dice.meter);
    put_in_order(&mut graph, acts, stock, meter)?;
    meter.release((meter.used().memory() - held).saturating_sub(graph.bytes()));
    Ok(graph)
}

impl Builder<'_> {
    fn list_all(&mut self) -> Result<(), SolveError> {
        self.shape(&Shape::Unreached)?;
        self.shape(&Shape::Lost)?;
        self.plane(Layout::first_plane())?;
        for health in 1..self.graph.layout.row_len as usize {
            let slot = self.graph.layout.opening(health);
            self.graph.slots[slot as usize] = LOST;
            self.dice.meter.push(&mut self.waiting, slot)?;
        }
        while let Some(slot) = self.waiting.pop() {
            self.graph.slots[slot as usize] = self.list(slot)?;
        }
        Ok(())
    }

    fn list(&mut self, slot: Slot) -> Result<u32, SolveError> {
        let battle = self.graph.layout.battle(slot);
        let shape = match battle.phase {
            _ if battle.vitals.hero == 0 => return Ok(LOST),
            _ if battle.vitals.monster == 0 => Shape::Won,
            Phase::Fled => Shape::Fled,
            Phase::Choose => {
                let mut choices = core::mem::take(&mut self.choices);
                choices.clear();
                for (place, act) in self.acts.iter().enumerate() {
                    let is_legal = act
                        .check(self.matchup.moves, None, battle.vitals.hero == self.matchup.hero.health())
                        .is_ok();
                    choices.push(if is_legal {
                        Some(self.step(slot, battle, place, Some(*act))?)
                    } else {
                        None
                    });
                }
                Shape::Choose(choices)
            }
            _ => Shape::Reply(self.step(slot, battle, 0, None)?),
        };
        let plane = (slot / self.graph.layout.plane_len) as usize;
        if self.graph.shapes.values()[self.last_shapes[plane] as usize] != shape {
            self.last_shapes[plane] = self.shape(&shape)?;
        }
        if let Shape::Choose(choices) = shape {
            self.choices = choices;
        }
        Ok(self.last_shapes[plane])
    }

    /// The list of edges for one of the hero's acts, or else for the monster's move.
    fn step(
        &mut self,
        slot: Slot,
        battle: Battle,
        place: usize,
        action: Option<Action>,
    ) -> Result<u32, SolveError> {
        let at = (slot / self.graph.layout.plane_len) as usize * self.acts.len() + place;
        let (step, memo) = (Step { matchup: self.matchup, action }, &mut self.memos[at]);
        memo.decide(step, battle, self.dice)?;
        self.dice.meter.spend(4 + memo.decisions.len())?;
        let list = match memo.run(step, battle, &mut self.dice.meter)?.and_then(|run| run.list) {
            Some(known) => known,
            None => self.new_list(slot, battle, step, at)?,
        };

        let FightGraph { lists, slots, size, .. } = &mut self.graph;
        let edges = &lists.values()[list as usize];
        *size += edges.len();
        for to in edges.iter().map(|edge| edge.to(slot)) {
            if slots[to as usize] == UNREACHED {
                slots[to as usize] = LOST;
                self.dice.meter.push(&mut self.waiting, to)?;
            }
        }
        Ok(list)
    }

    /// Resolves the decisions of the memo at a place.
    #[inline(never)]
    fn new_list(&mut self, slot: Slot, battle: Battle, step: Step<'_>, at: usize) -> Result<u32, SolveError> {
        let mut decisions = core::mem::take(&mut self.memos[at].decisions);
        self.resolve(slot, battle, step, &mut decisions)?;
        let (memo, graph, meter) = (&mut self.memos[at], &mut self.graph, &mut self.dice.meter);
        let same = memo.last_list.filter(|&last| graph.edges(last) == self.edges);
        let list = match same.or_else(|| graph.lists.find(&self.edges)) {
            Some(known) => known,
            None => graph.lists.add(self.edges.clone(), size_of_val(&self.edges[..]), meter)?,
        };
        (memo.decisions, memo.last_list) = (decisions, Some(list));
        if let Some(run) = memo.run(step, battle, meter)? {
            run.list = Some(list);
        }
        Ok(list)
    }

    /// Fills `edges`.
    #[inline(always)]
    fn resolve(
        &mut self,
        slot: Slot,
        battle: Battle,
        step: Step<'_>,
        decisions: &mut [Weighted],
    ) -> Result<(), SolveError> {
        // Endings are kept in line with the slot, so that they too are at the same offset from many.
        let lost = slot - battle.vitals.hero;
        let won = slot - self.graph.layout.within_plane(battle.vitals);
        self.edges.clear();
        self.dice.meter.reserve(&mut self.edges, decisions.len())?;
        for each in decisions {
            let next = step.resolve(battle, each.decision);
            let to = if next.vitals.hero == 0 {
                lost
            } else if next.vitals.monster == 0 {
                won + next.vitals.hero
            } else {
                let plane = Layout::plane_of(next);
                if !plane.has_same_conditions(&each.plane) {
                    (each.plane, each.base) = (plane, self.plane(plane)?);
                }
                each.base + self.graph.layout.within_plane(next.vitals)
            };
            let offset = to.wrapping_sub(slot);
            match self.edges.last_mut() {
                Some(last) if last.offset == offset => *last = Edge::new(last.chance() + each.chance, offset),
                _ => self.edges.push(Edge::new(each.chance, offset)),
            }
        }
        Ok(())
    }

    /// The first slot of a plane.
    #[inline(never)]
    fn plane(&mut self, plane: Battle) -> Result<Slot, SolveError> {
        let (graph, meter) = (&mut self.graph, &mut self.dice.meter);
        let length = graph.layout.plane_len;
        if let Some(known) = graph.layout.planes.find(&plane) {
            return Ok(known * length);
        }
        meter.spend(length as usize / 16)?;
        meter.reserve(&mut graph.slots, length as usize)?;
        graph.slots.resize(graph.slots.len() + length as usize, UNREACHED);
        meter.reserve(&mut self.memos, self.acts.len())?;
        self.memos.extend(self.acts.iter().map(|_| StepMemo::default()));
        meter.push(&mut self.last_shapes, UNREACHED)?;
        Ok(graph.layout.planes.add(plane, 0, meter)? * length)
    }

    fn shape(&mut self, shape: &Shape) -> Result<u32, SolveError> {
        let bytes = self.acts.len() * size_of::<Option<u32>>();
        let shapes = &mut self.graph.shapes;
        shapes.find(shape).map_or_else(|| shapes.add(shape.clone(), bytes, &mut self.dice.meter), Ok)
    }
}
