//! Making dungeons from dice, as hard as they are asked to be.
//!
//! A dungeon is up to four floors, joined by one-way exits. On each, a loop leads past a fight or a trap to the key of
//! the floor's last room, and side rooms hold a gamble, a rest or a secret. The monsters' strength is then adjusted
//! until [`Solver`](crate::odds::Solver) finds the wanted chance.
//!
//! ```
//! use rpg_core::{dice::SeededDice, generate::DungeonRecipe};
//!
//! let made = DungeonRecipe::new(6)?.with_win(0.75)?.generate(&mut SeededDice::new(7))?;
//! assert_eq!(made.dungeon.rooms().len(), 6);
//! assert!((made.win - 0.75).abs() <= 0.02);
//! # Ok::<(), rpg_core::generate::GenerateError>(())
//! ```

pub use crate::dungeon::generate::{DungeonRecipe, GenerateError, GeneratedDungeon};
