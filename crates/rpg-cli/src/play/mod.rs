//! Playing either game, as text or as JSON.

mod json;
mod leave;
mod repeat;
mod session;
mod text;

use rpg_core::monster::Fighter;
use rpg_core::{Fault, Game, ParseCommandError, Playthrough, Setup};
use rpg_io::{Failure, seed_or_random};
use serde::Serialize;
use serde_json::Value;

use crate::args::PlayArgs;
use crate::console::Console;
use crate::hint::Adviser;
pub use text::converse;

pub fn start(setup: &impl Setup<Game: Front>, args: &PlayArgs) -> Result<(), Failure> {
    run(Playthrough::new(setup, seed_or_random(args.seed)?), args.json)
}

pub fn run<G: Front>(play: Playthrough<G>, json: bool) -> Result<(), Failure> {
    if json { json::serve(play) } else { converse(play, Console::open()?) }
}

/// Who is playing.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Mode {
    /// A person, who gets short rounds, an Enter that attacks again, and a guard against a key too many.
    Interactive,
    /// A script, whose lines mean just what they say.
    Transcript,
    /// A bot.
    Json,
}

/// How a game is shown. No rule belongs in here.
pub trait Front: Game<Event: Serialize> {
    type Adviser: Adviser<Self>;

    const PROMPT: &str;
    /// The file that `quit` offers to save to.
    const SAVE_FILE: &str;
    /// Words that show something and cost no turn.
    const QUERIES: &[&str];

    /// The game's own commands, for `help`.
    fn help(&self) -> String;

    /// A command as the screen words it now.
    fn spoken(&self, command: &Self::Command) -> String {
        command.to_string()
    }

    fn request(&self, line: &str) -> Result<Request<Self::Command>, ParseCommandError>;

    /// The one of the [`choices`](Self::choices) that some words name.
    fn named_choice<'c>(_choices: &'c [Self::Command], _answer: &str) -> Option<&'c Self::Command> {
        None
    }

    /// The commands to choose from, if a refusal is really a question.
    fn choices(_refusal: &Self::Refusal) -> Option<&[Self::Command]> {
        None
    }

    /// What Enter does after a command, if that was an attack.
    fn repeated(command: &Self::Command) -> Option<Self::Command>;

    fn ends_battle(event: &Self::Event) -> bool;

    /// The move that a line would make now, if in a battle it is a key for something else.
    fn stray_move(&self, _line: &str) -> Option<Self::Command> {
        None
    }

    fn to_json(play: &Playthrough<Self>) -> Result<String, Fault>;

    /// What is shown once, before anything else.
    fn title(&self) -> String;

    /// The lines that tell what just happened.
    fn tell(&self, events: &[Self::Event]) -> String;

    /// What is shown before a choice.
    fn screen(&self, since: Change<'_, Self::Event>, mode: Mode) -> String;

    /// The `state` of the JSON protocol.
    fn state(&self) -> Value;
}

/// What has happened since the last screen.
pub enum Change<'a, E> {
    Nothing,
    /// The game moved, with these events; an undo has none.
    Game(&'a [E]),
}

/// A fighter's stats, added to an object with its other keys.
pub fn fighter_json(fighter: Fighter, mut object: Value) -> Value {
    object["health"] = fighter.health().into();
    object["max_health"] = fighter.max_health().into();
    object["attack"] = fighter.attack_formula().to_string().into();
    object["defense"] = fighter.defense().into();
    object
}

pub enum Request<C> {
    Play(C),
    Show(Shown),
}

/// An answer that changes nothing.
pub struct Shown {
    pub text: String,
    /// Keys to add to the JSON reply: an object, or null.
    pub data: Value,
}

impl From<String> for Shown {
    fn from(text: String) -> Self {
        Self { text, data: Value::Null }
    }
}
