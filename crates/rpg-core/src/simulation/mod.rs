//! Playing many games by a policy, for whatever is too large to solve: ours, or any [`Game`](crate::Game) or
//! [`Rules`](crate::solve::Rules) of your own.
//!
//! Game number `n` of a seed has its own stream of dice, so any split of the games over threads adds up to the same
//! [`Tally`]. A [`Study`] answers a designer's questions exactly where it can, and by such games where it cannot.
//!
//! ```
//! use rpg_core::arena::Arena;
//! use rpg_core::{odds::Policy, simulation::Simulation};
//!
//! let simulation = Simulation::new(&Arena::classic().opening(), Policy::random())?;
//! let halves = simulation.run(7, 0..500)?.merge(simulation.run(7, 500..1000)?);
//! assert_eq!(halves, simulation.run(7, 0..1000)?);
//! # Ok::<(), rpg_core::solve::SolveError>(())
//! ```

mod game;
mod record;
mod rules;
mod runner;
mod study;

pub use crate::odds::action_report::ActionReport;
pub use crate::odds::answer::{Answer, Figure};
pub use crate::odds::sample::Sample;
pub use crate::playout::{TURN_LIMIT, Tally};
pub use game::AnyGame;
pub use record::Record;
pub use runner::Simulation;
pub use study::Study;
