//! The odds of a dungeon or an encounter, ready to show.

use rpg_core::dungeon::Room;
use rpg_core::encounter::Encounter;
use rpg_core::odds::{Area, Spent};
use rpg_play::chart::percent;
use rpg_play::check::parse;
use rpg_play::map::{Overlay, picture};
use rpg_play::odds::{
    Comparisons, DungeonOdds, EncounterOdds, LEAST_SPENT, MemberRow, OtherWay, Question, RoomRow, Unsolved,
    WinChance, endings, first_move, left_out, other_ways, what_is_large,
};
use rpg_play::words::count;
use serde::{Deserialize, Serialize};
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use crate::js::{Answer, Page, refusal, to_js};

#[derive(Serialize, Deserialize, Tsify)]
pub struct Share {
    value: f64,
    percent: String,
}

impl Share {
    pub fn of(value: f64) -> Self {
        // Only a certainty may be rounded to 1.
        Self { value: if value < 1.0 { value.min(1.0 - 1e-9) } else { value }, percent: percent(value) }
    }

    /// No sample shows that every game is won.
    pub fn sampled(value: f64) -> Self {
        Self::of(value.min(0.999))
    }
}

#[derive(Serialize, Deserialize, Tsify)]
struct Headline {
    win: Share,
    /// How it was found, unless it is exact.
    method: Option<String>,
}

impl Headline {
    fn of(win: Option<f64>, unsolved: Option<&Unsolved>) -> Answer<Self> {
        let estimate = match (win, unsolved.and_then(|unsolved| unsolved.estimate.as_ref())) {
            (Some(win), _) => return Ok(Self { win: Share::of(win), method: None }),
            (None, estimate) => estimate.ok_or_else(|| refusal("No odds could be found."))?,
        };
        let ([low, high], games) = (estimate.ends(), count(estimate.games, "simulated game"));
        let method = format!(
            "It is too large for exact odds. These are of careful play in {games}, which wins {low} to {high}. So best play wins at least {low}."
        );
        Ok(Self { win: Share::sampled(estimate.win), method: Some(method) })
    }
}

#[derive(Serialize, Deserialize, Tsify)]
pub struct DungeonFigures {
    headline: Headline,
    rooms: Vec<RoomFigures>,
    /// The ids of the likeliest route's rooms.
    route: Vec<String>,
    /// The last monster on it.
    last: Option<String>,
    note: Option<String>,
    /// How often each of a story's endings comes, if that is known.
    endings: Vec<f64>,
}

#[derive(Serialize, Tsify)]
pub struct EndingFigures {
    name: String,
    wins: bool,
    /// Playing for it, and playing for a win. An estimate says "about".
    best: String,
    chance: String,
}

#[derive(Serialize, Deserialize, Tsify)]
struct RoomFigures {
    id: String,
    name: String,
    visit: Share,
    lost: Share,
    health: Option<f64>,
}

#[wasm_bindgen(js_name = solveDungeon)]
pub fn solve_dungeon(text: &str, mistakes: f64) -> Answer<Ts<DungeonFigures>> {
    let dungeon = parse(text)?;
    let odds = DungeonOdds::solve(&dungeon, &Question { mistakes, ..Question::default() }, &Page)?;
    let has_health = dungeon.health_matters();
    let row = |(room, odds): (&Room, &RoomRow)| RoomFigures {
        id: room.id().into(),
        name: room.name().into(),
        visit: Share::of(odds.visit),
        lost: Share::of(odds.lost),
        health: odds.health.filter(|_| has_health),
    };
    let route = odds.route.unwrap_or_default();
    let no_table = odds.no_table.map(|why| format!("There is no table by room: {why}."));
    let large = odds.unsolved.as_ref().map(|_| what_is_large(&dungeon));
    let lacking = left_out(&odds.left_out).into_iter().map(|words| format!("Left out of {words}."));
    let notes = Vec::from_iter(no_table.or(large).into_iter().chain(lacking));
    to_js(&DungeonFigures {
        headline: Headline::of(odds.win, odds.unsolved.as_ref())?,
        rooms: dungeon.rooms().iter().zip(odds.rooms.iter().flatten()).map(row).collect(),
        last: route
            .iter()
            .rev()
            .find_map(|id| dungeon.room(id)?.monsters().last())
            .map(|foe| foe.name().into()),
        route,
        note: (!notes.is_empty()).then(|| notes.join(" ")),
        endings: odds.endings,
    })
}

/// Each ending takes a solve of its own, so these come after the figures.
#[wasm_bindgen(js_name = solveEndings)]
pub fn solve_endings(
    text: &str,
    mistakes: f64,
    figures: Ts<DungeonFigures>,
) -> Answer<Vec<Ts<EndingFigures>>> {
    let DungeonFigures { headline, endings, .. } = figures.to_rust()?;
    let win = WinChance { win: headline.win.value, is_exact: headline.method.is_none() };
    let rows = endings::solve(
        &parse(text)?,
        Some(win),
        &endings,
        &Question { mistakes, ..Question::default() },
        &Page,
    )?;
    let shown = |row: endings::Row| {
        let [best, chance] = row.figures();
        to_js(&EndingFigures { name: row.ending, wins: row.wins, best, chance })
    };
    rows.into_iter().map(shown).collect()
}

/// It solves nothing. The figures, if there are any yet, are drawn over it.
#[wasm_bindgen(js_name = drawDungeon)]
pub fn draw_dungeon(text: &str, figures: Option<Ts<DungeonFigures>>) -> Answer<String> {
    let row = |room: RoomFigures| RoomRow {
        room: room.id,
        visit: room.visit.value,
        lost: room.lost.value,
        health: room.health,
    };
    let figures = figures.map(|figures| figures.to_rust()).transpose()?;
    let overlay = figures.filter(|figures| !figures.rooms.is_empty()).map(
        |DungeonFigures { headline, rooms, route, .. }| {
            let win = WinChance { win: headline.win.value, is_exact: headline.method.is_none() };
            Overlay::new(win, route, &Vec::from_iter(rooms.into_iter().map(row)))
        },
    );
    Ok(picture(&parse(text)?, overlay.as_ref()))
}

#[derive(Serialize, Tsify)]
pub struct EncounterFigures {
    headline: Headline,
    flawless: Option<Share>,
    verdict: String,
    wipe: Share,
    /// The chance that somebody dies.
    death: Share,
    /// The chance that somebody drops.
    fall: Share,
    /// Whether those three are exact, and the members' too.
    is_exact: bool,
    /// Who moves first, as a sentence.
    first: String,
    /// A sentence for each fighter who lacks something.
    left_out: Vec<String>,
    /// Each fighter and move, with how many it catches.
    areas: Vec<(String, String)>,
    /// `None` if the battle may never end.
    rounds: Option<f64>,
    party: Vec<MemberFigures>,
    other_ways: Vec<OtherWay>,
}

#[derive(Serialize, Tsify)]
struct MemberFigures {
    name: String,
    falls: Share,
    dies: Share,
    health: Option<f64>,
    /// Each thing, with how much of it goes on average.
    spent: Vec<(String, String)>,
}

/// Each takes longer than the one before.
#[derive(Clone, Copy, PartialEq, Deserialize, Tsify)]
#[serde(rename_all = "snake_case")]
pub enum Depth {
    Rough,
    Final,
    /// With the other ways to play.
    Compared,
}

#[wasm_bindgen(js_name = solveEncounter)]
pub fn solve_encounter(text: &str, mistakes: f64, depth: Ts<Depth>) -> Answer<Ts<EncounterFigures>> {
    let (encounter, question) =
        (Encounter::from_toml(text, &rpg_play::bestiary())?, Question { mistakes, ..Question::default() });
    let odds = match depth.to_rust()? {
        Depth::Rough => EncounterOdds::glance(&encounter, &question, &Page).unwrap_or_default(),
        depth => {
            let is_wanted = depth == Depth::Compared;
            let comparisons = Comparisons { picks: is_wanted, mistakes: is_wanted };
            EncounterOdds::solve(&encounter, &question, comparisons, &Page)?
        }
    };
    let estimated = odds.unsolved.as_ref().and_then(|unsolved| unsolved.estimate.as_ref()?.flawless);
    let spent = |each: &Spent| (each.name.clone(), format!("{:.1} of {}", each.mean, each.size));
    let row = |member: &MemberRow| MemberFigures {
        name: member.name.clone(),
        falls: Share::of(member.falls),
        dies: Share::of(member.dies),
        health: member.health,
        spent: member.spent.iter().filter(|each| each.mean >= LEAST_SPENT).map(spent).collect(),
    };
    let area = |area: &Area| (area.fighter.clone(), format!("{} catches {}", area.name, area.catches));
    to_js(&EncounterFigures {
        headline: Headline::of(odds.win, odds.unsolved.as_ref())?,
        flawless: odds.flawless.map(Share::of).or(estimated.map(Share::sampled)),
        verdict: odds.verdict.ok_or_else(|| refusal("No odds could be found."))?.to_string(),
        wipe: Share::of(odds.risks.wipe),
        death: Share::of(odds.risks.death),
        fall: Share::of(odds.risks.fall),
        is_exact: odds.risks.simulated_games.is_none(),
        first: first_move(&odds),
        left_out: left_out(&odds.left_out),
        areas: odds.areas.iter().map(area).collect(),
        rounds: odds.rounds,
        party: odds.party.iter().map(row).collect(),
        other_ways: other_ways(&encounter, &odds),
    })
}
