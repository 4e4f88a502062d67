//! Arithmetic coding of numbers, which learns what is likely in each context as it goes.
//!
//! It uses only integers of fixed widths. Stored strategies rest on every line here.

use alloc::vec;
use alloc::vec::Vec;

/// Contexts are hashed into so many bits. Two that meet only cost some size.
const CONTEXT_BITS: u32 = 18;
/// Of 65,536. No bit is free, so a short input cannot unpack to a huge one.
const LEAST_CHANCE: u16 = 256;
/// A chance moves by half of its error at first, and in the end by one part in 2 to this power.
const SLOWEST: u8 = 5;

/// What a number is, and two things that help to foretell it.
pub(super) type Context = [u32; 3];

/// What the writer and the reader both know, and keep in step.
struct Model {
    /// For each context, the chance of a 1, and how slowly that changes.
    chances: Vec<(u16, u8)>,
    low: u32,
    high: u32,
}

impl Model {
    fn new() -> Self {
        Self { chances: vec![(1 << 15, 1); 1 << CONTEXT_BITS], low: 0, high: u32::MAX }
    }

    /// Narrows the range to one bit, which `decide` gives from the highest code that means a 1.
    #[inline]
    fn bit(&mut self, context: u32, decide: impl FnOnce(u32) -> bool) -> bool {
        let (chance, slowness) = &mut self.chances[(mixed(context, 0) >> (32 - CONTEXT_BITS)) as usize];
        let share = u64::from((*chance).clamp(LEAST_CHANCE, u16::MAX - LEAST_CHANCE));
        let middle = self.low + ((u64::from(self.high - self.low) * share) >> 16) as u32;
        let bit = decide(middle);
        if bit {
            (self.high, *chance) = (middle, *chance + ((u16::MAX - *chance) >> *slowness));
        } else {
            (self.low, *chance) = (middle + 1, *chance - (*chance >> *slowness));
        }
        *slowness = SLOWEST.min(*slowness + 1);
        bit
    }

    /// Takes the first byte of the range, once it is settled.
    #[inline]
    fn settled(&mut self) -> Option<u8> {
        let byte = (self.low >> 24 == self.high >> 24).then_some((self.low >> 24) as u8)?;
        (self.low, self.high) = (self.low << 8, self.high << 8 | 0xff);
        Some(byte)
    }
}

#[inline]
fn mixed(hash: u32, word: u32) -> u32 {
    (hash.rotate_left(15) ^ word).wrapping_mul(0x9e37_79b1)
}

/// A number is coded as the length of its successor, in unary, and then as that one's other bits. `code` is given each
/// bit's context and its value in `number`, and gives the true bit. So this serves both to write and to read.
#[inline]
fn code_number(context: Context, number: u32, mut code: impl FnMut(u32, bool) -> bool) -> u64 {
    let (context, successor) = (context.into_iter().fold(1, mixed), u64::from(number) + 1);
    let length = (0..32).find(|&length| !code(mixed(context, length), successor >> length > 1)).unwrap_or(32);
    let context = mixed(context, 32 + length);
    let add_bit =
        |high: u64, at| high << 1 | u64::from(code(mixed(context, high as u32), successor >> at & 1 == 1));
    (0..length).rev().fold(1, add_bit) - 1
}

pub(super) struct Writer {
    model: Model,
    bytes: Vec<u8>,
}

impl Writer {
    /// It writes after these bytes.
    pub(super) fn new(bytes: Vec<u8>) -> Self {
        Self { model: Model::new(), bytes }
    }

    pub(super) fn number(&mut self, context: Context, number: u32) {
        code_number(context, number, |context, bit| {
            self.model.bit(context, |_| bit);
            self.bytes.extend(core::iter::from_fn(|| self.model.settled()));
            bit
        });
    }

    pub(super) fn finish(mut self) -> Vec<u8> {
        self.bytes.extend(self.model.low.to_be_bytes());
        self.bytes
    }
}

pub(super) struct Reader<'a> {
    model: Model,
    code: u32,
    bytes: core::slice::Iter<'a, u8>,
}

impl<'a> Reader<'a> {
    pub(super) fn new(bytes: &'a [u8]) -> Option<Self> {
        let (first, rest) = bytes.split_first_chunk()?;
        Some(Self { model: Model::new(), code: u32::from_be_bytes(*first), bytes: rest.iter() })
    }

    /// `None` if the bytes run out, or hold no such number.
    pub(super) fn number(&mut self, context: Context) -> Option<u32> {
        let mut is_whole = true;
        let number = code_number(context, 0, |context, _| {
            let bit = self.model.bit(context, |middle| self.code <= middle);
            while self.model.settled().is_some() {
                let byte = self.bytes.next();
                is_whole &= byte.is_some();
                self.code = self.code << 8 | u32::from(*byte.unwrap_or(&0));
            }
            bit
        });
        number.try_into().ok().filter(|_| is_whole)
    }
}
