//! What every save has around its game. These types are the stored format: a change needs a new version.

use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec::Vec;

use serde::de::{DeserializeOwned, IgnoredAny};
use serde::{Deserialize, Serialize};

use super::SavedGame;
use super::parts::Text;
use crate::dice::SeededDice;
use crate::fault::Place;
use crate::monster::Bestiary;
use crate::text::blanked;
use crate::{Fault, Faults, Game, Playthrough};

const FORMAT_VERSION: u64 = 1;

#[derive(Clone, Copy, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum GameKind {
    Arena,
    Dungeon,
}

/// A game that can be saved.
pub(super) trait Stored: Game {
    const KIND: GameKind;
    type Setup: Serialize + DeserializeOwned;
    type State: Serialize + DeserializeOwned;

    fn store(&self) -> (Self::Setup, Self::State);
    fn restore(setup: Self::Setup, state: Self::State, bestiary: &Bestiary) -> Result<Self, Faults>;
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields, bound = "")]
struct Envelope<G: Stored> {
    format_version: u64,
    rules_version: u32,
    game: GameKind,
    /// As text, because many JSON tools keep only 53 bits of a number.
    seed: Text<u64>,
    dice_position: u64,
    state: G::State,
    setup: G::Setup,
    commands: Vec<Text<G::Command>>,
}

/// The keys that every format version keeps.
#[derive(Deserialize)]
struct Header {
    format_version: Option<u64>,
    rules_version: Option<IgnoredAny>,
}

pub(super) fn has_header(text: &str) -> bool {
    parse(text).is_ok_and(|header: Header| header.format_version.and(header.rules_version).is_some())
}

pub(super) fn kind(text: &str) -> Result<GameKind, Fault> {
    #[derive(Deserialize)]
    struct Kind {
        game: GameKind,
    }
    within_limits(text)?;
    let refuse = |why: &str| Err(Fault::error(None, why));
    match text.trim_start_matches('\u{feff}').trim_start().chars().next() {
        Some('{') => {}
        Some(_) => return refuse("this is not a saved game, which is a JSON object"),
        None => return refuse("the file is empty, so it is not a saved game"),
    }
    match parse::<Header>(text)?.format_version {
        Some(FORMAT_VERSION) => parse(text).map(|kind: Kind| kind.game),
        Some(newer @ FORMAT_VERSION..) => refuse(&format!(
            "the save is from a newer format, version {newer}; this release reads version {FORMAT_VERSION}"
        )),
        _ => refuse("this is not a saved game: it has no `format_version` of 1 or more"),
    }
}

pub(super) fn read<G: Stored>(text: &str, bestiary: &Bestiary) -> Result<Playthrough<G>, Faults> {
    let save: Envelope<G> = parse(text)?;
    require(save.dice_position < 1 << 53, "`dice_position` is further than any game can roll")?;
    let mut dice = SeededDice::new(save.seed.0);
    dice.set_position(save.dice_position);
    let commands = save.commands.into_iter().map(|command| command.0).collect();
    Ok(Playthrough::from_parts(
        G::restore(save.setup, save.state, bestiary)?,
        dice,
        commands,
        save.rules_version,
    ))
}

pub(super) fn write<G: Stored>(play: &Playthrough<G>) -> Result<String, Fault> {
    let (setup, state) = play.game().store();
    let save = Envelope::<G> {
        format_version: FORMAT_VERSION,
        rules_version: play.rules_version(),
        game: G::KIND,
        seed: Text(play.seed()),
        dice_position: play.dice().position(),
        state,
        setup,
        commands: play.commands().iter().cloned().map(Text).collect(),
    };
    let checked = |text: serde_json::Result<String>| {
        let text = text.map_err(|error| Fault::error(None, error))? + "\n";
        within_limits(&text).map(|()| text)
    };
    checked(serde_json::to_string_pretty(&save)).or_else(|_| checked(serde_json::to_string(&save)))
}

/// A check on a state.
pub(super) fn require(holds: bool, otherwise: &str) -> Result<(), Fault> {
    if holds { Ok(()) } else { Err(impossible(otherwise)) }
}

pub(super) fn impossible(why: impl core::fmt::Display) -> Fault {
    Fault::error(None, format!("the saved state is impossible: {why}"))
}

/// Tiny values take many times their length in memory, so they are counted before any is parsed.
fn within_limits(text: &str) -> Result<(), Fault> {
    if text.len() > SavedGame::MAX_FILE_BYTES {
        return Err(Fault::error(None, "the save is larger than the limit of 64 MiB"));
    }
    let (mut values, mut lists, mut quoted, mut escaped) = (0, 0, false, false);
    for byte in text.bytes() {
        match byte {
            _ if escaped => escaped = false,
            b'\\' => escaped = true,
            b'"' => quoted = !quoted,
            b',' if !quoted => values += 1,
            b'[' if !quoted => lists += 1,
            _ => {}
        }
    }
    if values > 8_000_000 || lists > 100_000 {
        return Err(Fault::error(None, "the save is past the limit of 8,000,000 values or 100,000 lists"));
    }
    Ok(())
}

fn parse<T: DeserializeOwned>(text: &str) -> Result<T, Fault> {
    let json = text.trim_start_matches('\u{feff}');
    serde_json::from_str(json).map_err(|error| {
        let line_start: usize =
            json.split_inclusive('\n').take(error.line().saturating_sub(1)).map(str::len).sum();
        let start =
            text.floor_char_boundary(text.len() - json.len() + line_start + error.column().saturating_sub(1));
        let place = Place::at(text, start);

        let message = error.to_string();
        let cause = message.rsplit_once(" at line ").map_or(message.as_str(), |(cause, _)| cause);
        let cause = blanked(&cause.chars().take(300).collect::<String>());
        let plain = |cause: String, name| {
            cause.replace(&format!("expected {name}"), "expected a whole number in range")
        };
        let cause = ["u16", "u32", "u64", "usize", "i32"].into_iter().fold(cause, plain);
        let cause = if error.is_eof() { "it ends too soon, as if it were cut short" } else { &cause };
        Fault::error(Some(place), format!("the save is damaged: {cause}"))
    })
}
