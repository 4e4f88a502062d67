//! What is known of each state: in an array by its index, or else found by its hash.

use alloc::vec;
use alloc::vec::Vec;
use core::hash::Hash;

use super::budget::Meter;
use super::interner::{Interner, hash};
use super::turns::Turns;
use super::value::Value;
use super::{Ending, Rules, SolveError};

/// A state's place in the table. The three endings come first, then the array, and then the hashed states.
pub(super) type Id = u32;

/// The ids from here are the slots of the [`Turns`].
const FORGETTABLE: Id = 1 << 31;

#[inline(always)]
pub(super) fn is_kept(id: Id) -> bool {
    id < FORGETTABLE
}

#[inline(always)]
fn slot(id: Id) -> usize {
    (id ^ FORGETTABLE) as usize
}

const ENDINGS: [Ending; 3] = [Ending::Won, Ending::Drawn, Ending::Lost];

#[inline]
pub(super) fn ending_id(ending: Ending) -> Id {
    ending as Id
}

/// What a solved state takes.
#[derive(Clone, Copy, Default)]
pub(super) struct Verdict {
    /// Its place among the state's actions.
    pub action: u32,
    /// Whether another may be as good.
    pub is_tied: bool,
}

/// How far a state has got, in 32 bits.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Mark(pub u32);

impl Mark {
    const SOLVED: u32 = 1 << 31;
    const ACTION_BITS: u32 = 23;
    pub(super) const MOST_ACTIONS: usize = 1 << Self::ACTION_BITS;

    /// At this place among the states that have been expanded and not yet solved.
    #[inline]
    pub(super) fn open(place: usize) -> Self {
        Self(place as u32 + 1)
    }

    #[inline]
    pub(super) fn solved(Verdict { action, is_tied }: Verdict) -> Self {
        Self(Self::SOLVED | u32::from(is_tied) << Self::ACTION_BITS | action)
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

/// Indexed states are not kept, so 32 bits of their hash are, to catch two with one index.
#[inline]
pub(super) fn fingerprint<S: Hash>(state: &S) -> u32 {
    (hash(state) >> 32) as u32
}

/// What is sure of some rules, because this crate wrote them.
#[derive(Clone, Copy, Default)]
pub(super) struct Guarantees {
    /// No two states have one index, so that need not be checked.
    pub indices_differ: bool,
    /// The inside of every turn is the same, and no two of its states have one turn index.
    pub turns_are_alike: bool,
}

#[derive(Clone)]
pub(super) struct Table<S, V: Value> {
    marks: Vec<u32>,
    values: Vec<V::Stored>,
    /// The [`fingerprint`] of each state in the array.
    checks: Vec<u32>,
    pub has_opponent: bool,
    /// For each side, whether a choice of its may be tied.
    pub has_ties: [bool; 2],
    /// What the rules give as their count.
    index_count: usize,
    /// That, or 0 if the array would be too large.
    indexed: usize,
    first_hashed: Id,
    hashed: Interner<S>,
    /// Whether it forgets what the rules say that it may.
    pub forgets: bool,
    pub guarantees: Guarantees,
    pub turns: Turns<S, V::Stored>,
    /// Whether a state that it has forgotten lay in a cycle.
    pub has_forgotten_cycle: bool,
}

impl<S: Clone + Eq + Hash, V: Value> Table<S, V> {
    const SLOT_BYTES: usize = 2 * size_of::<u32>() + size_of::<V::Stored>();

    pub(super) fn new(rules: &impl Rules<State = S>, meter: &mut Meter) -> Result<Self, SolveError> {
        let index_count = rules.index_count();
        let fits = index_count <= (meter.spare_memory() / 2 / Self::SLOT_BYTES).min(1 << 30);
        let indexed = if fits { index_count } else { 0 };
        Ok(Self { forgets: true, ..Self::with_array(indexed, index_count, meter)? })
    }

    /// A table for a few states, which forgets none.
    pub(super) fn small(rules: &impl Rules<State = S>, meter: &mut Meter) -> Result<Self, SolveError> {
        Self::with_array(0, rules.index_count(), meter)
    }

    fn with_array(indexed: usize, index_count: usize, meter: &mut Meter) -> Result<Self, SolveError> {
        let slots = ENDINGS.len() + indexed;
        meter.hold(slots * Self::SLOT_BYTES)?;
        meter.spend(indexed / 16)?;
        let (marks, values) = (vec![0; slots], vec![V::Stored::default(); slots]);
        let (first_hashed, hashed) = (slots as Id, Interner::default());
        let mut table = Self {
            marks,
            values,
            checks: vec![0; slots],
            has_opponent: false,
            has_ties: [false; 2],
            index_count,
            indexed,
            first_hashed,
            hashed,
            forgets: false,
            guarantees: Guarantees::default(),
            turns: Turns::new(),
            has_forgotten_cycle: false,
        };
        ENDINGS.into_iter().for_each(|ending| {
            table.set_solved(ending_id(ending), V::of_ending(ending), Verdict::default(), 0)
        });
        Ok(table)
    }

    pub(super) fn len(&self) -> usize {
        self.marks.len()
    }

    pub(super) fn bytes(&self) -> usize {
        self.marks.capacity() * Self::SLOT_BYTES + self.hashed.bytes()
    }

    pub(super) fn solved_count(&self) -> usize {
        self.marks[ENDINGS.len()..].iter().filter(|&&mark| Mark(mark).is_solved()).count()
    }

    /// Ends a search, finished or not: frees its turns, and leaves its open states as if they had not been met.
    pub(super) fn close(&mut self, open: impl Iterator<Item = Id>) {
        open.filter(|&id| is_kept(id)).for_each(|id| {
            if !self.mark(id).is_solved() {
                self.marks[id as usize] = 0;
            }
        });
        let is_used = self.turns.is_used;
        self.turns = Turns::new();
        self.turns.is_used = is_used;
    }

    /// The id of a state in some turn, or else in the array.
    #[inline(always)]
    pub(super) fn place(
        &mut self,
        rules: &impl Rules<State = S>,
        turn: Option<u32>,
        state: &S,
        meter: &mut Meter,
    ) -> Result<Option<Id>, SolveError> {
        match turn {
            Some(turn) => Ok(Some(self.turns.slot(rules, turn, state, meter)? | FORGETTABLE)),
            None => self.index(rules, state),
        }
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
        match self.hashed.find(&state) {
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

    /// `None` for a state in the array, or in a turn.
    #[inline]
    pub(super) fn state(&self, id: Id) -> Option<&S> {
        self.hashed.values().get(id.checked_sub(self.first_hashed)? as usize)
    }

    #[inline(always)]
    pub(super) fn mark(&self, id: Id) -> Mark {
        Mark(*self.marks.get(id as usize).unwrap_or_else(|| &self.turns.marks[slot(id)]))
    }

    #[inline]
    pub(super) fn set_mark(&mut self, id: Id, mark: Mark) {
        *self.marks.get_mut(id as usize).unwrap_or_else(|| &mut self.turns.marks[slot(id)]) = mark.0;
    }

    #[inline]
    pub(super) fn set_solved(&mut self, id: Id, value: V, verdict: Verdict, fingerprint: u32) {
        self.set_mark(id, Mark::solved(verdict));
        let Some(stored) = self.values.get_mut(id as usize) else {
            (self.turns.values[slot(id)], self.turns.checks[slot(id)]) = (value.store(), fingerprint);
            return;
        };
        *stored = value.store();
        if let Some(check) = self.checks.get_mut(id as usize) {
            *check = fingerprint;
        }
    }

    #[inline(always)]
    pub(super) fn solved_value(&self, id: Id) -> Option<V> {
        Mark(*self.marks.get(id as usize)?).is_solved().then(|| V::load(self.values[id as usize]))
    }

    /// The same, for a state in a turn.
    #[inline(always)]
    pub(super) fn solved_in_turn(&self, id: Id) -> Option<V> {
        Mark(self.turns.marks[slot(id)]).is_solved().then(|| V::load(self.turns.values[slot(id)]))
    }

    /// For a solved state.
    #[inline(always)]
    pub(super) fn value(&self, id: Id) -> V {
        V::load(*self.values.get(id as usize).unwrap_or_else(|| &self.turns.values[slot(id)]))
    }

    /// `None` for a state that has not been solved.
    #[inline]
    pub(super) fn value_of(&self, rules: &impl Rules<State = S>, state: &S) -> Option<V> {
        self.solved_value(rules.ending(state).map(ending_id).or_else(|| self.find(rules, state))?)
    }

    #[inline]
    pub(super) fn verdict(&self, rules: &impl Rules<State = S>, state: &S) -> Option<Verdict> {
        let Mark(bits) = Some(self.mark(self.find(rules, state)?)).filter(|mark| mark.is_solved())?;
        Some(Verdict {
            action: bits % Mark::MOST_ACTIONS as u32,
            is_tied: bits >> Mark::ACTION_BITS & 1 == 1,
        })
    }

    /// Whether a state is one that the table does not hold, and whose index might be another's too.
    #[inline(always)]
    pub(super) fn is_checked(&self, id: Id) -> bool {
        match is_kept(id) {
            true => !self.guarantees.indices_differ && id < self.first_hashed,
            false => !self.guarantees.turns_are_alike,
        }
    }

    /// For a solved state in the array, or in a turn.
    #[inline(always)]
    pub(super) fn confirm(&self, id: Id, state: &S) -> Result<(), SolveError> {
        let check = || *self.checks.get(id as usize).unwrap_or_else(|| &self.turns.checks[slot(id)]);
        if !self.is_checked(id) || check() == fingerprint(state) {
            Ok(())
        } else {
            Err(self.shared_index(id))
        }
    }

    #[cold]
    pub(super) fn shared_index(&self, id: Id) -> SolveError {
        if is_kept(id) {
            SolveError::SharedIndex { index: id as usize - ENDINGS.len() }
        } else {
            SolveError::BadTurnIndex { index: self.turns.index_of(slot(id)) }
        }
    }
}
