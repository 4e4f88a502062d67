//! The one walk over rooms. Its caller says which ways lead on, so it serves exits, ways back and maps alike.

use alloc::collections::{BTreeMap, VecDeque};
use alloc::vec;
use alloc::vec::Vec;
use core::hash::Hash;

use foldhash::fast::FixedState;
use hashbrown::HashSet;

use super::doors::{Door, Doors, KeyId};
use super::room::RoomId;

/// Gives each place once, the nearest first. Extend it with the places that the last one leads to.
///
/// A place is a room, or a room with whatever else tells two visits apart.
pub(crate) struct Walk<P = RoomId> {
    seen: HashSet<P, FixedState>,
    open: VecDeque<P>,
}

impl<P: Clone + Eq + Hash> Walk<P> {
    pub(crate) fn new(starts: impl IntoIterator<Item = P>) -> Self {
        let mut walk = Self { seen: HashSet::default(), open: VecDeque::new() };
        walk.extend(starts);
        walk
    }

    pub(crate) fn next(&mut self) -> Option<P> {
        self.open.pop_front()
    }

    pub(crate) fn extend(&mut self, places: impl IntoIterator<Item = P>) {
        self.open.extend(places.into_iter().filter(|place| self.seen.insert(place.clone())));
    }

    /// Whether it has been given, or will be.
    pub(crate) fn has_seen(&self, place: &P) -> bool {
        self.seen.contains(place)
    }

    /// Every place, where the ways on depend on the place alone.
    pub(crate) fn along<I: IntoIterator<Item = P>>(
        mut self,
        mut onward: impl FnMut(&P) -> I,
    ) -> impl Iterator<Item = P> {
        core::iter::from_fn(move || self.next().inspect(|place| self.extend(onward(place))))
    }
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) struct KeySet(Vec<u64>);

impl KeySet {
    pub(crate) fn new(doors: &Doors, keys: impl IntoIterator<Item = KeyId>) -> Self {
        let mut held = Self(vec![0; doors.locks.len().div_ceil(64)]);
        keys.into_iter().for_each(|key| held.add(key));
        held
    }

    pub(crate) fn add(&mut self, key: KeyId) {
        self.0[key / 64] |= 1 << (key % 64);
    }

    pub(crate) fn opens(&self, door: Door) -> bool {
        door.key.is_none_or(|key| self.0[key / 64] >> (key % 64) & 1 == 1)
    }

    /// The words that it takes to copy.
    pub(crate) fn words(&self) -> usize {
        self.0.len()
    }
}

/// A walk that picks up keys, and comes back to the doors that they open.
pub(crate) struct KeyWalk {
    pub rooms: Walk,
    pub held: KeySet,
    /// For each key that is not held, the rooms behind the doors that have been tried.
    pub locked: BTreeMap<KeyId, Vec<RoomId>>,
}

impl KeyWalk {
    pub(crate) fn new(start: RoomId, held: KeySet) -> Self {
        Self { rooms: Walk::new([start]), held, locked: BTreeMap::new() }
    }

    pub(crate) fn take(&mut self, key: KeyId) {
        self.held.add(key);
        self.rooms.extend(self.locked.remove(&key).unwrap_or_default());
    }

    /// Goes through a door now, or once its key is taken.
    pub(crate) fn try_door(&mut self, door: Door) {
        match door.key.filter(|_| !self.held.opens(door)) {
            Some(key) => self.locked.entry(key).or_default().push(door.to),
            None => self.rooms.extend([door.to]),
        }
    }
}
