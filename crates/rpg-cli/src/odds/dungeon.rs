//! `rpg-cli odds dungeon`.

use std::io::Write;

use rpg_io::{Failure, print_json};
use rpg_play::odds::{DungeonOdds, fights, report};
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
    let odds = DungeonOdds::solve(&dungeon, &args.avoid, &spinner)
        .map_err(|error| Failure::usage(format_args!("--avoid: {error}")))?;
    let fights = if args.json || odds.win.is_none() {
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
    text = text + "\n" + report(&dungeon, &odds, medium());
    if !fights.is_empty() {
        text = text + "\nEach fight alone, for the hero as they start:\n" + fights::to_table(&fights);
    }
    Ok(write!(rpg_io::stdout(), "{}", coloured(&text))?)
}
