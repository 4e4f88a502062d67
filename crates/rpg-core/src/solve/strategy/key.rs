//! A state as bytes that are the same on every platform.
//!
//! They come from `Serialize`, since `Hash` may leave things out, and depends on the width of `usize`. States of one
//! type that serialize differently get different keys, and no key begins with another. Stored strategies rest on every
//! line here.

use alloc::vec::Vec;
use core::fmt::Error;

use serde::ser::{self, Serialize};

use crate::solve::SolveError;

/// A number is written so many bits at a time, the lowest first. Short groups let more keys share their parts.
const BITS: u32 = 5;
const MORE: u8 = 1 << BITS;

/// Bytes that no number has.
#[derive(Clone, Copy)]
enum Mark {
    Open = 2 << BITS,
    Close,
    Nothing,
    Skipped,
    End,
}

/// Adds a state's key to some bytes.
pub(super) fn write(state: &impl Serialize, bytes: &mut Vec<u8>) -> Result<(), SolveError> {
    let mut key = Key(bytes);
    let written = state.serialize(&mut key).and_then(|()| key.mark(Mark::End));
    written.map_err(|_| SolveError::Unsupported("a strategy needs every state to serialize, and one did not"))
}

/// Room to compare the keys of states that are equal.
#[derive(Default)]
pub(in crate::solve) struct Likeness(Vec<u8>);

impl Likeness {
    /// Only one of the two is stored, so play would stop at the other if their keys differed.
    pub(in crate::solve) fn check<S: Serialize>(&mut self, one: &S, other: &S) -> Result<(), SolveError> {
        self.0.clear();
        write(one, &mut self.0)?;
        let length = self.0.len();
        write(other, &mut self.0)?;
        (self.0[..length] == self.0[length..]).then_some(()).ok_or(SolveError::Unsupported(
            "two equal states serialize differently, so a strategy would lack one; skip each field that `Eq` ignores, and \
             use a `BTreeMap` or a `BTreeSet` in place of a hashed one",
        ))
    }
}

struct Key<'a>(&'a mut Vec<u8>);

type Done = Result<(), Error>;

impl Key<'_> {
    #[inline]
    fn number(&mut self, mut number: u128) -> Done {
        while number >= MORE.into() {
            self.0.push((number as u8 % MORE) | MORE);
            number >>= BITS;
        }
        self.0.push(number as u8);
        Ok(())
    }

    #[inline]
    fn signed(&mut self, number: i128) -> Done {
        self.number(((number << 1) ^ (number >> 127)) as u128)
    }

    #[inline]
    fn mark(&mut self, mark: Mark) -> Done {
        self.0.push(mark as u8);
        Ok(())
    }
}

/// Methods that write something, given its arguments.
macro_rules! values {
    ($($method:ident($($argument:tt: $type:ty),*) => |$key:ident| $write:expr;)*) => {$(
        #[inline]
        fn $method(self, $($argument: $type),*) -> Done {
            let $key = self;
            $write
        }
    )*};
}

impl ser::Serializer for &mut Key<'_> {
    type Ok = ();
    type Error = Error;
    type SerializeSeq = Self;
    type SerializeTuple = Self;
    type SerializeTupleStruct = Self;
    type SerializeTupleVariant = Self;
    type SerializeMap = Self;
    type SerializeStruct = Self;
    type SerializeStructVariant = Self;

    values! {
        serialize_bool(value: bool) => |key| key.number(value.into());
        serialize_char(value: char) => |key| key.number(value.into());
        serialize_u8(value: u8) => |key| key.number(value.into());
        serialize_u16(value: u16) => |key| key.number(value.into());
        serialize_u32(value: u32) => |key| key.number(value.into());
        serialize_u64(value: u64) => |key| key.number(value.into());
        serialize_u128(value: u128) => |key| key.number(value);
        serialize_i8(value: i8) => |key| key.signed(value.into());
        serialize_i16(value: i16) => |key| key.signed(value.into());
        serialize_i32(value: i32) => |key| key.signed(value.into());
        serialize_i64(value: i64) => |key| key.signed(value.into());
        serialize_i128(value: i128) => |key| key.signed(value);
        serialize_f32(value: f32) => |key| key.number(value.to_bits().into());
        serialize_f64(value: f64) => |key| key.number(value.to_bits().into());
        serialize_str(text: &str) => |key| key.collect_seq(text.bytes());
        serialize_bytes(bytes: &[u8]) => |key| key.collect_seq(bytes);
        serialize_none() => |key| key.number(0);
        serialize_unit() => |key| key.mark(Mark::Nothing);
        serialize_unit_struct(_: &'static str) => |key| key.mark(Mark::Nothing);
        serialize_unit_variant(_: &'static str, index: u32, _: &'static str) => |key| key.number(index.into());
    }

    fn serialize_some<T: Serialize + ?Sized>(self, value: &T) -> Done {
        self.number(1).and_then(|()| value.serialize(self))
    }

    fn serialize_newtype_struct<T: Serialize + ?Sized>(self, _: &str, value: &T) -> Done {
        value.serialize(self)
    }

    fn serialize_newtype_variant<T: Serialize + ?Sized>(
        self,
        _: &str,
        index: u32,
        _: &str,
        value: &T,
    ) -> Done {
        self.number(index.into()).and_then(|()| value.serialize(self))
    }

    fn serialize_seq(self, _: Option<usize>) -> Result<Self, Error> {
        self.mark(Mark::Open).map(|()| self)
    }

    fn serialize_map(self, length: Option<usize>) -> Result<Self, Error> {
        self.serialize_seq(length)
    }

    fn serialize_tuple(self, length: usize) -> Result<Self, Error> {
        // Or a list of these would not show its length.
        if length == 0 { self.mark(Mark::Nothing).map(|()| self) } else { Ok(self) }
    }

    fn serialize_tuple_struct(self, _: &str, length: usize) -> Result<Self, Error> {
        self.serialize_tuple(length)
    }

    fn serialize_struct(self, _: &str, length: usize) -> Result<Self, Error> {
        self.serialize_tuple(length)
    }

    fn serialize_tuple_variant(self, _: &str, index: u32, _: &str, _: usize) -> Result<Self, Error> {
        self.number(index.into()).map(|()| self)
    }

    fn serialize_struct_variant(self, _: &str, index: u32, _: &str, _: usize) -> Result<Self, Error> {
        self.number(index.into()).map(|()| self)
    }

    fn is_human_readable(&self) -> bool {
        false
    }
}

/// Values of several parts, which are written one after another.
macro_rules! compounds {
    ($($trait:ident: [$($part:ident($($name:ty)?)),+] $($skip:ident)? $(=> $last:expr)?;)*) => {$(
        impl ser::$trait for &mut Key<'_> {
            type Ok = ();
            type Error = Error;

            $(fn $part<T: Serialize + ?Sized>(&mut self, $(_: $name,)? value: &T) -> Done {
                value.serialize(&mut **self)
            })+

            $(fn $skip(&mut self, _: &'static str) -> Done {
                self.mark(Mark::Skipped)
            })?

            fn end(self) -> Done {
                $(self.mark($last)?;)?
                Ok(())
            }
        }
    )*};
}

compounds! {
    SerializeSeq: [serialize_element()] => Mark::Close;
    SerializeMap: [serialize_key(), serialize_value()] => Mark::Close;
    SerializeTuple: [serialize_element()];
    SerializeTupleStruct: [serialize_field()];
    SerializeTupleVariant: [serialize_field()];
    SerializeStruct: [serialize_field(&'static str)] skip_field;
    SerializeStructVariant: [serialize_field(&'static str)] skip_field;
}
