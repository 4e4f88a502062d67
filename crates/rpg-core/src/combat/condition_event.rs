//! What happens to a fighter by an author's condition, which every game tells alike.

use alloc::string::String;
use core::fmt;

use super::effect::Mark;
use super::engine::Happening;
use crate::monster::{Condition, Name};

/// What a [`Condition`] came to for its bearer.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize), serde(tag = "what", rename_all = "snake_case"))]
#[non_exhaustive]
pub enum Course {
    /// It took hold.
    #[non_exhaustive]
    Began {
        /// How many it lasts; `None` for the whole battle.
        turns: Option<u32>,
    },
    /// It would cost turns, and so cannot take hold of a member who has just lost one.
    Resisted,
    /// It cost health.
    #[non_exhaustive]
    Hurt {
        /// Not cut to the health left.
        damage: u32,
    },
    /// It cost a turn.
    Skipped,
    /// Its turns ran out.
    Ended,
}

impl Course {
    /// With the bearer's place and the condition's name. `None` for a happening that is of no author's condition.
    pub(crate) fn of(happening: Happening<'_>) -> Option<(usize, String, Self)> {
        let (at, name, course) = match happening {
            Happening::Marked { at, mark: Mark::Own(nature), level } => {
                (at, nature.name.as_str(), Self::Began { turns: nature.fades.then_some(level) })
            }
            Happening::Resisted { at, name } => (at, name, Self::Resisted),
            Happening::Hurt { at, mark: Mark::Own(nature), damage } => {
                (at, nature.name.as_str(), Self::Hurt { damage })
            }
            Happening::LostTurn { at, mark: Mark::Own(nature) } => (at, nature.name.as_str(), Self::Skipped),
            Happening::Unmarked { at, mark: Mark::Own(nature) } => (at, nature.name.as_str(), Self::Ended),
            _ => return None,
        };
        Some((at, name.into(), course))
    }

    /// Of a fighter, or else of "you".
    pub(crate) fn tell(
        &self,
        f: &mut fmt::Formatter<'_>,
        bearer: Option<&Name>,
        condition: &str,
    ) -> fmt::Result {
        let (who, is, s) = bearer.map_or(("You".into(), "are", ""), |name| (name.first(), "is", "s"));
        match *self {
            Self::Began { turns } => write!(f, "{who} {is} {}.", Condition::phrase(condition, turns)),
            Self::Resisted => write!(f, "{who} cannot be {condition} again so soon."),
            Self::Hurt { damage } => write!(f, "{who} {is} {condition}, and lose{s} {damage} HP."),
            Self::Skipped => write!(f, "{who} {is} {condition}, and lose{s} a turn."),
            Self::Ended => write!(f, "{who} {is} no longer {condition}."),
        }
    }
}
