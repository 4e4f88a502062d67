//! What every point of one battle is worth, from what its end is.

use alloc::sync::Arc;
use alloc::vec;
use alloc::vec::Vec;

use foldhash::fast::FixedState;
use hashbrown::HashMap;

use super::graph::{Explorer, Graph, Half, Paid, State};
use super::model::{self, Model, Outcome, Resolution, Step};
use super::supplies::{Classes, Layers, Sort, free_actions};
use super::table::{CELLS_PER_UNIT, Table, add, raise, split};
use super::threat::Threat;
use crate::dungeon::model::Plan;
use crate::monster::Stats;

/// What a lost game is worth at most, by how far the hero got. It gives a hopeless dungeon something to go by.
pub(super) const NEARLY_WON: f32 = 0.001;
/// A step later, an ending is worth this much of itself, so that getting on is always better.
const DISCOUNT: f32 = 0.99999;
/// The most free strikes that are each tried as a step's first.
const MOST_STRIKES: usize = 4;
/// A graph of fewer rows would hardly reach past the first round.
const FEWEST_ROWS: usize = 30;

/// What has been sampled, by threat and hero.
#[derive(Default)]
pub(super) struct Models {
    steps: HashMap<(usize, Stats, Step, Resolution), Arc<Model>, FixedState>,
    /// These hold only for one tour.
    pub graphs: HashMap<(usize, Stats), Arc<Graph>, FixedState>,
}

/// A battle at one stop of a tour.
pub(super) struct Engagement<'a> {
    pub plan: &'a Plan,
    /// With its place among the threats.
    pub threat: (usize, &'a Threat),
    pub hero: Stats,
    pub resolution: Resolution,
    pub classes: &'a Classes,
    pub mistakes: f64,
    /// The tables after a win and, if the tour can go on then, after a flight.
    pub won: &'a Table,
    pub fled: Option<&'a Table>,
    /// In the tour, this one included.
    pub battles_left: usize,
    pub most_rows: usize,
}

/// The steps that can be taken from any level.
struct Steps {
    /// The first has the best free moves throughout.
    free: Vec<Arc<Model>>,
    /// Each with the class that pays for it.
    counted: Vec<(usize, Arc<Model>)>,
}

impl Engagement<'_> {
    /// A row for each level, and then for each state of the graph. The work is added to a count.
    pub(super) fn value(&self, models: &mut Models, work: &mut u64) -> (Table, Arc<Graph>) {
        let (layers, width) = (self.won.layers, self.won.width);
        let (steps, graph) = (self.steps(layers, models, work), self.graph(models, work));
        let mut during = Table::new(layers, 1 + self.levels() + graph.states.len(), width);
        for layer in 0..layers.count {
            during.row_mut(layer, 0).copy_from_slice(self.won.row(layer, 0));
            let outcomes =
                self.value_levels(&steps, &mut during, layer) + self.value_graph(&graph, &mut during, layer);
            *work += (outcomes * (CELLS_PER_UNIT + width) / CELLS_PER_UNIT) as u64;
        }
        (during, graph)
    }

    fn levels(&self) -> usize {
        self.resolution.levels(self.threat.1)
    }

    /// The table and the layer that a move leads to, unless it cannot be made. A class pays for one that is counted.
    fn after<'t>(
        &'t self,
        during: &'t Table,
        layer: usize,
        class: Option<usize>,
    ) -> Option<(&'t Table, usize)> {
        let Some(class) = class else { return Some((during, layer)) };
        let table = if self.classes.list[class].typical.sort == Sort::Escape { self.fled? } else { during };
        Some((table, during.layers.after(layer, class)?))
    }

    /// The worth of falling at a level.
    fn fallen(&self, level: f32) -> f32 {
        NEARLY_WON / (self.battles_left as f32 + level / self.levels() as f32)
    }

    /// Returns how many outcomes it weighed.
    fn value_levels(&self, steps: &Steps, during: &mut Table, layer: usize) -> usize {
        let ([mut sum, mut best, mut row], mut outcomes) = ([(); 3].map(|()| vec![0.0; during.width]), 0);
        // A mistake may spend anything. The free steps have their own mistakes.
        let spendable = steps
            .counted
            .iter()
            .filter(|(class, _)| self.after(during, layer, Some(*class)).is_some())
            .count();
        let slip = self.mistakes as f32 / (spendable + free_actions(self.plan).count()) as f32;
        for level in 1..=self.levels() {
            sum.fill(0.0);
            for (at, case) in steps.free[0][level - 1].iter().enumerate() {
                best.fill(0.0);
                let counted = steps.counted.iter().map(|(class, model)| (Some(*class), model));
                for (class, model) in steps.free.iter().map(|model| (None, model)).chain(counted) {
                    let Some(after) = self.after(during, layer, class) else { continue };
                    outcomes += weigh(&mut row, &model[level - 1][at].outcomes, after);
                    raise(&mut best, &row);
                    if class.is_some() && slip > 0.0 {
                        add(&mut sum, case.chance * slip, &row);
                    }
                }
                add(&mut sum, DISCOUNT * case.chance * (1.0 - slip * spendable as f32), &best);
            }
            sum[0] = self.fallen(level as f32);
            during.row_mut(layer, level).copy_from_slice(&sum);
        }
        outcomes
    }

    /// The same for the graph, once the layer's levels are known.
    fn value_graph(&self, graph: &Graph, during: &mut Table, layer: usize) -> usize {
        let (states, mut outcomes) = (graph.states.iter().zip(1 + self.levels()..), 0);
        let [mut row, mut best, mut any] = [(); 3].map(|()| vec![0.0; during.width]);
        // A circle begins from the levels' worth, and is then gone round twice.
        let circular = states.clone().filter(|_| graph.has_cycles);
        for (state, at) in circular.clone() {
            row.fill(0.0);
            split(state.level).for_each(|(level, share)| add(&mut row, share, during.row(layer, level)));
            during.row_mut(layer, at).copy_from_slice(&row);
        }
        let replies = circular.clone().filter(|(state, _)| state.half == Half::Foes);
        for (State { level, branches, .. }, at) in replies.chain(circular).chain(states) {
            let mut choices = 0;
            best.fill(0.0);
            any.fill(0.0);
            for branch in branches {
                let Some(after) = self.after(during, layer, branch.class) else { continue };
                outcomes += weigh(&mut row, &branch.outcomes, after);
                raise(&mut best, &row);
                add(&mut any, branch.count as f32, &row);
                choices += branch.count;
            }
            let own = during.row_mut(layer, at);
            own.fill(0.0);
            add(own, DISCOUNT * (1.0 - self.mistakes as f32), &best);
            add(own, DISCOUNT * self.mistakes as f32 / choices as f32, &any);
            own[0] = self.fallen(*level);
        }
        outcomes
    }

    fn steps(&self, layers: Layers, models: &mut Models, work: &mut u64) -> Steps {
        let Self { plan, threat: (number, threat), resolution, .. } = *self;
        let hero = threat.hero_like(self.hero);
        let mut model = |step| {
            let sampled =
                || model::sampled((plan, &hero), threat, step, resolution, self.mistakes, work).into();
            Arc::clone(models.steps.entry((number, hero, step, resolution)).or_insert_with(sampled))
        };
        let mut strikes = Vec::from_iter(free_actions(plan).filter(|action| action.aims(&plan.moves)));
        strikes.truncate(if strikes.len() > 1 { MOST_STRIKES } else { 0 });
        let free =
            [None].into_iter().chain(strikes.into_iter().map(Some)).map(Step::Free).map(&mut model).collect();
        let classes = self.classes.list.iter().enumerate();
        let held = classes.filter(|&(at, _)| self.after(self.won, layers.count - 1, Some(at)).is_some());
        let counted =
            held.map(|(at, class)| (at, model(Step::Spend(class.typical.action, class.dose)))).collect();
        Steps { free, counted }
    }

    fn graph(&self, models: &mut Models, work: &mut u64) -> Arc<Graph> {
        let Self { plan, threat: (number, threat), classes, .. } = *self;
        // A move of a graph is one use, so it cannot pay in doses of several.
        if self.most_rows < FEWEST_ROWS || classes.list.iter().any(|class| class.dose > 1) {
            return Arc::default();
        }
        let hero = threat.hero_like(self.hero);
        let explored = || {
            let useful =
                classes.list.iter().enumerate().filter(|(_, class)| class.typical.sort != Sort::Useless);
            let counted = useful.map(|(at, class)| Paid { action: class.typical.action, class: Some(at) });
            let actions =
                free_actions(plan).map(|action| Paid { action, class: None }).chain(counted).collect();
            Explorer::new(threat, threat.sparring(plan, &hero), self.resolution, actions)
                .explore(self.most_rows, work)
                .into()
        };
        models.graphs.entry((number, hero)).or_insert_with(explored).clone()
    }
}

/// Makes a row the mean worth of some outcomes, in a layer of a table. Returns about how many it added.
fn weigh(row: &mut [f32], outcomes: &[Outcome], (table, layer): (&Table, usize)) -> usize {
    row.fill(0.0);
    outcomes.iter().for_each(|each| each.change.add(row, table.row(layer, each.level)));
    outcomes.len() + 2
}
