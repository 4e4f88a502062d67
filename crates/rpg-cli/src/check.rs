//! `rpg-cli check`.

use std::io::Write;
use std::path::{Path, PathBuf};

use rpg_io::{Failure, Kind, count};
use rpg_play::check::verdict;

use crate::load;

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
    let source = load::read_either(file)?;
    if source.kind() == Kind::Encounter {
        let encounter = load::encounter_in(&source)?;
        let (party, foes) = (count(encounter.party().len(), "member"), count(encounter.foes().len(), "foe"));
        return Ok(format!("{}: {party}, {foes}: {}", source.name(), verdict(encounter.warnings())));
    }
    let checked =
        rpg_play::check::check(source.text()).map_err(|faults| source.failure(faults.as_slice()))?;
    source.warn(&checked.warnings);
    Ok(format!("{}: {}", source.name(), checked.summary))
}
