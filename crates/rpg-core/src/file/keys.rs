//! A table's keys: their other spellings, and what is said of an unknown one.

use alloc::format;
use alloc::vec::Vec;

use toml::de::DeTable;

use super::printed;
use super::values::{Foreign, Reader, Value};
use crate::text::{Quoted, did_you_mean};

/// Other spellings, each with its key.
const ALIASES: [(&str, &str); 3] = [("armour", "armor"), ("ac", "armor"), ("hp", "health")];

/// Words of stat blocks and of other story tools, each with the key that is meant where a table has that one.
const MEANT: [(&str, &str); 26] = [
    ("hit_points", "health"),
    ("armor_class", "armor"),
    ("attack_bonus", "to_hit"),
    ("hit", "to_hit"),
    ("damage", "attack"),
    ("attack", "damage"),
    ("actions", "moves"),
    ("saving_throws", "saves"),
    ("spell_slots", "slots"),
    ("resistances", "resist"),
    ("damage_resistances", "resist"),
    ("immunities", "immune"),
    ("damage_immunities", "immune"),
    ("condition_immunities", "immune"),
    ("vulnerabilities", "vulnerable"),
    ("damage_vulnerabilities", "vulnerable"),
    ("half", "half_on_miss"),
    ("area", "targets"),
    ("stat_block", "block"),
    ("if", "when"),
    ("requires", "when"),
    ("else", "otherwise"),
    ("goto", "go"),
    ("to", "go"),
    ("options", "choices"),
    ("flags", "variables"),
];

/// The key that a spelling stands for.
pub(crate) fn canonical(spelling: &str) -> &str {
    ALIASES.iter().find(|(alias, _)| *alias == spelling).map_or(spelling, |(_, key)| key)
}

/// A key's value, by any spelling.
pub(crate) fn get<'t, 'a>(table: &'t DeTable<'a>, key: &str) -> Option<&'t Value<'a>> {
    let mut aliases = ALIASES.iter().filter(|(_, of)| *of == key);
    table.get(key).or_else(|| aliases.find_map(|(alias, _)| table.get(*alias)))
}

/// The value that a table gives to each key that it may have.
pub(crate) struct Values<'t, 'a> {
    keys: Vec<&'static str>,
    values: Vec<Option<&'t Value<'a>>>,
}

impl<'t, 'a> Values<'t, 'a> {
    pub(super) fn only(key: &'static str, value: &'t Value<'a>) -> Self {
        Self { keys: [key].into(), values: [Some(value)].into() }
    }

    pub(super) fn first_key(&self) -> &'static str {
        self.keys[0]
    }

    pub(crate) fn get(&self, key: &str) -> Option<&'t Value<'a>> {
        self.values[self.keys.iter().position(|&known| known == key)?]
    }
}

impl<'a> Reader<'a> {
    /// A misspelt key is reported and then taken as meant, to find faults behind it.
    pub(crate) fn values<'t>(
        &mut self,
        table: &'t DeTable<'a>,
        whose: &str,
        known: Vec<&'static str>,
    ) -> Values<'t, 'a> {
        self.values_beside(table, whose, known, &[])
    }

    pub(super) fn values_beside<'t>(
        &mut self,
        table: &'t DeTable<'a>,
        whose: &str,
        known: Vec<&'static str>,
        foreign: &[Foreign],
    ) -> Values<'t, 'a> {
        let mut values = Vec::from_iter(known.iter().map(|&key| table.get(key)));
        let place_of = |key: &str| known.iter().position(|&known| known == key);
        for (key, value) in table.iter().filter(|(key, _)| place_of(key.get_ref()).is_none()) {
            let name = key.get_ref().as_ref();
            if let Some(at) = place_of(canonical(name)) {
                if values[at].replace(value).is_some() {
                    self.refuse(key, format!("`{name}` and `{}` are one key; give it once", known[at]));
                }
                continue;
            }
            if let Some(Foreign { why, .. }) =
                foreign.iter().copied().chain([self.foreign]).find(|each| each.keys.contains(&name))
            {
                self.refuse(key, format!("`{name}` {why}"));
                continue;
            }
            let lower = name.to_lowercase();
            let meant =
                MEANT.iter().find(|(word, _)| *word == lower).map_or(canonical(&lower), |(_, key)| key);
            let is_save = place_of("to_hit").is_some()
                && place_of(meant).is_none()
                && lower.split(['_', '-', ' ']).any(|word| ["dc", "save", "saving"].contains(&word));
            // `attacks = "1d6"` is more likely a slip for `attack`.
            let is_several =
                ["multiattack", "combo"].contains(&meant) || meant == "attacks" && !value.get_ref().is_str();
            let list = ["moves", "skills"].into_iter().find(|list| is_several && place_of(list).is_some());
            // A key that is there already could not be written again.
            let free = known.iter().copied().filter(|key| get(table, key).is_none());
            let nearest = did_you_mean(meant, free.clone())
                .or(did_you_mean(name, free))
                .filter(|_| !is_save && list.is_none());
            let advice = match (nearest, list) {
                (Some(nearest), _) => format!("did you mean `{nearest}`?"),
                (_, Some(list)) => printed::multiattack(list),
                _ if is_save => printed::save(self.written(value)),
                _ if place_of("north").is_some() => {
                    format!("the keys are {}; for anything else to do, use `choices`", known.join(", "))
                }
                _ => format!("the keys are {}", known.join(", ")),
            };
            self.refuse(key, format!("unknown key {} in {whose}; {advice}", Quoted(name)));
            match nearest.and_then(place_of) {
                Some(at) => values[at] = values[at].or(Some(value)),
                None => self.whole &= !known.contains(&"exits") && !known.contains(&"north"),
            }
        }
        Values { keys: known, values }
    }
}
