//! How each sort of value is read and written.

use alloc::string::{String, ToString};

use toml_writer::ToTomlValue;

use super::printed::CHANCE_SCALE;
use super::values::{Reader, Value};
use crate::dice::{Chance, Roll};
use crate::limits::{self, STAT_LIMIT};

pub(crate) struct Notation<T> {
    /// It is given what to call the value in an error, and returns `None` after reporting one.
    pub read: for<'a> fn(&mut Reader<'a>, &Value<'a>, &str) -> Option<T>,
    /// As TOML.
    pub write: fn(T) -> String,
}

pub(crate) fn quoted(text: impl ToString) -> String {
    text.to_string().to_toml_value()
}

pub(crate) fn plain(value: impl ToString) -> String {
    value.to_string()
}

pub(crate) const NAME: Notation<String> =
    Notation { read: |reader, value, what| reader.name(value, what), write: quoted };

pub(crate) const PROSE: Notation<String> = Notation {
    read: |reader, value, what| {
        let prose = reader.string(value, what)?.replace("\r\n", "\n");
        reader.check(value, limits::prose(&prose)).map(|()| prose)
    },
    write: quoted,
};

pub(crate) const FLAG: Notation<bool> = Notation {
    read: |reader, value, what| {
        value.get_ref().as_bool().or_else(|| reader.wrong(value, what, "true or false"))
    },
    write: plain,
};

pub(crate) const STAT: Notation<u32> =
    Notation { read: |reader, value, what| reader.number(value, what, 0..=STAT_LIMIT), write: plain };

pub(crate) const POSITIVE: Notation<u32> =
    Notation { read: |reader, value, what| reader.number(value, what, 1..=STAT_LIMIT), write: plain };

pub(crate) const BONUS: Notation<i32> =
    Notation { read: |reader, value, what| reader.bonus(value, what), write: plain };

pub(crate) const ROLL: Notation<Roll> = Notation {
    read: |reader, value, what| reader.roll(value, what),
    write: |roll| if roll.is_fixed() { plain(roll) } else { quoted(roll) },
};

/// A roll that is left out if it can only be 0.
pub(crate) const AMOUNT: Notation<Option<Roll>> = Notation {
    read: |reader, value, what| reader.roll(value, what).map(|roll| (roll.most() > 0).then_some(roll)),
    write: |roll| roll.map_or(plain(0), ROLL.write),
};

/// Written as a decimal where that is exact.
pub(crate) const CHANCE: Notation<Chance> = Notation {
    read: |reader, value, what| reader.chance(value, what),
    write: |chance| match CHANCE_SCALE % chance.out_of() {
        0 => plain(f64::from(chance.hits()) / f64::from(chance.out_of())),
        _ => quoted(chance),
    },
};
