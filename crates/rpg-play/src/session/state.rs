//! What a line of input does, whichever way the answer is then shown.

use rpg_core::{Playthrough, Status};

use super::repeat::{Keypress, Repeat};
use super::reply::Reply;
use super::typed_name::TypedName;
use super::words;
use crate::front::{Change, Front, Mode, Request};
use crate::text::{FAINT, Medium, Text, paint};

pub struct Session<G: Front> {
    play: Playthrough<G>,
    mode: Mode,
    /// A terminal may be resized between two lines.
    pub medium: Medium,
    /// Only in interactive play.
    repeat: Option<Repeat<G>>,
    /// The question that the next line may answer.
    asked: Option<Question<G::Command>>,
    /// What the next screen follows, if the game has moved since the last.
    moved: Option<Vec<G::Event>>,
    enter_tip: Option<&'static str>,
    attacked_by_enter: bool,
    is_saved: bool,
    /// What a bare `hint` plays for.
    ending: Option<String>,
}

struct Question<C> {
    words: String,
    choices: Vec<C>,
}

/// What is shown before a line is read.
pub struct Prompt {
    /// Whole lines. A graphical front end gets only tips here.
    pub screen: Text,
    pub words: &'static str,
}

impl<G: Front> Session<G> {
    pub fn new(play: Playthrough<G>, mode: Mode, medium: Medium) -> Self {
        Self {
            moved: Some(play.game().scene()),
            play,
            mode,
            medium,
            repeat: (mode == Mode::Interactive).then(Repeat::default),
            asked: None,
            enter_tip: Some("Press Enter to attack again."),
            attacked_by_enter: false,
            is_saved: false,
            ending: None,
        }
    }

    /// The same session, whose hints play for an ending.
    pub fn aiming_at(self, ending: Option<&str>) -> Result<Self, String> {
        ending.map(|ending| self.game().aimed_at(ending)).transpose()?;
        Ok(Self { ending: ending.map(Into::into), ..self })
    }

    pub fn playthrough(&self) -> &Playthrough<G> {
        &self.play
    }

    pub fn game(&self) -> &G {
        self.play.game()
    }

    /// Whether the game is as it was last saved.
    pub fn is_saved(&self) -> bool {
        self.is_saved
    }

    pub fn mark_saved(&mut self) {
        self.is_saved = true;
    }

    /// Whether an empty line would attack.
    pub fn enter_attacks(&self) -> bool {
        self.asked.is_none() && self.repeat.as_ref().is_some_and(Repeat::is_ready)
    }

    /// The title, and where the game stands.
    pub fn opening(&self) -> Text {
        self.game().title(self.medium) + self.game().tell(&self.game().scene(), self.medium)
    }

    /// The lines that tell the latest reply. A request has none.
    pub fn tell(&self, reply: &Reply<G>) -> Text {
        reply.text(self.game(), self.medium)
    }

    /// `None` once there is nothing left to ask.
    pub fn prompt(&mut self) -> Option<Prompt> {
        let words = match self.game().status() {
            Status::Playing if self.asked.is_none() => {
                return Some(Prompt { screen: self.screen(), words: G::PROMPT });
            }
            Status::Playing => "Which one? ",
            // One Enter too many must not throw away a game that can still be undone.
            Status::Lost if self.attacked_by_enter => "Type undo to go back, or quit to leave > ",
            Status::Lost if self.mode == Mode::Interactive => {
                "Type undo to go back, or press Enter to leave > "
            }
            _ => return None,
        };
        Some(Prompt { screen: Text::default(), words })
    }

    fn screen(&mut self) -> Text {
        let since = self.moved.as_deref().map_or(Change::Nothing, Change::Game);
        let screen = match self.medium {
            Medium::Graphical => Text::default(),
            medium => self.game().screen(since, self.mode, medium),
        };
        let enter_attacks = self.enter_attacks();
        match self.enter_tip.take_if(|_| enter_attacks) {
            Some(tip) => screen + paint(FAINT, tip) + "\n",
            None => screen,
        }
    }

    pub fn respond(&mut self, line: &str) -> Reply<G> {
        let (line, is_over, enter_attacks) = (line.trim(), self.is_over(), self.enter_attacks());
        let asked = self.asked.take();
        self.moved = None;
        if !line.is_empty() || self.mode == Mode::Json {
            self.attacked_by_enter &= is_over;
            // A question lists its own numbers, so they answer it whatever the labels are.
            let asked = asked.filter(|_| line.parse::<i64>().is_ok() || self.game().labelled(line).is_none());
            asked.and_then(|asked| self.answer(asked, line)).unwrap_or_else(|| self.read(line))
        } else if enter_attacks {
            self.attacked_by_enter = true;
            self.read(line)
        } else if is_over && !self.attacked_by_enter {
            self.quit()
        } else {
            Reply::Nothing
        }
    }

    /// As for `quit`, or Ctrl-C.
    pub fn quit(&mut self) -> Reply<G> {
        (self.asked, self.moved) = (None, None);
        Reply::Quit { offer_to_save: self.mode == Mode::Interactive && !self.is_over() && !self.is_saved }
    }

    fn is_over(&self) -> bool {
        self.game().status() != Status::Playing
    }

    /// `None` unless the line answers the question: by a choice's number, its words without the verb, or its target.
    fn answer(&mut self, asked: Question<G::Command>, line: &str) -> Option<Reply<G>> {
        let chosen = match line.parse::<usize>() {
            Ok(number) => number.checked_sub(1).and_then(|at| asked.choices.get(at)),
            Err(_) => G::named_choice(&asked.choices, line),
        };
        match chosen {
            Some(command) => Some(self.apply(command.clone())),
            // A number that is not on the list must not be taken for a key, and walk the hero off.
            None => line.parse::<i64>().is_ok().then(|| self.ask(asked)),
        }
    }

    fn ask(&mut self, question: Question<G::Command>) -> Reply<G> {
        let reply = Reply::Which { question: question.words.clone(), choices: question.choices.clone() };
        self.asked = (self.mode != Mode::Json).then_some(question);
        reply
    }

    fn read(&mut self, line: &str) -> Reply<G> {
        match self.repeat.as_mut().map(|repeat| repeat.read(self.play.game(), line)) {
            Some(Keypress::Again(attack)) => return self.apply(attack),
            Some(Keypress::Stray(why)) => return Reply::Refused(why),
            Some(Keypress::Other) | None => {}
        }
        if let Some(choice) = self.game().labelled(line) {
            return self.apply(choice);
        }
        let words = line.strip_prefix('/').unwrap_or(line);
        // The game needs the slash only to get past a label.
        let line = if self.game().labelled(words).is_some() { line } else { words };
        let (word, rest) = words.split_once(char::is_whitespace).unwrap_or((words, ""));
        match (word.to_lowercase().as_str(), rest.trim_start()) {
            ("help" | "?", _) => {
                Reply::Shown(Text::from(words::help(self.game(), self.mode, self.medium)).into())
            }
            ("quit" | "q" | "exit", "") => self.quit(),
            ("hint", "") => self.hint(self.ending.as_deref()),
            ("hint", ending) if !self.game().ending_ids().is_empty() => self.hint(Some(ending)),
            ("undo", "") => self.undo(),
            ("save", name) => match TypedName::new(name).name {
                "" if self.medium != Medium::Graphical => {
                    Reply::Refused(format!("Name a file, as in `save {}`.", G::SAVE_FILE))
                }
                name => Reply::Save { name: name.into() },
            },
            _ => match self.game().request(line, self.medium) {
                Ok(Request::Play(command)) => self.apply(command),
                Ok(Request::Show(shown)) => Reply::Shown(shown),
                Err(error) => self.refuse(error),
            },
        }
    }

    fn hint(&self, ending: Option<&str>) -> Reply<G> {
        match ending.map(|ending| self.game().aimed_at(ending)).transpose() {
            Ok(aimed) => Reply::Hint { aimed: aimed.map(Box::new) },
            Err(why) => Reply::Refused(format!("No hint: {why}")),
        }
    }

    fn undo(&mut self) -> Reply<G> {
        let Some(command) = self.play.undo() else { return self.refuse("There is nothing to undo.") };
        (self.is_saved, self.moved) = (false, Some(Vec::new()));
        self.repeat = self.repeat.take().map(|_| Repeat::default());
        Reply::Undone(command)
    }

    fn apply(&mut self, command: G::Command) -> Reply<G> {
        match self.play.apply(command.clone()) {
            Ok(events) => {
                if let Some(repeat) = &mut self.repeat {
                    repeat.played(self.play.game(), &command, &events);
                }
                (self.is_saved, self.moved) = (false, Some(events.clone()));
                Reply::Played(events)
            }
            Err(refusal) => {
                let words = refusal.to_string();
                match G::choices(&refusal) {
                    Some(choices) => {
                        match self.game().any_choice(choices).filter(|_| self.mode != Mode::Json) {
                            Some(command) => self.apply(command),
                            None => self.ask(Question { words, choices: choices.to_vec() }),
                        }
                    }
                    None => self.refuse(words),
                }
            }
        }
    }

    fn refuse(&self, why: impl std::fmt::Display) -> Reply<G> {
        Reply::Refused(words::refusal(self.game(), why))
    }
}
