//! Asking for a line: with editing and completion on a terminal, and with an echo from a pipe.

use std::collections::VecDeque;
use std::io::{self, IsTerminal, StdinLock, Write};

use rpg_io::{Failure, PipedLines, printable};
use rustyline::completion::{Completer, FilenameCompleter, Pair, unescape};
use rustyline::error::ReadlineError;
use rustyline::history::DefaultHistory;
use rustyline::{CompletionType, Config, Context, Editor, Helper, Highlighter, Hinter, Validator};

pub enum Console {
    Terminal {
        editor: Box<Editor<Completions, DefaultHistory>>,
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
        let config = Config::builder().auto_add_history(true).completion_type(CompletionType::List).build();
        let editor = Box::new(Editor::with_config(config).map_err(Failure::new)?);
        Ok(Self::Terminal { editor, pasted: VecDeque::new() })
    }

    pub fn is_terminal(&self) -> bool {
        matches!(self, Self::Terminal { .. })
    }

    /// The next line, or `None` at the end of input or on Ctrl-C. `words` are what Tab offers.
    pub fn ask(
        &mut self,
        prompt: &str,
        words: impl FnOnce() -> Vec<String>,
    ) -> Result<Option<String>, Failure> {
        match self {
            Self::Terminal { editor, pasted } => {
                if let Some(line) = pasted.pop_front() {
                    writeln!(io::stdout(), "{prompt}{}", printable(&line))?;
                    return Ok(Some(line));
                }
                editor.set_helper(Some(Completions(words())));
                loop {
                    match editor.readline(prompt) {
                        Ok(text) => {
                            pasted.extend(text.lines().map(String::from));
                            return Ok(Some(pasted.pop_front().unwrap_or_default()));
                        }
                        Err(ReadlineError::Eof | ReadlineError::Interrupted) => return Ok(None),
                        // A key that is not UTF-8 is no reason to lose the game.
                        Err(ReadlineError::Io(error)) if error.kind() == io::ErrorKind::InvalidData => {}
                        Err(error) => {
                            return Err(Failure::new(format_args!("cannot read the terminal: {error}")));
                        }
                    }
                }
            }
            Self::Piped(lines) => {
                let mut out = io::stdout();
                write!(out, "{prompt}")?;
                out.flush()?;
                let line = lines.read()?;
                if !io::stdin().is_terminal() || line.is_none() {
                    writeln!(out, "{}", printable(line.as_deref().unwrap_or_default()))?;
                }
                Ok(line)
            }
        }
    }
}

#[derive(Helper, Highlighter, Hinter, Validator)]
pub struct Completions(Vec<String>);

impl Completer for Completions {
    type Candidate = Pair;

    fn complete(&self, line: &str, at: usize, _: &Context<'_>) -> rustyline::Result<(usize, Vec<Pair>)> {
        let typed = line[..at].trim_start().to_lowercase();
        if typed.starts_with("save ") {
            // `save` takes its name as typed, so the escapes that a shell would need must go.
            let (start, mut files) = FilenameCompleter::new().complete_path(line, at)?;
            files.iter_mut().for_each(|file| {
                file.replacement = unescape(&file.replacement, cfg!(unix).then_some('\\')).into()
            });
            return Ok((start, files));
        }
        let pair = |word: &String| Pair { display: word.clone(), replacement: word.clone() };
        Ok((0, self.0.iter().filter(|word| word.starts_with(&typed)).map(pair).collect()))
    }
}
