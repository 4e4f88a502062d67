//! A dungeon's odds in words and a table.

use rpg_core::dungeon::{Dungeon, Room};
use rpg_core::solve::SolveError;

use super::dungeon::{DungeonOdds, RoomRow};
use super::endings;
use super::estimate::Unsolved;
use super::left_out::left_out;
use super::size::what_is_large;
use crate::chart::{bar, percent, table};
use crate::rows::Rows;
use crate::text::{BAD, Medium, STRONG, Text, paint};
use crate::words::count;

pub fn report(dungeon: &Dungeon, odds: &DungeonOdds, endings: &[endings::Row], medium: Medium) -> Text {
    let mut text = in_words(dungeon, odds, medium);
    text.extend((!endings.is_empty()).then(|| endings::report(endings, medium)));
    text.extend(odds.rooms.as_ref().map(|rows| rooms(dungeon, rows)));
    let mut rows = Rows::new(medium);
    for (at, words) in left_out(&odds.left_out).into_iter().enumerate() {
        rows.add(if at == 0 { "Left out" } else { "" }, words);
    }
    text.extend((!odds.left_out.is_empty()).then(|| Text::from("\n") + rows.text));
    text
}

/// All but the table.
pub fn in_words(dungeon: &Dungeon, odds: &DungeonOdds, medium: Medium) -> Text {
    let mut text = Text::default();
    text.extend(odds.win.map(|win| exact_sentence(win) + "\n\n"));
    let names: Vec<_> =
        odds.route.iter().flatten().filter_map(|id| dungeon.room(id)).map(Room::name).collect();
    if !names.is_empty() {
        text += medium.wrapped(format!("The likeliest route: {}.", names.join(" > "))) + "\n\n";
    }
    text.extend(odds.unsolved.as_ref().map(|why| medium.wrapped(unsolved(dungeon, why)) + "\n\n"));
    text.extend(
        odds.no_table.as_ref().map(|why| medium.wrapped(format!("There is no table by room: {why}.")) + "\n"),
    );
    text
}

pub(super) fn exact_sentence(win: f64) -> Text {
    let exactly = match format!("{win:.12}") {
        digits if win < 1.0 && digits.starts_with('1') => "all but under 1 in a trillion".into(),
        digits => digits,
    };
    Text::from("Best play wins ") + paint(STRONG, percent(win)) + format!(" of games ({exactly}).")
}

fn unsolved(dungeon: &Dungeon, Unsolved { why, estimate }: &Unsolved) -> Text {
    let why = why.as_ref().map(|why| match why {
        SolveError::PastBudget(limit) => {
            format!(
                "There are no exact odds: the dungeon is past the solver's budget of {limit}. {}",
                what_is_large(dungeon)
            )
        }
        other => format!("There are no exact odds: {other}."),
    });
    let Some(estimate) = estimate else {
        return why.unwrap_or_else(|| "The estimate was stopped.".into()).into();
    };
    estimate.sentence("games")
        + format!("\nThose figures and the table are of {}.", count(estimate.games, "simulated game"))
        + why.map(|why| format!("\n{why}")).unwrap_or_default()
}

fn rooms(dungeon: &Dungeon, rows: &[RoomRow]) -> Text {
    // A loss that is too small for its figure has no long bar.
    let worst = rows.iter().map(|room| room.lost).fold(0.01, f64::max);
    let has_health = dungeon.health_matters() && rows.iter().any(|room| room.health.is_some());
    let row = |(room, odds): (&Room, &RoomRow)| {
        let health = odds.health.map(|health| format!("{health:.0}")).unwrap_or_default();
        let lost = if odds.lost > 0.0 { percent(odds.lost) } else { String::new() };
        let mut cells = vec![room.name().into(), format!("{:>7}", percent(odds.visit)).into()];
        cells.extend(has_health.then(|| format!("{health:>13}").into()));
        cells.extend([format!("{lost:>9}").into(), paint(BAD, bar(odds.lost / worst / 2.0))]);
        cells
    };
    let rows: Vec<_> = dungeon.rooms().iter().zip(rows).map(row).collect();
    let mut headings = vec!["Room", "Visited"];
    headings.extend(has_health.then_some("HP on arrival").into_iter().chain(["Lost here", ""]));
    table(&headings, &rows)
}
