//! Checking a file, and marking its faults.

use std::collections::BTreeSet;
use std::ops::Range;

use rpg_core::Fault;
use rpg_core::outline::Outline as FileOutline;
use rpg_play::map::Layout;
use serde::Serialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use crate::js::{Answer, to_js};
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
}

fn marks(text: &str, faults: &[Fault]) -> Vec<Mark> {
    let mark = |fault: &Fault| Mark {
        message: fault.message().into(),
        line: fault.line(),
        span: fault.span().map(|span| Extent::of(text, span)),
        is_warning: fault.is_warning(),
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
        Err(faults) => return to_js(&Reading { faults: marks(text, faults.as_slice()), outline: None }),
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
    to_js(&Reading { faults: marks(text, made.warnings()), outline: Some(outline) })
}

/// A file has one even if it has faults elsewhere.
#[wasm_bindgen(js_name = titleOf)]
pub fn title_of(text: &str) -> Option<String> {
    let title = |toml| Some(FileOutline::read(toml)?.root().get("title")?.text()?.to_owned());
    title(text).or_else(|| text.lines().filter(|line| line.contains("title")).find_map(title))
}

#[derive(Serialize, Tsify)]
pub struct Verdict {
    summary: String,
    faults: Vec<Mark>,
}

/// Also solves fights, to warn of rooms that no hero can pass.
#[wasm_bindgen(js_name = checkDungeon)]
pub fn check_dungeon(text: &str) -> Answer<Ts<Verdict>> {
    let checked = rpg_play::check::check(text)?;
    to_js(&Verdict { faults: marks(text, &checked.warnings), summary: checked.summary })
}
