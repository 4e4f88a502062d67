//! Playing many games and counting them: what every game's simulation shares.

mod player;
mod tally;

pub(crate) use player::{Player, Run, Watch, play_out};
pub(crate) use tally::Played;
pub use tally::Tally;
