//! Finding out what a user's file is.

use rpg_core::Fault;
use rpg_core::maze::MazeFile;
use rpg_play::file::{Kind, Unreadable, decode};
use rpg_play::words::{count, printable};
use serde::Serialize;
use wasm_bindgen::prelude::*;

use crate::js::{Answer, refusal, to_js};

const MOST_NOTES: usize = 5;

#[derive(Serialize)]
struct Opened<'a> {
    kind: &'static str,
    text: &'a str,
    title: String,
    is_playable: bool,
    /// Its first faults or warnings.
    notes: Vec<String>,
}

#[wasm_bindgen(js_name = fileLimit)]
pub fn file_limit(#[wasm_bindgen(unchecked_param_type = "\"dungeon\" | \"maze\"")] kind: &str) -> usize {
    if kind == "dungeon" { Kind::Dungeon } else { Kind::Maze }.limit()
}

/// A faulty dungeon opens, to be mended. Nothing else that is faulty does.
#[wasm_bindgen(js_name = openFile, unchecked_return_type = "T.Opened")]
pub fn open_file(bytes: Vec<u8>, name: &str) -> Answer {
    let name = &printable(name);
    let text = &decode(bytes, Kind::Maze).map_err(|why| unreadable(&why, name))?;
    let opened = |kind, title: String, is_playable, faults: &[Fault]| {
        let notes = faults.iter().take(MOST_NOTES).map(ToString::to_string).collect();
        to_js(&Opened { kind, text, title, is_playable, notes })
    };
    let dungeon = rpg_play::check::parse(text);
    let guess = if text.trim_start().starts_with('{') { Some(Kind::Save) } else { Kind::of(text) };
    match (dungeon, guess) {
        (Ok(dungeon), _) => opened("dungeon", dungeon.title().into(), true, dungeon.warnings()),
        (_, Some(kind)) if text.len() > kind.limit() => {
            Err(refusal(Unreadable::TooLarge.explain(name, kind)))
        }
        (_, Some(Kind::Encounter)) => Err(crate::start::only_in_terminal(name)),
        (_, Some(Kind::Save)) => opened("save", String::new(), true, &[]),
        (Err(faults), kind) if kind == Some(Kind::Dungeon) || name.ends_with(".toml") => {
            opened("dungeon", "A dungeon with faults".into(), false, faults.as_slice())
        }
        (_, guess) => match text.parse::<MazeFile>() {
            Ok(file) => {
                let (size, treasures) = (file.maze.size(), count(file.maze.treasures().len(), "treasure"));
                opened("maze", format!("{size} cells, {treasures}"), true, file.warnings())
            }
            Err(fault) if guess.is_some() => {
                Err(refusal(format_args!("{name} is a maze with a fault: {fault}")))
            }
            Err(fault) => Err(refusal(format_args!(
                "{name} is no dungeon and no saved game, nor is it a maze: {fault}"
            ))),
        },
    }
}

fn unreadable(why: &Unreadable, name: &str) -> JsError {
    match why {
        Unreadable::Foreign(found) => {
            refusal(format_args!("{name} is {found}, not a dungeon, a maze or a saved game"))
        }
        Unreadable::TooLarge => refusal(why.explain(name, Kind::Maze)),
        Unreadable::Encoding { text, at, .. } => {
            let line = text[..*at].split('\n').count();
            refusal(format_args!("{name}, line {line}: {}", why.explain(name, Kind::Maze)))
        }
    }
}
