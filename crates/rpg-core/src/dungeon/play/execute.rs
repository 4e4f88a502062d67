//! Carrying out a command that has been checked. Nothing here can fail.

use alloc::vec::Vec;

use super::event::Event;
use super::state::{ItemId, State, Visit};
use crate::Status;
use crate::combat::{Action, restore};
use crate::dice::{Dice, Roll};
use crate::dungeon::model::{Direction, Door, MoveId, Plan};
use crate::game::Log;

/// A command with its names resolved.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum ResolvedCommand {
    Go(Direction),
    /// By their places on the floor, in order.
    Take(Vec<usize>),
    TakeAll,
    Search,
    /// A round against the monster at this place among the living.
    Fight(Action, usize),
    /// Outside a battle, something that only heals.
    Rest(Action),
}

impl State {
    pub(crate) fn start(plan: &Plan, dice: &mut dyn Dice) -> Self {
        let mut state = Self::new(plan);
        state.discover(plan, false, dice, &mut Log::discarded());
        state
    }

    pub(crate) fn execute(
        &mut self,
        plan: &Plan,
        command: ResolvedCommand,
        dice: &mut impl Dice,
        log: &mut Log<Event>,
    ) {
        match command {
            ResolvedCommand::Go(direction) => {
                self.go(plan, direction, true, dice, log);
            }
            ResolvedCommand::Take(places) => {
                let mut each = 0..;
                self.take_each(plan, log, |_, _| {
                    each.next().is_some_and(|at| places.binary_search(&at).is_ok())
                });
            }
            ResolvedCommand::TakeAll => self.take_each(plan, log, |_, _| true),
            ResolvedCommand::Search => self.search(plan, log),
            ResolvedCommand::Rest(act) if plan.is_tabletop() => self.rest(plan, act, dice, log),
            ResolvedCommand::Fight(act, at) => {
                // At the tabletop, the battle counts all but the escapes.
                if !plan.is_tabletop() || act == Action::Flee {
                    self.pay(plan, act);
                }
                self.fight(plan, act, at, dice, log);
            }
            ResolvedCommand::Rest(act) => {
                self.pay(plan, act);
                act.heal(&plan.moves, &mut self.health, self.stats.health(), dice, log);
            }
        }
        if log.is_kept() {
            self.tell_ending(plan, log);
        }
    }

    pub(crate) fn tell_ending(&self, plan: &Plan, log: &mut Log<Event>) {
        match self.status(plan) {
            Status::Playing => {}
            Status::Won => log.push(|| Event::Won { message: plan.victory.clone() }),
            Status::Lost | Status::Drawn => {
                log.push_if(!plan.defeat.is_empty(), || Event::Narrated { message: plan.defeat.clone() });
                log.push(|| Event::Lost);
            }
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
            Action::Use(id) if id >= plan.skills => {
                let is_one = |&item: &ItemId| self.item(plan, item).use_move() == Some(&plan.moves[id]);
                if let Some(at) = self.inventory.iter().rposition(is_one) {
                    let item = self.inventory.remove(at);
                    self.use_up(id, item);
                }
            }
            _ => self.supplies.spend(act),
        }
    }

    /// For an item that has left the inventory.
    pub(crate) fn use_up(&mut self, id: MoveId, item: ItemId) {
        self.used.push(item);
        if let Some(count @ 2..) = self.supplies.uses.remove(&id) {
            self.supplies.uses.insert(id, count - 1);
        }
    }

    fn visit(&mut self) -> &mut Visit {
        self.visits.get_mut(self.room).expect("the hero has seen the room that they are in")
    }

    /// Returns whether the room's effect was due. The solver applies that itself, to every health at once, so it can
    /// ask for it not to be `affected`.
    pub(crate) fn go(
        &mut self,
        plan: &Plan,
        direction: Direction,
        affected: bool,
        dice: &mut dyn Dice,
        log: &mut Log<Event>,
    ) -> bool {
        let Some(door) = plan.doors.get(self.room, direction) else { return false };
        let is_due = self.enter(plan, door, affected, dice, log);
        if !door.one_way {
            let back = direction.opposite();
            if plan.has_secrets && plan.doors.get(door.to, back).is_some_and(|door| door.secret) {
                self.visit().found[back.index()] = true;
            }
            self.way_back = (self.supplies.escapes > 0 && !self.monsters.is_empty()).then_some(back);
        }
        is_due
    }

    fn enter(
        &mut self,
        plan: &Plan,
        door: Door,
        affected: bool,
        dice: &mut dyn Dice,
        log: &mut Log<Event>,
    ) -> bool {
        let room = &plan.rooms[door.to];
        let entered_before = self.visits.get_mut(door.to).map(|visit| {
            if !visit.left_alive.is_empty() {
                self.monsters = core::mem::take(&mut visit.left_alive);
            }
            core::mem::replace(&mut visit.entered, true)
        });
        if let (Some(key), None) = (door.key, entered_before) {
            log.push(|| Event::Unlocked { key: plan.doors.locks[key].key.name.clone() });
        }
        self.room = door.to;
        log.push(|| Event::Entered { room: room.id.clone(), name: room.name().into() });
        let is_due = !(room.once && entered_before == Some(true));
        if is_due && affected {
            room.affect(&mut self.health, self.stats.health(), dice, log);
        }
        if entered_before.is_none() {
            self.discover(plan, true, dice, log);
        }
        is_due
    }

    /// Fills the room that the hero is in for the first time.
    fn discover(&mut self, plan: &Plan, entered: bool, dice: &mut dyn Dice, log: &mut Log<Event>) {
        let room = &plan.rooms[self.room];
        let lucky = self.health > 0 && dice.chance(room.loot);
        let loot = lucky.then(|| dice.roll(Roll::below(plan.loot.len() as u32)) as usize);
        if let Some(entry) = loot {
            log.push(|| Event::Found { item: plan.loot[entry].clone() });
        }
        self.visits.insert(self.room, Visit::new(room, entered, loot));
        self.monsters.extend(0..room.monsters.len());
    }

    fn search(&mut self, plan: &Plan, log: &mut Log<Event>) {
        let mut found_any = false;
        for exit in plan.rooms[self.room].exits.iter().filter(|exit| exit.secret) {
            if !core::mem::replace(&mut self.visit().found[exit.direction.index()], true) {
                found_any = true;
                log.push(|| Event::Discovered {
                    direction: exit.direction,
                    name: exit.name().map(Into::into),
                });
            }
        }
        log.push_if(!found_any, || Event::FoundNothing);
    }

    /// Takes the wanted items in their order on the floor, going over it once.
    pub(crate) fn take_each(
        &mut self,
        plan: &Plan,
        log: &mut Log<Event>,
        mut is_wanted: impl FnMut(&Self, usize) -> bool,
    ) {
        let mut floor = core::mem::take(&mut self.visit().floor);
        floor.retain(|&slot| {
            let is_taken = is_wanted(self, slot);
            if is_taken {
                self.take(plan, slot, log);
            }
            !is_taken
        });
        self.visit().floor = floor;
    }

    fn take(&mut self, plan: &Plan, slot: usize, log: &mut Log<Event>) {
        let id = ItemId { room: self.room, slot };
        self.carry(plan, id);
        log.push(|| Event::Took { item: self.item(plan, id).clone() });
    }

    /// Puts an item in the inventory, with all that follows from having it.
    pub(crate) fn carry(&mut self, plan: &Plan, id: ItemId) {
        let item = self.item(plan, id);
        let boosted = item.boost(self.stats);
        self.health += boosted.health() - self.stats.health();
        self.stats = boosted;
        if let Some(key) = plan.key(item) {
            self.keys.insert(key, ());
        }
        if let Some(id) = plan.move_of(item) {
            *self.supplies.uses.entry(id).or_default() += 1;
        }
        self.inventory.push(id);
    }

    /// Back the way that the hero came, leaving the living behind. The rest is as for [`go`](Self::go).
    pub(super) fn retreat(
        &mut self,
        plan: &Plan,
        affected: bool,
        dice: &mut dyn Dice,
        log: &mut Log<Event>,
    ) -> bool {
        self.visit().left_alive = core::mem::take(&mut self.monsters);
        let door = self.way_back.take().and_then(|back| plan.doors.get(self.room, back));
        door.is_some_and(|door| self.enter(plan, door, affected, dice, log))
    }

    pub(crate) fn slay(&mut self, plan: &Plan, at: usize, log: &mut Log<Event>) {
        let room = &plan.rooms[self.room];
        let Some(monster) = self.monsters.remove(at) else { return };
        self.way_back.take_if(|_| self.monsters.is_empty());
        for (slot, item) in room.drop_slots(monster).zip(room.drops(monster)) {
            let floor = &mut self.visit().floor;
            floor.insert(floor.partition_point(|&other| other < slot), slot);
            log.push(|| Event::Dropped { monster: room.monsters[monster].told_name(), item: item.clone() });
        }
    }
}

impl crate::dungeon::model::Room {
    /// Applies the room's effect to the health of a hero who enters.
    #[inline]
    pub(crate) fn affect(
        &self,
        health: &mut u32,
        max_health: u32,
        dice: &mut dyn Dice,
        log: &mut Log<Event>,
    ) {
        log.push_if(!self.effect_text.is_empty(), || Event::Narrated { message: self.effect_text.clone() });
        let points = dice.roll(self.effect.roll());
        if self.effect.most() > 0 {
            let health = restore(health, max_health, points);
            log.push(|| Event::Restored { health });
        } else if self.effect.most() < 0 {
            *health = health.saturating_sub(points);
            log.push(|| Event::Hurt { damage: points });
        }
    }
}
