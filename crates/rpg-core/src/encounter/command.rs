//! What goes into an encounter, and why it may be refused.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;
use core::fmt;
use core::str::FromStr;

use crate::ParseCommandError;
use crate::monster::Name;
use crate::naming::{Pick, named_by, which_one};
use crate::text::{Quoted, advice, fold};

/// What the member whose turn it is does. A [`Pick::Nth`] counts along the whole side, the fallen too.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Command {
    /// Strike a foe.
    Attack(Pick),
    /// Spend a heal to regain up to 50 health.
    Heal,
    /// Use a skill.
    Use {
        /// One of the member's skills.
        what: Pick,
        /// A foe, if the skill aims; a member, if it heals an ally.
        on: Pick,
    },
    /// End the turn with something unspent, in a battle by the tabletop's rules.
    End,
}

impl Command {
    /// The one of the choices in a [`Refusal::Ambiguous`] that an answer names. `None` if it fits none, or several.
    pub fn named_by<'c>(choices: &'c [Self], answer: &str) -> Option<&'c Self> {
        named_by(choices, answer)
    }

    pub(super) fn has_name(&self) -> bool {
        use Pick::Name;
        matches!(
            self,
            Self::Attack(Name(_)) | Self::Use { what: Name(_), .. } | Self::Use { on: Name(_), .. }
        )
    }
}

/// Reads `attack wolf 2`, `heal`, `use cure on mira` and `end`, in any letter case. The key `1` stands for `attack`, `2` for
/// `heal`, and those from `3` for the skills in order. A target may follow a key: `3 mira`.
impl FromStr for Command {
    type Err = ParseCommandError;

    fn from_str(line: &str) -> Result<Self, Self::Err> {
        let folded = fold(line);
        Ok(match folded.split_once(' ').unwrap_or((&folded, "")) {
            ("1" | "a" | "attack" | "fight" | "kill", whom) => Self::Attack(Pick::from_folded(whom)),
            ("2" | "heal", "") => Self::Heal,
            ("0" | "end" | "done" | "pass", "" | "turn") => Self::End,
            ("use" | "cast", words) => {
                let (what, on) = Pick::what_and_on(words);
                Self::Use { what, on }
            }
            (key, whom) => match key.parse::<u8>() {
                Ok(key @ 3..) => {
                    let on = Pick::from_folded(whom.strip_prefix("on ").unwrap_or(whom));
                    Self::Use { what: Pick::Nth(usize::from(key) - 2), on }
                }
                _ => return Err(ParseCommandError::unknown(line, &["attack", "heal", "use", "end", "look"])),
            },
        })
    }
}

impl fmt::Display for Command {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Attack(pick) => f.pad(&format!("attack{}", pick.after(""))),
            Self::Heal => f.pad("heal"),
            Self::End => f.pad("end"),
            Self::Use { what, on } => f.pad(&format!("use{}{}", what.after(""), on.after(" on"))),
        }
    }
}

/// Why an encounter did not accept a command.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Refusal {
    /// One side has fallen.
    #[error("The battle is over.")]
    Over,
    /// The member has no skill that fits the pick.
    #[error("{member} has no such skill{}", advice(nearest.as_deref()))]
    #[non_exhaustive]
    NoSuchSkill {
        /// Whose turn it is.
        member: Name,
        /// The name that was probably meant.
        nearest: Option<String>,
    },
    /// The heals, or the skill's uses, have all been spent.
    #[error("{member} has none of that left.")]
    #[non_exhaustive]
    NoneLeft {
        /// Whose turn it is.
        member: Name,
    },
    /// By the tabletop's rules, the move cannot be made now.
    #[error("{member} {why}.")]
    #[non_exhaustive]
    NotNow {
        /// Whose turn it is.
        member: Name,
        /// In words: "has used their action".
        why: &'static str,
    },
    /// Nobody on the side that the move is for fits the pick.
    #[error("There is no {} among {side}{}", Quoted(name), advice(nearest.as_deref()))]
    #[non_exhaustive]
    NoSuchTarget {
        /// What was asked for.
        name: String,
        /// "the foes" or "the party".
        side: &'static str,
        /// The name that was probably meant.
        nearest: Option<String>,
    },
    /// The target has fallen, and the move does not revive.
    #[error("{} has fallen.", target.first())]
    #[non_exhaustive]
    Fallen {
        /// Its label.
        target: Name,
    },
    /// A heal would restore nothing.
    #[error("There is nothing to heal.")]
    Unhurt,
    /// A target was named for a move that has none.
    #[error("That is not aimed at anyone.")]
    NeedsNoTarget,
    /// Several skills or targets fit the pick, so a front end should ask.
    #[error("{}", which_one(choices.iter()))]
    Ambiguous {
        /// A command for each.
        choices: Vec<Command>,
    },
}
