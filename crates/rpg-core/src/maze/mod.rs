//! The treasure maze: a board of cells, walls that can be any segment, and coloured squares to collect.
//!
//! ```
//! use rpg_core::maze::{Maze, MazeGame, Move};
//!
//! let maze: Maze = "1\n80 0 80 80\n1\n45 5 red\n".parse()?;
//! let mut game = MazeGame::new(&maze);
//! game.step(Move::Right)?;
//! assert_eq!((game.score(), game.treasures_left()), (100, 0));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod board;
mod cell;
mod editor;
mod error;
mod file;
mod game;
mod generate;
mod grid;
mod route;
mod runs;
#[cfg(feature = "serde")]
mod save;
mod search;
mod sizing;
mod treasure;

pub use board::{Maze, MazeBuilder};
pub use cell::{Cell, Move, Size};
pub use editor::{Edit, Editor};
pub use error::MazeError;
pub use file::{Drawing, Format, Loss, MazeFile, Svg, WallDigit};
pub use game::{Event, MazeGame, Refusal};
pub use generate::{Algorithm, Recipe};
pub use route::Route;
pub use treasure::{Colour, Treasure};
