//! Encounters: one battle between a party and a group of foes.
//!
//! Build one in code or read it from TOML, then play it or ask its [odds](crate::odds).
//!
//! ```
//! use rpg_core::combat::Hero;
//! use rpg_core::encounter::Encounter;
//! use rpg_core::monster::{Goblin, Stats};
//! use rpg_core::{Game, Setup, dice::SeededDice, odds::Solver, roll};
//!
//! let ambush = Encounter::builder("Two Goblins")
//!     .member(Hero::new("Ann", Stats::new(9, roll!("1d6+1")).with_to_hit(4)))
//!     .member(Hero::new("Bo", Stats::new(6, roll!("1d4+1")).with_to_hit(6)))
//!     .foes(2, Goblin)
//!     .build()?;
//! println!("{}", Solver::best().odds(&ambush)?);
//!
//! let mut dice = SeededDice::new(7);
//! let mut game = ambush.start(&mut dice);
//! for event in game.apply("attack goblin 2".parse()?, &mut dice)? {
//!     println!("{event}");
//! }
//! assert_eq!(game.turn(), Some(1));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod check;
mod command;
mod event;
#[cfg(feature = "toml")]
mod file;
mod game;
mod model;
pub(crate) mod odds;
#[cfg(feature = "serde")]
mod save;
pub(crate) mod view;

pub use command::{Command, Refusal};
pub use event::{Event, Who};
pub use game::EncounterGame;
pub use model::{Encounter, EncounterBuilder};

#[doc(no_inline)]
pub use crate::naming::Pick;
