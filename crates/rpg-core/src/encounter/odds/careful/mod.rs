//! Careful play, for an encounter of any size.
//!
//! It plays the encounter against itself to learn a guess at what any position is worth, and habits that rank the moves.
//! Then it tries the likeliest few on a spread of dice, and makes the one whose outcomes are worth most.
//! It knows no rule, so it weighs every sort of move and
//! monster alike. Whatever it wins, best play wins too.

mod lessons;
mod lookahead;
mod practice;
mod values;

pub(super) use lookahead::Lookahead;
pub(crate) use values::Careful;
