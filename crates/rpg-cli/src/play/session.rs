//! What a line of input does, whichever way the answer is then shown.

use rpg_core::Playthrough;

use super::repeat::{Keypress, Repeat};
use super::{Front, Mode, Request, Shown};
use crate::file_name::{TypedName, for_shell};
use crate::hint::Adviser;
use crate::saves;

const HELP: &str = "
At any prompt:
  hint         what to do now, with the exact odds
  undo         take back your last command; the dice stay the same
  save FILE    save the game; `rpg-cli resume FILE` goes on from here
  help, quit";
const REPEAT_HELP: &str = "\nIn a battle, Enter repeats your last attack.";

pub struct Session<G: Front> {
    play: Playthrough<G>,
    adviser: G::Adviser,
    /// Only in interactive play.
    repeat: Option<Repeat<G>>,
    /// Whether the game is as it was last saved.
    pub is_saved: bool,
}

pub enum Reply<G: Front> {
    Played(Vec<G::Event>),
    Shown(Shown),
    Undone(G::Command),
    /// The line needs a further choice.
    Which {
        question: String,
        choices: Vec<G::Command>,
    },
    Refused(String),
    NotSaved(String),
    Quit,
}

impl<G: Front> Session<G> {
    pub fn new(play: Playthrough<G>, mode: Mode) -> Self {
        let adviser = G::Adviser::new(play.game(), mode == Mode::Json);
        Self { play, adviser, repeat: (mode == Mode::Interactive).then(Repeat::default), is_saved: false }
    }

    /// Whether an empty line would attack.
    pub fn enter_attacks(&self) -> bool {
        self.repeat.as_ref().is_some_and(Repeat::is_ready)
    }

    pub fn game(&self) -> &G {
        self.play.game()
    }

    pub fn respond(&mut self, line: &str) -> Reply<G> {
        let line = line.trim();
        match self.repeat.as_mut().map(|repeat| repeat.read(self.play.game(), line)) {
            Some(Keypress::Again(attack)) => return self.apply(attack),
            Some(Keypress::Stray(why)) => return Reply::Refused(why),
            Some(Keypress::Other) | None => {}
        }
        let (word, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
        match (word.to_lowercase().as_str(), rest.trim_start()) {
            ("help" | "?", _) => {
                let repeat = if self.repeat.is_some() { REPEAT_HELP } else { "" };
                Reply::Shown(format!("{}{repeat}\n{HELP}", self.game().help()).into())
            }
            ("quit" | "q" | "exit", "") => Reply::Quit,
            ("hint", "") => Reply::Shown(self.adviser.hint(self.play.game())),
            ("undo", "") => {
                let Some(command) = self.play.undo() else { return self.refuse("There is nothing to undo.") };
                self.is_saved = false;
                self.repeat = self.repeat.take().map(|_| Repeat::default());
                Reply::Undone(command)
            }
            ("save", name) => self.save(&TypedName::new(name)),
            _ => match self.game().request(line) {
                Ok(Request::Play(command)) => self.apply(command),
                Ok(Request::Show(shown)) => Reply::Shown(shown),
                Err(error) => self.refuse(error),
            },
        }
    }

    pub fn apply(&mut self, command: G::Command) -> Reply<G> {
        match self.play.apply(command.clone()) {
            Ok(events) => {
                if let Some(repeat) = &mut self.repeat {
                    repeat.played(&command, &events);
                }
                self.is_saved = false;
                Reply::Played(events)
            }
            Err(refusal) => {
                let why = self.game().describe_refusal(&refusal);
                match G::choices(&refusal) {
                    Some(choices) => Reply::Which { question: why, choices: choices.to_vec() },
                    None => self.refuse(why),
                }
            }
        }
    }

    fn save(&mut self, typed: &TypedName<'_>) -> Reply<G> {
        if typed.name.is_empty() {
            return Reply::Refused(format!("Name a file, as in `save {}`.", G::SAVE_FILE));
        }
        let path = typed.path();
        if let Err(why) = saves::save(&self.play, &path) {
            return Reply::NotSaved(why);
        }
        self.is_saved = true;
        Reply::Shown(format!("Saved. To go on from here: rpg-cli resume {}", for_shell(&path)).into())
    }

    pub fn legal(&self) -> Vec<String> {
        self.game().legal().iter().map(ToString::to_string).collect()
    }

    fn spoken(&self) -> Vec<String> {
        self.game().legal().iter().map(|command| self.game().spoken(command)).collect()
    }

    /// All that Tab should offer.
    pub fn words(&self) -> Vec<String> {
        let others = G::QUERIES.iter().chain(&["hint", "undo", "save ", "help", "quit"]);
        let mut words = self.legal();
        let names = self.spoken().into_iter().zip(&words).filter(|(spoken, plain)| spoken != *plain);
        let names: Vec<_> = names.map(|(spoken, _)| spoken).collect();
        words.extend(names.into_iter().chain(others.map(ToString::to_string)));
        words
    }

    fn refuse(&self, why: impl std::fmt::Display) -> Reply<G> {
        let mut options = self.spoken();
        if options.is_empty() {
            options.push("undo".into());
        }
        options.truncate(12);
        Reply::Refused(format!("{why} Try: {}, or help.", options.join(", ")))
    }
}
