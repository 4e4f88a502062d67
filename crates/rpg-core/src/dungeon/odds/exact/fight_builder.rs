//! Listing a fight's steps with the engine's own.

use alloc::vec::Vec;

use super::fight_graph::{Edge, FightGraph, LOST, Layout, Shape, Slot, UNREACHED};
use super::fight_order::put_in_order;
use super::fight_step::{Step, StepMemo, Weighted};
use super::planes::Planes;
use crate::combat::{Battle, Choice, Stage, Stock};
use crate::solve::{ExhaustiveDice, Interner, SolveError};

struct Builder<'a> {
    planes: Planes<'a>,
    acts: &'a [Choice],
    dice: &'a mut ExhaustiveDice,
    graph: FightGraph,
    /// For each plane, one for each act, or else one for its forced step.
    memos: Vec<Vec<StepMemo>>,
    waiting: Vec<Slot>,
    edges: Vec<Edge>,
    /// The shape in hand, kept for its allocation.
    choices: Vec<Option<u32>>,
    /// For each plane, the shape of the slot listed last. Neighbours mostly share one, and comparing beats hashing.
    last_shapes: Vec<u32>,
}

pub(super) fn build<'a>(
    planes: Planes<'a>,
    acts: &'a [Choice],
    stock: &Stock,
    dice: &'a mut ExhaustiveDice,
) -> Result<FightGraph, SolveError> {
    let row_len = planes.sides.stats(0).health().saturating_add(1);
    let plane_len = row_len.checked_mul(planes.rows()).ok_or_else(|| dice.meter.out_of_memory())?;
    let layout = Layout { row_len, plane_len, planes: Interner::default() };
    let graph = FightGraph { layout, ..FightGraph::default() };
    let held = dice.meter.used().memory();
    let (memos, waiting, edges, choices, last_shapes) = Default::default();
    let mut builder = Builder { planes, acts, dice, graph, memos, waiting, edges, choices, last_shapes };
    builder.list_all()?;
    let (mut graph, meter) = (builder.graph, &mut builder.dice.meter);
    put_in_order(&mut graph, acts, stock, meter)?;
    meter.release((meter.used().memory() - held).saturating_sub(graph.bytes()));
    Ok(graph)
}

impl Builder<'_> {
    fn list_all(&mut self) -> Result<(), SolveError> {
        self.shape(&Shape::Unreached)?;
        self.shape(&Shape::Lost)?;
        self.plane(self.planes.plane_of(self.planes.sides.begin()))?;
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
        let Layout { row_len, plane_len, .. } = self.graph.layout;
        let sides = self.planes.sides;
        let (plane, within) = ((slot / plane_len) as usize, slot % plane_len);
        if within % row_len == 0 {
            return Ok(LOST);
        }
        let battle = &self.planes.at(
            self.graph.layout.planes.values()[plane].clone(),
            within / row_len,
            within % row_len,
        );
        let shape = match battle.cursor() {
            _ if sides.is_beaten(battle, 1) => Shape::Won,
            cursor if cursor.stage == Stage::Fled => Shape::Fled(self.planes.escape(battle)),
            cursor if cursor.is_forced(1) => Shape::Reply(self.step(slot, battle, 0, None)?),
            _ => {
                let (mut choices, moves) = (core::mem::take(&mut self.choices), sides.moves(0));
                choices.clear();
                for (place, &act @ Choice { action, target }) in self.acts.iter().enumerate() {
                    let has_target =
                        sides.stands(battle, target) || !action.aims(moves) || action.falls_on_all(moves);
                    let is_legal =
                        has_target && action.check(moves, None, within % row_len == row_len - 1).is_ok();
                    choices.push(if is_legal {
                        Some(self.step(slot, battle, place, Some(act))?)
                    } else {
                        None
                    });
                }
                Shape::Choose(choices)
            }
        };
        if self.graph.shapes.values()[self.last_shapes[plane] as usize] != shape {
            self.last_shapes[plane] = self.shape(&shape)?;
        }
        if let Shape::Choose(choices) = shape {
            self.choices = choices;
        }
        Ok(self.last_shapes[plane])
    }

    /// The list of edges for the hero's act at a place, or else for a forced step.
    fn step(
        &mut self,
        slot: Slot,
        battle: &Battle,
        place: usize,
        act: Option<Choice>,
    ) -> Result<u32, SolveError> {
        let plane = (slot / self.graph.layout.plane_len) as usize;
        let (step, memo) = (Step { planes: self.planes, act }, &mut self.memos[plane][place]);
        memo.decide(step, battle, self.dice)?;
        self.dice.meter.spend(4 + memo.decisions.len())?;
        let list = match memo.run(step, battle, &mut self.dice.meter)?.and_then(|run| run.list) {
            Some(known) => known,
            None => self.new_list(slot, battle, step, [plane, place])?,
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
    fn new_list(
        &mut self,
        slot: Slot,
        battle: &Battle,
        step: Step<'_>,
        [plane, place]: [usize; 2],
    ) -> Result<u32, SolveError> {
        let mut decisions = core::mem::take(&mut self.memos[plane][place].decisions);
        self.resolve(slot, battle, step, &mut decisions)?;
        let (memo, graph, meter) = (&mut self.memos[plane][place], &mut self.graph, &mut self.dice.meter);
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
    #[inline]
    fn resolve(
        &mut self,
        slot: Slot,
        battle: &Battle,
        step: Step<'_>,
        decisions: &mut [Weighted],
    ) -> Result<(), SolveError> {
        // Endings are kept in line with the slot, so that they too are at the same offset from many.
        let Layout { row_len, plane_len, .. } = self.graph.layout;
        let lost = slot - self.planes.health(battle);
        let won = lost - self.planes.row(battle) * row_len;
        self.edges.clear();
        self.dice.meter.reserve(&mut self.edges, decisions.len())?;
        if !self.planes.have_rows() {
            self.dice.meter.spend(decisions.len() * self.planes.sides.count())?;
        }
        for each in decisions {
            let next = self.planes.resolve(battle, step.act, &each.decision);
            let (row, health) = (self.planes.row(&next), self.planes.health(&next));
            let to = if health == 0 {
                lost
            } else if self.planes.have_rows() && row == 0 {
                won + health
            } else {
                let plane = self.planes.plane_of(next);
                if plane != self.graph.layout.planes.values()[each.plane as usize] {
                    each.plane = self.plane(plane)?;
                }
                each.plane * plane_len + row * row_len + health
            };
            let offset = to.wrapping_sub(slot);
            match self.edges.last_mut() {
                Some(last) if last.offset == offset => *last = Edge::new(last.chance() + each.chance, offset),
                _ => self.edges.push(Edge::new(each.chance, offset)),
            }
        }
        Ok(())
    }

    /// The number of a plane.
    #[inline(never)]
    fn plane(&mut self, plane: Battle) -> Result<u32, SolveError> {
        let (graph, meter) = (&mut self.graph, &mut self.dice.meter);
        let length = graph.layout.plane_len as usize;
        if let Some(known) = graph.layout.planes.find(&plane) {
            return Ok(known);
        }
        meter.spend(length / 16)?;
        meter.reserve(&mut graph.slots, length)?;
        graph.slots.resize(graph.slots.len() + length, UNREACHED);
        let steps = if plane.cursor().is_forced(1) { 1 } else { self.acts.len() };
        meter.hold(steps * size_of::<StepMemo>())?;
        meter.push(&mut self.memos, (0..steps).map(|_| StepMemo::default()).collect())?;
        meter.push(&mut self.last_shapes, UNREACHED)?;
        let heap_bytes = plane.heap_size();
        graph.layout.planes.add(plane, heap_bytes, meter)
    }

    fn shape(&mut self, shape: &Shape) -> Result<u32, SolveError> {
        let bytes = self.acts.len() * size_of::<Option<u32>>();
        let shapes = &mut self.graph.shapes;
        shapes.find(shape).map_or_else(|| shapes.add(shape.clone(), bytes, &mut self.dice.meter), Ok)
    }
}
