//! The line editor.

use std::cell::RefCell;
use std::io::ErrorKind;

use rpg_io::Failure;
use rustyline::completion::{Completer, Pair};
use rustyline::error::{ReadlineError, Signal};
use rustyline::hint::Hinter;
use rustyline::history::DefaultHistory;
use rustyline::{CompletionType, Config, Context, Editor, Helper, Highlighter, Validator};

use super::answer::Answer;
use super::complete::Completions;

pub struct LineEditor(Editor<Prompt, DefaultHistory>);

impl LineEditor {
    pub fn new() -> Result<Self, Failure> {
        let config = Config::builder().auto_add_history(true).completion_type(CompletionType::List).build();
        Editor::with_config(config).map(Self).map_err(Failure::new)
    }

    /// The answer has several lines if they were pasted at once.
    pub fn read(&mut self, prompt: &str, completions: Completions) -> Result<Answer, Failure> {
        self.0.set_helper(Some(Prompt { completions, draft: RefCell::default() }));
        loop {
            let draft = self.0.helper().map(|prompt| prompt.draft.borrow().clone()).unwrap_or_default();
            return match self.0.readline_with_initial(prompt, (&draft, "")) {
                Ok(text) => Ok(Answer::Line(text)),
                Err(ReadlineError::Eof) => Ok(Answer::End),
                Err(ReadlineError::Interrupted) => Ok(Answer::Interrupted),
                // Neither a resize after Ctrl-V nor a key that is not UTF-8 is a reason to lose the game.
                Err(ReadlineError::Signal(Signal::Resize)) => continue,
                Err(ReadlineError::Io(error)) if error.kind() == ErrorKind::InvalidData => continue,
                #[cfg(unix)]
                Err(ReadlineError::Signal(Signal::Interrupt)) => Ok(Answer::Interrupted),
                // The terminal has closed.
                #[cfg(unix)]
                Err(ReadlineError::Errno(nix::Error::EIO)) => Ok(Answer::End),
                Err(error) => Err(Failure::new(format_args!("cannot read the terminal: {error}"))),
            };
        }
    }
}

#[derive(Helper, Highlighter, Validator)]
struct Prompt {
    completions: Completions,
    /// What has been typed so far, which `rustyline` drops with an error.
    draft: RefCell<String>,
}

impl Completer for Prompt {
    type Candidate = Pair;

    fn complete(&self, line: &str, cursor: usize, _: &Context<'_>) -> rustyline::Result<(usize, Vec<Pair>)> {
        Ok(self.completions.of(line, cursor))
    }
}

/// It gives no hints, but is asked after every edit.
impl Hinter for Prompt {
    type Hint = String;

    fn hint(&self, line: &str, _: usize, _: &Context<'_>) -> Option<String> {
        line.clone_into(&mut self.draft.borrow_mut());
        None
    }
}
