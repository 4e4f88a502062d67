//! What a session needs to know of a game, beside its rules.

use std::fmt::Display;

use rpg_core::dungeon::Item;
use rpg_core::view::MapRoom;
use rpg_core::{Fault, Game, ParseCommandError, Playthrough};
use serde::Serialize;

use crate::text::{Medium, Text};

/// Who is playing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mode {
    /// A person, who gets short rounds, an Enter that attacks again, and a guard against a key too many.
    Interactive,
    /// A script, whose lines mean just what they say.
    Transcript,
    /// A bot, which is never asked a question.
    Json,
}

/// How a game is shown. No rule belongs in here.
pub trait Front: Game<Event: Serialize> + Sized {
    type View: Serialize;

    const PROMPT: &str;
    /// The usual name for a save.
    const SAVE_FILE: &str;
    /// Words that show something and cost no turn.
    const QUERIES: &[&str];

    /// The game's own commands, for `help`.
    fn help(&self) -> String;

    fn has_battles(&self) -> bool {
        true
    }

    /// A command as the screen words it now.
    fn spoken(&self, command: &Self::Command) -> String {
        command.to_string()
    }

    /// The choice that a line is the label of. That comes before any other reading.
    fn labelled(&self, _line: &str) -> Option<Self::Command> {
        None
    }

    /// A line that is sure to mean what its words say: with a `/` before it, if it is also a label.
    fn escaped(&self, words: &dyn Display) -> String {
        let words = words.to_string();
        if self.labelled(&words).is_some() { format!("/{words}") } else { words }
    }

    /// Each legal command, as it can be typed.
    fn offers(&self) -> Vec<Offer> {
        self.legal().iter().map(|command| Offer::of(self, command)).collect()
    }

    /// The ids of its endings, which `hint` can play for.
    fn ending_ids(&self) -> Vec<&str> {
        Vec::new()
    }

    /// The same game, where only one ending is a win.
    fn aimed_at(&self, _ending: &str) -> Result<Self, String> {
        Err("only a story has endings to play for".into())
    }

    fn request(&self, line: &str, medium: Medium) -> Result<Request<Self::Command>, ParseCommandError>;

    /// The one of the [`choices`](Self::choices) that some words name.
    fn named_choice<'c>(_choices: &'c [Self::Command], _answer: &str) -> Option<&'c Self::Command> {
        None
    }

    /// The commands to choose from, if a refusal is really a question.
    fn choices(_refusal: &Self::Refusal) -> Option<&[Self::Command]> {
        None
    }

    /// An answer to such a question, if every one comes to the same.
    fn any_choice(&self, _choices: &[Self::Command]) -> Option<Self::Command> {
        None
    }

    /// What Enter does after a command, if that was an attack.
    fn repeated(command: &Self::Command) -> Option<Self::Command>;

    /// Whether an event that led here ended a battle.
    fn ends_battle(&self, event: &Self::Event) -> bool;

    /// The move that a line would make now, if in a battle it is a key for something else.
    fn stray_move(&self, _line: &str) -> Option<Self::Command> {
        None
    }

    fn to_json(play: &Playthrough<Self>) -> Result<String, Fault>;

    /// What is shown once, before anything else.
    fn title(&self, medium: Medium) -> Text;

    /// The lines that tell what just happened.
    fn tell(&self, events: &[Self::Event], medium: Medium) -> Text;

    /// What is shown before a choice.
    fn screen(&self, since: Change<'_, Self::Event>, mode: Mode, medium: Medium) -> Text;

    /// The core's view, which is the `state` of the JSON protocol.
    fn state(&self) -> Self::View;
}

/// Two lines that play one command.
pub struct Offer {
    /// The command's own words, [escaped](Front::escaped).
    pub line: String,
    /// As the screen words it.
    pub spoken: String,
}

impl Offer {
    pub(crate) fn of<G: Front>(game: &G, command: &G::Command) -> Self {
        Self { line: game.escaped(command), spoken: game.spoken(command) }
    }
}

/// What has happened since the last screen.
pub enum Change<'a, E> {
    Nothing,
    /// The game moved, with these events; an undo has none.
    Game(&'a [E]),
}

pub enum Request<C> {
    Play(C),
    Show(Shown),
}

/// An answer that changes nothing.
#[derive(Debug)]
pub struct Shown {
    pub text: Text,
    pub data: Option<Data>,
}

/// What an answer says, for a program. It serialises as the key that it adds to a JSON reply.
#[derive(Debug, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Data {
    Map(Vec<MapRoom>),
    Inventory(Vec<Item>),
}

impl From<Text> for Shown {
    fn from(text: Text) -> Self {
        Self { text, data: None }
    }
}
