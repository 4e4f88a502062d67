//! Compiling a battle that uses the tabletop's rules: each fighter's moves and traits become a [`Seat`](seat::Seat),
//! tied to its counters, whose tests are bit masks.

mod acts;
mod compile;
mod draft;
mod reach;
mod rules;
pub(super) mod seat;
pub(super) mod words;

pub(super) use draft::Compiler;
pub(super) use seat::Table;
pub(crate) use words::check_limits;
