//! `rpg-cli odds dungeon`.

use std::io::Write;

use rpg_core::dungeon::{Dungeon, Room};
use rpg_core::odds::{DungeonReport, DungeonSolver, RoomOdds};
use rpg_core::simulation::{DungeonPolicy, DungeonSimulation, Tally};
use rpg_core::solve::{Budget, SolveError};
use rpg_io::{Failure, count, print_json};
use serde_json::{Value, json};

use super::fights;
use crate::args::DungeonOddsArgs;
use crate::chart::{bar, percent, table};
use crate::look::{BAD, STRONG, paint, wrapped};
use crate::progress::Spinner;

enum Answer {
    Exact {
        win: f64,
        report: Result<DungeonReport, SolveError>,
    },
    /// There is no estimate with rooms to avoid, as the simulated hero would not.
    Unsolved {
        why: SolveError,
        estimate: Option<Tally>,
    },
}

pub fn run(args: &DungeonOddsArgs) -> Result<(), Failure> {
    let dungeon = crate::dungeon::load(args.file.as_deref())?;
    let spinner = Spinner::new();
    let answer = solve(&dungeon, &args.avoid, &spinner)?;
    let is_exact = matches!(answer, Answer::Exact { .. });
    let fights = if args.json || !is_exact { fights::solve(&dungeon, &spinner)? } else { Vec::new() };
    drop(spinner);

    if args.json {
        let mut object = to_json(&dungeon, &answer);
        object["fights"] = fights::to_json(&fights);
        return Ok(print_json(&object)?);
    }
    let avoiding = if args.avoid.is_empty() {
        String::new()
    } else {
        format!(", avoiding {}", args.avoid.join(" and "))
    };
    let mut text = format!("{}{avoiding}\n", paint(STRONG, dungeon.title()));
    text += &match answer {
        Answer::Exact { win, report } => {
            let details = match report {
                Ok(report) => route(&dungeon, &report) + &rooms(&dungeon, &report),
                Err(why) => wrapped(&format!("There is no table by room: {why}.")) + "\n",
            };
            format!("Best play wins {} of games ({win:.12}).\n\n{details}", paint(STRONG, percent(win)))
        }
        Answer::Unsolved { why, estimate } => unsolved(&why, estimate.as_ref()),
    };
    if !fights.is_empty() {
        text += &format!("\nEach fight alone, for the hero as they start:\n{}", fights::to_table(&fights));
    }
    Ok(write!(rpg_io::stdout(), "{text}")?)
}

fn solve(dungeon: &Dungeon, avoided: &[String], spinner: &Spinner) -> Result<Answer, Failure> {
    let solver = DungeonSolver::new(dungeon).with_budget(spinner.watching(Budget::default()));
    let solver = avoided.iter().try_fold(solver, |solver, room| solver.avoiding(room));
    let mut solver = solver.map_err(|error| Failure::usage(format_args!("--avoid: {error}")))?;
    Ok(match solver.win() {
        Ok(win) => {
            let report = solver.report();
            // Rounding can leave a certain win a hair under 1.
            let is_certain =
                report.as_ref().is_ok_and(|report| report.rooms.iter().all(|room| room.lost == 0.0));
            Answer::Exact { win: if is_certain { 1.0 } else { win }, report }
        }
        Err(why) => Answer::Unsolved { why, estimate: avoided.is_empty().then(|| estimate(dungeon)) },
    })
}

/// Up to 10,000 games, and fewer if they are long.
fn estimate(dungeon: &Dungeon) -> Tally {
    let (simulation, mut tally) = (DungeonSimulation::new(dungeon, DungeonPolicy::Careful), Tally::default());
    while tally.games() < 10_000 && tally.turns() < 5_000_000 {
        let next = tally.games();
        tally = tally.merge(simulation.run(1, next..10_000.min(next + next / 4 + 1)));
    }
    tally
}

fn to_json(dungeon: &Dungeon, answer: &Answer) -> Value {
    match answer {
        Answer::Exact { win, report } => {
            let room = |(room, odds): (&Room, &RoomOdds)| {
                let health = (odds.visit > 0.0).then(|| odds.arrival.mean());
                json!({ "room": room.id(), "visit": odds.visit, "lost": odds.lost, "health": health })
            };
            let report = report.as_ref().ok();
            let rooms =
                report.map(|report| dungeon.rooms().iter().zip(&report.rooms).map(room).collect::<Value>());
            json!({ "win": win, "risk": 1.0 - win, "rooms": rooms, "route": report.map(|report| &report.route) })
        }
        Answer::Unsolved { why, estimate } => {
            let estimate = estimate.as_ref().map(|tally| {
                let interval = <[f64; 2]>::from(tally.interval().into_inner());
                json!({ "win": tally.rate(), "interval": interval, "policy": "careful", "games": tally.games() })
            });
            json!({ "win": null, "risk": null, "rooms": null, "route": null, "why": why.to_string(), "estimate": estimate })
        }
    }
}

fn unsolved(why: &SolveError, estimate: Option<&Tally>) -> String {
    let why = match why {
        SolveError::PastBudget(limit) => format!("the dungeon is past the solver's budget of {limit}"),
        other => other.to_string(),
    };
    let estimate = estimate.map(|tally| {
        let (low, high) = tally.interval().into_inner();
        format!(
            "\nAn estimate, not best play: careful play won {} of {} ({} to {}). Best play wins at least as often.",
            percent(tally.rate()),
            count(tally.games(), "simulated game"),
            percent(low),
            percent(high)
        )
    });
    wrapped(&format!("There are no exact odds: {why}.{}", estimate.unwrap_or_default())) + "\n"
}

fn route(dungeon: &Dungeon, report: &DungeonReport) -> String {
    let names: Vec<_> = report.route.iter().filter_map(|id| dungeon.room(id)).map(Room::name).collect();
    if names.is_empty() {
        String::new()
    } else {
        wrapped(&format!("The likeliest route: {}.", names.join(" > "))) + "\n\n"
    }
}

fn rooms(dungeon: &Dungeon, report: &DungeonReport) -> String {
    let worst = report.rooms.iter().map(|room| room.lost).fold(f64::MIN_POSITIVE, f64::max);
    let row = |(room, odds): (&Room, &RoomOdds)| {
        let health = if odds.visit > 0.0 { format!("{:.0}", odds.arrival.mean()) } else { String::new() };
        let lost = if odds.lost > 0.0 { percent(odds.lost) } else { String::new() };
        let figures = [format!("{:>7}", percent(odds.visit)), format!("{health:>13}"), format!("{lost:>9}")];
        [room.name().into()]
            .into_iter()
            .chain(figures)
            .chain([paint(BAD, bar(odds.lost / worst / 2.0))])
            .collect()
    };
    let rows: Vec<_> = dungeon.rooms().iter().zip(&report.rooms).map(row).collect();
    table(&["Room", "Visited", "HP on arrival", "Lost here", ""], &rows)
}
