//! `rpg-cli odds encounter`.

use std::io::Write;

use rpg_io::{Failure, print_json};
use rpg_play::odds::{EncounterOdds, Question, encounter_report};
use rpg_play::text::{STRONG, paint};

use crate::args::EncounterOddsArgs;
use crate::look::{coloured, medium};
use crate::progress::Spinner;

pub fn run(args: &EncounterOddsArgs) -> Result<(), Failure> {
    let encounter = crate::load::encounter(args.file.as_deref())?;
    let (spinner, mistakes) = (Spinner::new(), args.solve.mistakes);
    let question =
        Question { avoided: Vec::new(), mistakes, budget: args.solve.budget(), skips_exact: args.estimate };
    let mut odds = EncounterOdds::solve(&encounter, &question, &spinner).map_err(Failure::usage)?;
    let sloppy =
        (!args.json && mistakes == 0.0).then(|| odds.add_mistakes(&encounter, &question, &spinner)).flatten();
    drop(spinner);
    if args.json {
        return Ok(print_json(&odds)?);
    }
    let mut text = paint(STRONG, encounter.title());
    if mistakes > 0.0 {
        text += format!(", with mistakes of {mistakes}");
    }
    text = text + "\n" + encounter_report(&encounter, &odds, sloppy, medium());
    Ok(write!(rpg_io::stdout(), "{}", coloured(&text))?)
}
