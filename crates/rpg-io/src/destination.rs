//! `-o FILE`, which replaces nothing without a word.

use std::fmt::Display;
use std::io::{self, BufWriter, ErrorKind, Write};
use std::path::{Path, PathBuf};

use crate::failure::Failure;
use crate::keyboard::confirm;
use crate::output::note;
use crate::overwrite::write_without_loss;
use crate::place::Place;
use crate::recognise::Content;

/// The options of a command that writes a file.
#[derive(Debug, clap::Args)]
pub struct Output {
    /// The file to write [default: standard output]
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Replace the file whatever it holds, without asking or keeping a backup
    #[arg(long)]
    force: bool,
}

impl Output {
    /// The file that was named, or `None` for standard output.
    pub fn path(&self) -> Option<&Path> {
        self.output.as_deref().filter(|&path| path != "-")
    }

    /// Where to write this content, before any time is spent on making it. `input` is the file that the command has
    /// read.
    ///
    /// # Errors
    /// If the file is another of our kinds.
    pub fn check<'a>(
        &'a self,
        content: Content,
        input: Option<&'a Path>,
    ) -> Result<Destination<'a>, Failure> {
        let mut destination = Destination { path: self.path(), input, is_superseded: self.force };
        let Some(path) = self.path().filter(|_| !self.force) else { return Ok(destination) };
        match Place::filled_file(path).and_then(|file| Content::of_file(&file)) {
            Some(Content::Picture) => destination.is_superseded = content == Content::Picture,
            Some(found) if found != content => {
                let (name, is, with) = (path.display(), found.noun(), content.noun());
                return Err(Failure::new(format_args!(
                    "{name} is {is}; give --force to replace it with {with}"
                )));
            }
            _ => {}
        }
        Ok(destination)
    }
}

/// A file that may be written, or standard output.
#[derive(Debug)]
pub struct Destination<'a> {
    path: Option<&'a Path>,
    input: Option<&'a Path>,
    is_superseded: bool,
}

impl Destination<'_> {
    /// Writes the text; to a file, [without loss](write_without_loss).
    ///
    /// # Errors
    /// One that names the file and the cause.
    pub fn write(self, text: &impl Display) -> Result<(), Failure> {
        let Some(path) = self.path else {
            let mut out = BufWriter::with_capacity(1 << 16, io::stdout().lock());
            write!(out, "{text}")?;
            return Ok(out.flush()?);
        };
        match write_without_loss(path, text, self.is_superseded, |question| confirm(question, self.input)) {
            Ok(kept) => kept.iter().for_each(note),
            Err(error) if error.kind() == ErrorKind::BrokenPipe => return Err(error.into()),
            Err(error) => return Err(Failure::new(error)),
        }
        Ok(())
    }
}

/// Whether a file's name ends in a dot and this, in any letter case.
pub fn has_ending(path: &Path, ending: &str) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case(ending))
}
