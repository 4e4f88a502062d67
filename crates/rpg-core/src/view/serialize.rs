//! Formulas are serialised as their text.

use alloc::string::ToString;

use serde::{Serialize, Serializer};

use crate::dice::Formula;

pub(super) fn formula<S: Serializer>(formula: &Formula, serializer: S) -> Result<S::Ok, S::Error> {
    formula.to_string().serialize(serializer)
}

pub(super) fn optional_formula<S: Serializer>(
    formula: &Option<Formula>,
    serializer: S,
) -> Result<S::Ok, S::Error> {
    formula.as_ref().map(ToString::to_string).serialize(serializer)
}

pub(super) fn is_zero(number: &i32) -> bool {
    *number == 0
}
