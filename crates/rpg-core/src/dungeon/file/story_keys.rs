//! The keys of a story: its variables, endings, choices, outcomes and prose.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use toml::Spanned;
use toml::de::DeString;

use super::notation::{EFFECT, REFERENCE};
use crate::dungeon::model::{
    self, Changes, Choice, Ending, Named, Outcome, Part, Prose, Reference, Scenery, Test, Variable,
};
use crate::file::notation::{BONUS, CHANCE, FLAG, Notation, PROSE, STAT, plain, quoted};
use crate::file::{self, Foreign, Keys, Reader, Record, Table, Value, in_order, one_or_more};
use crate::text::Quoted;

impl Record for Variable {
    fn keys(&mut self, keys: &mut Keys<'_, '_>) {
        let start = Notation { read: |reader, value, _| (VALUE.read)(reader, value, "a variable"), ..VALUE };
        keys.field("start", start, &mut self.start);
        keys.field("max", STAT, &mut self.max);
        keys.field("show", FLAG, &mut self.show);
    }
}

impl Record for Ending {
    fn keys(&mut self, keys: &mut Keys<'_, '_>) {
        keys.field("text", TEXT, &mut self.text);
        keys.field("wins", FLAG, &mut self.wins);
    }
}

impl Record for Choice {
    fn keys(&mut self, keys: &mut Keys<'_, '_>) {
        // The compiler checks a label, and would miss one that had been refused here.
        let label: Notation<String> =
            Notation { read: |reader, value, what| reader.string(value, what).map(Into::into), ..PROSE };
        keys.field("label", label, &mut self.label);
        keys.place("label", &mut self.source);
        keys.field("when", CONDITION, &mut self.when);
        keys.field("once", FLAG, &mut self.once);
        keys.field("parley", FLAG, &mut self.parley);
        keys.field("cost", COST, &mut self.cost);
        keys.field("test", TEST, &mut self.test);
        self.outcome.keys(keys);
        keys.by_hand("otherwise");
    }

    fn foreign(&self) -> &'static [Foreign] {
        OF_A_ROOM
    }
}

impl Record for Outcome {
    fn keys(&mut self, keys: &mut Keys<'_, '_>) {
        keys.field("text", TEXT, &mut self.text);
        self.changes.keys(keys);
        keys.field("take", TAKE, &mut self.take);
        keys.by_hand("give");
        keys.field("dismiss", FLAG, &mut self.dismiss);
        keys.place("dismiss", &mut self.dismiss_source);
        keys.field("effect", EFFECT, &mut self.effect);
        keys.field("ending", REFERENCE, &mut self.ending);
        keys.field("go", REFERENCE, &mut self.go);
        keys.by_hand("choices");
    }

    fn foreign(&self) -> &'static [Foreign] {
        OF_A_ROOM
    }
}

impl Record for Changes {
    fn keys(&mut self, keys: &mut Keys<'_, '_>) {
        keys.field("set", SET, &mut self.set);
        keys.field("add", ADD, &mut self.add);
    }
}

impl Record for Part {
    fn keys(&mut self, keys: &mut Keys<'_, '_>) {
        keys.field("text", PROSE, &mut self.text);
        keys.place("text", &mut self.source);
        keys.field("when", CONDITION, &mut self.when);
    }
}

/// Whatever follows a choice's heading belongs to that choice.
const OF_A_ROOM: &[Foreign] = &[
    Foreign {
        keys: &["name", "description"],
        why: "is a key of a room, and a choice has `label` and `text`; a room's keys go above its first choice",
    },
    Foreign {
        keys: &[
            "effect_text",
            "loot",
            "monsters",
            "together",
            "items",
            "exits",
            "scenery",
            "on_entry",
            "on_clear",
        ],
        why: "is a key of a room, and not of a choice or an event; a room's keys go above its first choice",
    },
];

/// One that cannot be read stands as `true`, so that it is not also reported as missing.
pub(super) const CONDITION: Notation<Reference> = Notation {
    read: |reader, value, what| {
        let name = match value.get_ref().as_bool() {
            Some(holds) => Some(plain(holds)),
            None if value.get_ref().is_str() => (PROSE.read)(reader, value, what),
            None => reader.wrong(value, what, "a condition in quotes, such as \"gold >= 3 and not warned\""),
        };
        Some(Reference { name: name.unwrap_or_else(|| plain(true)), source: reader.source(value) })
    },
    ..REFERENCE
};

const TEST: Notation<Test> = Notation {
    read: |reader, value, what| {
        let is_chance =
            |text: &str| text.split("in").flat_map(str::chars).all(|c| "0123456789.,%/ ".contains(c));
        let written = value.get_ref();
        if written.as_str().map_or(written.is_integer() || written.is_float(), is_chance) {
            let chance = reader.chance(value, "a `test` that compares nothing");
            Some(Test::Chance(chance.unwrap_or(crate::dice::Chance::percent(50))))
        } else {
            (CONDITION.read)(reader, value, what).map(Test::Condition)
        }
    },
    write: |test| match test {
        Test::Chance(chance) => (CHANCE.write)(chance),
        Test::Condition(written) => quoted(written.name),
    },
};

pub(super) const TEXT: Notation<Prose> = Notation {
    read: |reader, value, what| {
        let parts = one_or_more(value).iter().map(|part| reader.part(part, what));
        Some(Prose(parts.filter(|part| !part.text.is_empty()).collect()))
    },
    write: |Prose(parts)| match &parts[..] {
        [] => quoted(""),
        [Part { when: None, text, .. }] => quoted(text),
        _ => file::list(parts.into_iter().map(|part| Table::of(part, Part::default()).short())),
    },
};

pub(super) const SCENERY: Notation<Vec<Scenery>> = Notation {
    read: |reader, value, what| {
        let things = in_order(reader.table(value, what, "{ bell = \"Green with age.\" }")?).into_iter();
        let thing = |(name, text)| {
            Some(Scenery { name: reader.key(name), text: (TEXT.read)(reader, text, "scenery")? })
        };
        Some(things.filter_map(thing).collect())
    },
    write: |things| file::map(things.into_iter().map(|thing| (thing.name.name, (TEXT.write)(thing.text)))),
};

const VALUE: Notation<model::Value> = Notation {
    read: |reader, value, what| match value.get_ref() {
        written if written.is_bool() => written.as_bool().map(Into::into),
        written if written.is_integer() || written.is_float() => {
            (STAT.read)(reader, value, what).map(Into::into)
        }
        _ => reader.wrong(value, what, "true, false or a whole number, with no quotes"),
    },
    write: |value| match value {
        model::Value::Flag(flag) => plain(flag),
        model::Value::Counter(count) => plain(count),
    },
};

const SET: Notation<Vec<Named<model::Value>>> = Notation {
    read: |reader, value, what| reader.by_variable(value, what, "{ warned = true }", VALUE),
    write: |values| by_variable(values, VALUE),
};

const ADD: Notation<Vec<Named<i32>>> = Notation {
    read: |reader, value, what| reader.by_variable(value, what, "{ gold = 2 }", BONUS),
    write: |amounts| by_variable(amounts, BONUS),
};

const COST: Notation<Vec<Named<u32>>> = Notation {
    read: |reader, value, what| reader.by_variable(value, what, "{ gold = 3 }", STAT),
    write: |amounts| by_variable(amounts, STAT),
};

const TAKE: Notation<Vec<Reference>> = Notation {
    read: |reader, value, _| {
        let name = |each| (REFERENCE.read)(reader, each, "the name of an item to `take`");
        Some(one_or_more(value).iter().filter_map(name).collect())
    },
    write: |names| file::in_line(names.into_iter().map(REFERENCE.write)),
};

fn by_variable<T>(values: Vec<Named<T>>, notation: Notation<T>) -> String {
    file::map(values.into_iter().map(|each| (each.variable.name, (notation.write)(each.value))))
}

impl<'a> Reader<'a> {
    pub(super) fn key(&self, key: &Spanned<DeString<'a>>) -> Reference {
        Reference { name: key.get_ref().as_ref().into(), source: self.source(key) }
    }

    fn by_variable<T>(
        &mut self,
        value: &Value<'a>,
        what: &str,
        example: &str,
        notation: Notation<T>,
    ) -> Option<Vec<Named<T>>> {
        let mut values = Vec::new();
        for (name, each) in in_order(self.table(value, what, example)?) {
            let read = (notation.read)(self, each, &format!("{} in {what}", Quoted(name.get_ref())));
            values.extend(read.map(|value| Named { variable: self.key(name), value }));
        }
        Some(values)
    }

    fn part(&mut self, value: &Value<'a>, what: &str) -> Part {
        let mut part = Part { source: self.source(value), ..Part::default() };
        if value.get_ref().is_table() {
            let values = self.short_or_long(&mut part, value, &format!("a part of {what}"));
            self.fill(&mut part, &values);
        } else {
            part.text = (PROSE.read)(self, value, what).unwrap_or_default();
        }
        part
    }
}
