//! The tables of a simpler game, as a guide to playing the real one.

use super::engagement::Engagement;
use super::fight_values::HOPELESS;
use super::fights::{FightId, Fights};
use super::flow::{self, AllTactics};
use super::situations::{Choice, Passage, SituationId};
use super::solution::{Opening, Position, Solution};
use super::tour::{Progress, Tour};
use crate::combat::Action;
use crate::dungeon::model::{Dungeon, Plan, RoomId};
use crate::dungeon::play::{ResolvedCommand, State};
use crate::solve::{Budget, Limit, Meter, SolveError};

/// Solves one simpler game after another, keeping what they share. They must roll no loot.
pub(crate) struct Trials {
    fights: Fights,
    /// The work that the fights of the last solved game took, for each unit that was foreseen.
    overrun: f64,
    pub work: u64,
}

/// A simpler game that has been solved from one state.
pub(crate) struct Solved {
    solution: Solution,
    start: Position,
    pub win: f64,
    pub work: u64,
}

impl Trials {
    pub(crate) fn new(mistakes: f64) -> Self {
        Self { fights: Fights::with_mistakes(mistakes), overrun: 8.0, work: 0 }
    }

    pub(crate) fn solve(
        &mut self,
        dungeon: &Dungeon,
        start: &State,
        limits: Limits,
        budget: &Budget,
    ) -> Result<Solved, SolveError> {
        let mut solution =
            Solution::new(dungeon, alloc::vec![false; dungeon.rooms().len()], 0.0, Meter::new(budget));
        let bytes;
        (solution.fights, bytes) = core::mem::take(&mut self.fights).reused();
        (solution.situations.canonical.tour, solution.situations.canonical.cap) = (limits.tour, limits.cap);
        let found = solution.dice.meter.hold(bytes).and_then(|()| self.locate(&mut solution, start, budget));
        let work = solution.dice.meter.used().work();
        self.work += work;
        let lent = Fights::with_mistakes(solution.fights.mistakes);
        self.fights = core::mem::replace(&mut solution.fights, lent);
        let start = found?;
        Ok(Solved { win: solution.win_value(start).win, solution, start, work })
    }

    fn locate(
        &mut self,
        solution: &mut Solution,
        start: &State,
        budget: &Budget,
    ) -> Result<Position, SolveError> {
        let Solution { dungeon, dice, situations, .. } = solution;
        situations.add(&dungeon.0, start.clone(), Progress::default(), &mut dice.meter)?;
        situations.most_foreseen = (budget.work() as f64 / self.overrun) as u64;
        situations.explore(&dungeon.0, dice)?;
        let (explored, foreseen) = (dice.meter.used().work(), situations.foreseen);
        let position = solution.locate(start)?;
        if foreseen > 0 {
            self.overrun = (solution.dice.meter.used().work() - explored) as f64 / foreseen as f64;
        }
        Ok(position)
    }
}

/// What makes a game simpler.
pub(crate) struct Limits {
    pub tour: Option<Tour>,
    /// The most of each thing to spend that is counted.
    pub cap: u32,
}

pub(crate) struct Guide {
    solution: Solution,
    tactics: AllTactics,
    start: SituationId,
}

/// Where a real game stands in the simpler one.
#[derive(Clone, Copy)]
pub(crate) struct Place {
    situation: SituationId,
    /// Where the last command was meant to lead.
    next: Option<SituationId>,
    /// The fight that was last advised on.
    fight: usize,
}

/// A command, whose action is one of the simpler game's.
pub(crate) enum Advice {
    Play(ResolvedCommand),
    /// The tables have nothing for this round against the monster at a place.
    FightOn(usize),
}

impl Guide {
    pub(crate) fn new(
        Solved { mut solution, start, .. }: Solved,
        budget: &Budget,
    ) -> Result<Self, SolveError> {
        let mut tactics = AllTactics::default();
        let mut meter = Meter::new(budget);
        meter.hold(solution.dice.meter.used().memory())?;
        solution.dice.meter = meter;
        match flow::follow(
            &mut solution,
            &[Opening { chance: 1.0, position: Some(start) }],
            &mut tactics,
            None,
        ) {
            // The order of rooms still holds, and so do the fights that were reached.
            Ok(_) | Err(SolveError::PastBudget(Limit::Memory(_) | Limit::Work(_))) => {}
            Err(error) => return Err(error),
        }
        Ok(Self { solution, tactics, start: start.situation })
    }

    pub(crate) fn start(&self) -> Place {
        Place { situation: self.start, next: None, fight: 0 }
    }

    /// Follows a game that has had at most one command since it was last advised, to a room where so many
    /// monsters of the simpler game live. False if it has left the tables.
    pub(crate) fn follow(&self, place: &mut Place, room: RoomId, alive: usize) -> bool {
        let values = self.solution.values();
        let fight = values.situation(place.situation).fights.get(place.fight);
        let ends = fight.into_iter().flat_map(Engagement::endings).filter_map(arrival);
        let fits = |&id: &SituationId| {
            let situation = values.situation(id);
            (situation.room, situation.alive) == (room, alive)
        };
        let found = [place.situation].into_iter().chain(place.next.take()).chain(ends).find(fits);
        found.inspect(|&id| place.situation = id).is_some()
    }

    /// For a game that has been [followed](Self::follow), with so many of each action `left`. `None` if the simpler
    /// game has no win from here.
    pub(crate) fn advise(
        &self,
        plan: &Plan,
        place: &mut Place,
        state: &State,
        left: impl Fn(Action) -> u32,
    ) -> Option<Advice> {
        let (id, values) = (place.situation, self.solution.values());
        let situation = values.situation(id);
        let (layer, most) = (situation.stock.layer_with(left), situation.hero.health());
        // An unhurt hero is unhurt in the simpler game too, where the maximum may be another.
        let health = if state.health == state.stats.health() { most } else { state.health.min(most) };

        let Some(opponent) = state.opponent() else {
            let option = values.choice(id, layer, health as usize)?;
            match &situation.options[option] {
                Choice::Go(direction, passage) if state.known_door(plan, *direction).is_some() => {
                    place.next = arrival(passage)
                }
                Choice::Go(..) => return Some(Advice::Play(ResolvedCommand::Search)),
                &Choice::Open { fight, .. } => place.fight = fight,
                Choice::Rest(..) => {}
            }
            return Some(Advice::Play(situation.command(option)));
        };
        place.fight = situation.fight_with(opponent);
        let (fight, tactics) = (
            &situation.fights[place.fight],
            self.tactics.get(&FightId { situation: id, fight: place.fight }),
        );
        let choice = tactics.and_then(|tactics| {
            Some(tactics.choice(layer, fight.slot(&tactics.graph.layout, state, state.health.min(most))?))
        });
        let choice = choice.filter(|&choice| choice != HOPELESS);
        Some(choice.map_or(Advice::FightOn(opponent), |act| Advice::Play(fight.command(act.into(), state))))
    }
}

fn arrival(passage: &Passage) -> Option<SituationId> {
    passage.arrivals.first()?.to
}
