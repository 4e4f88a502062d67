//! Careful play, for a story of any size. Whatever it wins, best play wins too.
//!
//! It solves a sketch of the story, in which a fight is a sampled loss of health, and all that the hero can spend is one
//! reserve. If the sketch is too large to list, it grows along trial games that vary the best way known. Battles are left
//! to the careful play of a plain dungeon: a corridor of what a typical game meets.

mod battles;
mod corridor;
mod errands;
mod fitness;
mod graph;
mod rest;
mod rush;
mod tolls;
mod trials;

use alloc::sync::Arc;

use self::battles::{Battles, Engagement};
use self::errands::{Errands, Finder, QUICK};
use self::graph::Graph;
use self::rest::{rest, worst_harm};
pub(super) use self::rush::StoryRush;
use crate::combat::Action;
use crate::dungeon::explore::{Deed, Stride, gathering};
use crate::dungeon::model::Dungeon;
use crate::dungeon::play::{ResolvedCommand, State};
use crate::solve::{Budget, SolveError};

/// The budget's work is divided by these: for the sketch, and for one that is made again in mid-game.
const SHARE: u64 = 4;
const LATER_SHARE: u64 = 24;

pub(crate) struct CarefulStory {
    dungeon: Dungeon,
    finder: Finder,
    graph: Graph,
    /// Of the best way known, for a game that has left the graph.
    errands: Arc<Errands>,
    battles: Battles,
    /// For each turn, of searching for a win where the errands lead nowhere.
    search_work: u64,
}

/// What one game keeps from command to command.
pub(crate) struct Progress {
    errands: errands::Progress,
    /// While the hero means to fight everything in the room.
    engagement: Option<Engagement>,
}

impl CarefulStory {
    pub(crate) fn new(dungeon: &Dungeon, mistakes: f64, budget: &Budget) -> Result<Self, SolveError> {
        let (graph, battles) = (Graph::new(dungeon, mistakes), Battles::new(dungeon, mistakes));
        let mut story = Self {
            dungeon: dungeon.clone(),
            finder: Finder::new(&dungeon.0),
            graph,
            errands: Arc::default(),
            search_work: 0,
            battles,
        };
        story.plan(None, budget, budget.work() / SHARE)?;
        Ok(story)
    }

    fn plan(&mut self, from: Option<&State>, budget: &Budget, work: u64) -> Result<(), SolveError> {
        let games = trials::plan(&mut self.graph, &self.finder, from, &budget.clone().with_work(work))?;
        self.errands = games
            .iter()
            .find(|game| game.is_won)
            .or(games.first())
            .map(|game| game.errands.clone())
            .unwrap_or_default();
        let [searches, turns] = games
            .iter()
            .fold([0, 1], |[searches, turns], it| [searches + it.searches, turns + it.effects.len() as u64]);
        self.search_work = QUICK * searches / turns;
        self.battles.prepare(&games, from, &budget.clone().with_work(work))
    }

    pub(crate) fn start(&self) -> Progress {
        Progress { errands: errands::Progress::new(self.errands.clone()), engagement: None }
    }

    /// Moves to any game that goes on, and gives its command.
    pub(crate) fn follow(
        &mut self,
        state: &State,
        budget: &Budget,
    ) -> Result<Option<ResolvedCommand>, SolveError> {
        self.plan(Some(state), budget, budget.work() / LATER_SHARE)?;
        Ok(self.command(state, &mut self.start(), 0))
    }

    /// For a game that goes on, in whose battle the last so many choices have got nowhere. `None` if it sees no way on.
    pub(crate) fn command(
        &self,
        state: &State,
        progress: &mut Progress,
        idle: u64,
    ) -> Option<ResolvedCommand> {
        let plan = &*self.dungeon.0;
        progress.engagement.take_if(|it| state.monsters.is_empty() || it.room != state.room);
        if let Some(command) = gathering(plan, state) {
            return Some(command);
        } else if self.graph.sketch.canonical.is_chatting(plan, state) {
            return Deed::Chat.command(plan, state);
        }
        let stride = match state.combat.is_some() || progress.engagement.is_some() {
            true => Stride::Slay(None),
            false => self.graph.best(state).or_else(|| progress.errands.next(plan, &self.finder, state))?,
        };
        let command = match stride {
            Stride::Do(deed) => {
                rest(plan, state, worst_harm(plan, state, deed)).or_else(|| deed.command(plan, state))?
            }
            Stride::Spend(id) => ResolvedCommand::Fight(Action::Use(id), 0),
            Stride::Flee => ResolvedCommand::Fight(Action::Flee, 0),
            Stride::Slay(_) | Stride::Open => {
                let engagement = progress.engagement.get_or_insert_with(|| self.battles.engage(state));
                return self.battles.command(state, engagement, idle);
            }
        };
        let is_done = !matches!(command, ResolvedCommand::Search | ResolvedCommand::Rest(_))
            || matches!(stride, Stride::Do(Deed::Rest(_)));
        (!is_done || progress.errands.note(plan, state, stride)).then_some(command)
    }

    /// Roughly the units of work of one turn.
    pub(crate) fn turn_work(&self) -> u64 {
        300 + self.search_work + self.battles.turn_work()
    }
}
