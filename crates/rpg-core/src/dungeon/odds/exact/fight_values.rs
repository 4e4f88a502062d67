//! Valuing one layer of a fight, from what follows the fight and from the layers below.

use alloc::vec::Vec;
use core::ops::Range;

use super::fight_graph::{Edge, Shape, Slot};
use super::fight_layer::{Layer, Outcome};
use crate::solve::{Meter, Quickest, SolveError, Stretch, WinValue};

/// The choice where no win is left.
pub(super) const HOPELESS: u8 = u8::MAX;
/// The most slots of a cycle that is tried in closed form.
pub(super) const SMALL_CYCLE: usize = 16;

pub(super) struct LayerValues<'a> {
    /// The window.
    pub values: &'a mut [WinValue],
    /// By the hero's health.
    pub won: &'a [WinValue],
    /// The same for each escape.
    pub fled: &'a [Vec<WinValue>],
    /// The place of the act taken at each slot. Empty if they are not wanted.
    pub choices: &'a mut [u8],
}

/// The weighted sum of what some edges lead to, in the layer that begins at `values[0]`.
#[inline(always)]
pub(super) fn follow(edges: &[Edge], from: Slot, values: &[WinValue]) -> WinValue {
    // Two sums, so that one addition need not wait for the last.
    let ([mut even, mut odd], (pairs, rest)) = ([WinValue::LOST; 2], edges.as_chunks::<2>());
    for [first, second] in pairs {
        even.add(first.chance(), values[first.to(from) as usize]);
        odd.add(second.chance(), values[second.to(from) as usize]);
    }
    for edge in rest {
        even.add(edge.chance(), values[edge.to(from) as usize]);
    }
    WinValue { win: even.win + odd.win, turns: even.turns + odd.turns }
}

/// What leaves a cycle, weighted, and its chance.
#[derive(Clone, Copy, Default)]
struct Exit {
    sum: WinValue,
    leak: f64,
}

impl Exit {
    #[inline]
    fn add(&mut self, chance: f64, other: Self) {
        self.sum.add(chance, other.sum);
        self.leak += chance * other.leak;
    }
}

impl Layer {
    /// A small cycle's choices are its last slots.
    fn has_one_choice(&self, cycle: &Range<usize>) -> bool {
        let slots = &self.graph.order.nodes[cycle.clone()];
        slots.len() <= SMALL_CYCLE && slots.iter().rev().nth(1).is_none_or(|&slot| !self.is_choice(slot))
    }
}

impl LayerValues<'_> {
    /// The layer is an argument and no field, so that it need not be read again after each value is written.
    pub(super) fn solve(
        &mut self,
        layer: &Layer,
        quickest: &mut Quickest,
        meter: &mut Meter,
    ) -> Result<(), SolveError> {
        let graph = &*layer.graph;
        meter.count_states(graph.order.nodes.len());
        meter.spend(graph.size / 8 + graph.order.nodes.len() / 2)?;
        for stretch in graph.order.stretches() {
            match stretch {
                Stretch::Plain(range) => {
                    for &slot in &graph.order.nodes[range] {
                        self.solve_slot(layer, slot);
                    }
                }
                Stretch::Cycle(range) if layer.has_one_choice(&range) => self.solve_loop(layer, &range),
                Stretch::Cycle(range) => self.solve_cycle(layer, &range, quickest, meter)?,
            }
        }
        Ok(())
    }

    #[inline(always)]
    fn solve_slot(&mut self, layer: &Layer, slot: Slot) {
        let graph = &*layer.graph;
        let value = match graph.shape(slot) {
            Shape::Reply(list) => follow(graph.edges(*list), slot, &self.values[layer.base..]),
            Shape::Choose(_) if layer.mistakes > 0.0 => return self.solve_fallible_choice(layer, slot),
            Shape::Choose(lists) => {
                let (mut best, mut choice) = (WinValue::LOST, HOPELESS);
                for (act, (list, base)) in (0..).zip(lists.iter().zip(&layer.act_bases)) {
                    if let (Some(list), Some(base)) = (*list, *base)
                        && best.offer(follow(graph.edges(list), slot, &self.values[base..]).after_turn())
                    {
                        choice = act;
                    }
                }
                return self.set(layer, slot, best, choice);
            }
            Shape::Won => self.won[graph.layout.health(slot)],
            Shape::Fled(escape) => self.fled[*escape as usize][graph.layout.health(slot)],
            Shape::Lost | Shape::Unreached => WinValue::LOST,
        };
        self.values[layer.base + slot as usize] = value;
    }

    #[inline(never)]
    fn solve_fallible_choice(&mut self, layer: &Layer, slot: Slot) {
        let (mut best, mut choice, mut all, mut count) = (WinValue::LOST, HOPELESS, WinValue::LOST, 0.0);
        for (act, edges, base) in layer.branches(slot) {
            let value = follow(edges, slot, &self.values[base..]).after_turn();
            choice = if best.offer(value) { act } else { choice };
            all.add(1.0, value);
            count += 1.0;
        }
        let mut value = WinValue::LOST;
        value.add(1.0 - layer.mistakes, best);
        value.add(layer.mistakes / count, all);
        self.set(layer, slot, if choice == HOPELESS { WinValue::LOST } else { value }, choice);
    }

    #[inline(always)]
    fn set(&mut self, layer: &Layer, slot: Slot, value: WinValue, choice: u8) {
        self.values[layer.base + slot as usize] = value;
        if let Some(kept) = self.choices.get_mut(slot as usize) {
            *kept = choice;
        }
    }

    /// The commonest cycle: a round in which nothing happens. An act is then worth what it comes to if it is repeated
    /// until something does.
    fn solve_loop(&mut self, layer: &Layer, cycle: &Range<usize>) {
        let Some((&choice_slot, replies)) = layer.graph.order.nodes[cycle.clone()].split_last() else {
            return;
        };
        // The choice's own entry stays empty, as coming back to it is not leaving.
        let mut exits = [Exit::default(); SMALL_CYCLE];
        let exit_of = |slot, edges: &[Edge], base, exits: &[Exit]| {
            let mut exit = Exit::default();
            for edge in edges {
                let inside = layer.place_in(cycle, base, edge.to(slot));
                let outside = || Exit { sum: self.values[base + edge.to(slot) as usize], leak: 1.0 };
                exit.add(edge.chance(), inside.map_or_else(outside, |place| exits[place as usize]));
            }
            exit
        };
        for (place, &slot) in replies.iter().enumerate() {
            layer
                .branches(slot)
                .for_each(|(_, edges, base)| exits[place] = exit_of(slot, edges, base, &exits));
        }
        let (mut best, mut choice) = (WinValue::LOST, HOPELESS);
        let mut slips = Exit::default();
        if layer.mistakes > 0.0 {
            let each = layer.mistakes / layer.branches(choice_slot).count() as f64;
            layer
                .branches(choice_slot)
                .for_each(|(_, edges, base)| slips.add(each, exit_of(choice_slot, edges, base, &exits)));
        }
        for (act, edges, base) in layer.branches(choice_slot) {
            let mut exit = slips;
            exit.add(1.0 - layer.mistakes, exit_of(choice_slot, edges, base, &exits));
            let Exit { sum, leak } = exit;
            if leak > 0.0
                && best.offer(WinValue { win: sum.win / leak, turns: sum.after_turn().turns / leak })
            {
                choice = act;
            }
        }
        self.set(layer, choice_slot, best, choice);
        replies.iter().for_each(|&slot| self.solve_slot(layer, slot));
    }

    fn solve_cycle(
        &mut self,
        layer: &Layer,
        cycle: &Range<usize>,
        quickest: &mut Quickest,
        meter: &mut Meter,
    ) -> Result<(), SolveError> {
        let slots = &layer.graph.order.nodes[cycle.clone()];
        quickest.clear();
        for &slot in slots {
            for (act, ..) in layer.branches(slot) {
                let mut exit = Exit::default();
                for Outcome { chance, base, slot: to } in layer.outcomes(slot, act) {
                    match layer.place_in(cycle, base, to) {
                        Some(place) => quickest.add_link(chance, place, meter)?,
                        None => exit.add(chance, Exit { sum: self.values[base + to as usize], leak: 1.0 }),
                    }
                }
                let sum = if layer.is_choice(slot) { exit.sum.after_turn() } else { exit.sum };
                quickest.end_branch(act.into(), sum, exit.leak, meter)?;
            }
            quickest.end_node(meter)?;
        }
        for (&slot, (value, act)) in slots.iter().zip(quickest.solve(meter)?) {
            self.set(layer, slot, value, act.map_or(HOPELESS, |act| act as u8));
        }
        Ok(())
    }
}
