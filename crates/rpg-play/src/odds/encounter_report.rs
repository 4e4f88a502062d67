//! An encounter's odds in words and tables.

use rpg_core::combat::Hero;
use rpg_core::encounter::Encounter;
use rpg_core::monster::Targeting;
use rpg_core::odds::{Area, Spent, Verdict};
use rpg_core::solve::SolveError;
use serde::Serialize;

use super::dungeon_report::exact_sentence;
use super::encounter::{EncounterOdds, MemberRow, Risks, all_pick};
use super::estimate::{WinChance, margin};
use super::left_out::left_out;
use crate::chart::{bar, percent, table};
use crate::rows::{Rows, list};
use crate::text::{BAD, FAINT, GOOD, Medium, STRONG, Text, WARNING, paint};
use crate::words::count;

/// Less than this of a thing is not worth listing as spent.
pub const LEAST_SPENT: f64 = 0.05;

/// The verdict and what it rests on, then the cost, the range, what was assumed, and how it was all found.
pub fn encounter_report(encounter: &Encounter, odds: &EncounterOdds, medium: Medium) -> Text {
    let Some(verdict) = odds.verdict else { return "The estimate was stopped.\n".into() };
    let parts = [
        Text::from("Verdict: ") + painted(verdict) + "\n" + risks(odds.risks),
        members(encounter, odds) + costs(encounter, odds, medium),
        comparisons(encounter, odds),
        assumptions(odds, medium),
        medium.wrapped(method(odds)) + "\n",
    ];
    Text::join(parts.into_iter().filter(|part| !part.is_empty()), "\n")
}

/// One line, for a [glance](EncounterOdds::glance).
pub fn first_look(odds: &EncounterOdds) -> String {
    let [wipe, death, fall] =
        [odds.risks.wipe, odds.risks.death, odds.risks.fall].map(|chance| 100.0 * chance);
    format!("Roughly: wiped out {wipe:.0}%, somebody dies {death:.0}%, somebody drops {fall:.0}%")
}

/// Moving first is worth much, and a file that says nothing gives it to the party.
pub fn first_move(odds: &EncounterOdds) -> String {
    match (odds.initiative, odds.ambush) {
        (true, 0.0) => "Initiative is rolled, and nobody is surprised.".into(),
        (true, 1.0) => "Initiative is rolled, and the party loses its first turns to an ambush.".into(),
        (true, ambush) => {
            format!(
                "Initiative is rolled. In {} of games, an ambush costs the party its first turns.",
                percent(ambush)
            )
        }
        (false, 0.0) => "The party moves first. `ambush` gives the foes a chance to.".into(),
        (false, 1.0) => "The foes move first.".into(),
        (false, ambush) => {
            format!("The foes move first in {} of games, and the party in the rest.", percent(ambush))
        }
    }
}

fn painted(verdict: Verdict) -> Text {
    let style = match verdict {
        Verdict::Easy | Verdict::Medium => GOOD,
        Verdict::Hard => WARNING,
        _ => BAD,
    };
    paint(style.bold(), verdict)
}

fn risks(risks: Risks) -> Text {
    let about = if risks.simulated_games.is_some() { "about " } else { "" };
    let row = |(words, chance): (&str, f64)| {
        let figure = paint(STRONG, format_args!("{:>6}", percent(chance)));
        (Text::from(format!("  {words:<24}{about}")) + figure + "  " + paint(BAD, bar(chance))).trim_end()
            + "\n"
    };
    let rows = [
        ("The party is wiped out", risks.wipe),
        ("Somebody dies", risks.death),
        ("Somebody drops", risks.fall),
    ];
    rows.into_iter().map(row).collect()
}

fn members(encounter: &Encounter, odds: &EncounterOdds) -> Text {
    let row = |(member, hero): (&MemberRow, &Hero)| {
        let health =
            member.health.map_or("-".into(), |health| format!("{health:.1} of {}", hero.stats().health()));
        let [falls, dies] = [member.falls, member.dies].map(|chance| format!("{:>6}", percent(chance)));
        vec![member.name.as_str().into(), falls.into(), dies.into(), format!("{health:>13}").into()]
    };
    let rows = Vec::from_iter(odds.party.iter().zip(encounter.party()).map(row));
    table(&["Member", " Drops", "  Dies", "HP at the end"], &rows) + "\n"
}

fn costs(encounter: &Encounter, odds: &EncounterOdds, medium: Medium) -> Text {
    let mut rows = Rows::new(medium);
    let full: f64 = encounter.party().iter().map(|hero| f64::from(hero.stats().health())).sum();
    let left = odds.party.iter().map(|member| member.health).sum::<Option<f64>>();
    rows.add(
        "Lasts",
        odds.rounds.zip(left).map_or("The battle may never end.".into(), |(rounds, left)| {
            format!(
                "{rounds:.1} rounds on average, and leaves the party {:.0}% of its health.",
                100.0 * left / full
            )
        }),
    );
    let mut label = "Spent";
    for member in &odds.party {
        let words = |each: &Spent| format!("{} {:.1} of {}", each.name, each.mean, each.size);
        let spent =
            list(member.spent.iter().filter(|each| each.mean >= LEAST_SPENT).map(words), ", ", medium);
        if !spent.is_empty() {
            rows.add(std::mem::take(&mut label), Text::from(format!("{}: ", member.name)) + spent);
        }
    }
    rows.text
}

/// The risks if the fight is played in another way.
#[derive(Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct OtherWay {
    /// What follows "if".
    words: &'static str,
    /// Of a wipe, a death and a drop.
    figures: [String; 3],
    /// The margin of an estimate, or that this is how the encounter is written.
    note: String,
}

/// Those that the odds were asked to compare.
pub fn other_ways(encounter: &Encounter, odds: &EncounterOdds) -> Vec<OtherWay> {
    let way = |words, risks: Risks, is_written: bool| {
        let chances = [risks.wipe, risks.death, risks.fall];
        let rough = risks.simulated_games.filter(|_| !is_written);
        let figure = |chance: f64| rough.map_or(percent(chance), |_| format!("{:.0}%", 100.0 * chance));
        let note = match rough {
            Some(games) => format!(
                "± {:.0}",
                chances.map(|chance| 100.0 * margin(chance, games)).into_iter().fold(1.0, f64::max)
            ),
            None => if is_written { "as written" } else { "" }.into(),
        };
        OtherWay { words, figures: chances.map(figure), note }
    };
    let mut ways = Vec::new();
    if let Some(picks) = &odds.picks {
        ways.push(way("the foes pick at random", picks.random, all_pick(encounter, Targeting::Random)));
        ways.push(way("the foes pick the weakest", picks.weakest, all_pick(encounter, Targeting::Weakest)));
    }
    ways.extend(odds.sloppy.map(|sloppy| way("one choice in five is a mistake", sloppy, false)));
    ways
}

fn comparisons(encounter: &Encounter, odds: &EncounterOdds) -> Text {
    let row = |OtherWay { words, figures, note }| {
        let figures = figures.map(|figure| format!("{figure:>9}").into());
        Vec::from_iter([words.into()].into_iter().chain(figures).chain([paint(FAINT, note)]))
    };
    let rows = Vec::from_iter(other_ways(encounter, odds).into_iter().map(row));
    if rows.is_empty() {
        Text::default()
    } else {
        table(&["If", "Wiped out", "  A death", "   A drop", ""], &rows)
    }
}

fn assumptions(odds: &EncounterOdds, medium: Medium) -> Text {
    let mut rows = Rows::new(medium);
    rows.add("Order", first_move(odds));
    let catches = |area: &Area| {
        format!("{} catches {}", if area.name.is_empty() { "a move" } else { &area.name }, area.catches)
    };
    for (at, areas) in odds.areas.chunk_by(|one, next| one.fighter == next.fighter).enumerate() {
        let areas =
            Text::from(format!("{}: ", areas[0].fighter)) + list(areas.iter().map(catches), ", ", medium);
        rows.add(if at == 0 { "Areas" } else { "" }, areas);
    }
    for (at, words) in left_out(&odds.left_out).into_iter().enumerate() {
        rows.add(if at == 0 { "Left out" } else { "" }, words);
    }
    rows.text
}

/// The chance of a win, and how the figures were found.
fn method(odds: &EncounterOdds) -> Text {
    let estimate = odds.unsolved.as_ref().and_then(|unsolved| unsolved.estimate.as_ref());
    let mut text = Text::default();
    text.extend(odds.win.map(exact_sentence).or(estimate.map(|estimate| estimate.sentence("games"))));
    text.extend(odds.flawless.map(|win| {
        Text::from(" Playing to keep everybody up, it can win with nobody down in ")
            + WinChance { win, is_exact: true }.painted()
            + "."
    }));
    let Some(games) = odds.risks.simulated_games.map(|games| count(games, "simulated game")) else {
        return text;
    };
    text + match odds.unsolved.as_ref().map(|unsolved| &unsolved.why) {
        None => format!(" That is exact. The rest is of careful play, in {games}."),
        Some(None) => format!(" These figures are of {games}."),
        Some(Some(SolveError::PastBudget(limit))) => {
            format!(" These figures are of {games}, as the battle is past the solver's budget of {limit}.")
        }
        Some(Some(other)) => format!(" These figures are of {games}. There are no exact odds: {other}."),
    }
}
