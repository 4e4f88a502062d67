//! Growing the graph: all of it if that fits, and otherwise along trial games, each with one change to the best way known.

use alloc::sync::Arc;
use alloc::vec::Vec;

use super::errands::{Errands, Finder, Progress, QUICK, THOROUGH, ways};
use super::graph::{Arrival, Graph, NodeId};
use crate::dice::{Chance, Change, Dice, Roll, SeededDice, pick};
use crate::dungeon::explore::{Deed, Errand, Stride};
use crate::dungeon::model::{Direction, RoomId, Walk};
use crate::dungeon::play::{State, Stroke};
use crate::monster::Stats;
use crate::solve::{Budget, ExhaustiveDice, Limit, Meter, Overrun, SolveError};

/// The games that are played at the end, to see what is typical.
const GAMES: u64 = 24;
/// A change is tried up to so many times, while its luck leads to something new.
const REPEATS: u64 = 4;

/// A game of the sketch, in which the hero never dies.
#[derive(Default)]
pub(super) struct Game {
    pub errands: Arc<Errands>,
    /// For each errand, what it did to the hero's health.
    pub effects: Vec<Vec<Change>>,
    pub fights: Vec<Fight>,
    pub is_won: bool,
    /// The quick searches for a win that it made.
    pub searches: u64,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) struct Fight {
    pub room: RoomId,
    pub hero: Stats,
}

struct Trials<'a> {
    graph: &'a mut Graph,
    finder: &'a Finder,
    dice: ExhaustiveDice,
    root: NodeId,
    cell: usize,
    /// Of the best way known.
    errands: Arc<Errands>,
}

/// A change to a way: at some stride, a visit to a room to do things there, and then some errands left out.
struct Detour {
    after: usize,
    dice: SeededDice,
    room: Option<RoomId>,
    deeds_left: u32,
    last: Option<Stride>,
}

/// Solves the sketch from a game, or else from the start, and returns some games by it.
pub(super) fn plan(
    graph: &mut Graph,
    finder: &Finder,
    from: Option<&State>,
    budget: &Budget,
) -> Result<Vec<Game>, SolveError> {
    let (work, dungeon) = (budget.work(), graph.dungeon.clone());
    let unlimited = || Meter::new(&budget.clone().with_work(u64::MAX).with_memory(usize::MAX));
    let root = from.map_or(Ok(0), |state| graph.add_game(state, &mut unlimited()))?;
    let cell = graph.cell(from.unwrap_or(&State::new(&dungeon.0)));
    let is_known = graph.choice(root, cell).is_some();
    let mut trials =
        Trials { graph, finder, dice: ExhaustiveDice::new(unlimited()), root, cell, errands: Arc::default() };
    if !is_known {
        let is_whole = trials.within(work / 3, budget, Trials::expand_all)?;
        trials.graph.solve(root, work / 4, &mut unlimited())?;
        if !is_whole {
            trials.find_a_way(from, budget)?;
            trials.within(2 * work / 3, budget, Trials::vary)?;
            trials.graph.solve(root, work / 4, &mut unlimited())?;
        }
    }
    let mut games = Vec::new();
    trials.within(work, budget, |trials| {
        (0..GAMES).try_for_each(|game| trials.play(game, None, false).map(|game| games.push(game)))
    })?;
    Ok(games)
}

impl Trials<'_> {
    /// Returns whether a stage was finished within so much work.
    fn within(
        &mut self,
        work: u64,
        budget: &Budget,
        stage: impl FnOnce(&mut Self) -> Result<(), SolveError>,
    ) -> Result<bool, SolveError> {
        self.dice = ExhaustiveDice::new(Meter::new(&budget.clone().with_work(work).with_memory(usize::MAX)));
        match stage(self) {
            Err(
                SolveError::PastBudget(Overrun { limit: Limit::Work(_), .. }) | SolveError::UnboundedRolls,
            ) => Ok(false),
            result => result.map(|()| true),
        }
    }

    fn expand_all(&mut self) -> Result<(), SolveError> {
        let mut walk = Walk::new([self.root]);
        while let Some(id) = walk.next() {
            self.graph.expand(id, &mut self.dice)?;
            let options = self.graph.nodes[id as usize].options.iter().flatten();
            walk.extend(options.flat_map(|option| &option.arrivals).filter_map(|arrival| arrival.to.ok()));
        }
        Ok(())
    }

    /// Adds the checker's way, with the luck that it needs.
    fn find_a_way(&mut self, from: Option<&State>, budget: &Budget) -> Result<(), SolveError> {
        let work = if from.is_some() { budget.work() } else { THOROUGH };
        let from = from.map(|_| &self.graph.nodes[self.root as usize].state);
        self.errands = self.finder.find(&self.graph.dungeon.0, from, work).unwrap_or_default().into();
        self.within(work, budget, |trials| trials.play(0, None, true).map(drop)).map(drop)
    }

    fn vary(&mut self) -> Result<(), SolveError> {
        // Where nothing new is found for long, there is nothing near to find.
        let (mut number, mut last_news) = (0, 0);
        while number < last_news + 2000 {
            let known = self.graph.nodes.len();
            let game = self.play(number, None, false)?;
            let length = game.errands.0.len() as u32;
            self.errands = if game.is_won { game.errands } else { self.errands.clone() };
            for repeat in 0..REPEATS {
                let (mut dice, known) =
                    (SeededDice::with_stream(u64::MAX - 4, number), self.graph.nodes.len());
                let after = dice.roll(Roll::below(length.max(1))) as usize;
                let deeds_left = dice.roll(Roll::below(4));
                self.play(
                    number + repeat,
                    Some(Detour { after, dice, room: None, deeds_left, last: None }),
                    false,
                )?;
                if self.graph.nodes.len() == known {
                    break;
                }
            }
            number += REPEATS;
            last_news = if self.graph.nodes.len() > known { number } else { last_news };
        }
        Ok(())
    }

    /// Plays a game by the graph where that knows of a win, and otherwise by the errands. Then it updates what it passed.
    fn play(&mut self, number: u64, mut detour: Option<Detour>, is_lucky: bool) -> Result<Game, SolveError> {
        let (dungeon, luck) =
            (self.graph.dungeon.clone(), &mut SeededDice::with_stream(u64::MAX - 5, number));
        let (plan, mut progress) = (&*dungeon.0, Progress::new(self.errands.clone()));
        let (mut game, mut errands, mut path) = (Game::default(), Vec::new(), Vec::new());
        let (mut id, mut cell) = (self.root, self.cell);
        loop {
            self.graph.expand(id, &mut self.dice)?;
            self.dice.meter.spend(100 + plan.rooms.len().min(200))?;
            path.push(id);
            let (graph, node) = (&*self.graph, &self.graph.nodes[id as usize]);
            let (options, state, before) =
                (node.options.as_deref().unwrap_or_default(), &node.state, progress.searches);
            let changed = detour
                .as_mut()
                .filter(|it| path.len() > it.after)
                .map(|it| it.stride(graph, id, &mut progress));
            detour.take_if(|_| changed == Some(None));
            let stride = match (id, changed.flatten()) {
                (0, _) => Some(Stride::Open),
                (_, Some(changed)) => Some(changed),
                _ => graph
                    .choice(id, cell)
                    .map(|choice| choice.stride)
                    .or_else(|| progress.next(plan, self.finder, state)),
            };
            self.dice.meter.spend(((progress.searches - before) * QUICK) as usize)?;
            let stride =
                stride.map(|stride| if let Stride::Slay(_) = stride { Stride::Slay(None) } else { stride });
            let Some(option) = options.iter().find(|option| Some(option.stride) == stride) else {
                break;
            };
            let wanted = progress
                .errands
                .0
                .get(progress.done)
                .filter(|_| is_lucky)
                .map(|errand| errand.outcomes.clone());
            let arrival = match wanted {
                Some(wanted) => option
                    .arrivals
                    .iter()
                    .max_by_key(|it| it.outcomes.iter().filter(|it| wanted.contains(it)).count()),
                None => {
                    sample(luck, option.arrivals.iter().map(|it| it.chance)).map(|at| &option.arrivals[at])
                }
            };
            let Some(Arrival { shift, outcomes, to, .. }) =
                arrival.filter(|_| progress.note(plan, state, option.stride))
            else {
                break;
            };

            errands.push(Errand { room: state.room, stride: option.stride, outcomes: outcomes.clone() });
            let is_a_fight = matches!(option.stride, Stride::Slay(_) | Stride::Spend(_));
            game.fights.extend(is_a_fight.then_some(Fight { room: state.room, hero: state.stats }));
            let strokes = graph.causes.values()[*shift as usize].strokes.iter();
            game.effects.push(
                strokes
                    .filter_map(|it| if let Stroke::Effect(change) = it { Some(*change) } else { None })
                    .collect(),
            );
            if let Some(steps) = graph.shifts[*shift as usize].steps(cell) {
                cell = sample(luck, steps.iter().map(|step| step.0)).map_or(0, |at| steps[at].1.into());
            }
            match *to {
                Ok(next) => id = next,
                Err(is_won) => {
                    game.is_won = is_won;
                    break;
                }
            }
        }
        let work = path.into_iter().rev().map(|id| self.graph.update(id).1).sum();
        self.dice.meter.spend(work)?;
        Ok(Game { errands: Errands(errands).into(), searches: progress.searches, ..game })
    }
}

/// A place among some chances, in proportion.
fn sample(dice: &mut SeededDice, chances: impl Iterator<Item = f32>) -> Option<usize> {
    dice.weighted(&Vec::from_iter(chances.map(|chance| 1 + (chance * 1e6) as u32)))
}

impl Detour {
    /// `None` once it is over.
    fn stride(&mut self, graph: &Graph, id: NodeId, progress: &mut Progress) -> Option<Stride> {
        let (plan, node, dice) = (&*graph.dungeon.0, &graph.nodes[id as usize], &mut self.dice);
        let strides = Vec::from_iter(node.options.iter().flatten().map(|option| option.stride));
        let is_free = node.state.plot.talk.is_none();
        let room = *self.room.get_or_insert_with(|| {
            progress.done += dice.roll(Roll::below(24)).saturating_sub(12) as usize;
            // Near rooms come up more often.
            let rooms = ways(plan, &node.state, None);
            let place =
                (0..2).map(|_| dice.roll(Roll::below(rooms.len() as u32 + 1)) as usize).min().unwrap_or(0);
            place.checked_sub(1).filter(|_| is_free).map_or(node.state.room, |place| rooms[place].0)
        });
        if room != node.state.room && is_free && self.last.is_none() {
            let way: Direction = ways(plan, &node.state, Some(room)).into_iter().find(|way| way.0 == room)?.1;
            let parleys = Vec::from_iter(
                strides
                    .iter()
                    .copied()
                    .filter(|it| matches!(it, Stride::Slay(_) | Stride::Do(Deed::Choose(_)))),
            );
            return if node.state.monsters.is_empty() {
                Some(Stride::Do(Deed::Go(way)))
            } else {
                pick(dice, &parleys).copied()
            };
        }
        if is_free {
            self.deeds_left = self.deeds_left.checked_sub(1)?;
        }
        let things =
            Vec::from_iter(strides.into_iter().filter(|stride| !matches!(stride, Stride::Do(Deed::Go(_)))));
        let again = self.last.filter(|last| things.contains(last) && dice.chance(Chance::percent(50)));
        self.deeds_left += u32::from(again.is_some());
        let stride = again.or_else(|| pick(dice, &things).copied())?;
        self.last = if is_free { Some(stride) } else { self.last };
        Some(stride)
    }
}
