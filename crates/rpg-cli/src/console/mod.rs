//! Asking for a line: with editing and completion on a terminal, and with an echo from a pipe.

mod answer;
mod complete;
mod editor;
#[cfg(unix)]
mod signals;

use std::collections::VecDeque;
use std::io::{self, IsTerminal, StdinLock, Write};

use rpg_io::{Consent, Failure, PipedLines, printable};

pub use self::answer::Answer;
pub use self::complete::Completions;
use self::editor::LineEditor;
use crate::interrupt;

pub enum Console {
    Terminal {
        editor: Box<LineEditor>,
        /// The lines after the first, when several were pasted at once.
        pasted: VecDeque<String>,
    },
    Piped(PipedLines<StdinLock<'static>>),
}

impl Console {
    pub fn open() -> Result<Self, Failure> {
        if !(io::stdin().is_terminal() && io::stdout().is_terminal()) {
            return Ok(Self::Piped(PipedLines::new(io::stdin().lock())));
        }
        #[cfg(unix)]
        signals::restore_terminal_on_signals()?;
        Ok(Self::Terminal { editor: Box::new(LineEditor::new()?), pasted: VecDeque::new() })
    }

    pub fn is_terminal(&self) -> bool {
        matches!(self, Self::Terminal { .. })
    }

    /// The next line, or `None` at the end of input or on Ctrl-C. Tab offers `words`.
    pub fn ask(&mut self, prompt: &str, words: &[&str]) -> Result<Option<String>, Failure> {
        let words = || Completions::Commands(words.iter().map(ToString::to_string).collect());
        self.read(prompt, words).map(Answer::line)
    }

    /// Asks whether to replace a file. A script's next line is no answer.
    pub fn confirm(&mut self, question: &str) -> Consent {
        if !self.is_terminal() {
            return Consent::NobodyToAsk;
        }
        Consent::from_answer(self.ask(question, &[]).ok().flatten().as_deref())
    }

    pub fn read(
        &mut self,
        prompt: &str,
        completions: impl FnOnce() -> Completions,
    ) -> Result<Answer, Failure> {
        match self {
            Self::Terminal { editor, pasted } => {
                if interrupt::take() {
                    pasted.clear();
                    return Ok(Answer::Interrupted);
                }
                if let Some(line) = pasted.pop_front() {
                    writeln!(io::stdout(), "{prompt}{}", printable(&line))?;
                    return Ok(Answer::Line(line));
                }
                Ok(match editor.read(prompt, completions())? {
                    // With `TERM=dumb` nothing is edited, so Ctrl-C is noticed only at the end of the line.
                    Answer::Line(_) if interrupt::take() => Answer::Interrupted,
                    Answer::Line(text) => {
                        pasted.extend(text.lines().map(String::from));
                        Answer::Line(pasted.pop_front().unwrap_or_default())
                    }
                    other => other,
                })
            }
            Self::Piped(lines) => {
                let mut out = io::stdout();
                write!(out, "{prompt}")?;
                out.flush()?;
                let line = lines.read()?;
                if !io::stdin().is_terminal() || line.is_none() {
                    writeln!(out, "{}", printable(line.as_deref().unwrap_or_default()))?;
                }
                Ok(line.map_or(Answer::End, Answer::Line))
            }
        }
    }
}
