//! An encounter's file as a form. The text stays the one truth: each field knows where in it its value is written.

use rpg_core::Fault;
use rpg_core::monster::{Bestiary, Foe};
use serde::{Deserialize, Serialize};
use toml_edit::{Document, Item, Value};
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use crate::js::{Answer, to_js};
use crate::made::Written;

const MEMBER: [&str; 5] = ["name", "health", "armor", "to_hit", "attack"];
const FOE: [&str; 7] = ["name", "count", "health", "armor", "to_hit", "attack", "picks"];
/// A list is cut short only past what an encounter may have.
const MOST_ROWS: usize = 201;

#[derive(Clone, Serialize, Deserialize, Tsify)]
#[serde(untagged)]
pub enum Step {
    Index(usize),
    Key(String),
}

#[derive(Serialize, Tsify)]
pub struct Form {
    title: Field,
    party: Vec<Fighter>,
    foes: Vec<Fighter>,
}

#[derive(Serialize, Tsify)]
struct Fighter {
    path: Vec<Step>,
    fields: Vec<Field>,
    moves: Vec<Part>,
    /// Where a move would be added. A standard kind of monster has only its own.
    moves_path: Option<Vec<Step>>,
    /// What those are, in words.
    ability: Option<String>,
}

#[derive(Serialize, Tsify)]
struct Part {
    path: Vec<Step>,
    fields: Vec<Field>,
}

#[derive(Serialize, Tsify)]
struct Field {
    key: String,
    path: Vec<Step>,
    value: String,
    /// What holds if it is left empty.
    usual: String,
    fault: Option<String>,
}

/// An item of the document, and the way to it.
#[derive(Clone)]
pub struct Node<'a> {
    pub item: &'a Item,
    pub path: Vec<Step>,
}

impl<'a> Node<'a> {
    pub fn root(item: &'a Item) -> Self {
        Self { item, path: Vec::new() }
    }

    fn path_to(&self, step: Step) -> Vec<Step> {
        self.path.iter().cloned().chain([step]).collect()
    }

    /// By any spelling that the file may use.
    pub fn get(&self, key: &str) -> Option<Self> {
        let spellings = if key == "armor" { &["armor", "armour", "ac"][..] } else { &[key] };
        let found =
            |&key: &&str| Some(Self { item: self.item.get(key)?, path: self.path_to(Step::Key(key.into())) });
        spellings.iter().find_map(found)
    }

    pub fn list(&self, key: &str) -> Vec<Self> {
        let Some(list) = self.get(key) else { return Vec::new() };
        let nth = |at| Some(Self { item: list.item.get(at)?, path: list.path_to(Step::Index(at)) });
        (0..MOST_ROWS).map_while(nth).collect()
    }

    pub fn keys(&self) -> impl Iterator<Item = &'a str> + use<'a> {
        self.item.as_table_like().into_iter().flat_map(|table| table.iter().map(|(key, _)| key))
    }

    /// Of an entry of `foes`.
    fn kind(&self) -> &'a str {
        self.item.get("kind").unwrap_or(self.item).as_str().unwrap_or_default()
    }

    /// Of the root: the table in `monsters` that an entry of `foes` names, and whether another entry names it too.
    pub fn own_kind(&self, entry: &Self) -> Option<(Self, bool)> {
        let letters =
            |kind: &str| kind.to_lowercase().replace(|c: char| c.is_whitespace() || "-_".contains(c), "");
        let (kinds, wanted) = (self.get("monsters")?, letters(entry.kind()));
        let users = self.list("foes").iter().filter(|other| letters(other.kind()) == wanted).count();
        Some((kinds.get(kinds.keys().find(|id| letters(id) == wanted)?)?, users > 1))
    }
}

/// As a person would type it in a field.
fn typed(value: &Value) -> String {
    match value {
        Value::String(text) => text.value().clone(),
        Value::Array(list) => Vec::from_iter(list.iter().map(typed)).join(", "),
        other => other.clone().decorated("", "").to_string(),
    }
}

struct Filler<'a> {
    root: Node<'a>,
    faults: &'a [Fault],
}

impl Filler<'_> {
    fn field(&self, owner: &Node<'_>, key: &str, usual: &str) -> Field {
        let node = owner.get(key);
        let span = node.as_ref().and_then(|node| node.item.span()).unwrap_or_default();
        let fault = self.faults.iter().find(|fault| fault.span().is_some_and(|at| span.contains(&at.start)));
        Field {
            key: key.into(),
            value: node.as_ref().and_then(|node| node.item.as_value()).map(typed).unwrap_or_default(),
            path: node.map_or_else(|| owner.path_to(Step::Key(key.into())), |node| node.path),
            usual: usual.into(),
            fault: fault.map(|fault| fault.message().into()),
        }
    }

    /// Each has the keys that are written, and always its name and the key that says how often it comes.
    fn moves(&self, owner: &Node<'_>, list: &str, how_often: &str, usually: &str) -> Vec<Part> {
        let part = |each: Node<'_>| {
            let written = each
                .keys()
                .filter(|key| !["name", how_often].contains(key))
                .map(|key| self.field(&each, key, ""));
            let fields = [self.field(&each, "name", "")]
                .into_iter()
                .chain(written)
                .chain([self.field(&each, how_often, usually)]);
            Part { fields: fields.collect(), path: each.path.clone() }
        };
        owner.list(list).into_iter().map(part).collect()
    }

    fn member(&self, member: Node<'_>) -> Fighter {
        Fighter {
            fields: MEMBER.map(|key| self.field(&member, key, &usual(key, None))).into(),
            moves: self.moves(&member, "skills", "uses", "any"),
            moves_path: Some(member.path_to(Step::Key("skills".into()))),
            ability: None,
            path: member.path,
        }
    }

    /// A value goes in the monster's kind, unless the entry has it already or the kind is not this entry's alone.
    fn foe(&self, entry: Node<'_>) -> Fighter {
        let own = self.root.own_kind(&entry);
        let standard = Bestiary::standard().foe(entry.kind()).ok().filter(|_| own.is_none());
        let field = |key: &str| {
            let usual = if key == "name" && standard.is_none() {
                entry.kind().into()
            } else {
                usual(key, standard.as_ref())
            };
            let Some((kind, is_shared)) = own.as_ref().filter(|_| key != "count") else {
                return self.field(&entry, key, &usual);
            };
            match self.field(kind, key, &usual) {
                of_kind if !is_shared && entry.get(key).is_none() => of_kind,
                Field { value, .. } => {
                    self.field(&entry, key, if value.is_empty() { &usual } else { &value })
                }
            }
        };
        Fighter {
            fields: FOE.map(field).into(),
            moves: own.iter().flat_map(|(kind, _)| self.moves(kind, "moves", "weight", "1")).collect(),
            moves_path: own.as_ref().map(|(kind, _)| kind.path_to(Step::Key("moves".into()))),
            ability: standard.as_ref().and_then(Foe::ability).map(Into::into),
            path: entry.path.clone(),
        }
    }
}

fn usual(key: &str, standard: Option<&Foe>) -> String {
    match (key, standard) {
        ("name", Some(foe)) => foe.name().into(),
        ("health", Some(foe)) => foe.stats().health().to_string(),
        ("attack", Some(foe)) => foe.stats().attack().to_string(),
        ("armor", _) => "10".into(),
        ("to_hit", _) => "sure".into(),
        ("count", _) => "1".into(),
        ("picks", _) => "random".into(),
        _ => String::new(),
    }
}

/// Nothing if the text is not TOML.
#[wasm_bindgen(js_name = readForm)]
pub fn read_form(text: &str) -> Answer<Option<Ts<Form>>> {
    let Ok(document) = Document::parse(text) else { return Ok(None) };
    let faults = Written::Encounter.parse(text).err();
    let filler = Filler {
        root: Node::root(document.as_item()),
        faults: faults.as_ref().map_or(&[], |faults| faults.as_slice()),
    };
    let form = Form {
        title: filler.field(&filler.root, "title", ""),
        party: filler.root.list("party").into_iter().map(|member| filler.member(member)).collect(),
        foes: filler.root.list("foes").into_iter().map(|entry| filler.foe(entry)).collect(),
    };
    to_js(&form).map(Some)
}
