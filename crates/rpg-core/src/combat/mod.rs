//! One hero against one monster, by the dungeon's rules: attack or heal until one side falls.
//!
//! ```
//! use rpg_core::combat::{Action, Fight, Hero};
//! use rpg_core::{Game, Status, dice::SeededDice, monster::Troll};
//!
//! let mut fight = Fight::new(Hero::default(), Troll)?;
//! let mut dice = SeededDice::new(7);
//! while fight.status() == Status::Playing {
//!     for event in fight.apply(Action::Attack, &mut dice)? {
//!         println!("{event}");
//!     }
//! }
//! assert_eq!(fight.status(), Status::Won);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod battle;
mod engine;
mod event;
mod fight;
mod hero;
pub(crate) mod limits;
mod rules;

pub(crate) use battle::{Battle, HEAL, heal, may_heal};
pub(crate) use engine::{Blow, Matchup, Vitals};
pub use event::{Action, Event, Refusal};
pub use fight::Fight;
pub use hero::Hero;
pub use limits::SetupError;
pub(crate) use rules::FightRules;
