//! From a sentence to its clauses, each with a meaning.

mod asides;
mod clauses;
mod meaning;
mod modelled;
mod phrase;
mod rules;

pub(super) use clauses::{Clause, clauses};
pub(super) use meaning::{Effect, Feature, Meaning, Part, Side, Sorcery};
pub(super) use phrase::{Found, Phrasebook, is_filler};
