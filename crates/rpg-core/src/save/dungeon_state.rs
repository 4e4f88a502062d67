//! The stored state of a dungeon game. What follows from the rest, such as the hero's boosts, is not stored.

use alloc::collections::{BTreeMap, BTreeSet};
use alloc::string::String;
use alloc::vec::Vec;

use serde::{Deserialize, Serialize};

use super::envelope::{impossible, require};
use crate::Fault;
use crate::dungeon::reach::Explorer;
use crate::dungeon::{ItemId, Opponent, Plan, RoomId, State, Visit};
use crate::text::Quoted;

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct StoredState {
    room: String,
    health: u32,
    heals: u32,
    /// Those alive in this room, by their place in its list, from 0.
    monsters: Vec<usize>,
    #[serde(deserialize_with = "Option::deserialize")]
    battle: Option<StoredBattle>,
    inventory: Vec<CarriedItem>,
    seen: Vec<StoredVisit>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct StoredBattle {
    monster: usize,
    health: u32,
    memory: u32,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct CarriedItem {
    room: String,
    /// Its place in the room's list, from 0. The place after the last is the room's loot.
    item: usize,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct StoredVisit {
    room: String,
    entered: bool,
    #[serde(deserialize_with = "Option::deserialize")]
    loot: Option<usize>,
}

fn find(plan: &Plan, id: &str) -> Result<RoomId, Fault> {
    plan.ids.get(id).copied().ok_or_else(|| impossible(format_args!("there is no room {}", Quoted(id))))
}

impl StoredState {
    pub(super) fn new(plan: &Plan, state: &State) -> Self {
        let id = |room: RoomId| plan.rooms[room].id().into();
        let battle =
            |Opponent { at, health, memory }| StoredBattle { monster: state.monsters[at], health, memory };
        Self {
            room: id(state.room),
            health: state.health,
            heals: state.heals,
            monsters: state.monsters.iter().copied().collect(),
            battle: state.opponent.map(battle),
            inventory: state
                .inventory
                .iter()
                .map(|item| CarriedItem { room: id(item.room), item: item.slot })
                .collect(),
            seen: state
                .visits
                .iter()
                .map(|(&room, v)| StoredVisit { room: id(room), entered: v.entered, loot: v.loot })
                .collect(),
        }
    }

    pub(super) fn restore(self, plan: &Plan) -> Result<State, Fault> {
        let mut state = State { room: find(plan, &self.room)?, ..State::new(plan) };
        self.restore_visits(plan, &mut state)?;
        self.restore_inventory(plan, &mut state)?;
        self.restore_monsters(plan, &mut state)?;

        require(self.health <= state.stats.health(), "the hero's `health` is over the maximum")?;
        require(self.heals <= state.heals, "`heals` is more than the hero started with")?;
        let deadly = state.opponent.is_some() || plan.rooms[state.room].effect() < 0;
        require(self.health > 0 || deadly, "the hero is dead, and nothing here could have killed them")?;
        (state.health, state.heals) = (self.health, self.heals);
        check_way(plan, &state)?;
        Ok(state)
    }

    fn restore_visits(&self, plan: &Plan, state: &mut State) -> Result<(), Fault> {
        for &StoredVisit { ref room, entered, loot } in &self.seen {
            let at = find(plan, room)?;
            let (room, here) = (&plan.rooms[at], at == state.room);
            let possible = match loot {
                Some(entry) => entry < plan.loot.len() && room.loot().hits() > 0,
                None => room.loot().foregone() != Some(true) || (here && self.health == 0),
            };
            require(possible, "a room's `loot` is not one that it can roll")?;
            require(
                entered || (at == plan.start && (!here || self.seen.len() == 1)),
                "a room has been reached but not `entered`",
            )?;
            require(at != plan.goal || here, "the hero has left the goal")?;
            require(
                state.visits.insert(at, Visit::new(room, entered, loot)).is_none(),
                "a room is in `seen` twice",
            )?;
        }
        require(state.visits.contains_key(&state.room), "the hero's `room` is not in `seen`")?;
        require(state.visits.contains_key(&plan.start), "the starting room is not in `seen`")
    }

    fn restore_inventory(&self, plan: &Plan, state: &mut State) -> Result<(), Fault> {
        let mut taken = BTreeSet::new();
        for CarriedItem { room, item } in &self.inventory {
            let id = ItemId { room: find(plan, room)?, slot: *item };
            let exists = state.visits.get(&id.room).is_some_and(|visit| id.slot < visit.floor.len());
            require(exists, "the `inventory` has an item that no room seen so far holds")?;
            require(taken.insert(id), "the `inventory` has an item twice")?;
            state.carry(plan, id);
        }
        for (&room, visit) in &mut state.visits {
            visit.floor.retain(|&slot| !taken.contains(&ItemId { room, slot }));
        }
        Ok(())
    }

    fn restore_monsters(&self, plan: &Plan, state: &mut State) -> Result<(), Fault> {
        let foes = plan.rooms[state.room].monsters();
        let listed = self.monsters.is_sorted_by(|a, b| a < b)
            && self.monsters.iter().all(|&monster| monster < foes.len());
        require(listed, "`monsters` is not a list of this room's monsters, in order")?;
        state.monsters.extend(&self.monsters);
        let Some(StoredBattle { monster, health, memory }) = self.battle else { return Ok(()) };
        let at = self
            .monsters
            .binary_search(&monster)
            .map_err(|_| impossible("the `battle` is with no living monster"))?;
        require(
            (1..=foes[monster].stats().health()).contains(&health),
            "the monster's `health` is 0 or over its maximum",
        )?;
        state.opponent = Some(Opponent { at, health, memory });
        Ok(())
    }
}

/// The hero must have been able to walk to every room seen, with only the keys taken on the way.
fn check_way(plan: &Plan, state: &State) -> Result<(), Fault> {
    let mut keys = BTreeMap::<RoomId, Vec<_>>::new();
    for &id in &state.inventory {
        keys.entry(id.room).or_default().extend(plan.key(state.item(plan, id)));
    }
    let never_left =
        |room| !state.visits.contains_key(&room) || (room == state.room && !state.monsters.is_empty());
    let taken = |room| keys.get(&room).cloned().unwrap_or_default();
    let reached = Explorer::explore_taking(plan, &never_left, Some(&taken)).reached;
    match state.visits.keys().find(|&&room| !reached[room]) {
        Some(&room) => {
            Err(impossible(format_args!("the hero could not have got to {}", Quoted(plan.rooms[room].id()))))
        }
        None => Ok(()),
    }
}
