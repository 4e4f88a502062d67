//! Playing many games and counting them: what every game's simulation shares.

mod player;
mod tally;

pub(crate) use player::{Player, Run, Watch, play_out};
pub(crate) use tally::Played;
pub use tally::Tally;

/// The commands after which a game is given up as unfinished, unless a simulation is told otherwise.
pub const TURN_LIMIT: u64 = 5_000_000;
