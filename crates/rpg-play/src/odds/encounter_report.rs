//! An encounter's odds in words and a table.

use rpg_core::encounter::Encounter;
use rpg_core::solve::SolveError;

use super::dungeon_report::exact_sentence;
use super::encounter::{EncounterOdds, MemberRow};
use super::estimate::WinChance;
use crate::chart::{bar, percent, table};
use crate::text::{BAD, Medium, STRONG, Text, paint};
use crate::words::count;

pub fn encounter_report(
    encounter: &Encounter,
    odds: &EncounterOdds,
    sloppy: Option<WinChance>,
    medium: Medium,
) -> Text {
    let estimate = odds.unsolved.as_ref().and_then(|unsolved| unsolved.estimate.as_ref());
    let Some(win) = odds.win.map(exact_sentence).or(estimate.map(|estimate| estimate.sentence("games")))
    else {
        return "The estimate was stopped.\n".into();
    };
    let share =
        |before: &str, win, is_exact| Text::from(before) + WinChance { win, is_exact }.painted() + ".";
    let flawless = odds.flawless.or(estimate.and_then(|estimate| estimate.flawless));
    let weakest = odds.party.iter().rev().max_by(|one, other| one.falls.total_cmp(&other.falls));
    let weakest = weakest.filter(|member| odds.party.len() > 1 && member.falls > 0.0);
    let lines = [
        Some(win),
        Some(first_move(odds.ambush).into()),
        flawless.map(|flawless| share("A win with nobody down: ", flawless, odds.flawless.is_some())),
        weakest.map(|member| {
            Text::from("Likeliest to fall: ")
                + paint(STRONG, &member.name)
                + format!(", in {} of games.", percent(member.falls))
        }),
        Some(
            odds.rounds
                .map_or("The battle may never end.".into(), |rounds| {
                    format!("It lasts {rounds:.1} rounds on average.")
                })
                .into(),
        ),
        sloppy.map(|WinChance { win, is_exact }| {
            share("A win if one choice in five is a mistake: ", win, is_exact)
        }),
    ];
    let mut text: Text = lines.into_iter().flatten().map(|line| medium.wrapped(line) + "\n").collect();
    text = text + "\n" + members(encounter, &odds.party);
    text.extend(method(odds).map(|method| Text::from("\n") + medium.wrapped(method) + "\n"));
    text
}

/// Moving first is worth much, and a file that says nothing gives it to the party.
pub fn first_move(ambush: f64) -> String {
    match ambush {
        0.0 => "The party moves first. `ambush` gives the foes a chance to.".into(),
        1.0 => "The foes move first.".into(),
        _ => format!("The foes move first in {} of games, and the party in the rest.", percent(ambush)),
    }
}

fn members(encounter: &Encounter, party: &[MemberRow]) -> Text {
    let row = |(member, hero): (&MemberRow, &rpg_core::combat::Hero)| {
        let health =
            member.health.map_or("-".into(), |health| format!("{health:.1} of {}", hero.stats().health()));
        let falls = format!("{:>6}", percent(member.falls));
        vec![
            member.name.as_str().into(),
            format!("{health:>13}").into(),
            falls.into(),
            paint(BAD, bar(member.falls)),
        ]
    };
    table(
        &["Member", "HP at the end", " Falls", ""],
        &Vec::from_iter(party.iter().zip(encounter.party()).map(row)),
    )
}

/// How the figures were found, unless all are exact.
fn method(odds: &EncounterOdds) -> Option<String> {
    let games = count(odds.simulated_games?, "simulated game");
    let Some(unsolved) = &odds.unsolved else {
        return Some(format!("The chances of a win are exact. The rest is of careful play, in {games}."));
    };
    let why = match &unsolved.why {
        Some(SolveError::PastBudget(limit)) => {
            format!(" There are no exact odds: the battle is past the solver's budget of {limit}.")
        }
        Some(other) => format!(" There are no exact odds: {other}."),
        None => String::new(),
    };
    Some(format!("These figures are of {games}.{why}"))
}
