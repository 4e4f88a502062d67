//! What to generate, and what comes of it.

use super::calibration::Calibration;
use super::contents::Draft;
use crate::dice::Dice;
use crate::dungeon::model::Dungeon;
use crate::solve::{Budget, SolveError};

/// A draft is given up when one point of a monster's health steps over the wanted chance.
const DRAFTS: u32 = 8;

/// What kind of dungeon to generate.
#[derive(Clone, Debug)]
pub struct DungeonRecipe {
    rooms: usize,
    win: f64,
    budget: Budget,
}

/// A dungeon, and what solving it showed.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct GeneratedDungeon {
    /// It has no warnings.
    pub dungeon: Dungeon,
    /// Its exact chance with best play.
    pub win: f64,
}

/// Why there is no dungeon.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum GenerateError {
    /// Too few rooms, or too many.
    #[error("a generated dungeon has {} to {} rooms", DungeonRecipe::MIN_ROOMS, DungeonRecipe::MAX_ROOMS)]
    Rooms,
    /// The wanted chance is out of range, or not a number.
    #[error("the chance of winning must be from {} to 1, such as 0.8 for 80%", DungeonRecipe::MIN_WIN)]
    Win,
    /// Nothing that these dice made came close enough.
    #[error("no dungeon came close to that chance (the nearest was {nearest:.3}); try another seed")]
    #[non_exhaustive]
    Unmet {
        /// The closest chance that was found.
        nearest: f64,
    },
    /// Solving was cancelled, or went past the budget.
    #[error(transparent)]
    Solve(#[from] SolveError),
}

impl DungeonRecipe {
    /// The fewest rooms.
    pub const MIN_ROOMS: usize = 4;
    /// The most rooms.
    pub const MAX_ROOMS: usize = 30;
    /// The least chance that can be asked for.
    pub const MIN_WIN: f64 = 0.01;
    /// The chance unless another is asked for.
    pub const DEFAULT_WIN: f64 = 0.9;

    /// A dungeon of exactly this many rooms.
    ///
    /// # Errors
    /// Outside [`MIN_ROOMS`](Self::MIN_ROOMS) to [`MAX_ROOMS`](Self::MAX_ROOMS).
    pub fn new(rooms: usize) -> Result<Self, GenerateError> {
        let recipe = Self { rooms, win: Self::DEFAULT_WIN, budget: Budget::default() };
        (Self::MIN_ROOMS..=Self::MAX_ROOMS).contains(&rooms).then_some(recipe).ok_or(GenerateError::Rooms)
    }

    /// The same recipe, for a dungeon that best play wins with this chance, to within 0.02.
    ///
    /// # Errors
    /// Outside [`MIN_WIN`](Self::MIN_WIN) to 1.
    pub fn with_win(self, win: f64) -> Result<Self, GenerateError> {
        (Self::MIN_WIN..=1.0).contains(&win).then_some(Self { win, ..self }).ok_or(GenerateError::Win)
    }

    /// The same recipe, with this budget for each of its several solves. A budget can stop it, but never changes
    /// which dungeon is made.
    #[must_use]
    pub fn with_budget(self, budget: Budget) -> Self {
        Self { budget, ..self }
    }

    /// Makes a dungeon. The same recipe and [`SeededDice`](crate::dice::SeededDice) make the same one on every
    /// platform, though a later release may make another.
    ///
    /// # Errors
    /// If the budget stops it, or none of several drafts can be brought to the wanted chance.
    pub fn generate(&self, dice: &mut dyn Dice) -> Result<GeneratedDungeon, GenerateError> {
        let mut calibration = Calibration::new(self.win, &self.budget);
        for _ in 0..DRAFTS {
            if let Some((dungeon, win)) = calibration.fit(&Draft::new(self.rooms, dice))? {
                return Ok(GeneratedDungeon { dungeon, win });
            }
        }
        Err(GenerateError::Unmet { nearest: calibration.nearest })
    }
}
