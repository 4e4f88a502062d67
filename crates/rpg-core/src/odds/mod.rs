//! Exact odds, computed by running the real combat code on every outcome of its dice.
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
mod budget;
mod cycle;
mod distribution;
mod elimination;
mod expand;
mod flow;
mod graph;
pub(crate) mod model;
pub(crate) mod odometer;
pub(crate) mod policy;
mod probability;
mod solver;

pub use audit::impassable_rooms;
pub use blow::{hero_blow, monster_blow};
pub use budget::OddsError;
pub use distribution::Distribution;
pub use model::Solvable;
pub use policy::Policy;
pub use probability::Odds;
pub use solver::{ActionOdds, Solver};
