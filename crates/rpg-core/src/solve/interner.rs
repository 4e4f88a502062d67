//! Numbering different values in the order that they are met.

use alloc::vec::Vec;
use core::hash::{BuildHasher, Hash};

use foldhash::fast::FixedState;
use hashbrown::HashTable;

use super::SolveError;
use super::budget::Meter;

#[inline]
pub(super) fn hash<T: Hash>(value: &T) -> u64 {
    FixedState::default().hash_one(value)
}

#[derive(Clone)]
pub(crate) struct Interner<T> {
    numbers: HashTable<u32>,
    values: Vec<T>,
    heap_bytes: usize,
}

impl<T> Default for Interner<T> {
    fn default() -> Self {
        Self { numbers: HashTable::new(), values: Vec::new(), heap_bytes: 0 }
    }
}

impl<T> Interner<T> {
    #[inline]
    pub(crate) fn values(&self) -> &[T] {
        &self.values
    }

    pub(super) fn heap_bytes(&self) -> usize {
        self.heap_bytes
    }

    pub(crate) fn bytes(&self) -> usize {
        self.numbers.allocation_size() + self.values.capacity() * size_of::<T>() + self.heap_bytes
    }
}

impl<T: Eq + Hash> Interner<T> {
    #[inline(always)]
    pub(crate) fn find(&self, value: &T) -> Option<u32> {
        self.numbers.find(hash(value), |&number| self.values[number as usize] == *value).copied()
    }

    /// The number of a value, which is [added](Self::add) if it is new.
    pub(crate) fn intern(
        &mut self,
        value: T,
        heap_bytes: usize,
        meter: &mut Meter,
    ) -> Result<u32, SolveError> {
        self.find(&value).map_or_else(|| self.add(value, heap_bytes, meter), Ok)
    }

    /// Adds a value that [`find`](Self::find) did not, and which holds so many bytes on the heap.
    pub(crate) fn add(&mut self, value: T, heap_bytes: usize, meter: &mut Meter) -> Result<u32, SolveError> {
        if self.numbers.len() == self.numbers.capacity() {
            self.grow(meter)?;
        }
        meter.hold(heap_bytes)?;
        self.heap_bytes += heap_bytes;
        let (number, hashed) = (self.values.len() as u32, hash(&value));
        meter.push(&mut self.values, value)?;
        self.numbers.insert_unique(hashed, number, |&number| hash(&self.values[number as usize]));
        Ok(number)
    }

    /// Drops the latest values, down to so many and the heap bytes that they held.
    pub(super) fn truncate(&mut self, length: usize, heap_bytes: usize, meter: &mut Meter) {
        for (number, value) in (length as u32..).zip(self.values.drain(length..)) {
            if let Ok(entry) = self.numbers.find_entry(hash(&value), |&other| other == number) {
                entry.remove();
            }
        }
        meter.release(self.heap_bytes - heap_bytes);
        self.heap_bytes = heap_bytes;
    }

    /// Refilled from the values in order, which reads memory far more quickly than the table's own way of growing.
    #[cold]
    fn grow(&mut self, meter: &mut Meter) -> Result<(), SolveError> {
        let before = self.numbers.allocation_size();
        meter.hold(before)?;
        self.numbers = HashTable::new();
        self.numbers = HashTable::with_capacity((2 * self.values.len()).max(14));
        for (number, value) in (0..).zip(&self.values) {
            self.numbers.insert_unique(hash(value), number, |&number| hash(&self.values[number as usize]));
        }
        meter.release(before);
        meter.hold(self.numbers.allocation_size().saturating_sub(before))
    }
}
