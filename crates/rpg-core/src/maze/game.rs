//! Walking a maze.

use alloc::collections::BTreeSet;
use alloc::vec::Vec;
use core::fmt;

use super::{Cell, Maze, Move, Treasure};
use crate::dice::Dice;
use crate::{Game, Setup, Status};

/// A maze game in progress. It needs no dice, so it has [`step`](Self::step) as well as [`Game::apply`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct MazeGame {
    maze: Maze,
    player: Cell,
    pub(crate) emptied: BTreeSet<Cell>,
    left: usize,
    score: u32,
    moves: u64,
}

/// Something that happened in a maze.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize), serde(tag = "type", rename_all = "snake_case"))]
#[non_exhaustive]
pub enum Event {
    /// The player is in a cell.
    Entered {
        /// The cell.
        cell: Cell,
    },
    /// The player took a treasure.
    Took {
        /// The treasure.
        treasure: Treasure,
    },
    /// Every treasure has been taken. With a score of 0, there was none to take.
    Won {
        /// The final score.
        score: u32,
        /// The moves made, not counting those that were blocked.
        moves: u64,
    },
}

impl fmt::Display for Event {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Entered { cell } => {
                write!(
                    f,
                    "You are in column {}, row {}.",
                    u32::from(cell.column) + 1,
                    u32::from(cell.row) + 1
                )
            }
            Self::Took { treasure } => {
                write!(f, "You take a {} treasure: {} points.", treasure.colour(), treasure.colour().points())
            }
            Self::Won { score: 0, .. } => f.write_str("This maze has nothing to collect."),
            Self::Won { score, moves } => {
                write!(f, "You win! {score} points in {moves} move{}.", if moves == 1 { "" } else { "s" })
            }
        }
    }
}

/// Why a maze did not accept a move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Refusal {
    /// Every treasure has been taken.
    #[error("The game is over.")]
    Over,
    /// The move would touch a wall.
    #[error("A wall is in the way.")]
    Wall,
    /// The move would leave the board.
    #[error("That is the edge of the board.")]
    Edge,
}

impl MazeGame {
    /// A game at the maze's start, with any treasure in that cell already taken.
    pub fn new(maze: &Maze) -> Self {
        let (player, left) = (maze.start_cell(), maze.treasures().len());
        let mut game =
            Self { maze: maze.clone(), player, emptied: BTreeSet::new(), left, score: 0, moves: 0 };
        game.collect(&mut Vec::new());
        game
    }

    /// A game under way. The caller checks that play could lead here.
    #[cfg(feature = "serde")]
    pub(crate) fn resumed(maze: Maze, player: Cell, emptied: BTreeSet<Cell>, moves: u64) -> Self {
        let taken = || emptied.iter().flat_map(|&cell| maze.treasures_in(cell));
        let score = taken().map(|treasure| treasure.colour().points()).sum();
        let left = maze.treasures().len() - taken().count();
        Self { maze, player, emptied, left, score, moves }
    }

    /// Moves the player one cell, and takes the treasures there.
    ///
    /// # Errors
    /// If the move is blocked or the game is won. Such a move is not counted.
    pub fn step(&mut self, step: Move) -> Result<Vec<Event>, Refusal> {
        self.player = self.check(step)?;
        self.moves += 1;
        let mut events = alloc::vec![Event::Entered { cell: self.player }];
        self.collect(&mut events);
        events.extend(self.ending());
        Ok(events)
    }

    /// The maze being played.
    pub fn maze(&self) -> &Maze {
        &self.maze
    }

    /// Where the player is.
    pub fn player(&self) -> Cell {
        self.player
    }

    /// What the treasures taken are worth.
    pub fn score(&self) -> u32 {
        self.score
    }

    /// The moves made, not counting those that were blocked.
    pub fn move_count(&self) -> u64 {
        self.moves
    }

    /// How many treasures are still on the board.
    pub fn treasures_left(&self) -> usize {
        self.left
    }

    /// The treasures still in a cell.
    pub fn treasures_in(&self, cell: Cell) -> impl Iterator<Item = Treasure> {
        self.maze.treasures_in(cell).filter(move |_| !self.emptied.contains(&cell))
    }

    /// The treasures still on the board, each with its cell.
    pub fn treasures(&self) -> impl Iterator<Item = (Cell, Treasure)> {
        self.maze.placed().filter(|(cell, _)| !self.emptied.contains(cell))
    }

    fn check(&self, step: Move) -> Result<Cell, Refusal> {
        if self.left == 0 {
            return Err(Refusal::Over);
        }
        let next = self.maze.size().neighbour(self.player, step).ok_or(Refusal::Edge)?;
        if self.maze.is_blocked(self.player, step) { Err(Refusal::Wall) } else { Ok(next) }
    }

    fn collect(&mut self, events: &mut Vec<Event>) {
        let mut here = self.maze.treasures_in(self.player).peekable();
        if here.peek().is_some() && self.emptied.insert(self.player) {
            for treasure in here {
                self.left -= 1;
                self.score += treasure.colour().points();
                events.push(Event::Took { treasure });
            }
        }
    }

    fn ending(&self) -> Option<Event> {
        (self.left == 0).then_some(Event::Won { score: self.score, moves: self.moves })
    }
}

impl Setup for Maze {
    type Game = MazeGame;

    fn start(&self, _dice: &mut dyn Dice) -> MazeGame {
        MazeGame::new(self)
    }
}

impl Game for MazeGame {
    type Command = Move;
    type Event = Event;
    type Refusal = Refusal;

    fn apply(&mut self, step: Move, _dice: &mut dyn Dice) -> Result<Vec<Event>, Refusal> {
        self.step(step)
    }

    fn legal(&self) -> Vec<Move> {
        Move::ALL.into_iter().filter(|&step| self.check(step).is_ok()).collect()
    }

    fn status(&self) -> Status {
        if self.left == 0 { Status::Won } else { Status::Playing }
    }

    fn scene(&self) -> Vec<Event> {
        alloc::vec![self.ending().unwrap_or(Event::Entered { cell: self.player })]
    }
}
