//! Turning the exits that an author wrote into doors with two sides.

use alloc::collections::BTreeMap;
use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use super::room::RoomId;
use super::source::Reference;
use super::{Direction, Exit, Room};
use crate::fault::Findings;
use crate::text::{Quoted, did_you_mean, fold};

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

#[derive(Debug, PartialEq, Eq)]
pub(crate) struct Lock {
    /// The item's own spelling of its name, and where a door first asks for it.
    pub key: Reference,
    /// The first room that holds the item.
    pub room: RoomId,
}

#[derive(Debug, PartialEq, Eq)]
pub(crate) struct Doors {
    sides: Vec<[Option<Door>; 4]>,
    pub locks: Vec<Lock>,
    /// By folded name.
    pub keys: BTreeMap<String, KeyId>,
}

/// Looks names up, and reports those that are unknown.
pub(crate) struct Resolver<'a> {
    rooms: &'a [Room],
    ids: &'a BTreeMap<String, RoomId>,
    findings: &'a mut Findings,
    /// Letters that may still be compared for suggestions: thousands of faults among thousands of names stay quick.
    effort: usize,
    whole: bool,
}

impl<'a> Resolver<'a> {
    pub(crate) fn new(
        rooms: &'a [Room],
        ids: &'a BTreeMap<String, RoomId>,
        findings: &'a mut Findings,
    ) -> Self {
        Self { rooms, ids, findings, effort: 50_000_000, whole: true }
    }

    /// Whether every exit became a door.
    pub(crate) fn is_whole(&self) -> bool {
        self.whole
    }

    /// A misspelt name is reported and then taken as meant, so that faults behind it are found too.
    pub(crate) fn room(&mut self, id: &Reference, role: impl core::fmt::Display) -> Option<RoomId> {
        if let Some(&room) = self.ids.get(&id.name) {
            return Some(room);
        }
        let names = self.rooms.iter().map(Room::id);
        let nearest = self.unknown(
            id,
            format!("{role} is an unknown room, {}", Quoted(&id.name)),
            names,
            self.rooms.len(),
        );
        self.whole &= nearest.is_some();
        nearest.map(|id| self.ids[id])
    }

    fn unknown<'n>(
        &mut self,
        name: &Reference,
        mut message: String,
        names: impl Iterator<Item = &'n str>,
        count: usize,
    ) -> Option<&'n str> {
        let worth_it = self.effort > 0;
        self.effort = self.effort.saturating_sub(count.saturating_mul((name.name.len().min(48) + 4).pow(2)));
        let nearest = worth_it.then(|| did_you_mean(&name.name, names)).flatten();
        if let Some(nearest) = nearest {
            message += &format!("; did you mean {}?", Quoted(nearest));
        }
        self.findings.error(name.source.0, message);
        nearest
    }
}

/// The first item of some name, and the room that holds it.
struct Holder<'a> {
    name: &'a str,
    room: RoomId,
}

impl Doors {
    pub(crate) fn get(&self, room: RoomId, direction: Direction) -> Option<Door> {
        self.sides[room][direction.index()]
    }

    pub(crate) fn of(&self, room: RoomId) -> impl Iterator<Item = (Direction, Door)> + '_ {
        Direction::ALL.into_iter().filter_map(move |direction| Some((direction, self.get(room, direction)?)))
    }

    pub(crate) fn resolve(resolver: &mut Resolver<'_>) -> Self {
        let rooms = resolver.rooms;
        let mut held = BTreeMap::new();
        for (room, item) in
            rooms.iter().enumerate().flat_map(|(at, room)| room.sure_items().map(move |i| (at, i)))
        {
            held.entry(fold(item.name())).or_insert(Holder { name: item.name(), room });
        }
        let mut doors =
            Self { sides: alloc::vec![[None; 4]; rooms.len()], locks: Vec::new(), keys: BTreeMap::new() };
        for (from, room) in rooms.iter().enumerate() {
            for exit in &room.exits {
                let to = resolver.room(&exit.to, format_args!("{} of {}", exit.direction, Quoted(&room.id)));
                let key = exit.key.as_ref().and_then(|key| doors.lock(key, &held, resolver));
                if let Some(Err(clash)) = to.map(|to| {
                    doors.hang(
                        rooms,
                        from,
                        exit.direction,
                        Door { to, key, one_way: exit.one_way, secret: exit.secret },
                    )
                }) {
                    resolver.findings.error(exit.to.source.0, clash);
                    resolver.whole = false;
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

    fn lock(
        &mut self,
        key: &Reference,
        held: &BTreeMap<String, Holder<'_>>,
        resolver: &mut Resolver<'_>,
    ) -> Option<KeyId> {
        let folded = fold(&key.name);
        let Some(holder) = held.get(&folded) else {
            let message = format!(
                "no room holds the key {}, and no monster drops it (loot does not count)",
                Quoted(&key.name)
            );
            resolver.unknown(key, message, held.values().map(|holder| holder.name), held.len());
            return None;
        };
        Some(*self.keys.entry(folded).or_insert_with(|| {
            let key = Reference { name: holder.name.into(), source: key.source };
            self.locks.push(Lock { key, room: holder.room });
            self.locks.len() - 1
        }))
    }

    /// Sets both sides of a door, or the one side of a one-way exit, unless a side is taken by another door.
    fn hang(&mut self, rooms: &[Room], from: RoomId, direction: Direction, door: Door) -> Result<(), String> {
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
                Exit {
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
