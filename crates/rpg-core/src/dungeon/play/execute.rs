//! Carrying out a command that has been checked. Nothing here can fail.

use alloc::vec::Vec;

use super::event::Event;
use super::run::{Entry, Run, Stroke};
use super::state::{State, Visit};
use crate::Status;
use crate::combat::Action;
use crate::dice::{Change, Dice, Roll};
use crate::dungeon::model::{Direction, KeyId, Plan, RoomId, StepId};
use crate::game::Log;

/// A command with its names resolved.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum ResolvedCommand {
    Go(Direction),
    /// By their places on the floor, in order.
    Take(Vec<usize>),
    TakeAll,
    Search,
    Choose(StepId),
    /// A round against the monster at this place among the living.
    Fight(Action, usize),
    /// Outside a battle, something that only heals.
    Rest(Action),
}

impl State {
    pub(crate) fn start(plan: &Plan, dice: &mut dyn Dice) -> Self {
        Self::open(&mut Run::new(plan, dice, &mut Log::discarded()))
    }

    /// The start, with the events of the first room.
    pub(crate) fn open(run: &mut Run<'_>) -> Self {
        let mut state = Self::new(run.plan);
        state.arrive(run);
        state.discover(false, run);
        state.settle(run);
        state
    }

    #[inline]
    pub(crate) fn execute(
        &mut self,
        plan: &Plan,
        command: ResolvedCommand,
        dice: &mut impl Dice,
        log: &mut Log<Event>,
    ) {
        match command {
            ResolvedCommand::Fight(act, at) => {
                // At the tabletop, the battle counts all but the escapes.
                if !plan.is_tabletop() || act == Action::Flee {
                    self.pay(plan, act);
                }
                self.fight(plan, act, at, dice, log);
            }
            command => self.perform(command, &mut Run::new(plan, dice, log)),
        }
        if log.is_kept() {
            self.tell_ending(plan, log);
        }
    }

    /// Any command but a round of battle.
    pub(crate) fn perform(&mut self, command: ResolvedCommand, run: &mut Run<'_>) {
        let plan = run.plan;
        match command {
            ResolvedCommand::Go(direction) => self.go(direction, run),
            ResolvedCommand::Take(places) => {
                let mut each = 0..;
                self.take_each(run, |_, _| each.next().is_some_and(|at| places.binary_search(&at).is_ok()));
            }
            ResolvedCommand::TakeAll => self.take_each(run, |_, _| true),
            ResolvedCommand::Search => self.search(plan, run.log),
            ResolvedCommand::Choose(step) => {
                self.happen(step, run).into_iter().for_each(|room| self.travel(room, run))
            }
            ResolvedCommand::Rest(act) if plan.is_tabletop() => self.rest(plan, act, run.dice, run.log),
            ResolvedCommand::Rest(act) => {
                self.pay(plan, act);
                match &mut run.trace {
                    Some(trace) => trace.strokes.push(Stroke::Effect(act.healing(&plan.moves))),
                    None => {
                        act.heal(&plan.moves, &mut self.health, self.stats.health(), &mut run.dice, run.log)
                    }
                }
            }
            ResolvedCommand::Fight(..) => {}
        }
        self.settle(run);
    }

    pub(crate) fn tell_ending(&self, plan: &Plan, log: &mut Log<Event>) {
        let status = self.status(plan);
        if status == Status::Playing {
            return;
        }
        let own = self.plot.ending.map(|ending| self.prose(plan, &plan.script.endings[ending]));
        let usual = || self.filled(plan, if status == Status::Won { &plan.victory } else { &plan.defeat });
        let message = own.filter(|own| !own.is_empty()).unwrap_or_else(usual);
        if status == Status::Won {
            log.push(|| Event::Won { message });
        } else {
            log.push_if(!message.is_empty(), || Event::Narrated { message });
            log.push(|| Event::Lost);
        }
    }

    /// Whether the hero has what an action takes, and could gain by it.
    #[inline]
    pub(crate) fn allows(&self, plan: &Plan, act: Action) -> Result<(), crate::combat::Refusal> {
        act.check(&plan.moves, self.supplies.left(act), self.health == self.stats.health())
    }

    #[inline]
    pub(crate) fn pay(&mut self, plan: &Plan, act: Action) {
        match act {
            Action::Use(id) if id >= plan.skills => self.use_item(plan, id),
            _ => self.supplies.spend(act),
        }
    }

    pub(super) fn visit(&mut self) -> &mut Visit {
        self.visits.get_mut(self.room).expect("the hero has seen the room that they are in")
    }

    fn go(&mut self, direction: Direction, run: &mut Run<'_>) {
        let plan = run.plan;
        let Some(door) = plan.doors.get(self.room, direction) else { return };
        self.enter(door.to, door.key, run);
        if !door.one_way {
            let back = direction.opposite();
            if plan.has_secrets && plan.doors.get(door.to, back).is_some_and(|door| door.secret) {
                self.visit().found[back.index()] = true;
            }
            self.way_back = (self.supplies.escapes > 0 && !self.monsters.is_empty()).then_some(back);
        }
    }

    /// Into a room by no exit, or in flight. The living stay behind.
    pub(crate) fn travel(&mut self, room: RoomId, run: &mut Run<'_>) {
        (self.visit().left_alive, self.way_back) = (core::mem::take(&mut self.monsters), None);
        self.plot.events.clear();
        self.enter(room, None, run);
    }

    fn enter(&mut self, id: RoomId, key: Option<KeyId>, run: &mut Run<'_>) {
        let (plan, room) = (run.plan, &run.plan.rooms[id]);
        let entered_before = self.visits.get_mut(id).map(|visit| {
            if !visit.left_alive.is_empty() {
                self.monsters = core::mem::take(&mut visit.left_alive);
            }
            core::mem::replace(&mut visit.entered, true)
        });
        if let (Some(key), None) = (key, entered_before) {
            run.log.push(|| Event::Unlocked { key: plan.doors.locks[key].key.name.clone() });
        }
        self.room = id;
        run.log.push(|| Event::Entered { room: room.id.clone(), name: room.name().into() });
        let is_first = entered_before.is_none();
        run.note(|trace| trace.entry = Some(Entry { room: id, is_first, strokes: trace.strokes.len() }));
        self.arrive(run);
        if !(room.once && entered_before == Some(true)) {
            let told = || Event::Narrated { message: self.filled(plan, &room.effect_text) };
            run.log.push_if(!room.effect_text.is_empty(), told);
            if room.effect.most() != 0 {
                let points = self.suffer(room.effect, run);
                run.log.push(|| match room.effect.most() > 0 {
                    true => Event::Restored { health: points },
                    false => Event::Hurt { damage: points },
                });
            }
        }
        if is_first {
            self.discover(true, run);
        }
    }

    /// A story's part in coming to a room. Its events wait for the room's effect and loot.
    #[inline]
    fn arrive(&mut self, run: &mut Run<'_>) {
        if run.plan.script.is_story() {
            let stage = &run.plan.script.rooms[self.room];
            stage.visited.inspect(|&flag| self.set(run.plan, flag, 1));
            self.tell(&stage.description, |message| Event::Described { message }, run);
            self.plot.events.extend(&stage.on_entry);
        }
    }

    /// Returns what was rolled, or for a gain what was regained.
    pub(super) fn suffer(&mut self, effect: Change, run: &mut Run<'_>) -> u32 {
        let stroke = Stroke::Effect(effect);
        run.note(|trace| trace.strokes.push(stroke));
        let (before, total) = (self.health, if run.trace.is_some() { 0 } else { stroke.roll(run.dice) });
        self.health = stroke.health_after(before, self.stats.health(), total);
        if effect.most() > 0 { self.health - before } else { total }
    }

    /// Fills the room that the hero is in for the first time.
    fn discover(&mut self, entered: bool, Run { plan, dice, log, .. }: &mut Run<'_>) {
        let room = &plan.rooms[self.room];
        let lucky = self.health > 0 && dice.chance(room.loot);
        let loot = lucky.then(|| dice.roll(Roll::below(plan.loot.len() as u32)) as usize);
        if let Some(entry) = loot {
            log.push(|| Event::Found { item: plan.loot[entry].clone() });
        }
        self.visits.insert(self.room, Visit::new(room, entered, loot));
        self.monsters.extend(0..room.monsters.len());
    }

    /// An exit that its `when` hides is found too, and nothing is said of it.
    fn search(&mut self, plan: &Plan, log: &mut Log<Event>) {
        let mut found_any = false;
        for exit in plan.rooms[self.room].exits.iter().filter(|exit| exit.secret) {
            if !core::mem::replace(&mut self.visit().found[exit.direction.index()], true)
                && self.shows(plan, self.room, exit)
            {
                found_any = true;
                log.push(|| Event::Discovered {
                    direction: exit.direction,
                    name: exit.name().map(Into::into),
                });
            }
        }
        log.push_if(!found_any, || Event::FoundNothing);
    }

    /// Back the way that the hero came.
    pub(crate) fn retreat(&mut self, run: &mut Run<'_>) {
        self.way_back
            .and_then(|back| run.plan.doors.get(self.room, back))
            .inspect(|door| self.travel(door.to, run));
    }

    pub(crate) fn slay(&mut self, plan: &Plan, at: usize, log: &mut Log<Event>) {
        let room = &plan.rooms[self.room];
        let Some(monster) = self.monsters.remove(at) else { return };
        if self.monsters.is_empty() {
            self.note_cleared(plan);
        }
        for (slot, item) in room.drop_slots(monster).zip(room.drops(monster)) {
            let floor = &mut *self.visit().floor;
            floor.insert(floor.partition_point(|&other| other < slot), slot);
            log.push(|| Event::Dropped { monster: room.monsters[monster].told_name(), item: item.clone() });
        }
    }
}
