//! `rpg-cli odds encounter`.

use std::io::Write;

use rpg_io::{Failure, print_json};
use rpg_play::odds::{Comparisons, EncounterOdds, Question, encounter_report, first_look, without};
use rpg_play::text::{STRONG, paint};
use serde::Serialize;

use super::without::Flags;
use crate::args::EncounterOddsArgs;
use crate::look::{coloured, medium};
use crate::progress::Spinner;

#[derive(Serialize)]
struct Object {
    #[serde(flatten)]
    odds: EncounterOdds,
    #[serde(skip_serializing_if = "Option::is_none")]
    without: Option<Vec<without::Row>>,
}

pub fn run(args: &EncounterOddsArgs) -> Result<(), Failure> {
    let encounter = crate::load::encounter(args.file.as_deref())?;
    let (spinner, mistakes) = (Spinner::new(), args.solve.mistakes);
    let question =
        Question { avoided: Vec::new(), mistakes, budget: args.solve.budget(), skips_exact: args.estimate };
    if spinner.is_seen()
        && let Some(rough) = EncounterOdds::glance(&encounter, &question, &spinner)
    {
        spinner.show_above(&first_look(&rough));
    }
    // A script that asks about a plainer battle is not kept waiting for more than it asked.
    let comparisons = Comparisons { picks: !args.json || encounter.is_tabletop(), mistakes: !args.json };
    let odds = EncounterOdds::solve(&encounter, &question, comparisons, &spinner).map_err(Failure::usage)?;
    let flags = Flags { each_move: args.each_move, json: args.json };
    let without =
        flags.rows(&question, odds.exact_work, &spinner, |request| request.encounter(&encounter))?;
    drop(spinner);
    if args.json {
        return Ok(print_json(&Object { odds, without })?);
    }
    let mut text = paint(STRONG, encounter.title());
    if mistakes > 0.0 {
        text += format!(", with mistakes of {mistakes}");
    }
    text = text + "\n" + encounter_report(&encounter, &odds, medium());
    text += without::report(without.as_deref(), encounter.party().len() > 1, medium());
    Ok(write!(rpg_io::stdout(), "{}", coloured(&text))?)
}
