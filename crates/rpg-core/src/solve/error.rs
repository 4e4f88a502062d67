//! Why a question has no exact answer.

use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec::Vec;
use core::fmt;

/// The part of a [`Budget`](super::Budget) that ran out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Limit {
    /// This many bytes.
    Memory(usize),
    /// This many units of work.
    Work(u64),
}

impl fmt::Display for Limit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Memory(bytes) if bytes % (1 << 20) == 0 => write!(f, "{} MiB of memory", bytes >> 20),
            Self::Memory(bytes) => write!(f, "{bytes} bytes of memory"),
            Self::Work(units @ 1..) if units % 1_000_000 == 0 => {
                write!(f, "{} million units of work", units / 1_000_000)
            }
            Self::Work(units) => write!(f, "{units} units of work"),
        }
    }
}

/// How a question went past its [`Budget`](super::Budget). Two are equal if their limits are.
///
/// It shows its limit. From an [`Analysis`](super::Analysis), it also says whether the states or the outcomes of a step
/// were too many, with the figures and what to try.
#[derive(Clone)]
pub struct Overrun {
    /// What ran out.
    pub limit: Limit,
    pub(super) advice: String,
}

impl From<Limit> for Overrun {
    fn from(limit: Limit) -> Self {
        Self { limit, advice: String::new() }
    }
}

impl PartialEq for Overrun {
    fn eq(&self, other: &Self) -> bool {
        self.limit == other.limit
    }
}

impl Eq for Overrun {}

impl fmt::Display for Overrun {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.limit, self.advice)
    }
}

/// In words too, since this is what `unwrap` and a `?` in `main` print.
impl fmt::Debug for Overrun {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// Why a question has no exact answer. Actions are given in their `Debug` form.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SolveError {
    /// The question needs more than its [`Budget`](super::Budget). [`last_cost`](super::Analysis::last_cost) says how
    /// far it got.
    #[error("the game is past the solver's budget of {0}")]
    PastBudget(Overrun),
    /// The budget's progress callback asked to stop.
    #[error("solving was cancelled")]
    Cancelled,
    /// The opponent was given a policy, and has no move anywhere in the game that was asked about.
    #[error("the opponent was given a policy, but never moves; say whose move it is in `mover`")]
    NoOpponent,
    /// The question does not fit the policy, for this reason.
    #[error("{0}")]
    Unsupported(&'static str),
    /// One step drew more than 256 rolls and chances, as exploding dice can.
    #[error("a step's rolls have no bound (over 256); limit them, or make each re-roll a step of its own")]
    UnboundedRolls,
    /// The rules acted differently when run again with the same state and dice. This is a spot check, so its absence
    /// proves nothing.
    #[error(
        "the rules acted differently with the same dice; take randomness from the dice, and keep all that \
         changes in the state, or in a monster's memory"
    )]
    Inconsistent,
    /// A state has no ending and no action.
    #[error("{} has not ended and has no action; give it one or the other", state_after(.after.as_deref()))]
    #[non_exhaustive]
    NoAction {
        /// The action that led there, if there was one.
        after: Option<String>,
    },
    /// A policy or a player chose an action that the state does not have.
    #[error("`{action}` was chosen where it is not legal; the state has {}", listed(.legal))]
    #[non_exhaustive]
    IllegalAction {
        /// What was chosen.
        action: String,
        /// What could have been.
        legal: Vec<String>,
    },
    /// A [`Game`](crate::Game) refused a command that it listed as legal.
    #[error("the game lists `{command}` as legal, and refuses it: {refusal}")]
    #[non_exhaustive]
    Refused {
        /// The command.
        command: String,
        /// What the game said.
        refusal: String,
    },
    /// The reward for an action was infinite, or not a number.
    #[error("the reward for `{action}` is not a finite number")]
    #[non_exhaustive]
    RewardNotFinite {
        /// The action.
        action: String,
    },
    /// A [`TreeSearch`](super::TreeSearch)'s guess was infinite, or not a number.
    #[error("the guess at a state's value is not a finite number")]
    GuessNotFinite,
    /// A policy's chance of mistakes is not from 0 to 1.
    #[error("the chance of a mistake must be from 0 to 1, such as 0.1 for one choice in ten")]
    BadMistakes,
    /// A `Strategy` was given rules that act differently from those it was solved for.
    #[error("the strategy was solved for other rules; solve it again")]
    OtherRules,
    /// A `Strategy` was asked about a state in which it has no action.
    #[error("the strategy has no action for this state; solve it from a state that leads here")]
    MissingState,
    /// An expected total is infinite or undefined.
    #[error(
        "the expected total is infinite or undefined: the game can go on for ever, or its rewards overflow"
    )]
    EndlessTotal,
    /// [`Rules::index`](super::Rules::index) gave a number that is not below the count.
    #[error("a state has the index {index}, and `index_count` is {count}")]
    #[non_exhaustive]
    IndexOutOfRange {
        /// The state's index.
        index: usize,
        /// The [`Rules::index_count`](super::Rules::index_count).
        count: usize,
    },
    /// [`Rules::index`](super::Rules::index) gave one number to two different states.
    #[error("two different states have the index {index}")]
    #[non_exhaustive]
    SharedIndex {
        /// The number.
        index: usize,
    },
    /// [`Rules::turn_index`](super::Rules::turn_index) gave a number that is not below its count, or gave one
    /// to two states of a turn.
    #[error("the `turn_index` {index} is not below `turn_index_count`, or two states in one turn have it")]
    #[non_exhaustive]
    BadTurnIndex {
        /// The number.
        index: usize,
    },
}

impl SolveError {
    #[cold]
    pub(crate) fn illegal<A: fmt::Debug>(action: &A, legal: &[A]) -> Self {
        let text = |action: &A| format!("{action:?}");
        Self::IllegalAction { action: text(action), legal: legal.iter().map(text).collect() }
    }

    /// The same for a command, in the words that it is typed in.
    #[cold]
    pub(crate) fn illegal_command<C: fmt::Display>(command: &C, legal: &[C]) -> Self {
        Self::IllegalAction { action: command.to_string(), legal: legal.iter().map(C::to_string).collect() }
    }
}

/// Only the first few, since a state can have thousands of actions.
fn listed(actions: &[String]) -> String {
    match actions.split_at(actions.len().min(12)) {
        ([], _) => "no action".into(),
        (all, []) => format!("`{}`", all.join("`, `")),
        (first, rest) => format!("`{}` and {} more", first.join("`, `"), rest.len()),
    }
}

fn state_after(action: Option<&str>) -> String {
    action.map_or("the state".into(), |action| format!("a state after `{action}`"))
}
