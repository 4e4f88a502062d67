//! Situations from which no ending can be reached, and the commands that lead to them.

use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec;
use alloc::vec::Vec;
use core::cell::RefCell;

use super::blame::{Blame, Reach, branches, in_words};
use crate::combat::Action;
use crate::dice::Dice;
use crate::dungeon::explore::{Deed, Edge, Graph, NodeId, Sequel, Sketch, Stride, Target, follow};
use crate::dungeon::model::{Dungeon, Next, Plan, Walk};
use crate::dungeon::parse::Command;
use crate::dungeon::play::{DungeonGame, ResolvedCommand, Run, State};
use crate::fault::Place;
use crate::solve::{Budget, ExhaustiveDice, Meter};
use crate::text::Quoted;
use crate::{Fault, Playthrough, Setup};

const MOST: usize = 10;
/// Of the commands that a warning lists. It leaves out the middle of a longer way.
const LONGEST_WAY: usize = 60;

/// A place in a story from which no ending can be reached.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct DeadEnd {
    /// On the line of the last step into it.
    pub warning: Fault,
    /// The fewest that lead there from the start, with the right luck. A battle is given by its first command, and must be won.
    pub commands: Vec<Command>,
    game: DungeonGame,
}

impl DeadEnd {
    /// A game that stands there, to be played on with a seed's dice. The hero has spent nothing on the way.
    ///
    /// It has no commands, so it cannot be undone or replayed from the start.
    pub fn playthrough(&self, seed: u64) -> Playthrough<DungeonGame> {
        Playthrough::new(&Standing(&self.game), seed)
    }
}

struct Standing<'a>(&'a DungeonGame);

impl Setup for Standing<'_> {
    type Game = DungeonGame;

    fn start(&self, _: &mut dyn Dice) -> DungeonGame {
        self.0.clone()
    }
}

/// A command on the way, with how it must turn out.
struct Told {
    command: Command,
    note: &'static str,
}

/// For a graph that is whole, and in the order that it was found.
pub(super) fn find(dungeon: &Dungeon, sketch: &Sketch, graph: &Graph) -> Vec<DeadEnd> {
    let (mut sources, mut ends) = (vec![Vec::new(); graph.nodes.len()], Vec::new());
    for edge in &graph.edges {
        match edge.to {
            Target::Node(to) => sources[to as usize].push(edge.from),
            Target::End { .. } => ends.push(edge.from),
        }
    }
    let mut can_end = vec![false; graph.nodes.len()];
    Walk::new(ends)
        .along(|&node| sources[node as usize].iter().copied())
        .for_each(|node| can_end[node as usize] = true);

    let (mut found, mut last_steps) = (Vec::new(), Vec::new());
    for (at, edge) in graph.edges.iter().enumerate().filter(|(_, edge)| can_end[edge.from as usize]) {
        let last_step = (graph.nodes[edge.from as usize].room, edge.stride);
        if let Target::Node(node) = edge.to
            && !can_end[node as usize]
            && found.len() < MOST
            && !last_steps.contains(&last_step)
        {
            last_steps.push(last_step);
            found.extend(dead_end(dungeon, sketch, graph, at, node));
        }
    }
    found
}

fn dead_end(dungeon: &Dungeon, sketch: &Sketch, graph: &Graph, last: usize, node: NodeId) -> Option<DeadEnd> {
    let (plan, mut state, mut way) = (&*dungeon.0, State::new(&dungeon.0), Vec::new());
    for edge in graph.path(last) {
        state = retell(dungeon, sketch, graph, [edge, &graph.edges[last]], &state, &mut way)?;
    }
    let mut words =
        Vec::from_iter(way.iter().map(|told| Quoted(&told.command.to_string()).to_string() + told.note));
    if words.len() > LONGEST_WAY {
        let left_out = LONGEST_WAY / 2..words.len() - LONGEST_WAY / 2;
        words.splice(left_out.clone(), [format!("({} more)", left_out.len())]);
    }
    let after = if words.is_empty() { "bad luck at the start".into() } else { words.join(", ") };
    let (edge, room) = (&graph.edges[last], Quoted(plan.rooms[state.room].id()));
    let why = why(plan, graph, edge, node, &state);
    let message = format!("a dead end in {room}: no ending can be reached after {after}; {why}");
    let warning = Fault::warning(place(plan, graph, edge), message);
    let commands = way.into_iter().map(|told| told.command).collect();
    Some(DeadEnd { warning, commands, game: DungeonGame::at(dungeon.clone(), state) })
}

/// Plays an edge in the real game, with the luck that it had.
fn retell(
    dungeon: &Dungeon,
    sketch: &Sketch,
    graph: &Graph,
    [edge, last]: [&Edge; 2],
    state: &State,
    way: &mut Vec<Told>,
) -> Option<State> {
    let (plan, played, mut found) = (&*dungeon.0, RefCell::new(Vec::new()), None);
    let play = |run: &mut Run<'_>| {
        let (mut next, mut played) = (state.clone(), played.borrow_mut());
        played.clear();
        sketch
            .play(&mut next, edge.stride, run, &mut |before, command| played.push((before.clone(), command)));
        next
    };
    let dice = &mut ExhaustiveDice::new(Meter::new(&Budget::default()));
    let mut keep = |_, sequel: Sequel, _: &mut Meter| {
        if found.is_none() && graph.find(plan, sketch, &sequel.state) == Some(edge.to) {
            found = Some((sequel, played.take()));
        }
        Ok(())
    };
    follow(plan, &play, dice, &mut keep).ok()?;
    let (mut sequel, mut played) = found?;
    // A fight that the sketch wins in passing is no part of the way into a dead end.
    let is_in_passing = core::ptr::eq(edge, last) && matches!(edge.stride, Stride::Open | Stride::Do(_));
    while let Some((before, _)) =
        played.pop_if(|it| is_in_passing && matches!(it.1, ResolvedCommand::Fight(..)))
    {
        sequel.state = before;
    }
    for (before, resolved) in played {
        let note = match resolved {
            ResolvedCommand::Choose(step) if plan.script.steps[step].test.is_some() => {
                let has_failed = sequel.trace.outcomes.iter().any(|it| it.step == step && it.has_failed);
                if has_failed { " (and fail)" } else { " (and pass)" }
            }
            ResolvedCommand::Fight(action, _) if action != Action::Flee => " (and win)",
            _ => "",
        };
        way.push(Told { command: DungeonGame::at(dungeon.clone(), before).command_for(resolved)?, note });
    }
    Some(sequel.state)
}

/// What keeps the hero from every ending, once an edge has led to a node, where the real game is in a state.
fn why(plan: &Plan, graph: &Graph, last: &Edge, node: NodeId, state: &State) -> String {
    let (mut reach, mut walk) = (Reach::nothing(plan), Walk::new([node]));
    while let Some(node) = walk.next().map(|node| &graph.nodes[node as usize]) {
        reach.add(node.room, &[]);
        for edge in &graph.edges[node.edges.clone()] {
            reach.add(edge.room, graph.outcomes(edge));
            walk.extend(if let Target::Node(to) = edge.to { Some(to) } else { None });
        }
    }
    let ends = Vec::from_iter(
        branches(plan).filter(|(_, next)| matches!(next, Next::End(_))).map(|(branch, _)| branch),
    );
    let mut blame = Blame::new(plan, &reach);
    blame.dead_end = Some(state);
    let mut causes = blame.causes(plan.has_goal.then_some(plan.goal), &ends);
    if let Some(once) = graph.outcomes(last).iter().find_map(|&branch| blame.of_only_try(branch)) {
        causes.retain(|cause| cause.words != once.words);
        causes.insert(0, once);
    }
    if causes.is_empty() { "nothing leads on from there".into() } else { in_words(&causes) }
}

fn place(plan: &Plan, graph: &Graph, edge: &Edge) -> Option<Place> {
    let room = &plan.rooms[graph.nodes[edge.from as usize].room];
    let own = match edge.stride {
        Stride::Do(Deed::Choose(step)) => plan.script.steps[step].source.0,
        Stride::Do(Deed::Go(way)) => {
            room.exits.iter().find(|exit| exit.direction == way).and_then(|exit| exit.to.source.0)
        }
        _ => None,
    };
    own.or(room.source.0)
}
