//! Exact odds and best play for a game of your own.
//!
//! Write its [`Rules`] as plain Rust that rolls [`Dice`](crate::dice::Dice), and put questions to an [`Analysis`].
//! It runs each step on every outcome of its dice, so there is no second model to drift from the game.
//!
//! ```
//! use rpg_core::solve::{Analysis, Ending, Rules};
//! use rpg_core::{dice::Dice, roll};
//!
//! /// Add dice to a total, to land on exactly 12.
//! struct Twelve;
//!
//! impl Rules for Twelve {
//!     type State = u32;
//!     type Action = rpg_core::dice::Roll;
//!
//!     fn ending(&self, &total: &u32) -> Option<Ending> {
//!         (total >= 12).then_some(if total == 12 { Ending::Won } else { Ending::Lost })
//!     }
//!     fn actions(&self, _: &u32) -> impl IntoIterator<Item = Self::Action> {
//!         [roll!("1d4"), roll!("1d6"), roll!("2d6")]
//!     }
//!     fn step(&self, total: &mut u32, &roll: &Self::Action, dice: &mut impl Dice) {
//!         *total += dice.roll(roll);
//!     }
//! }
//!
//! let mut analysis = Analysis::new(Twelve);
//! assert_eq!(analysis.odds(&11)?.win(), 0.25);
//! assert_eq!(analysis.best_action(&9)?, Some(roll!("1d4")));
//!
//! let fewest_throws = Analysis::lowest(Twelve, |_, _, _| 1.0).total(&0)?;
//! assert!(fewest_throws < analysis.expected(&0, |_, _, _| 1.0)?);
//! # Ok::<(), rpg_core::solve::SolveError>(())
//! ```
//!
//! A type that implements [`Game`](crate::Game) needs no rules of its own: see [`GameRules`]. The other way
//! round, [`RulesGame`] gives rules undo and saves.

mod adapter;
mod analysis;
mod budget;
mod components;
mod cycle;
mod distribution;
mod endings;
mod error;
mod exact;
mod exhaustive;
mod forbidding;
mod growth;
mod in_turns;
mod interner;
mod measure;
mod odds;
mod playable;
mod player;
mod policy;
mod recall;
mod rules;
#[cfg(feature = "serde")]
mod strategy;
mod table;
mod ties;
mod total;
mod total_flow;
mod totals;
mod transitions;
mod tree_search;
mod turns;
mod value;
mod win_value;

pub use adapter::{GameRules, Keyed};
pub(crate) use analysis::Playing;
pub use analysis::{ActionValue, Analysis};
pub(crate) use budget::Meter;
pub use budget::{Budget, Job, Progress, Stage};
pub(crate) use components::{Components, Stretch};
pub(crate) use cycle::{Flow, Quickest};
pub use distribution::{Distribution, outcomes};
pub use error::{Limit, Overrun, SolveError};
pub use exhaustive::ExhaustiveDice;
pub(crate) use forbidding::Forbidding;
pub use in_turns::{InTurns, TurnRules};
pub(crate) use interner::Interner;
pub use measure::Measure;
pub use odds::Odds;
pub use playable::{ActionText, RulesGame};
pub(crate) use player::{Player, Variation, play_out};
pub use policy::Policy;
pub(crate) use policy::{Agent, Chooser, Custom, Decide, Decision, Kind, Prepared, Stream};
pub use rules::Rules;
#[cfg(feature = "serde")]
pub use strategy::{Strategy, StrategyPlayer};
pub use totals::Totals;
pub use tree_search::{ExpectedStep, SearchedAction, TreeSearch};
pub(crate) use win_value::{AS_GOOD, WinValue};

pub use crate::game::Side;
pub use crate::playout::Ending;
