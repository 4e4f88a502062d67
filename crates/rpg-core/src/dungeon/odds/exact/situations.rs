//! The graph of situations, found by playing the engine's own commands in each.

use alloc::vec::Vec;
use core::ops::Range;

use super::engagement::{Aftermath, Engagement};
use super::health::{Cause, HealthMaps};
use super::passage::{Arrival, Destination, Entrance, MapId, Passage, SituationId};
use crate::Status;
use crate::combat::{self, Action, Cursor, Stage, Stock, Supplies, Twins};
use crate::dungeon::explore::{Canonical, Deed, Sequel, follow, gather};
use crate::dungeon::model::{Plan, RoomId};
use crate::dungeon::play::{ResolvedCommand, Run, State, Stroke};
use crate::monster::Stats;
use crate::solve::{ExhaustiveDice, Interner, Meter, SolveError, WinValue};

/// Of a pack's monsters, the most sets that may have fallen when the hero flees.
const MOST_ESCAPES: usize = 256;

pub(super) struct Situation {
    pub room: RoomId,
    pub hero: Stats,
    /// The layers of its table. What the story counts is a part of the situation, and not of these.
    pub stock: Stock,
    /// The layers of its fights, in which that can be spent too.
    pub battle_stock: Stock,
    /// That alone.
    pub counted: Stock,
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
    Do(Deed, Passage),
    /// One that stays in the situation.
    Rest(Action, MapId),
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
    pub health_maps: HealthMaps,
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
            .filter_map(|option| if let Choice::Do(_, passage) = option { Some(passage) } else { None });
        let fights = self.fights.iter().flat_map(Engagement::passages);
        walks.chain(fights).flatten().filter_map(Arrival::situation)
    }

    /// For a game in this situation.
    pub(super) fn command(&self, plan: &Plan, state: &State, option: usize) -> Option<ResolvedCommand> {
        match self.options[option] {
            Choice::Do(deed, _) => deed.command(plan, state),
            Choice::Rest(act, _) => Some(ResolvedCommand::Rest(act)),
            Choice::Open { fight, act } => Some(self.fights[fight].opening(act)),
        }
    }

    /// The layer that a fight begins in, from one of the table's.
    pub(super) fn battle_layer(&self, layer: usize) -> usize {
        self.stock.carry(layer, &self.battle_stock)
    }

    /// What follows a fight that ends in one of its layers, and the table's layer for that.
    pub(super) fn aftermath(&self, fight: usize, layer: usize) -> (&Aftermath, usize) {
        let [counted, own] = [&self.counted, &self.stock].map(|stock| self.battle_stock.carry(layer, stock));
        (&self.fights[fight].aftermaths[counted], own)
    }

    /// The fight with the monster at a place among the living, or with the like monster that stands for it.
    pub(super) fn fight_with(&self, at: usize) -> usize {
        self.fights.partition_point(|fight| fight.at <= at) - 1
    }
}

impl Situations {
    pub(super) fn new(canonical: Canonical) -> Self {
        Self { canonical, states: Interner::default(), list: Vec::new(), health_maps: HealthMaps::default() }
    }

    /// The situation of a game that goes on. It is explored by the next [`explore`](Self::explore).
    pub(super) fn add(
        &mut self,
        plan: &Plan,
        state: State,
        meter: &mut Meter,
    ) -> Result<SituationId, SolveError> {
        meter.spend(200 + 30 * state.visits.len() + state.monsters.len() + state.variables.len())?;
        let state = self.canonical.reduce(plan, state);
        let bytes = 2048 + 200 * state.visits.len() + 16 * (state.monsters.len() + state.variables.len());
        self.states.intern(state, bytes, meter)
    }

    pub(super) fn find(&self, plan: &Plan, state: &State) -> Option<SituationId> {
        self.states.find(&self.canonical.reduce(plan, state.clone()))
    }

    /// Finds all that the situations added so far lead to.
    pub(super) fn explore(&mut self, plan: &Plan, dice: &mut ExhaustiveDice) -> Result<(), SolveError> {
        while let Some(state) = self.states.values().get(self.list.len()).cloned() {
            let stock_of = |heals, is_wanted: &dyn Fn(bool) -> bool| {
                let mut uses = state.supplies.uses.clone();
                uses.retain(|&id, _| is_wanted(!plan.watched_kinds(id).is_empty()));
                Stock::new(&Supplies { heals, uses, ..Supplies::default() })
                    .ok_or_else(|| dice.meter.out_of_memory())
            };
            let (options, fights, home) = Default::default();
            let mut situation = Situation {
                room: state.room,
                hero: state.stats,
                stock: stock_of(state.supplies.heals, &|is_counted| !is_counted)?,
                battle_stock: stock_of(state.supplies.heals, &|_| true)?,
                counted: stock_of(0, &|is_counted| is_counted)?,
                options,
                fights,
                home,
            };
            // Its tables are paid for now, so that a dungeon which is too large is refused before any is filled.
            let cells = situation.stock.layers.saturating_mul(situation.row_len());
            dice.meter.hold(cells.saturating_mul(size_of::<WinValue>() + size_of::<u16>()))?;

            let acts = [Action::Attack, Action::Heal].into_iter().chain(state.usable(plan).map(Action::Use));
            let is_free = state.plot.talk.is_none();
            let acts: Vec<_> = acts.filter(|&act| is_free && state.supplies.left(act) != Some(0)).collect();
            for deed in self.canonical.deeds(plan, &state) {
                situation.options.push(self.option(plan, &state, deed, dice)?);
            }
            if is_free && !state.monsters.is_empty() {
                self.add_fights(plan, &state, &acts, &mut situation, dice)?;
            }
            for &act in acts.iter().filter(|act| act.only_heals(&plan.moves)) {
                situation.options.push(self.option(plan, &state, Deed::Rest(act), dice)?);
            }
            if situation.options.len() >= u16::MAX.into() {
                return Err(dice.meter.out_of_memory());
            }
            dice.meter.push(&mut self.list, situation)?;
        }
        Ok(())
    }

    fn option(
        &mut self,
        plan: &Plan,
        state: &State,
        deed: Deed,
        dice: &mut ExhaustiveDice,
    ) -> Result<Choice, SolveError> {
        let is_counted = |act| matches!(act, Action::Use(id) if !plan.watched_kinds(id).is_empty());
        if let Deed::Rest(act) = deed
            && !is_counted(act)
        {
            let strokes = [Stroke::Effect(act.healing(&plan.moves))].into();
            let cause = Cause { strokes, maximum: state.stats.health(), needs_a_wound: false };
            return Ok(Choice::Rest(act, self.health_maps.of(cause, dice)?));
        }
        let needs_a_wound = matches!(deed, Deed::Rest(_));
        let play = |next: &mut State, run: &mut Run<'_>| deed.perform(next, run);
        Ok(Choice::Do(deed, self.passage(plan, state, needs_a_wound, &play, dice)?))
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
            let mut aftermaths = Vec::new();
            for counted in 0..situation.counted.layers {
                let mut spent = state.clone();
                for (&id, &left) in &situation.counted.supplies(counted).uses {
                    (left..spent.uses_left(id).unwrap_or(0)).for_each(|_| spent.use_item(plan, id));
                }
                let mut ending = |fallen: Option<&[usize]>| {
                    self.passage(plan, &spent, false, &|state, run| end_fight(state, at, fallen, run), dice)
                };
                let victory = ending(None)?;
                let escapes = (0..escapes).map(|escape| ending(Some(&fallen_by(escape, &runs))));
                aftermaths.push(Aftermath { victory, escapes: escapes.collect::<Result<_, _>>()? });
            }

            let opens = |combat::Choice { action, target }| match action {
                Action::Flee => at == 0,
                _ => action.aims(&plan.moves) && self.canonical.leads_run(state, at + target - 1),
            };
            let fight = situation.fights.len();
            situation.options.extend(
                (0..acts.len()).filter(|&act| opens(acts[act])).map(|act| Choice::Open { fight, act }),
            );
            let (runs, twins, roster) = (runs.clone(), twins.clone(), state.combat_with(plan, at).roster.0);
            dice.meter
                .push(&mut situation.fights, Engagement { at, roster, runs, twins, acts, aftermaths })?;
        }
        Ok(())
    }

    /// The ways that a game can begin, from the hero's starting health.
    pub(super) fn opening(&mut self, plan: &Plan, dice: &mut ExhaustiveDice) -> Result<Passage, SolveError> {
        self.passage(plan, &State::new(plan), false, &|state, run| *state = State::open(run), dice)
    }

    fn passage(
        &mut self,
        plan: &Plan,
        state: &State,
        needs_a_wound: bool,
        play: &dyn Fn(&mut State, &mut Run<'_>),
        dice: &mut ExhaustiveDice,
    ) -> Result<Passage, SolveError> {
        let step = |run: &mut Run<'_>| {
            let mut next = state.clone();
            play(&mut next, run);
            gather(&mut next, run);
            next
        };
        let mut ways = Vec::new();
        follow(plan, &step, dice, &mut |chance, Sequel { state: next, trace }, meter| {
            let to = match next.status(plan) {
                Status::Playing => Destination::Situation(self.add(plan, next, meter)?),
                status => Destination::End {
                    is_won: status == Status::Won,
                    ending: next.plot.ending,
                    room: next.room,
                },
            };
            meter.spend(200 + ways.len())?;
            let way = (to, trace.entry, trace.strokes);
            match ways.iter_mut().find(|(_, known)| *known == way) {
                Some((sum, _)) => *sum += chance,
                None => ways.push((chance, way)),
            }
            Ok(())
        })?;
        dice.meter.hold(size_of::<Choice>() + ways.len() * size_of::<Arrival>())?;

        let (maps, maximum) = (&mut self.health_maps, state.stats.health());
        let mut passage = Vec::with_capacity(ways.len());
        for (chance, (to, entry, strokes)) in ways {
            let mut entrance = None;
            if let Some(entry) = entry {
                let (before, after) = strokes.split_at(entry.strokes);
                let before = maps.of(Cause { strokes: before.into(), maximum, needs_a_wound }, dice)?;
                let after = maps.of(
                    Cause { strokes: after.into(), maximum: maps[before].maximum, needs_a_wound },
                    dice,
                )?;
                entrance = Some(Entrance { room: entry.room, is_first: entry.is_first, before, after });
            }
            let health_map = maps.of(Cause { strokes, maximum, needs_a_wound }, dice)?;
            passage.push(Arrival { chance, health_map, entrance, to });
        }
        Ok(passage)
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
fn end_fight(state: &mut State, at: usize, fallen: Option<&[usize]>, run: &mut Run<'_>) {
    let plan = run.plan;
    if fallen.is_some() {
        state.pay(plan, Action::Flee);
    }
    let mut combat = state.combat_with(plan, at);
    let sides = combat.roster.sides();
    let foes = sides.foes().filter(|foe| fallen.is_none_or(|fallen| fallen.contains(foe)));
    foes.for_each(|foe| sides.set_health(&mut combat.battle, foe, 0));
    combat.battle.set_cursor(Cursor::at(if fallen.is_some() { Stage::Fled } else { Stage::Usual }, 0));
    state.end_round(combat, run);
}

/// The least that a fight can take, with so many slots for each health, so that one which is too large is refused at once.
fn prepay_fight(situation: &Situation, ways: usize, meter: &mut Meter) -> Result<(), SolveError> {
    let slots = situation.row_len().saturating_mul(ways);
    let bytes = slots.saturating_mul(size_of::<WinValue>()).saturating_mul(situation.battle_stock.window());
    meter.hold(bytes)?;
    meter.release(bytes);
    meter.spend(slots.saturating_mul(situation.battle_stock.layers) / 4)
}
