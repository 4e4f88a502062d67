//! The stored state of a dungeon game. What follows from the rest, such as the hero's boosts, is not stored.
//! A key with a default was added by format 2.

use alloc::collections::{BTreeMap, BTreeSet};
use alloc::string::String;
use alloc::vec::Vec;

use serde::{Deserialize, Serialize};

use super::plot::{Jumps, StoredPlot, outcomes};
use crate::Fault;
use crate::as_text::Text;
use crate::combat::{HERO, Snapshot, StoredFighter, StoredMarks};
use crate::dungeon::check::reachable;
use crate::dungeon::model::{Direction, Plan, Room, RoomId};
use crate::dungeon::play::{Combat, ItemId, State, Visit};
use crate::monster::{Move, is_usual};
use crate::stored::{added, impossible, require};
use crate::text::Quoted;

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct StoredState {
    room: String,
    health: u32,
    heals: u32,
    /// Those alive in this room, by their place in its list, from 0.
    monsters: Vec<usize>,
    #[serde(deserialize_with = "Option::deserialize")]
    battle: Option<StoredBattle>,
    inventory: Vec<CarriedItem>,
    seen: Vec<StoredVisit>,
    #[serde(default)]
    escapes: u32,
    /// The exit to flee by.
    #[serde(default)]
    way_back: Option<Text<Direction>>,
    /// For each skill, the uses left, or null if they are not counted.
    #[serde(default)]
    uses: Vec<Option<u32>>,
    /// The items that were taken and have been used.
    #[serde(default)]
    used: Vec<CarriedItem>,
    /// What is gone of each of the hero's pools that never refill, of their slots of each level, and of their traits' uses.
    #[serde(default, deserialize_with = "added", skip_serializing_if = "is_usual")]
    spent: Vec<u32>,
    #[serde(default, deserialize_with = "added", skip_serializing_if = "Option::is_none")]
    story: Option<StoredPlot>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct StoredBattle {
    monster: usize,
    health: u32,
    memory: u32,
    /// Before format 4, these two stood for the marks.
    #[serde(default, skip_serializing)]
    hero_poison: u32,
    #[serde(default, skip_serializing)]
    monster_poison: u32,
    /// The hero and each of `monsters`, if they fight together. The keys above are then of the one last aimed at.
    #[serde(default, deserialize_with = "added")]
    pack: Option<Vec<StoredFighter>>,
    /// The hero's, and the monster's. A `pack` has its own.
    #[serde(default, deserialize_with = "added")]
    marks: [StoredMarks; 2],
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct CarriedItem {
    room: String,
    /// Its place in the room's list, from 0. The place after the last is the room's loot, and then come its drops
    /// and what its outcomes give.
    item: usize,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct StoredVisit {
    room: String,
    entered: bool,
    #[serde(deserialize_with = "Option::deserialize")]
    loot: Option<usize>,
    /// The monsters that the hero fled from or left by a choice, if any.
    #[serde(default)]
    left_alive: Option<Vec<usize>>,
    /// The secret exits found, if any.
    #[serde(default)]
    found: Option<Vec<Text<Direction>>>,
    /// The places of the items that a story has taken from the hero, or that left with a dismissed monster.
    #[serde(default, deserialize_with = "added", skip_serializing_if = "Vec::is_empty")]
    gone: Vec<usize>,
}

fn find(plan: &Plan, id: &str) -> Result<RoomId, Fault> {
    plan.ids.get(id).copied().ok_or_else(|| impossible(format_args!("there is no room {}", Quoted(id))))
}

impl StoredState {
    pub(crate) fn new(plan: &Plan, state: &State) -> Self {
        let id = |room: RoomId| plan.rooms[room].id().into();
        let battle = |combat: &Combat| {
            let (sides, battle, place) = (state.sides(combat), &combat.battle, combat.place(combat.at));
            let marks = |at| {
                if combat.is_pack() { StoredMarks::default() } else { StoredMarks::new(sides, battle, at) }
            };
            StoredBattle {
                monster: state.monsters[combat.at],
                health: sides.health(battle, place),
                memory: sides.memory(battle, place),
                hero_poison: 0,
                monster_poison: 0,
                pack: combat.is_pack().then(|| StoredFighter::all(sides, battle)),
                marks: [HERO, place].map(marks),
            }
        };
        let items = |items: &[ItemId]| {
            items.iter().map(|item| CarriedItem { room: id(item.room), item: item.slot }).collect()
        };
        let had = BTreeSet::from_iter(state.inventory.iter().chain(&state.used));
        let visit = |(room, visit): (RoomId, &Visit)| {
            let found = Direction::ALL.into_iter().filter(|direction| visit.found[direction.index()]);
            let alive = if room == state.room { &state.monsters } else { &visit.left_alive };
            let mut gone = untouched(&plan.rooms[room], visit.loot, &Vec::from(alive.0.clone())).floor.0;
            gone.retain(|&slot| {
                visit.floor.binary_search(&slot).is_err() && !had.contains(&ItemId { room, slot })
            });
            StoredVisit {
                room: id(room),
                entered: visit.entered,
                loot: visit.loot,
                left_alive: (!visit.left_alive.is_empty())
                    .then(|| visit.left_alive.iter().copied().collect()),
                found: visit.found.contains(&true).then(|| found.map(Text).collect()),
                gone,
            }
        };
        Self {
            room: id(state.room),
            health: state.health,
            heals: state.supplies.heals,
            monsters: state.monsters.iter().copied().collect(),
            battle: state.combat.as_ref().map(battle),
            inventory: items(&state.inventory),
            seen: state.visits.iter().map(visit).collect(),
            escapes: state.supplies.escapes,
            way_back: state.way_back.map(Text),
            uses: (0..plan.skills).map(|id| state.uses_left(id)).collect(),
            used: items(&state.used),
            spent: state.supplies.spent.to_vec(),
            story: plan.script.is_story().then(|| StoredPlot::new(plan, state)),
        }
    }

    pub(crate) fn restore(self, plan: &Plan) -> Result<State, Fault> {
        let mut state = State { room: find(plan, &self.room)?, ..State::new(plan) };
        let jumps = Jumps::new(plan);
        self.restore_visits(plan, &jumps, &mut state)?;
        self.restore_inventory(plan, &mut state)?;
        require(self.health <= state.stats.health(), "the hero's `health` is over the maximum")?;
        self.restore_monsters(plan, &mut state)?;
        self.restore_skills_and_escapes(plan, &jumps, &mut state)?;

        require(self.heals <= state.supplies.heals, "`heals` is more than the hero started with")?;
        let effects = outcomes(plan, state.room).filter_map(|outcome| outcome.effect);
        let hurts = effects.chain([plan.rooms[state.room].effect]).any(|effect| effect.most() < 0);
        let deadly = state.combat.is_some() || plan.is_tabletop() || hurts;
        require(self.health > 0 || deadly, "the hero is dead, and nothing here could have killed them")?;
        (state.health, state.supplies.heals) = (self.health, self.heals);
        self.restore_stock(plan, &mut state)?;
        require(self.story.is_some() == plan.script.is_story(), "`story` does not fit the dungeon")?;
        self.story.iter().try_for_each(|story| story.restore(plan, &mut state))?;
        check_way(plan, &jumps, &state)?;
        Ok(state)
    }

    /// At the tabletop, a battle counts what the hero has to spend.
    fn restore_stock(&self, plan: &Plan, state: &mut State) -> Result<(), Fault> {
        const MISFIT: &str = "`spent` does not fit the hero's slots and pools";
        if !plan.is_tabletop() {
            return require(self.spent.is_empty(), MISFIT);
        }
        state.supplies.spent.0.clone_from(&self.spent);
        if let Some(Combat { roster, battle, .. }) = &mut state.combat {
            roster.sides().stock(battle, &state.supplies);
        }
        let (sides, battle) = state.in_hand(plan);
        let can_move = state.combat.is_none() || self.health == 0 || sides.can_move(&battle, HERO);
        require(can_move, "the hero could not have a turn in this `battle`")?;
        require(!sides.is_tabletop() || sides.spent_reserves(&battle) == self.spent, MISFIT)
    }

    fn restore_visits(&self, plan: &Plan, jumps: &Jumps, state: &mut State) -> Result<(), Fault> {
        for stored @ &StoredVisit { ref room, entered, loot, .. } in &self.seen {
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
            let left_alive = stored.left_alive.as_deref().unwrap_or_default();
            let could_flee = at != plan.start && self.escapes < plan.hero.escapes();
            require(
                left_alive.is_empty() || (!here && (could_flee || jumps.leave(at))),
                "a room has monsters `left_alive` that were not fled from",
            )?;
            let could_leave = !left_alive.is_empty() || jumps.leave(at);
            require(!plan.is_goal(at) || here || could_leave, "the hero has left the goal")?;

            let alive = if here { &self.monsters } else { left_alive };
            let listed =
                alive.is_sorted_by(|a, b| a < b) && alive.iter().all(|&at| at < room.monsters().len());
            require(listed, "`monsters` is not a list of this room's monsters, in order")?;
            let mut visit = Visit { entered, ..untouched(room, loot, alive) };
            let (mut gone, before) = (stored.gone.iter().peekable(), visit.floor.len());
            visit.floor.retain(|slot| gone.next_if_eq(&slot).is_none());
            let fits = gone.next().is_none() && (plan.script.steers || visit.floor.len() == before);
            require(fits, "`gone` is not a list of items that the story could have taken, in order")?;
            visit.left_alive.extend(left_alive);
            for Text(direction) in stored.found.iter().flatten() {
                let is_secret = plan.doors.get(at, *direction).is_some_and(|door| door.secret);
                require(is_secret, "an exit has been `found` that is not a secret one")?;
                visit.found[direction.index()] = true;
            }
            require(state.visits.insert(at, visit).is_none(), "a room is in `seen` twice")?;
        }
        require(state.visits.contains(state.room), "the hero's `room` is not in `seen`")?;
        require(state.visits.contains(plan.start), "the starting room is not in `seen`")
    }

    fn restore_inventory(&self, plan: &Plan, state: &mut State) -> Result<(), Fault> {
        let mut taken = BTreeSet::new();
        for (place, CarriedItem { room, item }) in self.inventory.iter().chain(&self.used).enumerate() {
            let id = ItemId { room: find(plan, room)?, slot: *item };
            let gift = id.slot.checked_sub(plan.rooms[id.room].gift_slots());
            let is_gift = gift.is_some_and(|gift| gift < plan.script.rooms[id.room].gifts.len());
            let exists = state
                .visits
                .get(id.room)
                .is_some_and(|visit| is_gift || visit.floor.binary_search(&id.slot).is_ok());
            require(exists, "the `inventory` has an item that no room seen so far holds")?;
            require(is_gift || taken.insert(id), "the `inventory` has an item twice")?;
            let kind = state.carry(plan, id);
            if place >= self.inventory.len() {
                let used = plan
                    .move_of(state.item(plan, id))
                    .ok_or_else(|| impossible("an item is `used` that has no use"))?;
                state.used.extend(state.inventory.pop());
                state.count_uses(used, -1);
                kind.and_then(|kind| plan.script.kinds[kind].carried)
                    .inspect(|&count| state.add(plan, count, -1));
            }
        }
        for (room, visit) in state.visits.iter_mut() {
            visit.floor.retain(|&slot| !taken.contains(&ItemId { room, slot }));
        }
        Ok(())
    }

    fn restore_monsters(&self, plan: &Plan, state: &mut State) -> Result<(), Fault> {
        let foes = plan.rooms[state.room].monsters();
        state.monsters.extend(&self.monsters);
        let Some(StoredBattle { monster, health, memory, hero_poison, monster_poison, ref pack, ref marks }) =
            self.battle
        else {
            return Ok(());
        };
        let at = self
            .monsters
            .binary_search(&monster)
            .map_err(|_| impossible("the `battle` is with no living monster"))?;
        require(
            health <= foes[monster].stats().health()
                && (health > 0 || (self.health == 0 && plan.is_tabletop())),
            "the monster's `health` is 0 or over its maximum",
        )?;
        require(pack.is_some() == state.faces_pack(plan), "the `pack` does not fit the room's monsters")?;
        let [heros, monsters] = marks.clone();
        let pair =
            [heros.restore(self.health, 0, hero_poison)?, monsters.restore(health, memory, monster_poison)?];
        let mut combat = state.combat_with(plan, at);
        let fresh = combat.battle.clone();
        combat.battle = match pack {
            Some(pack) => state.sides(&combat).saved_turn(pack.clone(), HERO)?,
            None => state.sides(&combat).saved_battle(pair.to_vec())?,
        };
        state.sides(&combat).check_round_has_ended(&combat.battle, &fresh)?;
        state.combat = Some(combat);
        let agrees = |(alone, in_pack): (&Snapshot, Snapshot)| {
            (alone.health, alone.memory) == (in_pack.health, in_pack.memory)
                && alone.marks.iter().all(|dose| in_pack.marks.contains(dose))
        };
        let fits = pack.is_none() || pair.iter().zip(state.snapshots(plan, at)).all(agrees);
        require(fits, "the `pack` disagrees with the rest of the `battle`")
    }

    fn restore_skills_and_escapes(&self, plan: &Plan, jumps: &Jumps, state: &mut State) -> Result<(), Fault> {
        let skills = &plan.moves[..plan.skills];
        let fits = |(left, skill): (&Option<u32>, &Move)| {
            left.is_some() == skill.uses().is_some() && *left <= skill.uses()
        };
        require(
            self.uses.len() == skills.len() && self.uses.iter().zip(skills).all(fits),
            "`uses` does not fit the hero's skills",
        )?;
        state
            .supplies
            .uses
            .extend(self.uses.iter().enumerate().filter_map(|(id, left)| Some((id, (*left)?))));

        require(self.escapes <= state.supplies.escapes, "`escapes` is more than the hero started with")?;
        let fled = state
            .visits
            .iter()
            .filter(|&(room, visit)| !visit.left_alive.is_empty() && !jumps.leave(room))
            .count();
        require(
            fled <= (state.supplies.escapes - self.escapes) as usize,
            "more rooms have monsters `left_alive` than were fled from",
        )?;
        (state.supplies.escapes, state.way_back) = (self.escapes, self.way_back.as_ref().map(|back| back.0));
        let Some(back) = state.way_back else { return Ok(()) };
        let leads_here = |from| {
            plan.doors.get(from, back.opposite()).is_some_and(|door| door.to == state.room && !door.one_way)
        };
        let came_from =
            plan.doors.get(state.room, back).filter(|door| door.to != state.room && leads_here(door.to));
        let is_cleared = came_from
            .and_then(|door| state.visits.get(door.to))
            .is_some_and(|visit| visit.left_alive.is_empty());
        let can_flee = !state.monsters.is_empty() && (self.escapes > 0 || self.health == 0);
        require(is_cleared && can_flee, "`way_back` is not one that the hero could flee by")
    }
}

/// A visit with nothing taken, and the drops of the monsters that are not `alive` on the floor.
fn untouched(room: &Room, loot: Option<usize>, alive: &[usize]) -> Visit {
    let mut visit = Visit::new(room, true, loot);
    let slain = (0..room.monsters().len()).filter(|monster| alive.binary_search(monster).is_err());
    visit.floor.extend(slain.flat_map(|monster| room.drop_slots(monster)));
    visit
}

/// The hero must have been able to walk to every room seen, with only the keys taken on the way.
fn check_way(plan: &Plan, jumps: &Jumps, state: &State) -> Result<(), Fault> {
    let mut keys = BTreeMap::<RoomId, Vec<_>>::new();
    for &id in state.inventory.iter().chain(&state.used) {
        keys.entry(id.room).or_default().extend(plan.key(state.item(plan, id)));
    }
    let never_left = |room| {
        state.visits.get(room).is_none_or(|visit| !visit.left_alive.is_empty())
            || (room == state.room && !state.monsters.is_empty())
    };
    let taken = |room| keys.get(&room).cloned().unwrap_or_default();
    let reached =
        if plan.script.steers { jumps.reachable(plan, state) } else { reachable(plan, never_left, taken) };
    match state.visits.keys().find(|&room| !reached[room]) {
        Some(room) => {
            Err(impossible(format_args!("the hero could not have got to {}", Quoted(plan.rooms[room].id()))))
        }
        None => Ok(()),
    }
}
