//! Listing the situations of a sketch: all of them, or as few as lead to a win.

use alloc::boxed::Box;
use alloc::collections::{BTreeMap, BinaryHeap};
use alloc::vec::Vec;
use core::cmp::Reverse;
use core::ops::Range;

use super::deed::{Sequel, follow};
use super::key::Key;
use super::outlook::{NEVER, Outlook};
use super::sketch::{Sketch, Stride};
use crate::Status;
use crate::dice::{SeededDice, pick};
use crate::dungeon::model::{Branch, EndingId, Plan, RoomId};
use crate::dungeon::play::{Run, State, Trace};
use crate::game::Log;
use crate::solve::{Budget, ExhaustiveDice, Interner, Meter, SolveError};

/// A place in [`Graph::nodes`]. The first is where the search began.
pub(crate) type NodeId = u32;

#[derive(Default)]
pub(crate) struct Graph {
    pub nodes: Vec<Node>,
    pub edges: Vec<Edge>,
    /// The outcomes of each edge, one edge after another.
    branches: Vec<Branch>,
    /// Of each node but the first.
    keys: Interner<Key>,
    /// Whether every node has its edges.
    pub is_whole: bool,
    /// The first edge that wins.
    pub win: Option<usize>,
}

pub(crate) struct Node {
    pub room: RoomId,
    /// The edge that it was first come to by.
    came_by: Option<usize>,
    pub edges: Range<usize>,
}

pub(crate) struct Edge {
    pub from: NodeId,
    pub stride: Stride,
    pub to: Target,
    /// Where the hero then is.
    pub room: RoomId,
    branches: Range<usize>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Target {
    Node(NodeId),
    End { is_won: bool, ending: Option<EndingId> },
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Aim {
    /// The nearest first, so that each path is a shortest one.
    Everything,
    /// The same, as far as the first win.
    NearestWin,
    /// Those with the best [`Outlook`] first, as far as the first win.
    AnyWin,
}

/// A stride on a way to a win.
#[derive(Clone)]
pub(crate) struct Errand {
    pub room: RoomId,
    pub stride: Stride,
    /// How it turned out.
    pub outcomes: Vec<Branch>,
}

/// A search of a sketch, from a game or else from its start.
pub(crate) struct Search<'a> {
    pub plan: &'a Plan,
    pub sketch: &'a Sketch,
    pub from: Option<&'a State>,
}

/// Roughly the units of work of playing on from a state, reducing what follows and looking that up.
pub(crate) fn sequel_work(state: &State) -> usize {
    200 + 30 * state.visits.len() + 8 * state.variables.len()
}

impl Search<'_> {
    /// It stops once it has done so much work. `see` is shown each sequel before it is reduced.
    pub(crate) fn run(&self, aim: Aim, work: u64, see: &mut dyn FnMut(&Sequel)) -> Graph {
        let (mut graph, budget) = (Graph::default(), Budget::default().with_work(work));
        graph.is_whole =
            self.fill(&mut graph, aim, &mut ExhaustiveDice::new(Meter::new(&budget)), see) == Ok(true);
        graph
    }

    /// A way to a win, which is a shortest one if that is quick to find. It tries all that the checker does.
    pub(crate) fn win(&self, work: u64) -> Option<Vec<Errand>> {
        for aim in [Aim::NearestWin, Aim::AnyWin] {
            let graph = self.run(aim, 2 * work / 5, &mut |_| {});
            let errand = |edge: &Edge| Errand {
                room: graph.nodes[edge.from as usize].room,
                stride: edge.stride,
                outcomes: graph.outcomes(edge).into(),
            };
            if graph.is_whole || graph.win.is_some() {
                return Some(graph.path(graph.win?).into_iter().map(errand).collect());
            }
        }
        self.wander(work / 5, &mut |sequel| sequel.state.status(self.plan) == Status::Won)
    }

    /// Plays at random, again and again, until `is_enough` is true of a sequel. Returns the way there.
    pub(crate) fn wander(
        &self,
        work: u64,
        is_enough: &mut dyn FnMut(&Sequel) -> bool,
    ) -> Option<Vec<Errand>> {
        const STRIDE_WORK: u64 = 120;
        let (&Self { plan, sketch, from }, dice) = (self, &mut SeededDice::new(0));
        let (mut state, mut way) = (from.cloned(), Vec::new());
        let mut spent = 0;
        while spent < work {
            // Every choice on offer is looked at, whichever is made.
            spent += STRIDE_WORK + state.as_ref().map_or(0, |state| state.listed_choices(plan).len() as u64);
            let is_playing =
                |state: &State| state.status(plan) == Status::Playing && way.len() < 20 * plan.parts();
            let strides = match &state {
                Some(state) if is_playing(state) => sketch.strides(plan, state),
                Some(_) => Vec::new(),
                None => [Stride::Open].into(),
            };
            let Some(&stride) = pick(dice, &strides) else {
                (state, way) = (from.cloned(), Vec::new());
                continue;
            };
            let (mut next, mut trace) = (state.unwrap_or_else(|| State::new(plan)), Trace::default());
            let (room, log) = (next.room, &mut Log::discarded());
            sketch.play(
                &mut next,
                stride,
                &mut Run { plan, dice, log, trace: Some(&mut trace) },
                &mut |_, _| {},
            );
            let sequel = Sequel { state: next, trace };
            let is_last = is_enough(&sequel);
            way.push(Errand { room, stride, outcomes: sequel.trace.outcomes });
            if is_last {
                return Some(way);
            }
            state = Some(sequel.state);
        }
        None
    }

    fn fill(
        &self,
        graph: &mut Graph,
        aim: Aim,
        dice: &mut ExhaustiveDice,
        see: &mut dyn FnMut(&Sequel),
    ) -> Result<bool, SolveError> {
        let &Self { plan, sketch, from } = self;
        let first = from.map_or_else(|| State::new(plan), |state| sketch.reduce(plan, state.clone()));
        graph.nodes.push(Node { room: first.room, came_by: None, edges: 0..0 });
        let (mut open, mut states) =
            (BinaryHeap::from([Reverse((0, 0, 0))]), Vec::from([Some(Box::new(first))]));
        let mut arrivals = BTreeMap::<_, u32>::new();
        while let Some(Reverse((.., id))) = open.pop() {
            let Some(state) = states[id as usize].take() else { continue };
            let strides =
                if id == 0 && from.is_none() { [Stride::Open].into() } else { sketch.strides(plan, &state) };
            let first_edge = graph.edges.len();
            for stride in strides {
                self.follow(&state, stride, dice, &mut |sequel, meter| {
                    see(&sequel);
                    let Some(next) = graph.add(self, (id, stride), sequel, meter)? else { return Ok(()) };
                    let distance = match aim {
                        Aim::AnyWin => Self::distance(plan, &next, meter)?,
                        _ => 0,
                    };
                    // Among equals each room has a turn, or the many ways to be in the nearest would take them all.
                    let turn = arrivals.entry((distance, next.room)).or_default();
                    *turn += u32::from(aim == Aim::AnyWin);
                    open.extend((distance != NEVER).then_some(Reverse((
                        distance,
                        *turn,
                        states.len() as NodeId,
                    ))));
                    states.push(Some(next.into()));
                    Ok(())
                })?;
            }
            graph.nodes[id as usize].edges = first_edge..graph.edges.len();
            if graph.win.is_some() && aim != Aim::Everything {
                return Ok(false);
            }
        }
        Ok(aim != Aim::AnyWin)
    }

    fn distance(plan: &Plan, state: &State, meter: &mut Meter) -> Result<u32, SolveError> {
        const MOST_WORK: usize = 1_000_000;
        let outlook = Outlook::of(plan, state, MOST_WORK);
        meter.spend(6 * outlook.as_ref().map_or(MOST_WORK, |outlook| outlook.work))?;
        Ok(outlook.map_or(0, |outlook| outlook.win))
    }

    fn follow(
        &self,
        state: &State,
        stride: Stride,
        dice: &mut ExhaustiveDice,
        visit: &mut dyn FnMut(Sequel, &mut Meter) -> Result<(), SolveError>,
    ) -> Result<(), SolveError> {
        let play = |run: &mut Run<'_>| {
            let mut next = state.clone();
            self.sketch.play(&mut next, stride, run, &mut |_, _| {});
            next
        };
        follow(self.plan, &play, dice, &mut |_, sequel, meter| visit(sequel, meter))
    }
}

impl Graph {
    /// Adds an edge, and returns the situation that it leads to if that is new.
    fn add(
        &mut self,
        &Search { plan, sketch, .. }: &Search<'_>,
        (from, stride): (NodeId, Stride),
        Sequel { state, trace }: Sequel,
        meter: &mut Meter,
    ) -> Result<Option<State>, SolveError> {
        meter.spend(sequel_work(&state) + 10 * trace.outcomes.len())?;
        let (room, mut new) = (state.room, None);
        let to = match Target::of_end(plan, &state) {
            Some(end) => end,
            None => {
                let state = sketch.reduce(plan, state);
                let key = Key::of(&state);
                let bytes = key.bytes();
                let id = 1 + self.keys.intern(key, bytes, meter)?;
                if id as usize == self.nodes.len() {
                    self.nodes.push(Node { room, came_by: Some(self.edges.len()), edges: 0..0 });
                    new = Some(state);
                }
                Target::Node(id)
            }
        };
        let is_known = |last: &Edge| {
            (last.from, last.stride, last.to) == (from, stride, to) && self.outcomes(last) == trace.outcomes
        };
        if !self.edges.last().is_some_and(is_known) {
            self.win =
                self.win.or(matches!(to, Target::End { is_won: true, .. }).then_some(self.edges.len()));
            self.branches.extend(&trace.outcomes);
            let branches = self.branches.len() - trace.outcomes.len()..self.branches.len();
            self.edges.push(Edge { from, stride, to, room, branches });
        }
        Ok(new)
    }

    pub(crate) fn outcomes(&self, edge: &Edge) -> &[Branch] {
        &self.branches[edge.branches.clone()]
    }

    /// The edges from the first node, as far as the one at a place.
    pub(crate) fn path(&self, last: usize) -> Vec<&Edge> {
        let before = |&edge: &usize| self.nodes[self.edges[edge].from as usize].came_by;
        let mut path =
            Vec::from_iter(core::iter::successors(Some(last), before).map(|edge| &self.edges[edge]));
        path.reverse();
        path
    }

    /// Where a state of the sketch stands, if the graph has it.
    pub(crate) fn find(&self, plan: &Plan, sketch: &Sketch, state: &State) -> Option<Target> {
        let node = || Some(Target::Node(1 + self.keys.find(&Key::of(&sketch.reduce(plan, state.clone())))?));
        Target::of_end(plan, state).or_else(node)
    }
}

impl Target {
    fn of_end(plan: &Plan, state: &State) -> Option<Self> {
        let (status, ending) = (state.status(plan), state.plot.ending.filter(|_| state.health > 0));
        (status != Status::Playing).then_some(Self::End { is_won: status == Status::Won, ending })
    }
}
