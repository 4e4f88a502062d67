//! `-o FILE`, which replaces nothing without a word.

use std::io;
use std::path::{Path, PathBuf};

use rpg_io::{Failure, Kind, may_replace, printable, write_whole};

use crate::console::Console;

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
    /// The file, once it is known that it may be replaced by one of a kind, or by a map. `None` for standard output.
    pub fn file(&self, kind: Option<Kind>) -> Result<Option<&Path>, Failure> {
        let Some(path) = self.output.as_deref().filter(|&path| path != "-") else { return Ok(None) };
        if self.force || !path.metadata().is_ok_and(|file| file.is_file() && file.len() > 0) {
            return Ok(Some(path));
        }
        may_replace(path, kind)?;
        let mut console = Console::open()?;
        if console.is_terminal() {
            let answer = console.ask(&format!("Replace {}? [y/N] ", shown(path)), &[])?.unwrap_or_default();
            if !matches!(answer.trim().to_lowercase().as_str(), "y" | "yes") {
                return Err(Failure::new(format_args!("{} was left as it is", path.display())));
            }
        }
        Ok(Some(path))
    }
}

pub fn write(path: &Path, text: &str) -> Result<(), Failure> {
    write_whole(path, |file| file.write_all(text.as_bytes())).map_err(|error| {
        if error.kind() == io::ErrorKind::BrokenPipe { error.into() } else { Failure::new(error) }
    })
}

pub fn shown(path: &Path) -> String {
    printable(&path.to_string_lossy()).into_owned()
}
