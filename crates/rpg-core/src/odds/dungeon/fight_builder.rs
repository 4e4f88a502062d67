//! Listing a fight's steps with the engine's own.
//!
//! A step is a decision, which rolls, and its resolution, which does not. Unless the monster looks at the fighters, a
//! plane's decisions are the same at every slot. So they are listed once, and only resolved again.

use alloc::vec::Vec;

use super::fight_graph::{Edge, FightGraph, Layout, Shape, Slot};
use crate::combat::{Battle, Decision, Event, HeroAction, Matchup, Phase};
use crate::game::Log;
use crate::solve::{Components, ExhaustiveDice, Interner, Meter, SolveError};

/// One of the hero's acts.
#[derive(Clone, Copy)]
pub(super) struct Offered<'a> {
    pub action: HeroAction<'a>,
    /// Whether it spends something, and so leads to a lower layer.
    pub is_counted: bool,
}

struct Weighted {
    chance: f64,
    decision: Decision,
    /// The plane that it last led to and its first slot, to save looking that up again.
    plane: Battle,
    base: Slot,
}

/// What is remembered of one step from one plane.
#[derive(Default)]
struct StepMemo {
    decisions: Vec<Weighted>,
    holds_everywhere: bool,
    last_list: Option<u32>,
}

struct Builder<'a> {
    matchup: Matchup<'a>,
    acts: &'a [Offered<'a>],
    dice: &'a mut ExhaustiveDice,
    graph: FightGraph,
    /// For each plane, one for each act. The first serves for the monster's move.
    memos: Vec<StepMemo>,
    waiting: Vec<Slot>,
    edges: Vec<Edge>,
    /// The shape in hand, kept for its allocation.
    choices: Vec<Option<u32>>,
}

/// Places in [`FightGraph::shapes`]. A slot that waits to be listed is marked as lost until then.
const UNREACHED: u32 = 0;
const LOST: u32 = 1;

pub(super) fn build(
    matchup: Matchup<'_>,
    acts: &[Offered<'_>],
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
    let (memos, waiting, edges, choices) = Default::default();
    let mut builder = Builder { matchup, acts, dice, graph, memos, waiting, edges, choices };
    builder.list_all()?;
    let (mut graph, meter) = (builder.graph, &mut dice.meter);
    put_in_order(&mut graph, acts, meter)?;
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
                    let is_legal =
                        act.action.check(None, battle.vitals.hero, self.matchup.hero.health()).is_ok();
                    choices.push(if is_legal {
                        Some(self.step(slot, battle, place, Some(act.action))?)
                    } else {
                        None
                    });
                }
                Shape::Choose(choices)
            }
            _ => Shape::Reply(self.step(slot, battle, 0, None)?),
        };
        let number = self.shape(&shape);
        if let Shape::Choose(choices) = shape {
            self.choices = choices;
        }
        number
    }

    /// The list of edges for one of the hero's acts, or else for the monster's move.
    fn step(
        &mut self,
        slot: Slot,
        battle: Battle,
        place: usize,
        action: Option<HeroAction<'_>>,
    ) -> Result<u32, SolveError> {
        let at = (slot / self.graph.layout.plane_len) as usize * self.acts.len() + place;
        let mut memo = core::mem::take(&mut self.memos[at]);
        if !memo.holds_everywhere {
            self.decide(battle, action, &mut memo)?;
        }
        let (matchup, log) = (self.matchup, &mut Log::<Event>::discarded());
        match action {
            Some(action) => self.resolve(
                slot,
                battle,
                &mut memo.decisions,
                #[inline(always)]
                |next, decision| next.resolve_act(matchup, action, decision, log),
            )?,
            None => self.resolve(
                slot,
                battle,
                &mut memo.decisions,
                #[inline(always)]
                |next, decision| next.resolve_reply(matchup, decision, log),
            )?,
        }

        let (graph, meter) = (&mut self.graph, &mut self.dice.meter);
        graph.size += self.edges.len();
        meter.spend(4 + memo.decisions.len())?;
        let same = memo.last_list.filter(|&last| graph.edges(last) == self.edges);
        let list = match same.or_else(|| graph.lists.find(&self.edges)) {
            Some(known) => known,
            None => graph.lists.add(self.edges.clone(), size_of_val(&self.edges[..]), meter)?,
        };
        self.memos[at] = StepMemo { last_list: Some(list), ..memo };
        Ok(list)
    }

    fn decide(
        &mut self,
        battle: Battle,
        action: Option<HeroAction<'_>>,
        memo: &mut StepMemo,
    ) -> Result<(), SolveError> {
        let (matchup, decisions) = (self.matchup, &mut memo.decisions);
        decisions.clear();
        let decide = |dice: &mut ExhaustiveDice| match action {
            Some(action) => battle.decide_act(matchup, action, dice),
            None => battle.decide_reply(matchup, None, dice),
        };
        self.dice.each(decide, |chance, decision, meter| {
            meter.spend(2)?;
            meter.push(decisions, Weighted { chance, decision, plane: Layout::first_plane(), base: 0 })
        })?;
        memo.holds_everywhere = decisions.iter().all(|each| !each.decision.looked);
        Ok(())
    }

    /// Fills `edges`, and queues the slots that they are the first to reach.
    #[inline(always)]
    fn resolve(
        &mut self,
        slot: Slot,
        battle: Battle,
        decisions: &mut [Weighted],
        mut resolve: impl FnMut(&mut Battle, Decision),
    ) -> Result<(), SolveError> {
        // Endings are kept in line with the slot, so that they too are at the same offset from many.
        let lost = slot - battle.vitals.hero;
        let won = slot - self.graph.layout.within_plane(battle.vitals);
        self.edges.clear();
        self.dice.meter.reserve(&mut self.edges, decisions.len())?;
        for each in decisions {
            let mut next = battle;
            resolve(&mut next, each.decision);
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
            if self.graph.slots[to as usize] == UNREACHED {
                self.graph.slots[to as usize] = LOST;
                self.dice.meter.push(&mut self.waiting, to)?;
            }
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
        Ok(graph.layout.planes.add(plane, 0, meter)? * length)
    }

    fn shape(&mut self, shape: &Shape) -> Result<u32, SolveError> {
        let bytes = self.acts.len() * size_of::<Option<u32>>();
        let shapes = &mut self.graph.shapes;
        shapes.find(shape).map_or_else(|| shapes.add(shape.clone(), bytes, &mut self.dice.meter), Ok)
    }
}

/// Orders the slots so that each can be valued after all that it leads to in its own layer.
fn put_in_order(graph: &mut FightGraph, acts: &[Offered<'_>], meter: &mut Meter) -> Result<(), SolveError> {
    let mut offsets = Vec::new();
    for shape in graph.shapes.values() {
        let lists: Vec<u32> = match shape {
            Shape::Reply(list) => [*list].into(),
            Shape::Choose(lists) => {
                lists.iter().zip(acts).filter_map(|(list, act)| list.filter(|_| !act.is_counted)).collect()
            }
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
        // Within a cycle, the later a phase comes in the round, the sooner it can be valued.
        let (layout, order) = (&graph.layout, &mut graph.order);
        for cycle in order.cycles.iter().filter(|cycle| cycle.len() <= super::fight_values::SMALL_CYCLE) {
            order.nodes[cycle.clone()]
                .sort_by_key(|&slot| core::cmp::Reverse(layout.battle(slot).phase as u32));
        }
        meter.fill(&mut graph.places, graph.slots.len(), 0)?;
        (0..).zip(&order.nodes).for_each(|(place, &slot)| graph.places[slot as usize] = place);
    }
    Ok(())
}
