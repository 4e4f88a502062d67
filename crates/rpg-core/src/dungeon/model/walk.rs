//! The one walk over rooms. Its caller says which ways lead on, so it serves exits, ways back and maps alike.

use alloc::collections::VecDeque;
use core::hash::Hash;

use foldhash::fast::FixedState;
use hashbrown::HashSet;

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
