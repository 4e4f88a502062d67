//! `rpg-cli odds dungeon`.

use std::io::Write;

use rpg_core::odds::Policy;
use rpg_io::{Failure, print_json};
use rpg_play::odds::{DungeonOdds, Question, endings, fights, report, without};
use rpg_play::text::{STRONG, paint};
use serde::Serialize;

use super::without::Flags;
use crate::args::DungeonOddsArgs;
use crate::load;
use crate::look::{coloured, medium};
use crate::progress::Spinner;

#[derive(Serialize)]
struct Object<'a> {
    #[serde(flatten)]
    odds: DungeonOdds,
    endings: Vec<endings::Row>,
    fights: Vec<fights::Row<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    without: Option<Vec<without::Row>>,
}

pub fn run(args: &DungeonOddsArgs) -> Result<(), Failure> {
    let dungeon = load::aimed(load::dungeon(args.file.as_deref())?, args.ending.as_deref())?;
    let spinner = Spinner::new();
    let (avoided, budget) = (args.avoid.clone(), args.solve.budget());
    let question = Question { avoided, mistakes: args.solve.mistakes, budget, skips_exact: args.estimate };
    let odds = DungeonOdds::solve(&dungeon, &question, &spinner).map_err(Failure::usage)?;
    let endings = endings::solve(&dungeon, odds.chance(), &odds.endings, &question, &spinner)
        .map_err(Failure::usage)?;
    let flags = Flags { each_move: args.each_move, json: args.json };
    let without = flags.rows(&question, odds.exact_work, &spinner, |request| request.dungeon(&dungeon))?;
    if args.json {
        let policy = Policy::best().with_mistakes(question.mistakes).map_err(Failure::usage)?;
        let fights = fights::solve(&dungeon, &policy, &spinner).map_err(Failure::new)?;
        drop(spinner);
        return Ok(print_json(&Object { odds, endings, fights, without })?);
    }
    drop(spinner);

    let mut text = paint(STRONG, dungeon.title());
    text.extend(dungeon.aim().map(|ending| format!(", played for the ending `{}`", ending.id())));
    if !args.avoid.is_empty() {
        text += format!(", avoiding {}", args.avoid.join(" and "));
    }
    if args.solve.mistakes > 0.0 {
        text += format!(", with mistakes of {}", args.solve.mistakes);
    }
    text = text + "\n" + report(&dungeon, &odds, &endings, medium());
    text += without::report(without.as_deref(), false, medium());
    Ok(write!(rpg_io::stdout(), "{}", coloured(&text))?)
}
