//! Checking a file, and marking its faults.

use std::collections::BTreeSet;
use std::ops::Range;

use rpg_core::Fault;
use rpg_core::odds::{DeadEnd, check_story};
use rpg_core::outline::Outline as FileOutline;
use rpg_play::map::Layout;
use serde::Serialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use crate::js::{self, Answer, refusal, to_js};
use crate::made::{Made, Written};

const MOST_FAULTS: usize = 100;

/// A part of a text, in UTF-16 as JavaScript counts.
#[derive(Serialize, Tsify)]
pub struct Extent {
    start: usize,
    end: usize,
}

impl Extent {
    pub fn of(text: &str, bytes: Range<usize>) -> Self {
        let units = |bytes| text[..text.floor_char_boundary(bytes)].encode_utf16().count();
        Self { start: units(bytes.start), end: units(bytes.end) }
    }
}

#[derive(Serialize, Tsify)]
struct Mark {
    message: String,
    line: Option<usize>,
    span: Option<Extent>,
    is_warning: bool,
    /// If it is of a dead end that can be played from, the place of that among the story's.
    dead_end: Option<usize>,
}

fn marks(text: &str, faults: &[Fault], dead_ends: &[DeadEnd]) -> Vec<Mark> {
    let mark = |fault: &Fault| Mark {
        message: fault.message().into(),
        line: fault.line(),
        span: fault.span().map(|span| Extent::of(text, span)),
        is_warning: fault.is_warning(),
        dead_end: dead_ends.iter().position(|dead_end| dead_end.warning == *fault),
    };
    faults.iter().take(MOST_FAULTS).map(mark).collect()
}

#[derive(Serialize, Tsify)]
pub struct Reading {
    faults: Vec<Mark>,
    /// `None` if it cannot be played.
    outline: Option<Outline>,
}

#[derive(Serialize, Tsify)]
struct Outline {
    map: Option<Layout>,
    monsters: Vec<String>,
    /// The one that is likeliest to be met last.
    last: Option<String>,
}

/// Quick enough for every pause in typing.
#[wasm_bindgen]
pub fn read(kind: Ts<Written>, text: &str) -> Answer<Ts<Reading>> {
    let made = match kind.to_rust()?.parse(text) {
        Ok(made) => made,
        Err(faults) => return to_js(&Reading { faults: marks(text, faults.as_slice(), &[]), outline: None }),
    };
    let (foes, dungeon) =
        (made.foes(), if let Made::Dungeon(dungeon) = &made { Some(dungeon) } else { None });
    let last = dungeon.and_then(|dungeon| dungeon.goal_room().monsters().last()).or(foes.last().copied());
    let outline = Outline {
        map: dungeon.map(Layout::whole),
        monsters: BTreeSet::from_iter(foes.iter().map(|foe| foe.name()))
            .into_iter()
            .map(Into::into)
            .collect(),
        last: last.map(|foe| foe.name().into()),
    };
    to_js(&Reading { faults: marks(text, made.warnings(), &[]), outline: Some(outline) })
}

/// A file has one even if it has faults elsewhere.
#[wasm_bindgen(js_name = titleOf)]
pub fn title_of(text: &str) -> Option<String> {
    let title = |toml| Some(FileOutline::read(toml)?.root().get("title")?.text()?.to_owned());
    title(text).or_else(|| text.lines().filter(|line| line.contains("title")).find_map(title))
}

#[derive(Serialize, Tsify)]
pub struct Verdict {
    /// `None` if it cannot be won after all.
    summary: Option<String>,
    faults: Vec<Mark>,
}

/// Also solves fights, to warn of rooms that no hero can pass, and explores a story further.
#[wasm_bindgen(js_name = checkDungeon)]
pub fn check_dungeon(text: &str) -> Answer<Ts<Verdict>> {
    to_js(&match rpg_play::check::check(text) {
        Ok(checked) => Verdict {
            faults: marks(text, &checked.warnings, &checked.dead_ends),
            summary: Some(checked.summary),
        },
        Err(faults) => Verdict { faults: marks(text, faults.as_slice(), &[]), summary: None },
    })
}

/// The save of a game that stands in one of a story's dead ends.
#[wasm_bindgen(js_name = deadEndGame)]
pub fn dead_end_game(text: &str, dead_end: usize, seed: &str) -> Answer<String> {
    let found = check_story(&rpg_play::check::parse(text)?)?;
    let dead_end = found.dead_ends.get(dead_end).ok_or_else(|| refusal("That dead end is gone."))?;
    Ok(dead_end.playthrough(js::seed(seed)?).to_json()?)
}
