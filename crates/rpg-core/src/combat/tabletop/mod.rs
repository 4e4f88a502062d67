//! The tabletop's rules, for a battle that uses any of them. Nothing here knows a trait or a spell by name.
//!
//! The state is the same list of counters. [`compile`] turns each fighter's moves and traits into a [`Seat`](seat::Seat),
//! whose tests are bit masks. A [`Referee`](referee::Referee) then plays one step at a time: the start of a turn, one
//! blow or area with all that it sets off, the end of a turn, or the end of a round.

mod blow;
mod choices;
mod compile;
mod conditions;
mod d20;
mod damage;
mod moves;
mod price;
mod reach;
mod referee;
mod seat;
mod tactics;
mod turn;
mod words;

pub(crate) use choices::Hindrance;
pub(super) use compile::Compiler;
pub(crate) use price::Supply;
pub(super) use seat::Table;
pub(crate) use words::check_limits;
