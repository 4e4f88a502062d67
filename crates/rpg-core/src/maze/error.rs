//! Why a maze cannot be made.

use super::Size;
use crate::geometry::Point;

/// Why a maze cannot be made, or changed as asked.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum MazeError {
    /// A side of the board is 0 cells, or more than 2048.
    #[error("a board is from 1x1 cells to the limit of 2048x2048")]
    Size,
    /// Text is not a size.
    #[error("write a size as COLUMNSxROWS, such as 16x11")]
    SizeSyntax,
    /// A coordinate is past ±1,000,000.
    #[error("{0} is past the limit of ±1,000,000")]
    Coordinate(Point),
    /// The start is not on the board.
    #[error("the start is off the board of {0} cells")]
    StartOffBoard(Size),
    /// The centre of the treasure with this top left corner is not on the board.
    #[error("the centre of the treasure at {0} is off the board of {1} cells")]
    TreasureOffBoard(Point, Size),
    /// There are more than 100,000 treasures.
    #[error("there are more treasures than the limit of 100,000")]
    TooManyTreasures,
    /// A recipe asks for more treasures than a board of this size has cells.
    #[error("there are more treasures than cells on a board of {0}")]
    MoreTreasuresThanCells(Size),
    /// A recipe's loops are over 100%.
    #[error("loops are a percentage, from 0 to 100")]
    Loops,
}
