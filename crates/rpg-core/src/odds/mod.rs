//! Exact odds of a fight, an arena or a whole dungeon: our own games, put to the solver in [`solve`](crate::solve).
//!
//! There is no second model to drift from the game, and a monster needs nothing but its
//! [`Monster`](crate::monster::Monster) impl. It may miss, heal, remember, or roll a varying number of dice. A fight
//! that never ends is not a win.
//!
//! ```
//! use rpg_core::arena::{Action, Arena};
//! use rpg_core::odds::{Policy, Solver};
//!
//! let duel = Arena::classic().opening().facing("dragon")?;
//! let odds = Solver::new(Policy::always(Action::Berserk)).odds(&duel)?;
//! assert!((odds.win() - 0.504278727463).abs() < 1e-12);
//! assert_eq!(odds.to_string(), "50.4%");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod audit;
mod blow;
mod dungeon;
mod rounds;
mod solvable;
mod solver;
mod tune;
mod whole_dungeon;

pub use audit::impassable_rooms;
pub use blow::{hero_blow, monster_blow};
pub(crate) use dungeon::{BestPlayer, DungeonTables, Following, KnownSituation};
pub use dungeon::{DungeonReport, RoomOdds};
pub use solvable::Solvable;
pub use solver::Solver;
pub use tune::{TuneError, Tuning, tune};

#[doc(no_inline)]
pub use crate::solve::{Odds, Policy};
