//! A state as one run of bytes, which is quick to compare and small to keep.

use alloc::vec::Vec;
use core::hash::{BuildHasher, Hash, Hasher};

use foldhash::fast::FixedState;

use crate::dungeon::play::State;

/// All that a state hashes, which is different for any two.
#[derive(Default, PartialEq, Eq, Hash)]
pub(crate) struct Key(Vec<u8>);

impl Key {
    pub(crate) fn of(state: &State) -> Self {
        let mut key = Self(Vec::with_capacity(256));
        state.hash(&mut key);
        key
    }

    pub(crate) fn bytes(&self) -> usize {
        self.0.capacity()
    }
}

impl Hasher for Key {
    fn write(&mut self, bytes: &[u8]) {
        self.0.extend(bytes);
    }

    /// Most of these are small.
    fn write_usize(&mut self, number: usize) {
        match u8::try_from(number) {
            Ok(small) if small < u8::MAX => self.0.push(small),
            _ => self.0.extend([u8::MAX].into_iter().chain((number as u64).to_le_bytes())),
        }
    }

    fn finish(&self) -> u64 {
        FixedState::default().hash_one(self)
    }
}
