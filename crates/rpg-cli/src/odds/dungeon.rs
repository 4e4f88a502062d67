//! `rpg-cli odds dungeon`.

use std::io::Write;

use rpg_io::{Failure, print_json};
use rpg_play::odds::{DungeonOdds, Question, fights, report};
use rpg_play::text::{STRONG, paint};
use serde::Serialize;

use crate::args::DungeonOddsArgs;
use crate::look::{coloured, medium};
use crate::progress::Spinner;

#[derive(Serialize)]
struct Object<'a> {
    #[serde(flatten)]
    odds: DungeonOdds,
    fights: Vec<fights::Row<'a>>,
}

pub fn run(args: &DungeonOddsArgs) -> Result<(), Failure> {
    let dungeon = crate::dungeon::load(args.file.as_deref())?;
    let spinner = Spinner::new();
    let (avoided, budget) = (args.avoid.clone(), args.solve.budget());
    let question = Question { avoided, mistakes: args.solve.mistakes, budget, skips_exact: args.estimate };
    let odds = DungeonOdds::solve(&dungeon, &question, &spinner)
        .map_err(|error| Failure::usage(format_args!("--avoid: {error}")))?;
    let fights = if args.json || odds.rooms.is_none() {
        fights::solve(&dungeon, &spinner).map_err(Failure::new)?
    } else {
        Vec::new()
    };
    drop(spinner);

    if args.json {
        return Ok(print_json(&Object { odds, fights: fights.iter().map(fights::Solved::row).collect() })?);
    }
    let mut text = paint(STRONG, dungeon.title());
    if !args.avoid.is_empty() {
        text += format!(", avoiding {}", args.avoid.join(" and "));
    }
    if args.solve.mistakes > 0.0 {
        text += format!(", with mistakes of {}", args.solve.mistakes);
    }
    text = text + "\n" + report(&dungeon, &odds, medium());
    if !fights.is_empty() {
        text = text + "\nEach fight alone, for the hero as they start:\n" + fights::to_table(&fights);
    }
    Ok(write!(rpg_io::stdout(), "{}", coloured(&text))?)
}
