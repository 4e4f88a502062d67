//! The rule that no write loses work.

use std::fmt::{self, Display};
use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, Write};
use std::path::{Path, PathBuf};

use rpg_play::words::printable;

use crate::backup::back_up;
use crate::place::Place;
use crate::write::write_whole;

/// What came of asking whether to replace a file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Consent {
    /// Replace it.
    Given,
    /// Leave it.
    Withheld,
    /// There is no terminal, so keep a backup.
    NobodyToAsk,
}

impl Consent {
    /// Anything but a yes is a no, and so is no line at all.
    pub fn from_answer(line: Option<&str>) -> Self {
        match line.unwrap_or_default().trim().to_lowercase().as_str() {
            "y" | "yes" => Self::Given,
            _ => Self::Withheld,
        }
    }
}

/// An old file that was kept beside the new. It displays as the line that says so.
#[derive(Debug)]
pub struct Kept {
    file: PathBuf,
    backup: PathBuf,
}

impl Display for Kept {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let line = format!("The old {} is kept as {}.", self.file.display(), self.backup.display());
        f.write_str(&printable(&line))
    }
}

/// Whether writing text to a path would take anything away: it leads to a file that is neither empty nor identical.
pub fn would_lose(path: &Path, text: &impl Display) -> bool {
    Place::filled_file(path).is_some_and(|file| !holds(&file, text))
}

/// Writes text to a file, and loses no work by it.
///
/// A file that it [would lose](would_lose) is replaced without a word only if `is_superseded`, as an earlier save of
/// the same game is. Otherwise `ask` gets the question to put, and where there is nobody to ask, a backup is kept.
///
/// # Errors
/// If the user says no, or the backup or the file cannot be written. The folder is then as it was.
pub fn write_without_loss(
    path: &Path,
    text: &impl Display,
    is_superseded: bool,
    ask: impl FnOnce(&str) -> Consent,
) -> io::Result<Option<Kept>> {
    let write = || write_whole(path, |file| write!(file, "{text}"));
    let Some(old) = Place::filled_file(path).filter(|_| !is_superseded && would_lose(path, text)) else {
        return write().map(|()| None);
    };
    let name = path.to_string_lossy();
    match ask(&format!("Replace {}? [y/N] ", printable(&name))) {
        Consent::Given => write().map(|()| None),
        Consent::Withheld => Err(io::Error::other(format!("{name} was left as it is"))),
        Consent::NobodyToAsk => {
            let backup = back_up(&old).map_err(|error| {
                io::Error::other(format!("cannot write {name}: no backup of it can be kept: {error}"))
            })?;
            write().inspect_err(|_| drop(fs::remove_file(&backup)))?;
            Ok(Some(Kept { file: path.into(), backup }))
        }
    }
}

/// Neither side is held in memory, and the first difference ends it.
fn holds(file: &Path, text: &impl Display) -> bool {
    struct Comparison(BufReader<File>);

    impl Write for Comparison {
        fn write(&mut self, new: &[u8]) -> io::Result<usize> {
            let same = self.0.fill_buf()?.iter().zip(new).take_while(|(old, new)| old == new).count();
            self.0.consume(same);
            Ok(same)
        }

        fn flush(&mut self) -> io::Result<()> {
            Ok(())
        }
    }

    File::open(file)
        .map(|file| Comparison(BufReader::new(file)))
        .is_ok_and(|mut old| write!(old, "{text}").is_ok() && old.0.fill_buf().is_ok_and(<[u8]>::is_empty))
}
