//! The graph of situations, found by playing the engine's own commands in each.

use alloc::vec::Vec;
use core::ops::Range;

use super::canonical::Canonical;
use super::engagement::Engagement;
use super::health::{Cause, HealthMap};
use super::passage::{Arrival, Passage, SituationId};
use crate::Status;
use crate::combat::{self, Action, Cursor, Stage, Stock, Twins};
use crate::dungeon::model::{Direction, Door, Plan, RoomId};
use crate::dungeon::play::{ResolvedCommand, State};
use crate::game::Log;
use crate::monster::Stats;
use crate::solve::{ExhaustiveDice, Interner, Meter, SolveError, WinValue};

/// Of a pack's monsters, the most sets that may have fallen when the hero flees.
const MOST_ESCAPES: usize = 256;

pub(super) struct Situation {
    pub room: RoomId,
    pub hero: Stats,
    pub stock: Stock,
    pub options: Vec<Choice>,
    pub fights: Vec<Engagement>,
    /// Set once it has been put in order.
    pub home: Home,
}

/// A situation's group among those that lead to each other, and its place in that.
#[derive(Clone, Copy, Default)]
pub(super) struct Home {
    pub group: usize,
    pub place: usize,
}

/// A command that is worth weighing.
pub(super) enum Choice {
    Go(Direction, Passage),
    /// With a place in [`Situations::health_maps`].
    Rest(Action, usize),
    /// The first round of one of the situation's fights, by a place among its acts.
    Open {
        fight: usize,
        act: usize,
    },
}

pub(super) struct Situations {
    pub canonical: Canonical,
    states: Interner<State>,
    /// Those of the states that have been explored.
    pub list: Vec<Situation>,
    causes: Interner<(Cause, u32)>,
    pub health_maps: Vec<HealthMap>,
}

impl Situation {
    /// The length of a row: every health, and 0.
    #[inline]
    pub(super) fn row_len(&self) -> usize {
        self.hero.health() as usize + 1
    }

    pub(super) fn successors(&self) -> impl Iterator<Item = SituationId> {
        let walks = self
            .options
            .iter()
            .filter_map(|option| if let Choice::Go(_, passage) = option { Some(passage) } else { None });
        let fights = self.fights.iter().flat_map(Engagement::endings);
        walks.chain(fights).flat_map(|passage| &passage.arrivals).filter_map(|arrival| arrival.to)
    }

    pub(super) fn command(&self, option: usize) -> ResolvedCommand {
        match self.options[option] {
            Choice::Go(direction, _) => ResolvedCommand::Go(direction),
            Choice::Rest(act, _) => ResolvedCommand::Rest(act),
            Choice::Open { fight, act } => self.fights[fight].opening(act),
        }
    }

    /// The fight with the monster at a place among the living, or with the like monster that stands for it.
    pub(super) fn fight_with(&self, at: usize) -> usize {
        self.fights.partition_point(|fight| fight.at <= at) - 1
    }
}

/// Best play takes every item as soon as it can.
pub(super) fn take_all(plan: &Plan, state: &mut State, dice: &mut impl crate::dice::Dice) {
    if state.combat.is_none() && state.status(plan) == Status::Playing {
        state.execute(plan, ResolvedCommand::TakeAll, dice, &mut Log::discarded());
    }
}

impl Situations {
    pub(super) fn new(canonical: Canonical) -> Self {
        Self {
            canonical,
            states: Interner::default(),
            list: Vec::new(),
            causes: Interner::default(),
            health_maps: Vec::new(),
        }
    }

    /// The situation of a game that goes on. It is explored by the next [`explore`](Self::explore).
    pub(super) fn add(
        &mut self,
        plan: &Plan,
        state: State,
        meter: &mut Meter,
    ) -> Result<SituationId, SolveError> {
        self.canonical.prepare(plan, &state, meter)?;
        let state = self.canonical.reduce(plan, state);
        let bytes = 2048 + 200 * state.visits.len() + 16 * (state.monsters.len() + state.keys.len());
        self.states.intern(state, bytes, meter)
    }

    pub(super) fn find(&self, plan: &Plan, state: &State) -> Option<SituationId> {
        self.states.find(&self.canonical.reduce(plan, state.clone()))
    }

    /// Finds all that the situations added so far lead to.
    pub(super) fn explore(&mut self, plan: &Plan, dice: &mut ExhaustiveDice) -> Result<(), SolveError> {
        while let Some(state) = self.states.values().get(self.list.len()).cloned() {
            let stock = Stock::new(&state.supplies).ok_or_else(|| dice.meter.out_of_memory())?;
            let (options, fights, home) = Default::default();
            let mut situation =
                Situation { room: state.room, hero: state.stats, stock, options, fights, home };
            // Its tables are paid for now, so that a dungeon which is too large is refused before any is filled.
            let cells = situation.stock.layers.saturating_mul(situation.row_len());
            dice.meter.hold(cells.saturating_mul(size_of::<WinValue>() + size_of::<u16>()))?;

            let acts = [Action::Attack, Action::Heal].into_iter().chain(state.usable(plan).map(Action::Use));
            let acts: Vec<_> = acts.filter(|&act| state.supplies.left(act) != Some(0)).collect();
            if state.monsters.is_empty() {
                self.add_walks(plan, &state, &mut situation, dice)?;
            } else {
                self.add_fights(plan, &state, &acts, &mut situation, dice)?;
            }
            for &act in acts.iter().filter(|act| act.only_heals(&plan.moves)) {
                situation
                    .options
                    .push(Choice::Rest(act, self.health_map(plan, Cause::Resting(act), &state, dice)?));
            }
            if situation.options.len() >= u16::MAX.into() {
                return Err(dice.meter.out_of_memory());
            }
            dice.meter.push(&mut self.list, situation)?;
        }
        Ok(())
    }

    fn add_walks(
        &mut self,
        plan: &Plan,
        state: &State,
        situation: &mut Situation,
        dice: &mut ExhaustiveDice,
    ) -> Result<(), SolveError> {
        let (canonical, is_open) =
            (&self.canonical, |door: Door| state.opens(door) && !self.canonical.avoided[door.to]);
        let doors = plan
            .doors
            .of(state.room)
            .filter(|&(_, door)| is_open(door) && canonical.is_worth_taking(plan, state, door));
        for (direction, Door { to, .. }) in doors.collect::<Vec<_>>() {
            let go = |state: &mut State, dice: &mut ExhaustiveDice| {
                state.go(plan, direction, false, dice, &mut Log::discarded())
            };
            situation.options.push(Choice::Go(direction, self.passage(plan, state, Some(to), go, dice)?));
        }
        Ok(())
    }

    fn add_fights(
        &mut self,
        plan: &Plan,
        state: &State,
        acts: &[Action],
        situation: &mut Situation,
        dice: &mut ExhaustiveDice,
    ) -> Result<(), SolveError> {
        let (is_pack, first) = (state.faces_pack(plan), state.combat_with(plan, 0));
        let sides = state.sides(&first);
        let runs = if is_pack {
            sides.runs(|place| !self.canonical.leads_run(state, place - 1))
        } else {
            Vec::new()
        };
        let twins = if is_pack { Twins::among(sides, &runs) } else { Twins::default() };
        let came_from = state.way_back.and_then(|back| plan.doors.get(state.room, back)).map(|door| door.to);
        for at in 0..if is_pack { 1 } else { state.monsters.len() } {
            if !self.canonical.leads_run(state, at) {
                continue;
            }
            let foes = sides.foes();
            let ways = match is_pack {
                false => 2 * (state.foe(plan, at).stats().health() as usize + 1),
                true => (sides.health_combinations(runs.iter().cloned()) * foes.len() as f64 / 4.0) as usize,
            };
            prepay_fight(situation, ways, &mut dice.meter)?;

            let aimed = |action| {
                (1..=if state.needs_target(plan, action) { foes.len() } else { 1 })
                    .map(move |target| combat::Choice { action, target })
            };
            let acts =
                Vec::from_iter(acts.iter().copied().chain(came_from.map(|_| Action::Flee)).flat_map(aimed));
            let escapes = came_from.map_or(0, |_| {
                runs.iter().fold(1_usize, |ways, run| ways.saturating_mul(run.len() + 1)).max(2) - 1
            });
            if acts.len() >= usize::from(u8::MAX) || escapes > MOST_ESCAPES {
                return Err(dice.meter.out_of_memory());
            }
            let victory =
                self.passage(plan, state, None, |state, dice| end_fight(plan, state, at, None, dice), dice)?;
            let mut flee = |escape| {
                let fallen = fallen_by(escape, &runs);
                let end = |state: &mut State, dice: &mut ExhaustiveDice| {
                    end_fight(plan, state, at, Some(&fallen), dice)
                };
                self.passage(plan, state, came_from, end, dice)
            };
            let escapes = (0..escapes).map(&mut flee).collect::<Result<_, _>>()?;

            let opens = |combat::Choice { action, target }| match action {
                Action::Flee => at == 0,
                _ => action.aims(&plan.moves) && self.canonical.leads_run(state, at + target - 1),
            };
            let fight = situation.fights.len();
            situation.options.extend(
                (0..acts.len()).filter(|&act| opens(acts[act])).map(|act| Choice::Open { fight, act }),
            );
            let (runs, twins, roster) = (runs.clone(), twins.clone(), state.combat_with(plan, at).roster.0);
            dice.meter.push(
                &mut situation.fights,
                Engagement { at, roster, runs, twins, acts, victory, escapes },
            )?;
        }
        Ok(())
    }

    /// `play` leaves the room's effect out, and returns whether it was due.
    fn passage(
        &mut self,
        plan: &Plan,
        state: &State,
        enters: Option<RoomId>,
        play: impl Fn(&mut State, &mut ExhaustiveDice) -> bool,
        dice: &mut ExhaustiveDice,
    ) -> Result<Passage, SolveError> {
        let (mut arrivals, mut cause) = (Vec::<Arrival>::new(), Cause::Nothing);
        let step = |dice: &mut ExhaustiveDice| {
            let mut next = state.clone();
            let is_due = play(&mut next, dice);
            take_all(plan, &mut next, dice);
            (next, is_due)
        };
        dice.each(step, |chance, (next, is_due), meter| {
            cause = enters
                .filter(|&room| is_due && plan.rooms[room].effect.most() != 0)
                .map_or(Cause::Nothing, Cause::Entering);
            let to =
                (next.status(plan) == Status::Playing).then(|| self.add(plan, next, meter)).transpose()?;
            meter.spend(arrivals.len())?;
            match arrivals.iter_mut().find(|arrival| arrival.to == to) {
                Some(known) => known.chance += chance,
                None => arrivals.push(Arrival { chance, to }),
            }
            Ok(())
        })?;
        dice.meter.hold(size_of::<Choice>() + size_of_val(&arrivals[..]))?;
        let is_first_entry = enters.is_some_and(|room| !state.visits.contains(room));
        Ok(Passage {
            enters,
            is_first_entry,
            health_map: self.health_map(plan, cause, state, dice)?,
            arrivals,
        })
    }

    fn health_map(
        &mut self,
        plan: &Plan,
        cause: Cause,
        state: &State,
        dice: &mut ExhaustiveDice,
    ) -> Result<usize, SolveError> {
        let key = (cause, state.stats.health());
        if let Some(known) = self.causes.find(&key) {
            return Ok(known as usize);
        }
        self.health_maps.push(HealthMap::new(plan, cause, key.1, dice)?);
        Ok(self.causes.add(key, 0, &mut dice.meter)? as usize)
    }
}

/// The places in a pack's battle of those who have fallen by one of its escapes, which has a digit for each run.
fn fallen_by(mut escape: usize, runs: &[Range<usize>]) -> Vec<usize> {
    let mut fallen = Vec::new();
    for run in runs {
        fallen.extend(run.clone().take(escape % (run.len() + 1)));
        escape /= run.len() + 1;
    }
    fallen
}

/// Ends the fight with the monster at a place, or its pack: by fleeing once some have `fallen`, or else by winning.
fn end_fight(
    plan: &Plan,
    state: &mut State,
    at: usize,
    fallen: Option<&[usize]>,
    dice: &mut ExhaustiveDice,
) -> bool {
    if fallen.is_some() {
        state.pay(plan, Action::Flee);
    }
    let mut combat = state.combat_with(plan, at);
    let sides = combat.roster.sides();
    let foes = sides.foes().filter(|foe| fallen.is_none_or(|fallen| fallen.contains(foe)));
    foes.for_each(|foe| sides.set_health(&mut combat.battle, foe, 0));
    combat.battle.set_cursor(Cursor::at(if fallen.is_some() { Stage::Fled } else { Stage::Usual }, 0));
    state.end_round(plan, combat, false, dice, &mut Log::discarded())
}

/// The least that a fight can take, with so many slots for each health, so that one which is too large is refused at once.
fn prepay_fight(situation: &Situation, ways: usize, meter: &mut Meter) -> Result<(), SolveError> {
    let slots = situation.row_len().saturating_mul(ways);
    let bytes = slots.saturating_mul(size_of::<WinValue>()).saturating_mul(situation.stock.window());
    meter.hold(bytes)?;
    meter.release(bytes);
    meter.spend(slots.saturating_mul(situation.stock.layers) / 4)
}
