//! Careful play, for a dungeon of any size: it solves a simpler game, and plays the real one by those tables.
//!
//! Whatever it wins, best play wins too, so its simulated chance is a true floor.

mod kit;
mod order;
mod packs;
mod search;

use alloc::sync::Arc;

use self::search::{Brief, Planned};
use super::exact::{Advice, DungeonTables, Place};
use super::thumb::{Survey, Thumb};
use crate::Status;
use crate::combat::Action;
use crate::dice::SeededDice;
use crate::dungeon::model::Plan;
use crate::dungeon::play::{ResolvedCommand, State};
use crate::game::Log;
use crate::solve::{Budget, SolveError};

/// A plan from a state, within the budget of some tables and by their rules. `None` if none fits, or none wins.
pub(crate) fn plan(tables: &DungeonTables, state: &State) -> Result<Option<Planned>, SolveError> {
    plan_again(tables, state, tables.budget(), None)
}

fn plan_again(
    tables: &DungeonTables,
    state: &State,
    budget: &Budget,
    earlier: Option<&Planned>,
) -> Result<Option<Planned>, SolveError> {
    let (plan, mut state) = (&*tables.dungeon().0, state.clone());
    if state.status(plan) != Status::Playing {
        return Ok(None);
    }
    if state.opponent().is_none() {
        state.execute(plan, ResolvedCommand::TakeAll, &mut SeededDice::new(0), &mut Log::discarded());
    }
    let brief = Brief { plan, state: &state, mistakes: tables.mistakes(), budget };
    search::plan(brief, earlier.map_or(&[], |earlier| &earlier.wishes))
}

/// A plan, if there is one, and where games join it.
#[derive(Clone, Default)]
pub(crate) struct Course {
    planned: Option<Arc<Planned>>,
    /// `None` for its start.
    joined: Option<Place>,
}

impl From<Option<Planned>> for Course {
    fn from(planned: Option<Planned>) -> Self {
        Self { planned: planned.map(Arc::new), joined: None }
    }
}

/// Plays one game after another by a plan.
pub(crate) struct Careful {
    course: Course,
    /// `None` once the game has left the plan.
    place: Option<Place>,
    thumb: Thumb,
}

impl Careful {
    pub(crate) fn new(course: Course, survey: Option<Arc<Survey>>) -> Self {
        let mut careful = Self { course, place: None, thumb: Thumb::with_survey(survey) };
        careful.begin_game();
        careful
    }

    pub(crate) fn begin_game(&mut self) {
        let Course { planned, joined } = &self.course;
        self.place = joined.or(planned.as_ref().map(|planned| planned.guide.start()));
        self.thumb.begin_game();
    }

    /// For a game that goes on, and that has had at most one command since it was last asked about.
    pub(crate) fn choose(&mut self, plan: &Plan, state: &State) -> Option<ResolvedCommand> {
        self.planned_command(plan, state).or_else(|| {
            self.place = None;
            self.thumb.choose(plan, state)
        })
    }

    fn planned_command(&mut self, plan: &Plan, state: &State) -> Option<ResolvedCommand> {
        let (Planned { kit, guide, .. }, place) = (self.course.planned.as_deref()?, self.place.as_mut()?);
        guide.follow(place, state.room, kit.alive(plan, state)).then_some(())?;
        if state.opponent().is_none() && !state.floor().is_empty() {
            return Some(ResolvedCommand::TakeAll);
        }
        let is_merged = kit.has_merged(plan, state.room);
        if let Some(opponent) = state.opponent().filter(|_| is_merged) {
            return Some(self.thumb.fight(plan, state, opponent));
        }
        let real = |action| kit.real(state, action).filter(|&action| state.allows(plan, action).is_ok());
        match guide.advise(plan, place, state, |action| kit.left(state, action))? {
            Advice::Play(ResolvedCommand::Rest(action)) => real(action).map(ResolvedCommand::Rest),
            Advice::Play(ResolvedCommand::Fight(action, at)) if is_merged && action != Action::Flee => {
                Some(self.thumb.fight(plan, state, at))
            }
            Advice::Play(ResolvedCommand::Fight(action, at)) => Some(real(action).map_or_else(
                || self.thumb.fight(plan, state, at),
                |action| ResolvedCommand::Fight(action, at),
            )),
            Advice::Play(command) => Some(command),
            Advice::FightOn(at) => Some(self.thumb.fight(plan, state, at)),
        }
    }
}

/// Careful play's advice to a player, who need not take it.
#[derive(Default)]
pub(crate) struct Adviser {
    careful: Option<Careful>,
    /// How many rooms had been seen at the last advice.
    seen: usize,
}

impl Adviser {
    /// For a game that begins on a course.
    pub(crate) fn new(course: Course) -> Self {
        Self { careful: Some(Careful::new(course, None)), seen: 1 }
    }

    /// For a game that goes on. One that has left the plan gets another, in the same order of rooms, which is quick.
    pub(crate) fn advise(
        &mut self,
        tables: &DungeonTables,
        state: &State,
    ) -> Result<Option<ResolvedCommand>, SolveError> {
        let plan = &*tables.dungeon().0;
        let is_next = (self.seen..=self.seen + 1).contains(&state.visits.len());
        self.seen = state.visits.len();
        if let Some(command) =
            self.careful.as_mut().filter(|_| is_next).and_then(|careful| careful.planned_command(plan, state))
        {
            return Ok(Some(command));
        }
        let earlier = self.careful.take().map(|careful| careful.course.planned);
        let budget =
            tables.budget().clone().with_work(tables.budget().work() / if earlier.is_some() { 8 } else { 1 });
        let planned = plan_again(tables, state, &budget, earlier.flatten().as_deref())?;
        Ok(self.careful.insert(Careful::new(planned.into(), None)).choose(plan, state))
    }

    /// For games that begin where it last advised.
    pub(crate) fn course(&self) -> Course {
        let from_here = |careful: &Careful| Course { joined: careful.place, ..careful.course.clone() };
        self.careful.as_ref().map(from_here).unwrap_or_default()
    }
}
