//! Playing many games and counting them: what every game's simulation shares.

mod ending;
mod interval;
mod run;
mod stalemate;
mod tally;

pub use ending::Ending;
pub(crate) use interval::{mean_interval, share_interval};
pub use run::TURN_LIMIT;
pub(crate) use run::{Run, Watch};
pub(crate) use stalemate::{LONGEST_BATTLE, Stalemate};
pub(crate) use tally::Played;
pub use tally::Tally;
