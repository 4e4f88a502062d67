//! `rpg-cli check`.

use std::io::Write;
use std::path::{Path, PathBuf};

use rpg_io::{Failure, Kind, Source};

pub fn run(files: &[PathBuf]) -> Result<(), Failure> {
    let mut passed = true;
    for file in files {
        match check(file) {
            Ok(summary) => writeln!(rpg_io::stdout(), "{summary}")?,
            Err(failure) => {
                failure.show();
                passed = false;
            }
        }
    }
    if passed { Ok(()) } else { Err(Failure::reported()) }
}

fn check(file: &Path) -> Result<String, Failure> {
    let source = Source::read(file, Kind::Dungeon)?;
    let checked =
        rpg_play::check::check(source.text()).map_err(|faults| source.failure(faults.as_slice()))?;
    source.warn(&checked.warnings);
    Ok(format!("{}: {}", source.name(), checked.summary))
}
