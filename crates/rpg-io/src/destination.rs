//! `-o FILE`, which replaces nothing without a word.

use std::fmt::Display;
use std::io::{self, BufWriter, ErrorKind, Write};
use std::path::{Path, PathBuf};

use crate::keyboard::confirm;
use crate::place::Place;
use crate::recognise::kind_of_file;
use crate::{Failure, Kind, printable, write_whole};

/// The options of a command that writes a file.
#[derive(Debug, clap::Args)]
pub struct Output {
    /// The file to write [default: standard output]
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Replace the file, whatever it holds
    #[arg(long)]
    force: bool,
}

impl Output {
    /// The file that was named, or `None` for standard output.
    pub fn path(&self) -> Option<&Path> {
        self.output.as_deref().filter(|&path| path != "-")
    }

    /// Makes sure that the file may be replaced by one of a kind, or by a picture for `None`, asking if there is
    /// someone to ask. `input` is the file that the command has read.
    ///
    /// # Errors
    /// If it holds another of our kinds of file, or the user says no.
    pub fn check(&self, kind: Option<Kind>, input: Option<&Path>) -> Result<Destination<'_>, Failure> {
        if let Some(path) = self.path().filter(|path| !self.force && would_lose_content(path)) {
            let name = path.to_string_lossy();
            if let Some(found) = kind_of_file(path).filter(|&found| Some(found) != kind) {
                let (is, with) = (found.noun(), kind.map_or("a picture", Kind::noun));
                return Err(Failure::new(format_args!(
                    "{name} is {is}; give --force to replace it with {with}"
                )));
            }
            if confirm(&format!("Replace {}?", printable(&name)), input)? == Some(false) {
                return Err(Failure::new(format_args!("{name} was left as it is")));
            }
        }
        Ok(Destination(self.path()))
    }
}

fn would_lose_content(path: &Path) -> bool {
    matches!(Place::of(path), Ok(Place::File { old: Some(old), .. }) if old.len() > 0)
}

/// A file that may be written, or standard output.
#[derive(Debug)]
pub struct Destination<'a>(Option<&'a Path>);

impl Destination<'_> {
    /// Writes the text; to a file, whole or not at all.
    ///
    /// # Errors
    /// One that names the file and the cause.
    pub fn write(self, text: &impl Display) -> Result<(), Failure> {
        let Some(path) = self.0 else {
            let mut out = BufWriter::with_capacity(1 << 16, io::stdout().lock());
            write!(out, "{text}")?;
            return Ok(out.flush()?);
        };
        write_whole(path, |file| write!(file, "{text}")).map_err(|error| {
            if error.kind() == ErrorKind::BrokenPipe { error.into() } else { Failure::new(error) }
        })
    }
}

/// Whether a file's name ends in a dot and this, in any letter case.
pub fn has_ending(path: &Path, ending: &str) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case(ending))
}
