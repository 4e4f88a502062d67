//! The tabletop's rules, for a battle that uses any of them. Nothing here knows a trait or a spell by name.
//!
//! The state is the same list of counters, which the [rulebook](super::rulebook) ties to each fighter's moves and traits.
//! A [`Referee`](referee::Referee) plays one step at a time: the start of a turn, one blow or area with all that it sets
//! off, the end of a turn, or the end of a round.

mod blow;
mod choices;
mod conditions;
mod d20;
mod damage;
mod moves;
mod order;
mod price;
mod referee;
mod reserves;
mod step;
mod tactics;
mod turn;

pub(crate) use choices::Hindrance;
pub(crate) use price::Supply;
