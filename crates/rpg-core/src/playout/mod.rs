//! Playing many games and counting them: what every game's simulation shares.

mod ending;
mod run;
mod stalemate;
mod tally;

pub use ending::Ending;
pub use run::TURN_LIMIT;
pub(crate) use run::{Run, Watch};
pub(crate) use stalemate::{LONGEST_BATTLE, Stalemate};
pub(crate) use tally::Played;
pub use tally::Tally;
