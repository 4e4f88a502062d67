//! How a game ended.

use crate::Status;

/// How a game ended, for the [`Side::Player`](crate::solve::Side::Player).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Ending {
    /// The best ending.
    Won,
    /// Neither won nor lost: a tie, or an escape.
    Drawn,
    /// The worst ending.
    Lost,
}

impl Ending {
    #[inline]
    pub(crate) fn of(status: Status) -> Option<Self> {
        match status {
            Status::Playing => None,
            Status::Won => Some(Self::Won),
            Status::Drawn => Some(Self::Drawn),
            Status::Lost => Some(Self::Lost),
        }
    }
}
