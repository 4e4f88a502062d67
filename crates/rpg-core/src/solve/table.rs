//! What is known of each state: in an array by its index, or else found by its hash.

use alloc::vec;
use alloc::vec::Vec;
use core::hash::Hash;

use super::budget::Meter;
use super::interner::{Interner, hash};
use super::value::Value;
use super::{Ending, Rules, SolveError};

/// A state's place in the table. The three endings come first, then the array, and then the hashed states.
pub(super) type Id = u32;

const ENDINGS: [Ending; 3] = [Ending::Won, Ending::Drawn, Ending::Lost];

#[inline]
pub(super) fn ending_id(ending: Ending) -> Id {
    ending as Id
}

/// For a state in the array.
pub(super) fn shared_index(id: Id) -> SolveError {
    SolveError::SharedIndex { index: id as usize - ENDINGS.len() }
}

/// How far a state has got, in 32 bits.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Mark(u32);

impl Mark {
    const SOLVED: u32 = 1 << 31;
    const ACTION_BITS: u32 = 23;
    pub(super) const MOST_ACTIONS: usize = 1 << Self::ACTION_BITS;

    /// At this place among the states that have been expanded and not yet solved.
    #[inline]
    pub(super) fn open(place: usize) -> Self {
        Self(place as u32 + 1)
    }

    /// `check` is a [`fingerprint`].
    #[inline]
    fn solved(action: u32, check: u8) -> Self {
        Self(Self::SOLVED | u32::from(check) << Self::ACTION_BITS | action)
    }

    #[inline]
    pub(super) fn is_solved(self) -> bool {
        self.0 >= Self::SOLVED
    }

    /// For a state that is not solved. `None` if it has not been expanded either.
    #[inline]
    pub(super) fn place(self) -> Option<usize> {
        (self.0 as usize).checked_sub(1)
    }
}

/// Indexed states are not kept, so a few bits of their hash are, to catch two with one index.
#[inline]
pub(super) fn fingerprint<S: Hash>(state: &S) -> u8 {
    (hash(state) >> 56) as u8
}

#[derive(Clone)]
pub(super) struct Table<S, V: Value> {
    marks: Vec<u32>,
    values: Vec<V::Stored>,
    /// What the rules give as their count.
    index_count: usize,
    /// That, or 0 if the array would be too large.
    indexed: usize,
    first_hashed: Id,
    hashed: Interner<S>,
}

impl<S: Clone + Eq + Hash, V: Value> Table<S, V> {
    const SLOT_BYTES: usize = size_of::<u32>() + size_of::<V::Stored>();

    pub(super) fn new(rules: &impl Rules<State = S>, meter: &mut Meter) -> Result<Self, SolveError> {
        let index_count = rules.index_count();
        let fits = index_count <= (meter.spare_memory() / 2 / Self::SLOT_BYTES).min(1 << 30);
        let indexed = if fits { index_count } else { 0 };
        let slots = ENDINGS.len() + indexed;
        meter.hold(slots * Self::SLOT_BYTES)?;
        meter.spend(indexed / 16)?;
        let (marks, values) = (vec![0; slots], vec![V::Stored::default(); slots]);
        let (first_hashed, hashed) = (slots as Id, Interner::default());
        let mut table = Self { marks, values, index_count, indexed, first_hashed, hashed };
        ENDINGS
            .into_iter()
            .for_each(|ending| table.set_solved(ending_id(ending), V::of_ending(ending), 0, 0));
        Ok(table)
    }

    pub(super) fn len(&self) -> usize {
        self.marks.len()
    }

    pub(super) fn bytes(&self) -> usize {
        self.marks.capacity() * Self::SLOT_BYTES + self.hashed.bytes()
    }

    /// The state's id if it is in the array.
    #[inline(always)]
    pub(super) fn index(&self, rules: &impl Rules<State = S>, state: &S) -> Result<Option<Id>, SolveError> {
        match rules.index(state) {
            Some(index) if index < self.indexed => Ok(Some((ENDINGS.len() + index) as Id)),
            Some(index) if index >= self.index_count => {
                Err(SolveError::IndexOutOfRange { index, count: self.index_count })
            }
            _ => Ok(None),
        }
    }

    #[inline]
    pub(super) fn find(&self, rules: &impl Rules<State = S>, state: &S) -> Option<Id> {
        self.index(rules, state).ok()?.or_else(|| Some(self.first_hashed + self.hashed.find(state)?))
    }

    /// The id of a state that is not in the array.
    #[inline(always)]
    pub(super) fn intern(
        &mut self,
        rules: &impl Rules<State = S>,
        state: S,
        meter: &mut Meter,
    ) -> Result<Id, SolveError> {
        match self.hashed.find_again(&state) {
            Some(number) => Ok(self.first_hashed + number),
            None => self.add(rules.heap_size(&state), state, meter),
        }
    }

    #[inline(never)]
    fn add(&mut self, heap_bytes: usize, state: S, meter: &mut Meter) -> Result<Id, SolveError> {
        meter.push(&mut self.marks, 0)?;
        meter.push(&mut self.values, V::Stored::default())?;
        Ok(self.first_hashed + self.hashed.add(state, heap_bytes, meter)?)
    }

    /// `None` for a state in the array.
    #[inline]
    pub(super) fn state(&self, id: Id) -> Option<&S> {
        self.hashed.values().get(id.checked_sub(self.first_hashed)? as usize)
    }

    #[inline(always)]
    pub(super) fn mark(&self, id: Id) -> Mark {
        Mark(self.marks[id as usize])
    }

    #[inline]
    pub(super) fn set_mark(&mut self, id: Id, mark: Mark) {
        self.marks[id as usize] = mark.0;
    }

    #[inline]
    pub(super) fn set_solved(&mut self, id: Id, value: V, action: u32, check: u8) {
        self.values[id as usize] = value.store();
        self.set_mark(id, Mark::solved(action, check));
    }

    #[inline(always)]
    pub(super) fn solved_value(&self, id: Id) -> Option<V> {
        Mark(*self.marks.get(id as usize)?).is_solved().then(|| self.value(id))
    }

    /// For a solved state.
    #[inline(always)]
    pub(super) fn value(&self, id: Id) -> V {
        V::load(self.values[id as usize])
    }

    /// The place, among its actions, of the one that a solved state takes.
    #[inline]
    pub(super) fn action(&self, rules: &impl Rules<State = S>, state: &S) -> Option<usize> {
        let mark = self.mark(self.find(rules, state)?);
        mark.is_solved().then_some(mark.0 as usize % Mark::MOST_ACTIONS)
    }

    /// For a solved state in the array.
    #[inline]
    pub(super) fn confirm(&self, id: Id, state: &S) -> Result<(), SolveError> {
        let same = (self.mark(id).0 >> Mark::ACTION_BITS) as u8 == fingerprint(state);
        if same { Ok(()) } else { Err(shared_index(id)) }
    }
}
