//! Valuing fights, layer by layer. Only the few layers that the next one needs are kept.

use alloc::sync::Arc;
use alloc::vec::Vec;
use core::ops::Range;

use foldhash::fast::FixedState;
use hashbrown::HashMap;

use super::fight_builder;
use super::fight_graph::{FightGraph, Slot};
use super::fight_layer::Layer;
use super::fight_values::{HOPELESS, LayerValues, follow};
use super::passage::{Passage, SituationId};
use super::values::Values;
use crate::combat::Choice;
use crate::monster::{FightKey, Foe, Stats};
use crate::solve::{ExhaustiveDice, Quickest, SolveError, WinValue};

/// One of a situation's fights.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct FightId {
    pub situation: SituationId,
    pub fight: usize,
}

/// What best play does all through a fight.
pub(crate) struct Tactics {
    pub(super) graph: Arc<FightGraph>,
    /// For each layer and each slot, the place of an act.
    pub(super) choices: Vec<u8>,
    pub(super) mistakes: f64,
}

impl Tactics {
    #[inline]
    pub(super) fn choice(&self, layer: usize, slot: Slot) -> u8 {
        self.choices[layer * self.graph.slots.len() + slot as usize]
    }
}

/// The layer that was valued last.
struct Latest {
    id: FightId,
    number: usize,
    layer: Layer,
}

/// All that a fight's graph depends on.
#[derive(PartialEq, Eq, Hash)]
struct GraphKey {
    hero: Stats,
    foes: Vec<FightKey>,
    runs: Vec<Range<usize>>,
    acts: Vec<Choice>,
}

#[derive(Default)]
pub(super) struct Fights {
    graphs: HashMap<GraphKey, Arc<FightGraph>, FixedState>,
    graph_bytes: usize,
    /// A ring of layers.
    window: Vec<WinValue>,
    latest: Option<Latest>,
    pub quickest: Quickest,
    /// The chance that a choice in a battle is any legal act.
    pub mistakes: f64,
}

impl Fights {
    pub(super) fn with_mistakes(mistakes: f64) -> Self {
        Self { mistakes, ..Self::default() }
    }

    fn graph(
        &mut self,
        values: Values<'_>,
        id: FightId,
        dice: &mut ExhaustiveDice,
    ) -> Result<Arc<FightGraph>, SolveError> {
        let situation = values.situation(id.situation);
        let fight = &situation.fights[id.fight];
        let planes = fight.planes(&situation.hero);
        let foes = planes.sides.foes().filter_map(|at| planes.sides.foe(at)).map(Foe::fight_key).collect();
        let key = GraphKey { hero: situation.hero, foes, runs: fight.runs.clone(), acts: fight.acts.clone() };
        if let Some(known) = self.graphs.get(&key) {
            return Ok(known.clone());
        }
        if self.graph_bytes > dice.meter.spare_memory() / 3 {
            let unused = self.graphs.extract_if(|_, graph| Arc::strong_count(graph) == 1);
            let freed: usize = unused.map(|(_, graph)| graph.bytes()).sum();
            self.graph_bytes -= freed;
            dice.meter.release(freed);
        }
        let graph = Arc::new(fight_builder::build(planes, &fight.acts, &situation.battle_stock, dice)?);
        self.graph_bytes += graph.bytes();
        self.graphs.insert(key, graph.clone());
        Ok(graph)
    }

    /// Values a layer, so that [`win_value`](Self::win_value) can be asked. Layers in rising order cost the least.
    pub(super) fn value(
        &mut self,
        values: Values<'_>,
        id: FightId,
        layer: usize,
        dice: &mut ExhaustiveDice,
    ) -> Result<(), SolveError> {
        let done = self.latest.as_ref().filter(|latest| latest.id == id && latest.number <= layer);
        let next = done.map_or(0, |latest| latest.number + 1);
        (next..=layer).try_for_each(|layer| self.value_next(values, id, layer, &mut [], dice))
    }

    pub(super) fn tactics(
        &mut self,
        values: Values<'_>,
        id: FightId,
        dice: &mut ExhaustiveDice,
    ) -> Result<Tactics, SolveError> {
        let (graph, mut choices) = (self.graph(values, id, dice)?, Vec::new());
        let cells = graph.slots.len().saturating_mul(values.situation(id.situation).battle_stock.layers);
        dice.meter.fill(&mut choices, cells, HOPELESS)?;
        for (layer, choices) in choices.chunks_mut(graph.slots.len()).enumerate() {
            self.value_next(values, id, layer, choices, dice)?;
        }
        Ok(Tactics { graph, choices, mistakes: self.mistakes })
    }

    /// For layer 0, or the one after the latest.
    fn value_next(
        &mut self,
        values: Values<'_>,
        id: FightId,
        number: usize,
        choices: &mut [u8],
        dice: &mut ExhaustiveDice,
    ) -> Result<(), SolveError> {
        let situation = values.situation(id.situation);
        let (fight, stock) = (&situation.fights[id.fight], &situation.battle_stock);
        let graph = match self.latest.take().filter(|_| number > 0) {
            Some(latest) => latest.layer.graph,
            None => self.graph(values, id, dice)?,
        };
        // Every slot is written before it is read, so what an earlier fight left there does not matter.
        let cells = graph.slots.len().saturating_mul(stock.window());
        if cells > self.window.len() {
            dice.meter.free(core::mem::take(&mut self.window));
            dice.meter.fill(&mut self.window, cells, WinValue::LOST)?;
        }

        let layer = Layer::new(graph, &fight.acts, stock, number, self.mistakes);
        let (aftermath, own_layer) = situation.aftermath(id.fight, number);
        let after = |passage: &Passage| values.after(id.situation, own_layer, passage.iter());
        let (won, fled) = (&after(&aftermath.victory), &Vec::from_iter(aftermath.escapes.iter().map(after)));
        LayerValues { values: &mut self.window, won, fled, choices }.solve(
            &layer,
            &mut self.quickest,
            &mut dice.meter,
        )?;
        self.latest = Some(Latest { id, number, layer });
        Ok(())
    }

    /// Of the layer valued last.
    pub(super) fn latest_graph(&self) -> Option<&FightGraph> {
        self.latest.as_ref().map(|latest| &*latest.layer.graph)
    }

    /// What an act is worth at a slot of the layer valued last, unless it cannot be taken there.
    #[inline]
    pub(super) fn win_value(&self, slot: Slot, act: usize) -> Option<WinValue> {
        let (edges, base) = self.latest.as_ref()?.layer.act(slot, act)?;
        Some(follow(edges, slot, &self.window[base..]).after_turn())
    }

    /// Like [`win_value`](Self::win_value), in the fight's first round.
    #[inline]
    pub(super) fn opening(&self, health: usize, act: usize) -> Option<WinValue> {
        self.win_value(self.latest_graph()?.layout.opening(health), act)
    }
}
