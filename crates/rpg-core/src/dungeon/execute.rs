//! Carrying out a command that has been checked. Nothing here can fail.

use super::Event;
use super::doors::Door;
use super::game::{ItemId, Opponent, State, Visit};
use super::plan::Plan;
use crate::Status;
use crate::combat::{self, Action, Matchup};
use crate::dice::{Dice, Roll};
use crate::game::Log;

/// A command with its names resolved.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Deed {
    Go(Door),
    /// By its place on the floor.
    Take(usize),
    TakeAll,
    /// By its place among the living.
    Attack(usize),
    Heal,
}

impl State {
    pub(crate) fn start(plan: &Plan, dice: &mut dyn Dice) -> Self {
        let mut state = Self::new(plan);
        state.discover(plan, false, dice, &mut Log::discarded());
        state
    }

    pub(crate) fn execute(&mut self, plan: &Plan, deed: Deed, dice: &mut dyn Dice, log: &mut Log<Event>) {
        match (deed, self.opponent) {
            (Deed::Go(door), _) => self.enter(plan, door, dice, log),
            (Deed::Take(at), _) => {
                let slot = self.visit().floor.remove(at);
                self.take(plan, slot, log);
            }
            (Deed::TakeAll, _) => {
                for slot in core::mem::take(&mut self.visit().floor) {
                    self.take(plan, slot, log);
                }
            }
            (Deed::Attack(at), _) => self.round(plan, at, Action::Attack, dice, log),
            (Deed::Heal, Some(opponent)) => self.round(plan, opponent.at, Action::Heal, dice, log),
            (Deed::Heal, None) => {
                let health = combat::heal(&mut self.health, self.stats.health(), &mut self.heals);
                log.push(|| combat::Event::Healed { health }.into());
            }
        }
        if let Some(ending) = self.ending(plan) {
            log.push(|| ending);
        }
    }

    fn visit(&mut self) -> &mut Visit {
        self.visits.get_mut(&self.room).expect("the hero has seen the room that they are in")
    }

    fn enter(&mut self, plan: &Plan, door: Door, dice: &mut dyn Dice, log: &mut Log<Event>) {
        let room = &plan.rooms[door.to];
        let entered_before =
            self.visits.get_mut(&door.to).map(|visit| core::mem::replace(&mut visit.entered, true));
        if let (Some(key), None) = (door.key, entered_before) {
            log.push(|| Event::Unlocked { key: plan.doors.locks[key].key.name.clone() });
        }
        self.room = door.to;
        log.push(|| Event::Entered { room: room.id.clone(), name: room.name().into() });

        let points = room.effect.unsigned_abs();
        match room.effect {
            _ if room.once && entered_before == Some(true) => {}
            0 => {}
            1.. => {
                let health = points.min(self.stats.health() - self.health);
                self.health += health;
                log.push(|| Event::Restored { health });
            }
            _ => {
                self.health = self.health.saturating_sub(points);
                log.push(|| Event::Hurt { damage: points });
            }
        }
        if entered_before.is_none() {
            self.discover(plan, true, dice, log);
        }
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
        self.keys.extend(plan.key(item));
        self.inventory.push(id);
    }

    fn round(&mut self, plan: &Plan, at: usize, action: Action, dice: &mut dyn Dice, log: &mut Log<Event>) {
        let mut battle = self.battle(plan, at);
        battle.round(Matchup { hero: &self.stats, foe: self.foe(plan, at) }, action, dice, log);
        (self.health, self.heals) = (battle.vitals.hero, battle.heals);
        self.opponent = if battle.status() == Status::Won {
            self.monsters.remove(at);
            None
        } else {
            Some(Opponent { at, health: battle.vitals.monster, memory: battle.vitals.memory })
        };
    }
}
