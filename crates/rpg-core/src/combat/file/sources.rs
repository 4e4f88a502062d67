//! Fighters that come from the bestiary's sourcebook: `srd`, `block`, and `class` with `level`.

use alloc::collections::BTreeMap;
use alloc::format;
use alloc::string::String;

use crate::file::notation::STAT;
use crate::file::{Keys, Reader, Value, Values};
use crate::monster::{Bestiary, DataMonster, Request, SourceError};

pub(super) const MOST_KINDS: usize = 1000;
pub(super) const TOO_MANY_KINDS: &str = "the file has more kinds of monster than the limit of 1,000";

/// The keys that say where a fighter comes from. It may have one.
pub(crate) const ORIGINS: [&str; 4] = ["kind", "srd", "block", "class"];

pub(super) fn source_keys(keys: &mut Keys<'_, '_>) {
    ["srd", "block", "class", "level"].into_iter().for_each(|key| keys.by_hand(key));
}

/// Where a fighter comes from.
#[expect(clippy::large_enum_variant, reason = "there is one at a time, and it is taken apart at once")]
pub(super) enum Origin<'t, 'a> {
    /// Its own keys.
    Written,
    Kind(&'t Value<'a>),
    /// `None` if it is faulty, which has been reported.
    Sourcebook(Option<DataMonster>),
}

/// A bestiary's sourcebook, which is asked each thing once.
pub(super) struct Sources<'b> {
    bestiary: &'b Bestiary,
    answers: BTreeMap<String, Result<DataMonster, SourceError>>,
}

impl<'b> Sources<'b> {
    pub(super) fn new(bestiary: &'b Bestiary) -> Self {
        Self { bestiary, answers: BTreeMap::new() }
    }

    pub(super) fn ask(&mut self, request: Request<'_>) -> Result<DataMonster, SourceError> {
        let Some(sourcebook) = &self.bestiary.sourcebook else {
            return Err(SourceError::new(
                "`srd`, `block` and `class` need a sourcebook; read this file with `rpg_tabletop::bestiary()`",
            ));
        };
        let (key, is_full) = (format!("{request:?}"), self.answers.len() >= MOST_KINDS);
        if is_full && !self.answers.contains_key(&key) {
            return Err(SourceError::new(TOO_MANY_KINDS));
        }
        self.answers.entry(key).or_insert_with(|| sourcebook.fighter(request)).clone()
    }
}

impl<'a> Reader<'a> {
    pub(super) fn origin<'t>(
        &mut self,
        values: &Values<'t, 'a>,
        sources: &mut Sources<'_>,
    ) -> Origin<'t, 'a> {
        let mut given = ORIGINS.into_iter().filter_map(|key| Some((key, values.get(key)?)));
        let (first, level) = (given.next(), values.get("level"));
        if let Some(level) = level.filter(|_| values.get("class").is_none()) {
            self.refuse(level, "`level` needs `class`, such as class = \"fighter\"");
        }
        match (first, given.next()) {
            (None, _) => Origin::Written,
            (Some((key, _)), Some((other, value))) => {
                self.refuse(
                    value,
                    format!("`{key}` and `{other}` each say what a fighter is; give only one"),
                );
                Origin::Sourcebook(None)
            }
            (Some(("kind", value)), None) => Origin::Kind(value),
            (Some((key, value)), None) => Origin::Sourcebook(self.sourced(key, value, level, sources)),
        }
    }

    fn sourced(
        &mut self,
        key: &str,
        value: &Value<'a>,
        level: Option<&Value<'a>>,
        sources: &mut Sources<'_>,
    ) -> Option<DataMonster> {
        let text = self.string(value, &format!("`{key}`"))?.replace("\r\n", "\n");
        let request = match key {
            "srd" => Request::Srd(&text),
            "block" => Request::Block(&text),
            _ => {
                let level = self.check(value, level.ok_or("a `class` needs `level`, such as level = 3"))?;
                Request::Class { name: &text, level: (STAT.read)(self, level, "`level`")? }
            }
        };
        let error = match sources.ask(request) {
            Ok(fighter) => return Some(fighter),
            Err(error) => error,
        };
        let is_class = |_: &_| sources.ask(Request::Class { name: &text, level: 1 }).is_ok();
        let place = match error.line() {
            Some(line) => self.place_within(value, line),
            None => self.place(level.filter(is_class).unwrap_or(value).span()),
        };
        self.findings.error(Some(place), error.message());
        None
    }
}
