//! The odds of a fight, an arena, an encounter or a whole dungeon: our own games, put to the solver in [`solve`](crate::solve).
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

mod abilities;
pub(crate) mod action_report;
pub(crate) mod answer;
mod any_size;
mod blow;
mod estimate;
mod lesson;
mod questions;
pub(crate) mod sample;
mod solvable;
mod solver;
mod tunable;
mod tune;
mod tune_error;
mod tuned;
mod vary;
mod what_if;

pub use crate::combat::ability::Ability;
pub use crate::dungeon::check::{DeadEnd, StoryCheck, check_story};
pub use crate::dungeon::odds::{DungeonReport, RoomOdds, impassable_rooms};
pub use crate::encounter::odds::{Area, Forecast, MemberOdds, Outlook, Spent, Verdict};
pub use answer::Advice;
pub use blow::monster_blow;
pub use lesson::{Lesson, Weighed};
pub use solvable::Solvable;
pub use solver::Solver;
pub use tunable::Tunable;
pub use tune::Tuning;
pub use tune_error::TuneError;
pub use vary::Vary;
pub use what_if::WhatIf;

#[doc(no_inline)]
pub use crate::solve::{Odds, Policy};
