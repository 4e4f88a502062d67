//! Fighters that come from the bestiary's sourcebook: `srd`, `block`, and `class` with `level`.

use alloc::format;

use super::kinds::Kinds;
use crate::file::notation::STAT;
use crate::file::{Keys, Reader, Value, Values};
use crate::monster::{DataMonster, Request};

/// The keys that say where a fighter comes from. It may have one.
pub(crate) const ORIGINS: [&str; 4] = ["kind", "srd", "block", "class"];

pub(super) fn source_keys(keys: &mut Keys<'_, '_>) {
    ["srd", "block", "class", "level"].into_iter().for_each(|key| keys.by_hand(key));
}

/// Where a fighter comes from.
pub(super) enum Origin<'t, 'a> {
    /// Its own keys.
    Written,
    Kind(&'t Value<'a>),
    /// `None` if it is faulty, which has been reported.
    Sourcebook(Option<DataMonster>),
}

impl<'a> Reader<'a> {
    pub(super) fn origin<'t>(&mut self, values: &Values<'t, 'a>, kinds: &mut Kinds<'_>) -> Origin<'t, 'a> {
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
            (Some((key, value)), None) => Origin::Sourcebook(self.sourced(key, value, level, kinds)),
        }
    }

    fn sourced(
        &mut self,
        key: &str,
        value: &Value<'a>,
        level: Option<&Value<'a>>,
        kinds: &mut Kinds<'_>,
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
        let error = match kinds.ask(request) {
            Ok(fighter) => return Some(fighter),
            Err(error) => error,
        };
        let is_class = |_: &_| kinds.ask(Request::Class { name: &text, level: 1 }).is_ok();
        let place = match error.line() {
            Some(line) => self.place_within(value, line),
            None => self.place(level.filter(is_class).unwrap_or(value).span()),
        };
        self.findings.error(Some(place), error.message());
        None
    }
}
