//! Playing [`Rules`] as a [`Game`].

use alloc::string::String;
use alloc::vec::Vec;
use alloc::{format, vec};
use core::fmt;
use core::str::FromStr;

use super::{Ending, Rules, Side, SolveError};
use crate::dice::Dice;
use crate::{Game, ParseCommandError, Setup, Status};

/// Any [`Rules`] with a state, as a [`Game`] that is its own [`Setup`].
///
/// A [`Playthrough`](crate::Playthrough) then gives it undo; replay if the rules are `PartialEq`; and saves if they
/// and the state are `Serialize` and `Deserialize`. Loading checks only what their `Deserialize` does.
///
/// A command plays one step, for whichever side is to move, and comes back as the only event.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct RulesGame<R: Rules> {
    rules: R,
    state: R::State,
}

impl<R: Rules> RulesGame<R> {
    /// A game that stands at `state`.
    pub fn new(rules: R, state: R::State) -> Self {
        Self { rules, state }
    }

    /// The rules that it is played by.
    pub fn rules(&self) -> &R {
        &self.rules
    }

    /// The state that it has reached.
    pub fn state(&self) -> &R::State {
        &self.state
    }

    /// How the game ended, or `None` while it goes on.
    pub fn ending(&self) -> Option<Ending> {
        self.rules.ending(&self.state)
    }

    fn actions(&self) -> Vec<R::Action> {
        match self.ending() {
            None => self.rules.actions(&self.state).into_iter().collect(),
            Some(_) => Vec::new(),
        }
    }
}

impl<R: Rules<State: Send + Sync> + Clone + Send + Sync> Game for RulesGame<R> {
    type Command = ActionText;
    type Event = ActionText;
    type Refusal = SolveError;

    fn apply(&mut self, command: ActionText, mut dice: &mut dyn Dice) -> Result<Vec<ActionText>, SolveError> {
        let actions = self.actions();
        let mut meant = actions.iter().filter(|action| ActionText::of(action) == command);
        let Some(action) = meant.next() else {
            let legal = self.legal().into_iter().map(|text| text.0).collect();
            return Err(SolveError::IllegalAction { action: command.0, legal });
        };
        if meant.any(|other| other != action) {
            let refusal = "two different actions have that `Debug` form".into();
            return Err(SolveError::Refused { command: command.0, refusal });
        }
        self.rules.try_step(&mut self.state, action, &mut dice)?;
        Ok(vec![command])
    }

    fn legal(&self) -> Vec<ActionText> {
        self.actions().iter().map(ActionText::of).collect()
    }

    fn status(&self) -> Status {
        match self.ending() {
            None => Status::Playing,
            Some(Ending::Won) => Status::Won,
            Some(Ending::Drawn) => Status::Drawn,
            Some(Ending::Lost) => Status::Lost,
        }
    }

    fn mover(&self) -> Side {
        self.rules.mover(&self.state)
    }

    fn scene(&self) -> Vec<ActionText> {
        Vec::new()
    }
}

impl<R: Rules<State: Send + Sync> + Clone + Send + Sync> Setup for RulesGame<R> {
    type Game = Self;

    fn start(&self, _: &mut dyn Dice) -> Self {
        self.clone()
    }
}

/// The command of a [`RulesGame`]: an action's `Debug` form, which must differ among a state's actions.
///
/// Saves hold this text. So they outlast a change in the order of actions, but do not replay once one is renamed.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct ActionText(String);

impl ActionText {
    /// The command that plays an action.
    pub fn of(action: &impl fmt::Debug) -> Self {
        Self(format!("{action:?}").trim().into())
    }
}

impl fmt::Display for ActionText {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.0)
    }
}

/// Any line parses, since only the game can tell whether it names an action.
impl FromStr for ActionText {
    type Err = ParseCommandError;

    fn from_str(line: &str) -> Result<Self, ParseCommandError> {
        Ok(Self(line.trim().into()))
    }
}
