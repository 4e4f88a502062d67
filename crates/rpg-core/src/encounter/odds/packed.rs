//! A battle in a few bytes, for the solver to copy and hash.
//!
//! Numbers take seven bits a byte. A fighter with nothing but health is one number, and like fighters in a row are
//! written once.

use alloc::vec;

use crate::combat::engine::{Cursor, Underway};
use crate::combat::{Battle, Condition, Stage, Stance};
use crate::solve::Ending;

const BYTES: usize = 32;
/// Up to so many fighters or counts are unpacked without the heap.
const FEW: usize = 8;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Packed([u64; BYTES / 8]);

/// What can be read without unpacking.
#[derive(Clone, Copy)]
pub(super) struct Summary {
    pub ending: Option<Ending>,
    /// Whether the ambush has yet to be rolled.
    pub is_opening: bool,
    /// How many members lie fallen.
    pub fallen: u8,
}

struct Bytes {
    /// With room to spare, so that only the end needs checking.
    all: [u8; 2 * BYTES],
    at: usize,
}

impl Bytes {
    #[inline(always)]
    fn put_byte(&mut self, byte: u8) {
        self.all[self.at % (2 * BYTES)] = byte;
        self.at += 1;
    }

    #[inline(always)]
    fn put(&mut self, mut number: u32) {
        while number >= 128 {
            self.put_byte(number as u8 | 128);
            number >>= 7;
        }
        self.put_byte(number as u8);
    }

    #[inline(always)]
    fn take_byte(&mut self) -> u8 {
        self.at += 1;
        self.all[(self.at - 1) % (2 * BYTES)]
    }

    #[inline(always)]
    fn take(&mut self) -> u32 {
        let (mut number, mut shift) = (0, 0);
        loop {
            let byte = self.take_byte();
            number |= u32::from(byte & 127) << shift;
            if byte < 128 {
                return number;
            }
            shift += 7;
        }
    }

    #[inline(always)]
    fn put_fighters(&mut self, like: &[Condition]) {
        let fighter @ Condition { health, poison, memory, stance, is_stunned, is_struck, was_raised } =
            like[0];
        let (has_more, repeats) = (fighter != Condition::at(health), like.len() > 1);
        self.put(health << 2 | u32::from(has_more) << 1 | u32::from(repeats));
        if repeats {
            self.put_byte(like.len() as u8);
        }
        if has_more {
            let numbers = [poison, memory, stance.block, stance.exposed ^ 1];
            let flags =
                numbers.map(|number| number > 0).into_iter().chain([is_stunned, is_struck, was_raised]);
            self.put_byte(flags.rfold(0, |bits, flag| bits << 1 | u8::from(flag)));
            numbers.into_iter().filter(|&number| number > 0).for_each(|number| self.put(number));
        }
    }

    /// With how many there are of it.
    #[inline(always)]
    fn take_fighters(&mut self) -> (Condition, usize) {
        let first = self.take();
        let count = if first & 1 == 1 { self.take_byte().into() } else { 1 };
        if first & 2 == 0 {
            return (Condition::at(first >> 2), count);
        }
        let flags = self.take_byte();
        let [poison, memory, block, exposed] =
            [1, 2, 4, 8].map(|bit| if flags & bit == 0 { 0 } else { self.take() });
        let [is_stunned, is_struck, was_raised] = [16, 32, 64].map(|bit| flags & bit != 0);
        let stance = Stance { block, exposed: exposed ^ 1 };
        (Condition { health: first >> 2, poison, memory, stance, is_stunned, is_struck, was_raised }, count)
    }
}

impl Packed {
    /// `None` if it does not fit.
    #[inline(always)]
    pub(super) fn new(
        summary: Summary,
        cursor: Cursor,
        fighters: &[Condition],
        left: &[u32],
    ) -> Option<Self> {
        let mut bytes = Bytes { all: [0; 2 * BYTES], at: 0 };
        let ending = summary.ending.map_or(0, |ending| if ending == Ending::Won { 1 } else { 2 });
        bytes.put_byte(ending | u8::from(summary.is_opening) << 2 | summary.fallen << 3);
        bytes.put_byte(cursor.actor);
        bytes.put_byte(cursor.stage as u8 | u8::from(cursor.underway.is_some()) << 7);
        if let Some(Underway { part, blows, place, target, shared }) = cursor.underway {
            [part, blows, place as u8, target].into_iter().for_each(|byte| bytes.put_byte(byte));
            shared
                .map_or(0, |shared| shared + 1)
                .to_le_bytes()
                .into_iter()
                .for_each(|byte| bytes.put_byte(byte));
        }
        left.iter().for_each(|&left| bytes.put(left));
        fighters.chunk_by(|one, next| one == next).for_each(|like| bytes.put_fighters(like));
        let words = bytes.all.as_chunks().0;
        (bytes.at <= BYTES).then(|| Self(core::array::from_fn(|at| u64::from_le_bytes(words[at]))))
    }

    #[inline(always)]
    pub(super) fn summary(&self) -> Summary {
        let byte = self.0[0] as u8;
        let ending = [None, Some(Ending::Won), Some(Ending::Lost), None][usize::from(byte & 3)];
        Summary { ending, is_opening: byte & 4 != 0, fallen: byte >> 3 }
    }

    #[inline(always)]
    pub(super) fn cursor(&self) -> Cursor {
        let [_, actor, stage, part, blows, place, target, low] = self.0[0].to_le_bytes();
        let shared = ((self.0[1] as u32) << 8 | u32::from(low)).checked_sub(1);
        let underway =
            (stage >= 128).then_some(Underway { part, blows, place: place.into(), target, shared });
        Cursor { stage: Stage::numbered(stage & 127), actor, underway }
    }

    /// Lends out the battle of so many fighters, and what is left of so many counts.
    #[inline(always)]
    pub(super) fn unpacked<T>(
        &self,
        fighters: usize,
        counts: usize,
        with: impl FnOnce(Battle<&mut [Condition]>, &mut [u32]) -> T,
    ) -> T {
        let (mut few, mut many) = (([Condition::at(0); FEW], [0; FEW]), None);
        let (fighters, left) = if fighters.max(counts) <= FEW {
            (&mut few.0[..fighters], &mut few.1[..counts])
        } else {
            let (fighters, left) = many.insert((vec![Condition::at(0); fighters], vec![0; counts]));
            (&mut fighters[..], &mut left[..])
        };
        let cursor = self.cursor();
        let mut bytes = Bytes { all: [0; 2 * BYTES], at: if cursor.underway.is_some() { 11 } else { 3 } };
        bytes
            .all
            .as_chunks_mut()
            .0
            .iter_mut()
            .zip(self.0)
            .for_each(|(chunk, word)| *chunk = word.to_le_bytes());
        left.fill_with(|| bytes.take());
        let (mut fighter, mut count) = (Condition::at(0), 0);
        for each in fighters.iter_mut() {
            if count == 0 {
                (fighter, count) = bytes.take_fighters();
            }
            (*each, count) = (fighter, count - 1);
        }
        with(Battle { fighters, cursor }, left)
    }
}
