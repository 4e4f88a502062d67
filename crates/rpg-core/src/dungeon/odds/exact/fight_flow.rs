//! Following chance through a fight that best play has begun.

use alloc::vec;
use alloc::vec::Vec;
use core::ops::Range;

use super::engagement::Engagement;
use super::fight_graph::{Edge, Shape, Slot};
use super::fight_values::HOPELESS;
use super::fights::Tactics;
use super::situations::Situation;
use crate::solve::{Chain, Flow, Link, Meter, SolveError, Stretch};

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

/// Some slots of one layer of a fight: a cycle, or else a single slot.
struct Slots<'a> {
    situation: &'a Situation,
    fight: &'a Engagement,
    tactics: &'a Tactics,
    layer: usize,
    /// Their places in the graph's order.
    places: Range<usize>,
    is_cycle: bool,
    meter: &'a mut Meter,
}

/// Where chance goes. A cell is a layer and a health, in a situation's table.
enum To {
    Slot { layer: usize, slot: Slot },
    Won { cell: usize },
    Fled { escape: usize, cell: usize },
    Lost,
}

/// Where chance has got to.
struct Arrivals {
    /// A ring of layers, with the chance that has come to each slot.
    window: Vec<f64>,
    slots: usize,
    is_reached: Vec<bool>,
    out: Outflow,
}

/// `inflows` are in the order of falling layers.
pub(super) fn follow(
    situation: &Situation,
    fight: &Engagement,
    tactics: &Tactics,
    inflows: &[Inflow],
    flow: &mut Flow,
    meter: &mut Meter,
) -> Result<Outflow, SolveError> {
    let (graph, layers) = (&*tactics.graph, situation.stock.layers);
    let cells = vec![0.0; layers * situation.row_len()];
    let out = Outflow { fled: vec![cells.clone(); fight.escapes.len()], won: cells, lost: 0.0 };
    let mut arrivals =
        Arrivals { window: Vec::new(), slots: graph.slots.len(), is_reached: vec![false; layers], out };
    meter.fill(&mut arrivals.window, graph.slots.len() * situation.stock.window(), 0.0)?;

    let mut chain = Slots { situation, fight, tactics, layer: 0, places: 0..0, is_cycle: false, meter };
    let (mut inflows, mut chances) = (inflows.iter().peekable(), Vec::new());
    for layer in (0..layers).rev() {
        (chain.layer, chain.is_cycle) = (layer, false);
        while let Some(&Inflow { health, act, chance, .. }) = inflows.next_if(|inflow| inflow.layer == layer)
        {
            let slot = graph.layout.opening(health);
            chain.spread(slot, chain.act_branch(slot, act), chance, &mut |link, _| arrivals.add(link))?;
        }
        if !arrivals.is_reached[layer] {
            continue;
        }
        chain.meter.spend(graph.size / 16 + graph.order.nodes.len() / 2)?;
        let first = arrivals.first(layer);
        let mut drain = |places: Range<usize>, is_cycle| {
            let slots = &graph.order.nodes[places.clone()];
            if slots.iter().all(|&slot| arrivals.window[first + slot as usize] == 0.0) {
                return Ok(());
            }
            chances.clear();
            chances.extend(
                slots.iter().map(|&slot| core::mem::take(&mut arrivals.window[first + slot as usize])),
            );
            (chain.places, chain.is_cycle) = (places, is_cycle);
            flow.drain(&mut chain, &mut chances, is_cycle, |link, _| arrivals.add(link))
        };
        for stretch in graph.order.stretches().rev() {
            match stretch {
                Stretch::Plain(places) => places.rev().try_for_each(|at| drain(at..at + 1, false))?,
                Stretch::Cycle(places) => drain(places, true)?,
            }
        }
    }
    chain.meter.free(arrivals.window);
    Ok(arrivals.out)
}

impl Arrivals {
    /// Where a layer begins in the window.
    fn first(&self, layer: usize) -> usize {
        let first = layer * self.slots;
        if first < self.window.len() { first } else { first % self.window.len() }
    }

    #[inline]
    fn add(&mut self, link: Link<To>) -> Result<(), SolveError> {
        *match link.to {
            _ if link.within.is_some() => return Ok(()),
            To::Slot { layer, slot } => {
                self.is_reached[layer] = true;
                let cell = self.first(layer) + slot as usize;
                &mut self.window[cell]
            }
            To::Won { cell } => &mut self.out.won[cell],
            To::Fled { escape, cell } => &mut self.out.fled[escape][cell],
            To::Lost => &mut self.out.lost,
        } += link.chance;
        Ok(())
    }
}

/// The edges that are taken from a slot, and the layer that they lead to.
type Branch<'a> = Option<(&'a [Edge], usize)>;

impl<'a> Slots<'a> {
    fn act_branch(&self, slot: Slot, act: usize) -> Branch<'a> {
        let layer = self.situation.stock.after(self.layer, self.fight.acts[act].action);
        self.tactics.graph.act_edges(slot, act).zip(layer)
    }

    #[inline]
    fn spread(
        &mut self,
        slot: Slot,
        branch: Branch<'_>,
        share: f64,
        visit: &mut impl FnMut(Link<To>, &mut Meter) -> Result<(), SolveError>,
    ) -> Result<(), SolveError> {
        let Some((edges, layer)) = branch else {
            return visit(Link { chance: share, within: None, to: To::Lost }, self.meter);
        };
        let cycle = Some(&self.places).filter(|_| self.is_cycle && layer == self.layer);
        edges.iter().try_for_each(|edge| {
            let slot = edge.to(slot);
            let within = cycle.and_then(|cycle| self.tactics.graph.place_in(cycle, slot));
            visit(Link { chance: share * edge.chance(), within, to: To::Slot { layer, slot } }, self.meter)
        })
    }
}

impl Chain for Slots<'_> {
    type To = To;

    #[inline]
    fn links(
        &mut self,
        member: usize,
        mut visit: impl FnMut(Link<To>, &mut Meter) -> Result<(), SolveError>,
    ) -> Result<(), SolveError> {
        let (tactics, graph) = (self.tactics, &*self.tactics.graph);
        let slot = graph.order.nodes[self.places.start + member];
        let cell = || self.layer * self.situation.row_len() + graph.layout.health(slot);
        let to = match (graph.shape(slot), tactics.choice(self.layer, slot)) {
            (Shape::Won, _) => To::Won { cell: cell() },
            (Shape::Fled(escape), _) => To::Fled { escape: *escape as usize, cell: cell() },
            (Shape::Reply(list), _) => {
                return self.spread(slot, Some((graph.edges(*list), self.layer)), 1.0, &mut visit);
            }
            (_, HOPELESS) => To::Lost,
            (_, meant) => {
                let acts = 0..if tactics.mistakes > 0.0 { self.fight.acts.len() } else { 0 };
                let slips = Vec::from_iter(acts.filter_map(|act| self.act_branch(slot, act)));
                for &branch in &slips {
                    self.spread(slot, Some(branch), tactics.mistakes / slips.len() as f64, &mut visit)?;
                }
                let share = if slips.is_empty() { 1.0 } else { 1.0 - tactics.mistakes };
                let meant = self.act_branch(slot, meant.into());
                return if share > 0.0 { self.spread(slot, meant, share, &mut visit) } else { Ok(()) };
            }
        };
        visit(Link { chance: 1.0, within: None, to }, self.meter)
    }

    fn meter(&mut self) -> &mut Meter {
        self.meter
    }
}
