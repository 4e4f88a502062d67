//! Checking, solving and tuning a dungeon that is being written.

use std::collections::BTreeSet;
use std::ops::Range;

use rpg_core::Fault;
use rpg_core::dungeon::Room;
use rpg_core::solve::Budget;
use rpg_play::chart::percent;
use rpg_play::map::{Layout, Overlay, picture};
use rpg_play::odds::{DungeonOdds, RoomRow, in_words};
use rpg_play::text::Medium;
use rpg_play::watch::Watch;
use serde::Serialize;
use wasm_bindgen::prelude::*;

use crate::health::{Place, places_to_write};
use crate::js::{Answer, Page, to_js};
use crate::start::dungeon;

const MOST_FAULTS: usize = 100;

#[derive(Serialize)]
struct Mark<'a> {
    message: &'a str,
    line: Option<usize>,
    span: Option<Range<usize>>,
    is_warning: bool,
}

/// As JavaScript counts.
fn in_utf16(text: &str, span: Range<usize>) -> Range<usize> {
    let units = |bytes| text[..text.floor_char_boundary(bytes)].encode_utf16().count();
    units(span.start)..units(span.end)
}

fn marks<'a>(text: &str, faults: &'a [Fault]) -> Vec<Mark<'a>> {
    let mark = |fault: &'a Fault| Mark {
        message: fault.message(),
        line: fault.line(),
        span: fault.span().map(|span| in_utf16(text, span)),
        is_warning: fault.is_warning(),
    };
    faults.iter().take(MOST_FAULTS).map(mark).collect()
}

#[derive(Serialize)]
struct Reading<'a> {
    faults: Vec<Mark<'a>>,
    dungeon: Option<Outline<'a>>,
}

#[derive(Serialize)]
struct Outline<'a> {
    title: &'a str,
    map: Layout,
    monsters: BTreeSet<&'a str>,
}

/// Quick enough for every pause in typing.
#[wasm_bindgen(js_name = readDungeon, unchecked_return_type = "T.Reading")]
pub fn read_dungeon(text: &str) -> Answer {
    match rpg_play::check::parse(text) {
        Err(faults) => to_js(&Reading { faults: marks(text, faults.as_slice()), dungeon: None }),
        Ok(dungeon) => {
            let monsters = dungeon.rooms().iter().flat_map(Room::monsters).map(|foe| foe.name()).collect();
            let outline = Outline { title: dungeon.title(), map: Layout::whole(&dungeon), monsters };
            to_js(&Reading { faults: marks(text, dungeon.warnings()), dungeon: Some(outline) })
        }
    }
}

#[derive(Serialize)]
struct Verdict<'a> {
    summary: &'a str,
    faults: Vec<Mark<'a>>,
}

/// Also solves fights, to warn of rooms that no hero can pass.
#[wasm_bindgen(js_name = checkDungeon, unchecked_return_type = "T.Verdict")]
pub fn check_dungeon(text: &str) -> Answer {
    let checked = rpg_play::check::check(text)?;
    to_js(&Verdict { summary: &checked.summary, faults: marks(text, &checked.warnings) })
}

#[derive(Serialize)]
struct Odds<'a> {
    win: Option<Share>,
    rooms: Vec<Row<'a>>,
    route: Vec<&'a str>,
    /// What is known where there is no exact table by room.
    words: Option<String>,
}

#[derive(Serialize)]
struct Row<'a> {
    id: &'a str,
    name: &'a str,
    visit: Share,
    lost: Share,
    health: Option<f64>,
}

#[derive(Serialize)]
struct Share {
    value: f64,
    percent: String,
}

fn share(value: f64) -> Share {
    Share { value, percent: percent(value) }
}

fn row<'a>((room, odds): (&'a Room, &RoomRow)) -> Row<'a> {
    Row {
        id: room.id(),
        name: room.name(),
        visit: share(odds.visit),
        lost: share(odds.lost),
        health: odds.health,
    }
}

#[wasm_bindgen(js_name = solveDungeon, unchecked_return_type = "T.Odds")]
pub fn solve_dungeon(text: &str) -> Answer {
    let dungeon = dungeon(text)?;
    let odds = DungeonOdds::solve(&dungeon, &rpg_play::odds::Question::default(), &Page)?;
    to_js(&Odds {
        win: odds.win.map(share),
        rooms: dungeon.rooms().iter().zip(odds.rooms.iter().flatten()).map(row).collect(),
        route: odds.route.iter().flatten().filter_map(|id| dungeon.room(id)).map(Room::name).collect(),
        words: odds
            .route
            .is_none()
            .then(|| in_words(&dungeon, &odds, Medium::Graphical).trim_end().to_string()),
    })
}

#[derive(Serialize)]
struct Tuned {
    health: u32,
    is_estimate: bool,
    tried: Vec<Trial>,
    /// What puts that health in the text.
    changes: Vec<Change>,
}

#[derive(Serialize)]
struct Change {
    span: Range<usize>,
    text: String,
}

#[derive(Serialize)]
struct Trial {
    health: u32,
    win: Share,
}

#[wasm_bindgen(js_name = tuneDungeon, unchecked_return_type = "T.Tuned")]
pub fn tune_dungeon(text: &str, monster: &str, win: f64) -> Answer {
    let dungeon = dungeon(text)?;
    let tuning = rpg_core::odds::tune(&dungeon, monster, win, &Page.watching(Budget::default()))?;
    let tried = tuning.tried.iter().map(|(&health, &win)| Trial { health, win: share(win) }).collect();
    let health = tuning.health;
    let change = |place: Place| Change { text: place.holding(health), span: in_utf16(text, place.span) };
    let changes = places_to_write(text, &dungeon, &tuning).into_iter().flatten().map(change).collect();
    to_js(&Tuned { health, is_estimate: tuning.is_estimate, tried, changes })
}

#[wasm_bindgen(js_name = drawDungeon)]
pub fn draw_dungeon(text: &str) -> Answer<String> {
    let dungeon = dungeon(text)?;
    Ok(picture(&dungeon, Overlay::solve(&dungeon, &Page).as_ref()))
}
