//! Following chance through a fight that best play has begun.

use alloc::vec;
use alloc::vec::Vec;
use core::ops::Range;

use super::engagement::Engagement;
use super::fight_graph::{Edge, Shape, Slot};
use super::fight_values::HOPELESS;
use super::fights::Tactics;
use super::situations::Situation;
use crate::solve::{Circulation, Meter, SolveError, Stretch};

/// The chance that a fight begins so.
#[derive(Clone, Copy)]
pub(super) struct Inflow {
    pub layer: usize,
    pub health: usize,
    pub act: usize,
    pub chance: f64,
}

/// How a fight ends. The tables are by layer and health, as a situation's are.
pub(super) struct Outflow {
    pub won: Vec<f64>,
    /// One for each escape.
    pub fled: Vec<Vec<f64>>,
    /// Deaths, and games with no win left.
    pub lost: f64,
}

struct Flow<'a> {
    situation: &'a Situation,
    fight: &'a Engagement,
    tactics: &'a Tactics,
    /// A ring of layers, with the chance that has come to each slot.
    window: Vec<f64>,
    is_reached: Vec<bool>,
    out: Outflow,
}

/// `inflows` are in the order of falling layers.
pub(super) fn follow(
    situation: &Situation,
    fight: &Engagement,
    tactics: &Tactics,
    inflows: &[Inflow],
    circulation: &mut Circulation,
    meter: &mut Meter,
) -> Result<Outflow, SolveError> {
    let (graph, layers) = (&*tactics.graph, situation.stock.layers);
    let cells = layers * situation.row_len();
    let out = Outflow { won: vec![0.0; cells], fled: vec![vec![0.0; cells]; fight.escapes.len()], lost: 0.0 };
    let mut flow =
        Flow { situation, fight, tactics, window: Vec::new(), is_reached: vec![false; layers], out };
    meter.fill(&mut flow.window, graph.slots.len() * situation.stock.window(), 0.0)?;

    let mut inflows = inflows.iter().peekable();
    for layer in (0..layers).rev() {
        while let Some(&Inflow { health, act, chance, .. }) = inflows.next_if(|inflow| inflow.layer == layer)
        {
            let slot = graph.layout.opening(health);
            flow.spread(slot, flow.act_branch(layer, slot, act), chance, None);
        }
        if !flow.is_reached[layer] {
            continue;
        }
        meter.spend(graph.size / 16 + graph.order.nodes.len() / 2)?;
        for stretch in graph.order.stretches().rev() {
            match stretch {
                Stretch::Plain(range) => {
                    graph.order.nodes[range].iter().rev().for_each(|&slot| flow.pass(layer, slot))
                }
                Stretch::Cycle(range) => flow.circulate(layer, &range, circulation, meter)?,
            }
        }
    }
    meter.free(flow.window);
    Ok(flow.out)
}

/// The edges that are taken from a slot, and the layer that they lead to.
type Branch<'a> = Option<(&'a [Edge], usize)>;

impl<'a> Flow<'a> {
    fn cell(&self, layer: usize, slot: Slot) -> usize {
        layer % self.situation.stock.window() * self.tactics.graph.slots.len() + slot as usize
    }

    fn act_branch(&self, layer: usize, slot: Slot, act: usize) -> Branch<'a> {
        self.tactics
            .graph
            .act_edges(slot, act)
            .zip(self.situation.stock.after(layer, self.fight.acts[act].action))
    }

    fn branch(&self, layer: usize, slot: Slot) -> Branch<'a> {
        let graph = &*self.tactics.graph;
        match (graph.shape(slot), self.tactics.choice(layer, slot)) {
            (Shape::Reply(list), _) => Some((graph.edges(*list), layer)),
            (_, HOPELESS) => None,
            (_, act) => self.act_branch(layer, slot, act.into()),
        }
    }

    /// What is played at a slot, with the share of each: the one branch, unless the hero can slip.
    fn branches(&self, layer: usize, slot: Slot) -> impl Iterator<Item = (f64, Branch<'a>)> + use<'a> {
        let (meant, mut slips) = (self.branch(layer, slot), Vec::new());
        if self.tactics.mistakes > 0.0 && meant.is_some() {
            slips.extend((0..self.fight.acts.len()).filter_map(|act| self.act_branch(layer, slot, act)));
        }
        let slip = if slips.is_empty() { 0.0 } else { self.tactics.mistakes };
        let each = slip / slips.len() as f64;
        let slips = slips.into_iter().map(move |branch| (each, Some(branch)));
        [(1.0 - slip, meant)].into_iter().filter(|&(share, _)| share > 0.0).chain(slips)
    }

    /// Sends chance along a branch, but not to the slots of a cycle in a layer, which have had theirs.
    fn spread(
        &mut self,
        slot: Slot,
        branch: Branch<'_>,
        chance: f64,
        within: Option<(usize, &Range<usize>)>,
    ) {
        let Some((edges, layer)) = branch else { return self.out.lost += chance };
        let (first, cycle) = (self.cell(layer, 0), within.filter(|&(own, _)| own == layer));
        self.is_reached[layer] = true;
        for edge in edges {
            if cycle.is_none_or(|(_, cycle)| self.tactics.graph.place_in(cycle, edge.to(slot)).is_none()) {
                self.window[first + edge.to(slot) as usize] += chance * edge.chance();
            }
        }
    }

    fn pass(&mut self, layer: usize, slot: Slot) {
        let cell = self.cell(layer, slot);
        let chance = core::mem::take(&mut self.window[cell]);
        if chance == 0.0 {
            return;
        }
        let ending = layer * self.situation.row_len() + self.tactics.graph.layout.health(slot);
        match self.tactics.graph.shape(slot) {
            Shape::Won => self.out.won[ending] += chance,
            Shape::Fled(escape) => self.out.fled[*escape as usize][ending] += chance,
            _ => self
                .branches(layer, slot)
                .for_each(|(share, branch)| self.spread(slot, branch, share * chance, None)),
        }
    }

    fn circulate(
        &mut self,
        layer: usize,
        cycle: &Range<usize>,
        circulation: &mut Circulation,
        meter: &mut Meter,
    ) -> Result<(), SolveError> {
        let (graph, first) = (&*self.tactics.graph, self.cell(layer, 0));
        let slots = &graph.order.nodes[cycle.clone()];
        if slots.iter().all(|&slot| self.window[first + slot as usize] == 0.0) {
            return Ok(());
        }
        let mut visits: Vec<_> =
            slots.iter().map(|&slot| core::mem::take(&mut self.window[first + slot as usize])).collect();
        for &slot in slots {
            for (share, branch) in self.branches(layer, slot) {
                match branch.filter(|&(_, next)| next == layer) {
                    Some((edges, _)) => edges.iter().try_for_each(|edge| {
                        circulation.add(share * edge.chance(), graph.place_in(cycle, edge.to(slot)), meter)
                    })?,
                    None => circulation.add(share, None, meter)?,
                }
            }
            circulation.end_node(meter)?;
        }
        circulation.visits(&mut visits, meter)?;
        for (&slot, visits) in slots.iter().zip(visits).filter(|&(_, visits)| visits > 0.0) {
            for (share, branch) in self.branches(layer, slot) {
                self.spread(slot, branch, share * visits, Some((layer, cycle)));
            }
        }
        Ok(())
    }
}
