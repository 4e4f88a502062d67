//! The slots of the states that can be forgotten: a stack, with a part for each turn that is being solved.
//!
//! A state is looked for only in its own turn. So one that comes in two turns is two states to the search, and
//! dropping a solved turn leaves nothing that refers to it.

use alloc::vec::Vec;
use core::hash::Hash;

use super::budget::Meter;
use super::interner::Interner;
use super::{Rules, SolveError};

/// How long each list was when a turn began.
#[derive(Clone, Copy)]
struct Turn {
    slots: usize,
    hashed: usize,
    heap_bytes: usize,
}

/// One turn's, by turn index.
pub(super) struct Slots<'a, T> {
    pub marks: &'a mut [u32],
    pub values: &'a mut [T],
}

/// `T` is a stored value.
#[derive(Clone)]
pub(super) struct Turns<S, T> {
    turns: Vec<Turn>,
    pub marks: Vec<u32>,
    /// These two never shrink, since a mark says whether they mean anything.
    pub values: Vec<T>,
    pub checks: Vec<u32>,
    /// The states with no index, each with the number of its turn.
    hashed: Interner<(u32, S)>,
    hashed_slots: Vec<u32>,
    /// Whether a turn has ever begun.
    pub is_used: bool,
}

impl<S: Clone + Eq + Hash, T: Copy + Default> Turns<S, T> {
    pub(super) fn new() -> Self {
        Self {
            turns: Vec::new(),
            marks: Vec::new(),
            values: Vec::new(),
            checks: Vec::new(),
            hashed: Interner::default(),
            hashed_slots: Vec::new(),
            is_used: false,
        }
    }

    /// The number that the next turn will have.
    #[inline]
    pub(super) fn len(&self) -> u32 {
        self.turns.len() as u32
    }

    /// A state's slot in a turn, which begins here if it is the next.
    #[inline(always)]
    pub(super) fn slot(
        &mut self,
        rules: &impl Rules<State = S>,
        turn: u32,
        state: &S,
        meter: &mut Meter,
    ) -> Result<u32, SolveError> {
        let first = match self.turns.get(turn as usize) {
            Some(turn) => turn.slots,
            None => self.begin(rules.turn_index_count(), meter)?,
        };
        match rules.turn_index(state) {
            Some(index) if index < rules.turn_index_count() => Ok((first + index) as u32),
            Some(index) => Err(SolveError::BadTurnIndex { index }),
            None => self.hashed_slot(rules, (turn, state.clone()), meter),
        }
    }

    #[inline(never)]
    fn begin(&mut self, indexed: usize, meter: &mut Meter) -> Result<usize, SolveError> {
        let turn = Turn {
            slots: self.marks.len(),
            hashed: self.hashed_slots.len(),
            heap_bytes: self.hashed.heap_bytes(),
        };
        self.is_used = true;
        meter.push(&mut self.turns, turn)?;
        self.add_slots(indexed, meter)?;
        meter.spend(indexed / 16)?;
        Ok(turn.slots)
    }

    fn add_slots(&mut self, count: usize, meter: &mut Meter) -> Result<(), SolveError> {
        meter.reserve(&mut self.marks, count)?;
        let length = self.marks.len() + count;
        self.marks.resize(length, 0);
        if let Some(more @ 1..) = length.checked_sub(self.values.len()) {
            meter.reserve(&mut self.values, more)?;
            meter.reserve(&mut self.checks, more)?;
            self.values.resize(length, T::default());
            self.checks.resize(length, 0);
        }
        Ok(())
    }

    #[inline(never)]
    fn hashed_slot(
        &mut self,
        rules: &impl Rules<State = S>,
        key: (u32, S),
        meter: &mut Meter,
    ) -> Result<u32, SolveError> {
        if let Some(number) = self.hashed.find(&key) {
            return Ok(self.hashed_slots[number as usize]);
        }
        let (slot, heap_bytes) = (self.marks.len() as u32, rules.heap_size(&key.1));
        self.add_slots(1, meter)?;
        meter.push(&mut self.hashed_slots, slot)?;
        self.hashed.add(key, heap_bytes, meter)?;
        Ok(slot)
    }

    #[inline]
    pub(super) fn slots(&mut self, turn: u32) -> Slots<'_, T> {
        let slots = self.turns[turn as usize].slots..self.marks.len();
        Slots { marks: &mut self.marks[slots.clone()], values: &mut self.values[slots] }
    }

    /// Forgets a turn, and all that began after it.
    #[inline(never)]
    pub(super) fn forget(&mut self, turn: u32, meter: &mut Meter) {
        let Turn { slots, hashed, heap_bytes } = self.turns[turn as usize];
        self.turns.truncate(turn as usize);
        self.marks.truncate(slots);
        self.hashed_slots.truncate(hashed);
        self.hashed.truncate(hashed, heap_bytes, meter);
    }

    /// The index that gave a slot.
    pub(super) fn index_of(&self, slot: usize) -> usize {
        slot - self.turns.iter().map(|turn| turn.slots).rfind(|&first| first <= slot).unwrap_or(0)
    }
}
