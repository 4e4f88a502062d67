//! The order in which a fight's slots are valued.

use alloc::vec::Vec;

use super::fight_graph::{FightGraph, Shape, Slot, UNREACHED};
use super::fight_values::SMALL_CYCLE;
use crate::combat::{Choice, Stock};
use crate::solve::{Components, Meter, SolveError};

/// Orders the slots so that each can be valued after all that it leads to in its own layer.
pub(super) fn put_in_order(
    graph: &mut FightGraph,
    acts: &[Choice],
    stock: &Stock,
    meter: &mut Meter,
) -> Result<(), SolveError> {
    let mut offsets = Vec::new();
    for shape in graph.shapes.values() {
        let lists: Vec<u32> = match shape {
            Shape::Reply(list) => [*list].into(),
            Shape::Choose(lists) => lists
                .iter()
                .zip(acts)
                .filter_map(|(list, act)| list.filter(|_| !stock.is_counted(act.action)))
                .collect(),
            _ => Vec::new(),
        };
        let mut free: Vec<_> =
            lists.into_iter().flat_map(|list| graph.edges(list)).map(|edge| edge.offset).collect();
        free.sort_unstable();
        free.dedup();
        meter.hold(size_of_val(&free[..]))?;
        meter.push(&mut offsets, free)?;
    }
    meter.spend(graph.size / 4)?;
    let roots = (0..).zip(&graph.slots).filter(|&(_, &shape)| shape != UNREACHED).map(|(slot, _)| slot);
    let successors = |slot: Slot| {
        offsets[graph.slots[slot as usize] as usize].iter().map(move |&offset| slot.wrapping_add(offset))
    };
    graph.order = Components::find(graph.slots.len(), roots, successors, meter)?;

    if !graph.order.cycles.is_empty() {
        // Within a cycle, the later a step comes in the round, the sooner it can be valued.
        let (layout, order) = (&graph.layout, &mut graph.order);
        for cycle in order.cycles.iter().filter(|cycle| cycle.len() <= SMALL_CYCLE) {
            order.nodes[cycle.clone()].sort_by_key(|&slot| core::cmp::Reverse(layout.cursor(slot)));
        }
        meter.fill(&mut graph.places, graph.slots.len(), 0)?;
        (0..).zip(&order.nodes).for_each(|(place, &slot)| graph.places[slot as usize] = place);
    }
    Ok(())
}
