//! Where each value of a dungeon or an encounter file is written, for editors.
//!
//! An outline needs only the file's syntax to be sound, so an editor has one while a value is still being typed.
//!
//! ```
//! use rpg_core::outline::Outline;
//!
//! let text = "foes = ['Big Rat']\nmonsters.big-rat = { hp = 7, dodge = 10% }";
//! let outline = Outline::read(text).unwrap();
//! let rat = outline.monsters()[0].kind.unwrap();
//! let health = rat.get("health").unwrap();
//! assert_eq!((health.spelling(), &text[health.span()]), ("hp", "7"));
//! assert_eq!(rat.get("dodge").unwrap().text(), Some("10%"));
//! ```

use alloc::collections::BTreeMap;
use alloc::string::{String, ToString};
use alloc::vec::Vec;
use core::ops::Range;

use toml::de::DeValue;

use crate::combat::file::{ORIGINS, SURE};
use crate::file::{self, Foreign, Reader, Value};
use crate::monster::{Move, Stats, Targeting};
use crate::text::{kind_letters, same_kind};

/// A file as a tree of values.
#[derive(Clone, Debug)]
pub struct Outline {
    root: Node,
    strict: String,
}

/// A table, a list or a single value.
#[derive(Clone, Debug)]
pub struct Node {
    spelling: String,
    span: Range<usize>,
    text: Option<String>,
    /// In the order written.
    children: Vec<Self>,
    is_list: bool,
}

/// An entry of `foes`, or of a room's `monsters`.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct MonsterEntry<'a> {
    /// A table, or the name of a kind alone.
    pub entry: &'a Node,
    /// The name of its kind, as it is written there.
    pub kind_name: &'a str,
    /// The table that defines that kind, if the file has one.
    pub kind: Option<&'a Node>,
    /// How many monsters it stands for.
    pub count: usize,
}

impl Outline {
    /// `None` if the text has an error of syntax, or is too large.
    pub fn read(text: &str) -> Option<Self> {
        let (prepared, mut mended) = (file::prepared(text).ok()?, String::new());
        let mut reader = Reader::new(&prepared, Foreign { keys: &[], why: "" });
        let root = Value::new(0..text.len(), DeValue::Table(reader.parse(&mut mended)?));
        Some(Self { root: Node::new("", &root, text), strict: reader.with_quotes() })
    }

    /// The table that is the whole file.
    pub fn root(&self) -> &Node {
        &self.root
    }

    /// The text as any TOML library takes it, with quotes around values such as `55%`.
    pub fn strict_toml(&self) -> &str {
        &self.strict
    }

    /// In the order of [`Encounter::foes`](crate::encounter::Encounter::foes), or of a dungeon's rooms and their monsters.
    pub fn monsters(&self) -> Vec<MonsterEntry<'_>> {
        let members = |key| self.root.get(key).into_iter().flat_map(Node::entries);
        let letters = |kind: &str| String::from_iter(kind_letters(kind));
        let kinds: BTreeMap<_, _> = members("monsters").map(|kind| (letters(&kind.spelling), kind)).collect();
        let lists =
            self.root.get("foes").into_iter().chain(members("rooms").filter_map(|room| room.get("monsters")));
        let entries = lists.flat_map(Node::items).map(|entry| {
            let kind_name = entry.get("kind").unwrap_or(entry).text().unwrap_or_default();
            let count = entry.get("count").and_then(Node::text).and_then(file::count).unwrap_or(1);
            MonsterEntry { entry, kind_name, kind: kinds.get(&letters(kind_name)).copied(), count }
        });
        entries.collect()
    }

    /// Whether a member of the party is of a kind, which is one of the file's tables.
    pub fn has_member_of(&self, kind: &Node) -> bool {
        let members = self.root.get("party").into_iter().flat_map(Node::items);
        members.filter_map(|member| member.get("kind")?.text()).any(|name| same_kind(name, &kind.spelling))
    }

    /// What holds where a fighter of the file's own leaves out `armor`, `to_hit`, `count` or `picks`.
    pub fn usual(key: &str) -> Option<String> {
        match key {
            "armor" => Some(Stats::USUAL_ARMOR.to_string()),
            "to_hit" => Some(SURE.into()),
            "count" => Some("1".into()),
            "picks" => Some(Targeting::default().word().into()),
            _ => None,
        }
    }
}

impl Node {
    fn new(spelling: &str, value: &Value<'_>, source: &str) -> Self {
        let (text, children) = match value.get_ref() {
            DeValue::Table(table) => {
                let entries = file::in_order(table).into_iter();
                (None, entries.map(|(key, each)| Self::new(key.get_ref(), each, source)).collect())
            }
            DeValue::Array(list) => (None, list.iter().map(|each| Self::new("", each, source)).collect()),
            other => (other.as_str().or(source.get(value.span())).map(Into::into), Vec::new()),
        };
        Self {
            spelling: spelling.into(),
            span: value.span(),
            text,
            children,
            is_list: value.get_ref().is_array(),
        }
    }

    /// Its key as the manual has it: `armor` where the file has `ac`. In a list it is empty.
    pub fn key(&self) -> &str {
        file::canonical(&self.spelling)
    }

    /// Its key as the file has it.
    pub fn spelling(&self) -> &str {
        &self.spelling
    }

    /// Its bytes in the text. For a table under a heading, those of the heading.
    pub fn span(&self) -> Range<usize> {
        self.span.clone()
    }

    /// A single value as a person would type it, with no quotes.
    pub fn text(&self) -> Option<&str> {
        self.text.as_deref()
    }

    /// A table's value for a [key](Self::key).
    pub fn get(&self, key: &str) -> Option<&Self> {
        self.entries().iter().find(|each| each.key() == key)
    }

    /// For a fighter or a kind: the value of its `kind`, `srd`, `block` or `class`, which says what it is unless told otherwise.
    pub fn origin(&self) -> Option<&Self> {
        ORIGINS.into_iter().find_map(|key| self.get(key))
    }

    /// A table's values, in the order written.
    pub fn entries(&self) -> &[Self] {
        if self.is_list { &[] } else { &self.children }
    }

    /// A list's values.
    pub fn items(&self) -> &[Self] {
        if self.is_list { &self.children } else { &[] }
    }

    /// For a list of a monster's moves: the `weight` that each has if it gives none.
    pub fn usual_weights(&self) -> Vec<u32> {
        let sketch = |each: &Self| {
            let parts = each.get("combo").into_iter().flat_map(Self::items).filter_map(Self::text);
            Move::new(each.get("name").and_then(Self::text).unwrap_or_default()).with_combo(parts)
        };
        Move::weights(&Vec::from_iter(self.items().iter().take(Move::MAX_PER_FIGHTER).map(sketch))).collect()
    }
}
