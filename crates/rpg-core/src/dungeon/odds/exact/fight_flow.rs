//! Following chance through a fight that best play has begun.

use alloc::vec;
use alloc::vec::Vec;

use super::engagement::Engagement;
use super::fight_graph::{Shape, Slot};
use super::fight_layer::Layer;
use super::fight_values::HOPELESS;
use super::fights::Tactics;
use super::situations::Situation;
use crate::solve::{Flow, Meter, SolveError, Stretch};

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
    /// How often each of the fight's acts is chosen.
    pub acts: Vec<f64>,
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
    let (graph, stock) = (&*tactics.graph, &situation.battle_stock);
    let cells = vec![0.0; stock.layers * situation.row_len()];
    let fled = vec![cells.clone(); fight.aftermaths[0].escapes.len()];
    let mut out = Outflow { fled, won: cells, lost: 0.0, acts: vec![0.0; fight.acts.len()] };
    // The chance that has come to each slot.
    let (mut window, mut inflows) = (Vec::new(), inflows.iter().peekable());
    meter.fill(&mut window, graph.slots.len() * stock.window(), 0.0)?;

    for number in (0..stock.layers).rev() {
        let layer = Layer::new(tactics.graph.clone(), &fight.acts, stock, number, tactics.mistakes);
        while let Some(&Inflow { health, act, chance, .. }) = inflows.next_if(|inflow| inflow.layer == number)
        {
            let slot = graph.layout.opening(health);
            out.acts[act] += chance;
            let (edges, base) = layer.act(slot, act).ok_or(SolveError::Inconsistent)?;
            edges.iter().for_each(|edge| window[base + edge.to(slot) as usize] += chance * edge.chance());
        }
        let own = layer.base..layer.base + graph.slots.len();
        if window[own.clone()].iter().all(|&chance| chance == 0.0) {
            continue;
        }
        meter.spend(graph.size / 16 + graph.order.nodes.len() / 2)?;

        let outcomes = |slot: Slot| match graph.shape(slot) {
            Shape::Reply(_) => Some(layer.outcomes(slot, 0)),
            Shape::Choose(_) if tactics.choice(number, slot) != HOPELESS => {
                Some(layer.outcomes(slot, tactics.choice(number, slot)))
            }
            _ => None,
        };
        let mut pass = |slot: Slot, chance: f64, window: &mut [f64]| {
            let cell = || number * situation.row_len() + graph.layout.health(slot);
            match (graph.shape(slot), outcomes(slot)) {
                (shape, Some(all)) => {
                    all.for_each(|to| window[to.base + to.slot as usize] += chance * to.chance);
                    if let Shape::Choose(_) = shape {
                        out.acts[usize::from(tactics.choice(number, slot))] += chance;
                    }
                }
                (Shape::Won, _) => out.won[cell()] += chance,
                (Shape::Fled(escape), _) => out.fled[*escape as usize][cell()] += chance,
                _ => out.lost += chance,
            }
        };
        let chance_at = |slot: Slot, window: &[f64]| window[layer.base + slot as usize];
        for stretch in graph.order.stretches().rev() {
            match stretch {
                Stretch::Plain(places) => {
                    for &slot in graph.order.nodes[places].iter().rev() {
                        if chance_at(slot, &window) > 0.0 {
                            pass(slot, chance_at(slot, &window), &mut window);
                        }
                    }
                }
                Stretch::Cycle(cycle) => {
                    let slots = &graph.order.nodes[cycle.clone()];
                    if slots.iter().all(|&slot| chance_at(slot, &window) == 0.0) {
                        continue;
                    }
                    for &slot in slots {
                        let all = outcomes(slot).into_iter().flatten();
                        flow.add_member(
                            all.map(|to| (to.chance, layer.place_in(&cycle, to.base, to.slot))),
                            meter,
                        )?;
                    }
                    let mut visits = Vec::from_iter(slots.iter().map(|&slot| chance_at(slot, &window)));
                    flow.circulate(&mut visits, meter)?;
                    slots.iter().zip(visits).for_each(|(&slot, visits)| pass(slot, visits, &mut window));
                }
            }
        }
        window[own].fill(0.0);
    }
    meter.free(window);
    Ok(out)
}
