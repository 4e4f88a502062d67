//! Finding out what a user's file is.

use rpg_core::Fault;
use rpg_core::maze::{Format, MazeFile};
use rpg_play::file::{Kind, Unreadable, decode};
use rpg_play::words::{count, printable};
use serde::{Deserialize, Serialize};
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use crate::js::{Answer, refusal, to_js};
use crate::made::Written;

const MOST_NOTES: usize = 5;
const ONES_ARE_WALLS: &str =
    "Each 1 is read as a wall, and each 0 as floor. If the file means the opposite, swap its digits.";

#[derive(Clone, Copy, Serialize, Deserialize, Tsify)]
#[serde(rename_all = "snake_case")]
pub enum FileKind {
    Dungeon,
    Encounter,
    Maze,
    Save,
}

#[derive(Serialize, Tsify)]
pub struct Opened {
    kind: FileKind,
    text: String,
    title: String,
    is_playable: bool,
    /// Its first faults or warnings.
    notes: Vec<String>,
}

#[wasm_bindgen(js_name = fileLimit)]
pub fn file_limit(kind: Ts<FileKind>) -> Answer<usize> {
    Ok(match kind.to_rust()? {
        FileKind::Dungeon => Kind::Dungeon.limit(),
        FileKind::Encounter => Kind::Encounter.limit(),
        FileKind::Maze => Kind::Maze.limit(),
        FileKind::Save => Kind::Save.limit(),
    })
}

/// A faulty dungeon or encounter opens, to be mended. Nothing else that is faulty does.
#[wasm_bindgen(js_name = openFile)]
pub fn open_file(bytes: Vec<u8>, name: &str) -> Answer<Ts<Opened>> {
    let name = &printable(name);
    let text = &decode(bytes, Kind::Maze).map_err(|why| unreadable(&why, name))?;
    let opened = |kind, title: String, is_playable, notes| {
        to_js(&Opened { kind, text: text.clone(), title, is_playable, notes })
    };
    let guess = if text.trim_start().starts_with('{') { Some(Kind::Save) } else { Kind::of(text) };
    let (written, kind, faulty) = match guess {
        Some(Kind::Encounter) => (Written::Encounter, FileKind::Encounter, "An encounter with faults"),
        _ => (Written::Dungeon, FileKind::Dungeon, "A dungeon with faults"),
    };
    match (written.parse(text), guess) {
        (Ok(made), _) => opened(kind, made.title().into(), true, notes(made.warnings())),
        (_, Some(kind)) if text.len() > kind.limit() => {
            Err(refusal(Unreadable::TooLarge.explain(name, kind)))
        }
        (_, Some(Kind::Save)) => opened(FileKind::Save, String::new(), true, Vec::new()),
        (Err(faults), guess)
            if matches!(guess, Some(Kind::Dungeon | Kind::Encounter)) || name.ends_with(".toml") =>
        {
            opened(kind, faulty.into(), false, notes(faults.as_slice()))
        }
        (_, guess) => match text.parse::<MazeFile>() {
            Ok(file) => {
                let (size, treasures) = (file.maze.size(), count(file.maze.treasures().len(), "treasure"));
                let mut notes = notes(file.warnings());
                notes.extend((file.format == Format::OnesAndZeros).then(|| ONES_ARE_WALLS.into()));
                opened(FileKind::Maze, format!("{size} cells, {treasures}"), true, notes)
            }
            Err(fault) if guess.is_some() => {
                Err(refusal(format_args!("{name} is a maze with a fault: {fault}")))
            }
            Err(fault) => Err(refusal(format_args!(
                "{name} is no dungeon, encounter or saved game, nor is it a maze: {fault}"
            ))),
        },
    }
}

fn notes(faults: &[Fault]) -> Vec<String> {
    faults.iter().take(MOST_NOTES).map(ToString::to_string).collect()
}

fn unreadable(why: &Unreadable, name: &str) -> JsError {
    match why {
        Unreadable::Foreign(found) => {
            refusal(format_args!("{name} is {found}, not a dungeon, an encounter, a maze or a saved game"))
        }
        Unreadable::TooLarge => refusal(why.explain(name, Kind::Maze)),
        Unreadable::Encoding { text, at, .. } => {
            let line = text[..*at].split('\n').count();
            refusal(format_args!("{name}, line {line}: {}", why.explain(name, Kind::Maze)))
        }
    }
}
