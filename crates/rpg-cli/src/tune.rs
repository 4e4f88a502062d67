//! `rpg-cli tune`.

use std::io::Write;

use rpg_core::odds::{Policy, Solver, Tunable, TuneError, Vary};
use rpg_io::{Failure, print_json, printable};
use rpg_play::chart::table;
use rpg_play::odds::{WinChance, what_is_large};
use rpg_play::text::{GOOD, PLAIN, STRONG, Text, paint};
use rpg_play::watch::Watch;
use serde_json::json;

use crate::args::{TuneArgs, Varied};
use crate::load::{self, Content};
use crate::look::{coloured, medium};
use crate::progress::Spinner;

pub fn run(args: &TuneArgs) -> Result<(), Failure> {
    match load::either(&args.file)? {
        Content::Dungeon(dungeon) => {
            let dungeon = load::aimed(dungeon, args.ending.as_deref())?;
            tune(&dungeon, args, || {
                format!("The dungeon is past the budget for exact odds. {}", what_is_large(&dungeon))
            })
        }
        Content::Encounter(_) if args.ending.is_some() => Err(load::no_ending("an encounter has no endings")),
        Content::Encounter(encounter) => {
            tune(&encounter, args, || "The battle is past the budget for exact odds.".into())
        }
    }
}

fn tune(game: &impl Tunable, args: &TuneArgs, why_inexact: impl Fn() -> String) -> Result<(), Failure> {
    let spinner = Spinner::new();
    let policy = Policy::best().with_mistakes(args.solve.mistakes).map_err(Failure::usage)?;
    let (vary, subject, heading) = match args.vary {
        Varied::Health => (Vary::Health, "", "Health"),
        Varied::Count => (Vary::Count, "count", " Count"),
    };
    let solver = Solver::new(policy).with_budget(spinner.watching(subject, args.solve.budget()));
    let tuning = solver.tune(game, &args.monster, vary, args.win);
    drop(spinner);
    let tuning = tuning.map_err(|error| match error {
        TuneError::BadChance => Failure::usage(format_args!("--win: {error}, as in --win 80%")),
        TuneError::UnknownMonster { .. } => Failure::usage(format_args!("--monster: {error}")),
        _ => Failure::new(error),
    })?;

    if args.json {
        let trial = |value: u32, win: f64| json!({ vary.to_string(): value, "win": win });
        let mut answer = trial(tuning.value, tuning.win);
        answer["estimated"] = tuning.is_estimate.into();
        answer["tried"] = tuning.tried.iter().map(|(&value, &win)| trial(value, win)).collect();
        if vary == Vary::Count {
            answer["counts"] = tuning.counts.into();
        }
        return Ok(print_json(&answer)?);
    }
    let row = |(&value, win): (&u32, &f64)| {
        let style = if value == tuning.value { GOOD.bold() } else { PLAIN };
        let win = if tuning.is_estimate {
            WinChance { win: *win, is_exact: false }.to_string()
        } else if *win > 0.999_999 && *win < 1.0 {
            ">0.999999".into()
        } else {
            format!("{win:.6}")
        };
        vec![paint(style, format_args!("{value:>6}")), paint(style, win)]
    };
    let mut setting = paint(STRONG, format_args!("{vary} = {}", tuning.value));
    if vary == Vary::Count && tuning.counts.len() > 1 {
        let counts = Vec::from_iter(tuning.counts.iter().map(ToString::to_string));
        setting += format!(" in all ({} in the order of its entries)", counts.join(" + "));
    }
    let wanted = (args.win * 1e12).round() / 1e10;
    let summary = Text::from(format!("Give `{}` ", printable(&args.monster)))
        + setting
        + if vary == Vary::Count && !tuning.tried.contains_key(&(tuning.value + 1)) {
            format!(": that is the limit, and the chance is still at least {wanted}%.")
        } else if tuning.is_estimate {
            format!(
                ": the most found at which careful play wins {wanted}% or more of its simulated games. {}",
                why_inexact()
            )
        } else {
            format!(": the most at which best play still wins at least {wanted}%.")
        };
    let aim =
        args.ending.as_deref().map(|id| format!(" Only the ending `{}` counts as a win.", printable(id)));
    let rows: Vec<_> = tuning.tried.iter().map(row).collect();
    let text = medium().wrapped(summary + aim.unwrap_or_default()) + "\n\n" + table(&[heading, "Win"], &rows);
    Ok(write!(rpg_io::stdout(), "{}", coloured(&text))?)
}
