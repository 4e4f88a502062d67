//! Turning the exits that an author wrote into doors with two sides.

use alloc::collections::BTreeMap;
use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use super::direction::Direction;
use super::exit::Exit;
use super::locks::{HeldItem, HeldItems};
use super::resolver::Resolver;
use super::room::{Room, RoomId};
use super::source::Reference;
use crate::text::{Quoted, fold};

/// A lock's place in [`Doors::locks`]. Every door that asks for the same item has the same one.
pub(crate) type KeyId = usize;

/// One side of a door.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Door {
    pub to: RoomId,
    pub key: Option<KeyId>,
    pub one_way: bool,
    pub secret: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Lock {
    /// The item's own spelling of its name, and where a door first asks for it.
    pub key: Reference,
    /// The first room that holds the item.
    pub room: RoomId,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Doors {
    sides: Vec<[Option<Door>; Direction::ALL.len()]>,
    pub locks: Vec<Lock>,
    /// By folded name.
    pub keys: BTreeMap<String, KeyId>,
    /// By room: whether it has been [walled off](Self::wall_off). No `go` should lead there either.
    pub walled: Vec<bool>,
}

impl Doors {
    pub(crate) fn get(&self, room: RoomId, direction: Direction) -> Option<Door> {
        self.sides[room][direction.index()]
    }

    pub(crate) fn of(&self, room: RoomId) -> impl Iterator<Item = (Direction, Door)> + '_ {
        Direction::ALL.into_iter().filter_map(move |direction| Some((direction, self.get(room, direction)?)))
    }

    /// Takes away every side that leads to some rooms.
    pub(crate) fn wall_off(&mut self, is_walled: &[bool]) {
        self.walled = is_walled.into();
        self.sides.iter_mut().flatten().for_each(|side| *side = side.filter(|door| !is_walled[door.to]));
    }

    /// For so many rooms, with the same locks: a one-way exit from each of some rooms to the next, and no other.
    pub(crate) fn chain(&self, rooms: usize, order: &[RoomId]) -> Self {
        let mut sides = alloc::vec![[None; Direction::ALL.len()]; rooms];
        for pair in order.windows(2) {
            sides[pair[0]][0] = Some(Door { to: pair[1], key: None, one_way: true, secret: false });
        }
        Self { sides, walled: alloc::vec![false; rooms], ..self.clone() }
    }

    pub(crate) fn resolve(resolver: &mut Resolver<'_>) -> Self {
        let rooms = resolver.rooms;
        let held = HeldItems::new(rooms);
        let mut doors = Self {
            sides: alloc::vec![[None; Direction::ALL.len()]; rooms.len()],
            locks: Vec::new(),
            keys: BTreeMap::new(),
            walled: alloc::vec![false; rooms.len()],
        };
        for (from, room) in rooms.iter().enumerate() {
            for exit in &room.exits {
                let to = resolver.room(&exit.to, format_args!("{} of {}", exit.direction, Quoted(&room.id)));
                let key = exit.key.as_ref().and_then(|key| Some(doors.lock(key, resolver.key(key, &held)?)));
                let Some(to) = to else { continue };
                let door = Door { to, key, one_way: exit.one_way, secret: exit.secret };
                if let Err(clash) = doors.add(rooms, from, exit.direction, door) {
                    resolver.refuse(exit, clash);
                }
            }
        }
        doors.sort_locks();
        doors
    }

    /// Numbers the locks by name, so that equal dungeons have equal numbers whichever side of a door was written.
    fn sort_locks(&mut self) {
        let mut numbers = alloc::vec![0; self.locks.len()];
        for (number, key) in self.keys.values_mut().enumerate() {
            numbers[core::mem::replace(key, number)] = number;
        }
        self.locks.sort_by_cached_key(|lock| fold(&lock.key.name));
        self.sides
            .iter_mut()
            .flatten()
            .flatten()
            .for_each(|door| door.key = door.key.map(|key| numbers[key]));
    }

    fn lock(&mut self, asked: &Reference, item: HeldItem<'_>) -> KeyId {
        *self.keys.entry(fold(item.name)).or_insert_with(|| {
            let key = Reference { name: item.name.into(), source: asked.source };
            self.locks.push(Lock { key, room: item.room });
            self.locks.len() - 1
        })
    }

    /// Sets both sides of a door, or the one side of a one-way exit, unless a side is taken by another door.
    fn add(&mut self, rooms: &[Room], from: RoomId, direction: Direction, door: Door) -> Result<(), String> {
        let id = |room: RoomId| Quoted(&rooms[room].id);
        let back = direction.opposite();
        let written = || format!("{direction} of {} is {}", id(from), id(door.to));
        let existing = self.get(from, direction);
        if let Some(other) = existing.filter(|other| other.to != door.to) {
            let (here, there) = (id(from), id(other.to));
            return Err(format!(
                "exits contradict each other: {}, but {back} of {there} is {here} too",
                written()
            ));
        }
        if let Some(other) = self.get(door.to, back).filter(|other| !door.one_way && other.to != from) {
            let (here, there) = (id(door.to), id(other.to));
            return Err(format!(
                "exits contradict each other: {}, but {back} of {here} is {there}",
                written()
            ));
        }
        let key = self.set_side(rooms, from, direction, door)?;
        if !door.one_way {
            self.set_side(rooms, door.to, back, Door { to: from, key, one_way: false, secret: false })?;
        }
        Ok(())
    }

    /// Adds to what is known of one side, and returns its key.
    fn set_side(
        &mut self,
        rooms: &[Room],
        room: RoomId,
        direction: Direction,
        door: Door,
    ) -> Result<Option<KeyId>, String> {
        let known = self.get(room, direction).unwrap_or(door);
        if let Some(keys) = known.key.zip(door.key).filter(|(one, other)| one != other) {
            let [one, other] = [keys.0, keys.1].map(|key| Quoted(&self.locks[key].key.name));
            let door = format!("the door {direction} of {}", Quoted(&rooms[room].id));
            return Err(format!("exits contradict each other: {door} has two keys, {one} and {other}"));
        }
        let (key, one_way, secret) =
            (known.key.or(door.key), known.one_way | door.one_way, known.secret | door.secret);
        self.sides[room][direction.index()] = Some(Door { to: door.to, key, one_way, secret });
        Ok(key)
    }

    /// Gives every room its exits in full: the implied ones too, and a lock on both sides.
    pub(crate) fn write_exits(&self, rooms: &mut [Room]) {
        for room in 0..rooms.len() {
            let exit = |(direction, door): (Direction, Door)| {
                let written = || rooms[room].exits.iter().filter(move |exit| exit.direction == direction);
                let source = written().next().map(|exit| exit.to.source).unwrap_or_default();
                let gated = written().find(|exit| exit.when.is_some());
                Exit {
                    when: gated.and_then(|exit| exit.when.clone()),
                    blocked: gated.map(|exit| exit.blocked.clone()).unwrap_or_default(),
                    blocked_source: gated.map(|exit| exit.blocked_source).unwrap_or_default(),
                    direction,
                    to: Reference { name: rooms[door.to].id.clone(), source },
                    key: door.key.map(|key| self.locks[key].key.clone()),
                    name: written().find_map(|exit| exit.name.clone()),
                    one_way: door.one_way,
                    secret: door.secret,
                }
            };
            rooms[room].exits = self.of(room).map(exit).collect();
        }
    }
}
