//! What every game has in common: commands in, events out.

use alloc::string::{String, ToString};
use alloc::vec::Vec;
use core::fmt::{Debug, Display};
use core::str::FromStr;

use crate::dice::Dice;
use crate::text::{Quoted, did_you_mean, fold};

/// The version of the rules. It rises only when a corrected rule changes the game that some seed gives.
pub const RULES_VERSION: u32 = 3;

/// Whether a game is still going, and how it ended if not.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize), serde(rename_all = "snake_case"))]
pub enum Status {
    /// The game accepts commands.
    Playing,
    /// The player has won.
    Won,
    /// It is over, and nobody has won.
    Drawn,
    /// The player has lost.
    Lost,
}

/// Who chooses the action in a state.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(rename_all = "snake_case"))]
pub enum Side {
    /// The one whose wins and totals are counted.
    Player,
    /// One who wants the opposite. An enemy who only rolls dice is no opponent: that is part of a step.
    Opponent,
}

/// A game in progress: a plain value that holds no dice.
///
/// The same game, command and dice always give the same events and the same next game. Implement it for a game of your
/// own, and [`Playthrough`](crate::Playthrough) gives that undo, replays and saves too.
pub trait Game: Clone + Send + Sync {
    /// What a player can do. Its `Display` form parses back to a command that does the same.
    type Command: Clone + Debug + PartialEq + Display + FromStr<Err = ParseCommandError> + Send + Sync;
    /// Something that happened. Its `Display` form is the sentence that a player reads.
    type Event: Clone + Debug + PartialEq + Display + Send + Sync;
    /// Why a command was not accepted.
    type Refusal: core::error::Error + Clone + PartialEq + Send + Sync + 'static;

    /// Plays one command and returns what happened, in order.
    ///
    /// # Errors
    /// A command that cannot be played now is refused before anything changes or any die is rolled.
    fn apply(
        &mut self,
        command: Self::Command,
        dice: &mut dyn Dice,
    ) -> Result<Vec<Self::Event>, Self::Refusal>;

    /// One spelling of each command that [`apply`](Game::apply) would accept now. Empty once the game is over.
    fn legal(&self) -> Vec<Self::Command>;

    /// Whether the game is still going.
    fn status(&self) -> Status;

    /// Whose move it is. In a game of two sides, say so here, or a solver will let the player move for both.
    fn mover(&self) -> Side {
        Side::Player
    }

    /// The events that introduce the game as it stands, to show when it starts or resumes.
    fn scene(&self) -> Vec<Self::Event>;

    /// A command that does the same now, with any names in it replaced; `None` if it has none, or would be refused.
    ///
    /// Saves hold these, so that a later change to how names are matched cannot change a replay.
    fn resolved_command(&self, command: &Self::Command) -> Option<Self::Command> {
        let _ = command;
        None
    }
}

/// What a game starts from: an arena, a dungeon, a maze or a single fight.
pub trait Setup {
    /// The game that this starts.
    type Game: Game;

    /// Starts a game, rolling whatever its opening needs.
    fn start(&self, dice: &mut dyn Dice) -> Self::Game;
}

/// A line of text that is not a command.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct ParseCommandError(pub(crate) String);

impl ParseCommandError {
    /// An error with a message of your own, or that of another error.
    ///
    /// ```
    /// use rpg_core::ParseCommandError;
    ///
    /// assert_eq!(ParseCommandError::new("Bet how much?").to_string(), "Bet how much?");
    /// assert!("lots".parse::<u32>().map_err(ParseCommandError::new).is_err());
    /// ```
    pub fn new(message: impl Display) -> Self {
        Self(message.to_string())
    }

    /// The error for a line, suggesting the nearest of the `known` words to its first.
    pub fn unknown(line: &str, known: &[&str]) -> Self {
        let line = line.trim();
        let Some(word) = line.split_whitespace().next() else {
            return Self("No command was given.".to_string());
        };
        let nearest =
            did_you_mean(word, known.iter().copied()).filter(|near| !near.eq_ignore_ascii_case(word));
        Self(match nearest {
            Some(near) => alloc::format!("{} is not a command; did you mean `{near}`?", Quoted(line)),
            None => alloc::format!("{} is not a command.", Quoted(line)),
        })
    }

    /// The error for a line that is a command, one of the `joins`, and another command.
    pub(crate) fn two_commands(
        line: &str,
        joins: &[&str],
        is_command: impl Fn(&str) -> bool,
    ) -> Option<Self> {
        const MOST_SPLITS: usize = 8;
        let line = fold(line);
        let split = |(at, join): (usize, &str)| (line[..at].trim(), line[at + join.len()..].trim());
        let mut splits = joins.iter().flat_map(|join| line.match_indices(join).take(MOST_SPLITS).map(split));
        let begins_with_one = |words: &str| {
            // In `sword and a rope`, the `a` is no attack.
            let starts = joins.iter().filter_map(|join| Some(words.split_once(join)?.0)).chain([words]);
            starts.filter(|start| !start.starts_with("a ") || joins.contains(&" ")).any(&is_command)
        };
        let (first, rest) = splits.find(|(first, rest)| is_command(first) && begins_with_one(rest))?;
        Some(Self::new(format_args!(
            "That is two commands, {} and {}. Give one on each line.",
            Quoted(first),
            Quoted(rest)
        )))
    }
}

/// What people put between two commands.
pub(crate) const JOINS: &[&str] =
    &[", and then ", " and then ", ", then ", " then ", ", and ", " and ", "&&", ";", ",", ".", " "];
/// All of those but the space.
pub(crate) const JOINING_WORDS: &[&str] = JOINS.split_at(JOINS.len() - 1).0;

/// An action of the rules that our games are solved by. A round is several steps, so that outcomes that meet halfway
/// are worked out once, and only its first has a choice.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Step<A> {
    Choose(A),
    Proceed,
}

impl<A> Step<A> {
    #[inline]
    pub(crate) fn chosen(self) -> Option<A> {
        if let Self::Choose(action) = self { Some(action) } else { None }
    }
}

/// As a player would type it, since errors quote it.
impl<A: Display> Debug for Step<A> {
    fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        match self {
            Self::Choose(action) => Display::fmt(action, f),
            Self::Proceed => f.write_str("the rest of the round"),
        }
    }
}

/// Where events go. A simulation keeps none, and then none is built.
pub(crate) struct Log<E>(Option<Vec<E>>);

impl<E> Log<E> {
    pub(crate) fn kept() -> Self {
        Self::with_room(4)
    }

    #[inline]
    pub(crate) fn with_room(events: usize) -> Self {
        Self(Some(Vec::with_capacity(events)))
    }

    /// For events that are to be told later, and that seldom come.
    #[inline]
    pub(crate) fn aside(&self) -> Self {
        Self(self.is_kept().then(Vec::new))
    }

    #[inline]
    pub(crate) fn discarded() -> Self {
        Self(None)
    }

    #[inline(always)]
    pub(crate) fn push(&mut self, event: impl FnOnce() -> E) {
        if let (true, Some(events)) = (self.is_kept(), &mut self.0) {
            // This makes room first, so the event is built where it stays. To move a fresh one stalls a processor.
            events.extend(core::iter::once_with(event));
        }
    }

    #[inline(always)]
    pub(crate) fn push_if(&mut self, happened: bool, event: impl FnOnce() -> E) {
        if happened {
            self.push(event);
        }
    }

    #[inline(always)]
    pub(crate) fn is_kept(&self) -> bool {
        size_of::<E>() > 0 && self.0.is_some()
    }

    pub(crate) fn into_events(self) -> Vec<E> {
        self.0.unwrap_or_default()
    }
}

/// The events of a log that is known, when compiling, to be discarded. No code is then left to word them.
pub(crate) struct Unread;
