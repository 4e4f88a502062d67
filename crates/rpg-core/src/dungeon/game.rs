//! The state of a dungeon game: only what has changed since the start.

use alloc::collections::{BTreeMap, BTreeSet, VecDeque};
use alloc::vec::Vec;
use core::hash::{Hash, Hasher};

use super::doors::{Door, KeyId};
use super::plan::{Plan, RoomId};
use super::{Command, Deed, Dungeon, Event, Exit, Item, Refusal, Room};
use crate::combat::{Battle, Fight, Vitals};
use crate::dice::Dice;
use crate::game::Log;
use crate::monster::{Fighter, Foe, Stats};
use crate::{Game, Setup, Status};

/// A dungeon game in progress. Start one with [`Setup::start`], and play it through [`Game`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct DungeonGame {
    pub(crate) dungeon: Dungeon,
    pub(crate) state: State,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct State {
    pub room: RoomId,
    pub health: u32,
    pub heals: u32,
    /// With every boost in the inventory.
    pub stats: Stats,
    pub inventory: Vec<ItemId>,
    pub keys: BTreeSet<KeyId>,
    pub visits: BTreeMap<RoomId, Visit>,
    /// Those alive here, by their place in the room's list. No room can be left with one alive, so no other needs this.
    pub monsters: VecDeque<usize>,
    pub opponent: Option<Opponent>,
}

/// What has happened to a room that the hero has seen.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Visit {
    /// False only for the starting room, until the hero walks back into it.
    pub entered: bool,
    /// The entry of the loot table that came up.
    pub loot: Option<usize>,
    /// The slots of the items still lying here.
    pub floor: Vec<usize>,
}

impl Visit {
    /// With nothing taken yet.
    pub(crate) fn new(room: &Room, entered: bool, loot: Option<usize>) -> Self {
        Self { entered, loot, floor: (0..room.items.len() + usize::from(loot.is_some())).collect() }
    }
}

/// An item by the room it came from. The slot after the room's own items is its loot.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct ItemId {
    pub room: RoomId,
    pub slot: usize,
}

/// The monster in a battle. A battle ends only in a death, so no other monster is ever hurt.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Opponent {
    /// Its place in [`State::monsters`].
    pub at: usize,
    pub health: u32,
    pub memory: u32,
}

impl State {
    /// The hero at the door: no room has been seen yet.
    pub(crate) fn new(plan: &Plan) -> Self {
        Self {
            room: plan.start,
            health: plan.hero.stats().health(),
            heals: plan.hero.heals(),
            stats: *plan.hero.stats(),
            inventory: Vec::new(),
            keys: BTreeSet::new(),
            visits: BTreeMap::new(),
            monsters: VecDeque::new(),
            opponent: None,
        }
    }

    pub(crate) fn status(&self, plan: &Plan) -> Status {
        match self.health {
            0 => Status::Lost,
            _ if self.room == plan.goal && self.monsters.is_empty() => Status::Won,
            _ => Status::Playing,
        }
    }

    pub(crate) fn item<'p>(&self, plan: &'p Plan, id: ItemId) -> &'p Item {
        let loot =
            || &plan.loot[self.visits[&id.room].loot.expect("a loot slot exists only where loot came up")];
        plan.rooms[id.room].items.get(id.slot).unwrap_or_else(loot)
    }

    pub(crate) fn floor(&self) -> &[usize] {
        &self.visits[&self.room].floor
    }

    pub(crate) fn foe<'p>(&self, plan: &'p Plan, at: usize) -> &'p Foe {
        &plan.rooms[self.room].monsters[self.monsters[at]]
    }

    pub(crate) fn opens(&self, door: Door) -> bool {
        door.key.is_none_or(|key| self.keys.contains(&key))
    }

    /// The battle with a living monster: the one in hand, or as it would begin.
    pub(crate) fn battle(&self, plan: &Plan, at: usize) -> Battle {
        let vitals = match self.opponent.filter(|opponent| opponent.at == at) {
            Some(Opponent { health, memory, .. }) => Vitals { hero: self.health, monster: health, memory },
            None => Vitals::against(self.health, self.foe(plan, at)),
        };
        Battle { vitals, heals: self.heals, mid_round: false }
    }

    pub(crate) fn ending(&self, plan: &Plan) -> Option<Event> {
        match self.status(plan) {
            Status::Playing => None,
            Status::Won => Some(Event::Won { message: plan.victory.clone() }),
            Status::Lost => Some(Event::Lost),
        }
    }
}

impl DungeonGame {
    /// The dungeon being played.
    pub fn dungeon(&self) -> &Dungeon {
        &self.dungeon
    }

    /// The room that the hero is in.
    pub fn room(&self) -> &Room {
        &self.dungeon.rooms()[self.state.room]
    }

    /// The hero as they are now, boosts included.
    pub fn hero(&self) -> Fighter {
        Fighter::new(self.state.health, self.state.stats)
    }

    /// The heals that the hero has left.
    pub fn heals(&self) -> u32 {
        self.state.heals
    }

    /// What the hero carries, in the order taken.
    pub fn inventory(&self) -> impl ExactSizeIterator<Item = &Item> {
        self.state.inventory.iter().map(|&id| self.state.item(&self.dungeon.0, id))
    }

    /// The items still lying in this room.
    pub fn items(&self) -> impl ExactSizeIterator<Item = &Item> {
        let room = self.state.room;
        self.state.floor().iter().map(move |&slot| self.state.item(&self.dungeon.0, ItemId { room, slot }))
    }

    /// The monsters still alive in this room.
    pub fn monsters(&self) -> impl ExactSizeIterator<Item = &Foe> {
        (0..self.state.monsters.len()).map(|at| self.state.foe(&self.dungeon.0, at))
    }

    /// The fight with each of the [`monsters`](Self::monsters): the battle in hand, or as it would begin now.
    pub fn fights(&self) -> impl ExactSizeIterator<Item = Fight> {
        (0..self.state.monsters.len()).map(|at| self.fight(at))
    }

    /// The battle in hand, if there is one. It is a copy: playing it does not change the game.
    pub fn battle(&self) -> Option<Fight> {
        self.state.opponent.map(|opponent| self.fight(opponent.at))
    }

    /// The fight that a command would begin or go on with. `None` unless it is an attack that would be accepted.
    pub fn fight_for(&self, command: &Command) -> Option<Fight> {
        if let Ok(Deed::Attack(at)) = self.check(command.clone()) { Some(self.fight(at)) } else { None }
    }

    /// The rooms seen so far, in the order of [`Dungeon::rooms`].
    pub fn seen(&self) -> impl ExactSizeIterator<Item = &Room> {
        self.state.visits.keys().map(|&room| &self.dungeon.rooms()[room])
    }

    /// Whether the hero has been in the room with this [id](Room::id).
    pub fn has_seen(&self, id: &str) -> bool {
        self.dungeon.0.ids.get(id).is_some_and(|room| self.state.visits.contains_key(room))
    }

    /// Whether an exit needs a key that the hero does not carry.
    pub fn is_locked(&self, exit: &Exit) -> bool {
        let held = |key| self.dungeon.0.doors.keys.get(&key).is_some_and(|key| self.state.keys.contains(key));
        exit.key().is_some_and(|key| !held(crate::text::fold(key)))
    }

    pub(crate) fn in_battle(&self) -> bool {
        self.state.opponent.is_some()
    }

    fn fight(&self, at: usize) -> Fight {
        let plan = &self.dungeon.0;
        Fight {
            hero: self.state.stats,
            foe: self.state.foe(plan, at).clone(),
            battle: self.state.battle(plan, at),
        }
    }
}

impl Hash for DungeonGame {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.state.hash(state);
    }
}

impl Setup for Dungeon {
    type Game = DungeonGame;

    fn start(&self, dice: &mut dyn Dice) -> DungeonGame {
        DungeonGame { dungeon: self.clone(), state: State::start(&self.0, dice) }
    }
}

impl Game for DungeonGame {
    type Command = Command;
    type Event = Event;
    type Refusal = Refusal;

    fn apply(&mut self, command: Command, dice: &mut dyn Dice) -> Result<Vec<Event>, Refusal> {
        let deed = self.check(command)?;
        let mut log = Log::kept();
        self.state.execute(&self.dungeon.0, deed, dice, &mut log);
        Ok(log.into_events())
    }

    fn legal(&self) -> Vec<Command> {
        self.legal_commands()
    }

    fn status(&self) -> Status {
        self.state.status(&self.dungeon.0)
    }

    fn scene(&self) -> Vec<Event> {
        let here = || Event::Entered { room: self.room().id().into(), name: self.room().name().into() };
        alloc::vec![self.state.ending(&self.dungeon.0).unwrap_or_else(here)]
    }
}
