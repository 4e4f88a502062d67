//! The state of a dungeon game: only what has changed since the start.

use alloc::collections::VecDeque;
use alloc::sync::Arc;
use alloc::vec::Vec;

use crate::Status;
use crate::combat::{Battle, Roster, Supplies};
use crate::dungeon::model::{
    Branch, Direction, Door, EndingId, Exit, Item, KeyId, MoveId, Plan, Room, RoomId, StepId,
};
use crate::monster::{Foe, Stats};
use crate::paged::PagedMap;
use crate::short::Short;
use crate::uncompared::Uncompared;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct State {
    pub room: RoomId,
    pub health: u32,
    /// An item's move has an entry only while one is carried.
    pub supplies: Supplies,
    /// With the boosts of every item taken.
    pub stats: Stats,
    pub inventory: Vec<ItemId>,
    /// The items taken and then used up. Their boosts and their worth as keys stay.
    pub used: Vec<ItemId>,
    /// Those of the [script's](crate::dungeon::model::Script::variables) that are not as they began. The first are the keys.
    pub variables: PagedMap<u32>,
    pub plot: Plot,
    /// By room.
    pub visits: PagedMap<Visit>,
    /// Those alive here, by their place in the room's list. A pack's fallen stay until its battle is over.
    pub monsters: Short<VecDeque<usize>>,
    pub combat: Option<Combat>,
    /// The exit to flee by. Only while a monster lives here, and the hero has an escape.
    pub way_back: Option<Direction>,
}

/// Where a story stands, beside its variables.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Plot {
    /// The outcome whose further choices must be picked from.
    pub talk: Option<Branch>,
    /// Those still to be tried, once the talk is over.
    pub events: Short<VecDeque<StepId>>,
    pub ending: Option<EndingId>,
}

/// What has happened to a room that the hero has seen.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Visit {
    /// False only for the starting room, until the hero walks back into it.
    pub entered: bool,
    /// The entry of the loot table that came up.
    pub loot: Option<usize>,
    /// The slots of the items lying here, in order.
    pub floor: Short<Vec<usize>>,
    /// The monsters that the hero fled from, while the hero is elsewhere.
    pub left_alive: Short<VecDeque<usize>>,
    /// The secret exits that have been found, by [`Direction::index`].
    pub found: [bool; Direction::ALL.len()],
}

impl Visit {
    /// With nothing taken yet.
    pub(crate) fn new(room: &Room, entered: bool, loot: Option<usize>) -> Self {
        let floor = Short((0..room.items.len() + usize::from(loot.is_some())).collect());
        Self { entered, loot, floor, left_alive: Short::default(), found: Default::default() }
    }
}

/// An item by the room it came from. The slot after the room's own items is its loot, and then come its drops
/// and its gifts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct ItemId {
    pub room: RoomId,
    pub slot: usize,
}

/// A battle in a room.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Combat {
    /// The place in [`State::monsters`] of its monster or, of a pack, the one that a bare `attack` goes to.
    pub at: usize,
    pub battle: Battle,
    /// It follows from the rest of the state.
    pub roster: Uncompared<Arc<Roster>>,
}

impl State {
    /// The hero at the door: no room has been seen yet.
    pub(crate) fn new(plan: &Plan) -> Self {
        Self {
            room: plan.start,
            health: plan.starting_health,
            supplies: Supplies::new(plan.hero.heals(), plan.hero.escapes(), &plan.moves[..plan.skills]),
            stats: *plan.hero.stats(),
            inventory: Vec::new(),
            used: Vec::new(),
            variables: PagedMap::default(),
            plot: Plot::default(),
            visits: PagedMap::default(),
            monsters: Short::default(),
            combat: None,
            way_back: None,
        }
    }

    #[inline]
    pub(crate) fn status(&self, plan: &Plan) -> Status {
        let Plot { talk, ending, .. } = self.plot;
        let is_over =
            ending.is_some() || (plan.is_goal(self.room) && self.monsters.is_empty() && talk.is_none());
        match self.health {
            1.. if !is_over => Status::Playing,
            1.. if plan.wins_by(ending) => Status::Won,
            _ => Status::Lost,
        }
    }

    pub(crate) fn item<'p>(&self, plan: &'p Plan, id: ItemId) -> &'p Item {
        let room = &plan.rooms[id.room];
        match id.slot.checked_sub(room.items.len()) {
            None => &room.items[id.slot],
            Some(0) => {
                let entry = self.visits.get(id.room).and_then(|visit| visit.loot);
                &plan.loot[entry.expect("a loot slot exists only where loot came up")]
            }
            Some(past) if past <= room.drops.len() => &room.drops[past - 1].item,
            Some(_) => &plan.script.rooms[id.room].gifts[id.slot - room.gift_slots()],
        }
    }

    pub(crate) fn floor(&self) -> &[usize] {
        self.visits.get(self.room).map_or(&[], |visit| &visit.floor)
    }

    pub(crate) fn foe<'p>(&self, plan: &'p Plan, at: usize) -> &'p Foe {
        &plan.rooms[self.room].monsters[self.monsters[at]]
    }

    /// Whether the hero has its key, if it needs one.
    pub(crate) fn opens(&self, door: Door) -> bool {
        door.key.is_none_or(|key| self.variables.contains(key))
    }

    pub(crate) fn keys(&self, plan: &Plan) -> impl Iterator<Item = KeyId> {
        let locks = plan.doors.locks.len();
        self.variables.keys().take_while(move |&id| id < locks)
    }

    /// Whether the `when` of a room's exit holds, if it has one.
    #[inline]
    pub(crate) fn permits(&self, plan: &Plan, room: RoomId, direction: Direction) -> bool {
        self.meets(plan, plan.script.gate(room, direction))
    }

    /// Whether the player may be shown one of a room's exits.
    pub(crate) fn shows(&self, plan: &Plan, room: RoomId, exit: &Exit) -> bool {
        (!exit.secret || self.has_found(room, exit.direction))
            && (!exit.blocked.is_empty() || self.permits(plan, room, exit.direction))
    }

    pub(crate) fn has_found(&self, room: RoomId, direction: Direction) -> bool {
        self.visits.get(room).is_some_and(|visit| visit.found[direction.index()])
    }

    /// A door of this room, unless it is a secret one that has not been found.
    pub(crate) fn known_door(&self, plan: &Plan, direction: Direction) -> Option<Door> {
        plan.doors
            .get(self.room, direction)
            .filter(|door| !door.secret || self.has_found(self.room, direction))
    }

    /// Every skill, spent or not, and then each usable item carried.
    pub(crate) fn usable(&self, plan: &Plan) -> impl Iterator<Item = MoveId> {
        let skills = plan.skills;
        (0..skills).chain(self.supplies.uses.range(skills..).map(|(&id, _)| id))
    }

    /// For a move that is [`usable`](Self::usable); `None` if its uses are not counted.
    pub(crate) fn uses_left(&self, id: MoveId) -> Option<u32> {
        self.supplies.uses.get(&id).copied()
    }
}
