//! An encounter's file as a form. The text stays the one truth: each field knows where in it its value is written.

use rpg_core::Fault;
use rpg_core::encounter::Encounter;
use rpg_core::monster::{Bestiary, Foe, Stats};
use rpg_core::outline::{MonsterEntry, Node, Outline};
use serde::{Deserialize, Serialize};
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use crate::js::{Answer, to_js};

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

/// A value of the file, and the way to it.
struct Found<'a> {
    node: &'a Node,
    path: Vec<Step>,
}

impl Found<'_> {
    fn path_to(&self, step: Step) -> Vec<Step> {
        self.path.iter().cloned().chain([step]).collect()
    }

    fn get(&self, key: &str) -> Option<Self> {
        self.node.get(key).map(|node| Self { node, path: self.path_to(Step::Key(node.spelling().into())) })
    }

    fn list(&self, key: &str) -> Vec<Self> {
        let Some(list) = self.get(key) else { return Vec::new() };
        let nth = |(at, node)| Self { node, path: list.path_to(Step::Index(at)) };
        list.node.items().iter().take(MOST_ROWS).enumerate().map(nth).collect()
    }
}

/// The table in `monsters` that an entry of `foes` names.
pub struct OwnKind<'a> {
    node: &'a Node,
    /// Whether another entry, or a member of the party, names it too.
    pub is_shared: bool,
}

impl<'a> OwnKind<'a> {
    pub fn of(outline: &Outline, foes: &[MonsterEntry<'a>], at: usize) -> Option<Self> {
        let node = foes.get(at)?.kind?;
        let users = foes.iter().filter_map(|other| other.kind).filter(|&other| std::ptr::eq(other, node));
        Some(Self { node, is_shared: users.count() > 1 || outline.has_member_of(node) })
    }

    pub fn path(&self) -> Vec<Step> {
        vec![Step::Key("monsters".into()), Step::Key(self.node.spelling().into())]
    }
}

/// As a person would type it in a field.
fn typed(node: &Node) -> String {
    node.text().map_or_else(|| Vec::from_iter(node.items().iter().map(typed)).join(", "), Into::into)
}

/// Whether a field can hold all of a value. A list of follow-ups is left to the file.
fn fits_a_field(node: &Node) -> bool {
    node.entries().is_empty() && node.items().iter().all(|each| each.text().is_some())
}

/// Whether a first move under this key would take the place of all that a fighter has from elsewhere.
fn would_lose_moves(fighter: &Node, key: &str) -> bool {
    fighter.origin().is_some() && fighter.get(key).is_none()
}

struct Filler<'a> {
    outline: &'a Outline,
    /// `None` if the file has errors.
    encounter: Option<&'a Encounter>,
    foes: Vec<MonsterEntry<'a>>,
    faults: &'a [Fault],
}

impl Filler<'_> {
    fn field(&self, owner: &Found<'_>, key: &str, usual: &str) -> Field {
        let found = owner.get(key);
        let span = found.as_ref().map(|found| found.node.span()).unwrap_or_default();
        let mut errors = self.faults.iter().filter(|fault| !fault.is_warning());
        let fault = errors.find(|fault| fault.span().is_some_and(|at| span.contains(&at.start)));
        Field {
            key: key.into(),
            value: found.as_ref().map(|found| typed(found.node)).unwrap_or_default(),
            path: found.map_or_else(|| owner.path_to(Step::Key(key.into())), |found| found.path),
            usual: usual.into(),
            fault: fault.map(|fault| fault.message().into()),
        }
    }

    /// One for a value, and one for each key of a table such as a condition.
    fn fields(&self, owner: &Found<'_>, key: &str) -> Vec<Field> {
        let Some(table) = owner.get(key).filter(|found| !found.node.entries().is_empty()) else {
            return Vec::from_iter(
                owner.node.get(key).is_none_or(fits_a_field).then(|| self.field(owner, key, "")),
            );
        };
        let inner = |inner: &str| Field { key: format!("{key}: {inner}"), ..self.field(&table, inner, "") };
        table.node.entries().iter().filter(|each| fits_a_field(each)).map(Node::key).map(inner).collect()
    }

    /// It has the keys that are written, and always its name and the key that says how often it comes.
    fn one_move(&self, each: Found<'_>, how_often: &str, usually: &str) -> Part {
        let written =
            each.node.entries().iter().map(Node::key).filter(|key| !["name", how_often].contains(key));
        let fields = ["name"].into_iter().chain(written).flat_map(|key| self.fields(&each, key));
        Part { fields: fields.chain([self.field(&each, how_often, usually)]).collect(), path: each.path }
    }

    fn moves(&self, kind: &Found<'_>) -> Vec<Part> {
        let weights = kind.node.get("moves").map(Node::usual_weights).unwrap_or_default();
        let usual = |at: usize| weights.get(at).map(u32::to_string).unwrap_or_default();
        kind.list("moves")
            .into_iter()
            .enumerate()
            .map(|(at, each)| self.one_move(each, "weight", &usual(at)))
            .collect()
    }

    fn member(&self, at: usize, member: Found<'_>) -> Fighter {
        let hero = self.encounter.and_then(|encounter| encounter.party().get(at));
        let usual = |key| match member.node.origin() {
            Some(_) => hero.and_then(|hero| resolved(key, hero.name(), hero.stats())).unwrap_or_default(),
            None => usual(key, None),
        };
        Fighter {
            fields: MEMBER.map(|key| self.field(&member, key, &usual(key))).into(),
            moves: member.list("skills").into_iter().map(|each| self.one_move(each, "uses", "any")).collect(),
            moves_path: (!would_lose_moves(member.node, "skills"))
                .then(|| member.path_to(Step::Key("skills".into()))),
            ability: None,
            path: member.path,
        }
    }

    /// A value goes in the monster's kind, unless the entry has it already or the kind is not this entry's alone.
    fn foe(&self, at: usize, entry: Found<'_>) -> Fighter {
        let own = OwnKind::of(self.outline, &self.foes, at)
            .map(|own| (Found { node: own.node, path: own.path() }, own.is_shared));
        let kind_name = self.foes[at].kind_name;
        let standard = Bestiary::standard().foe(kind_name).ok().filter(|_| own.is_none());
        let is_sourced = entry.node.origin().is_some_and(|origin| origin.key() != "kind")
            || own.as_ref().is_some_and(|(kind, _)| kind.node.origin().is_some());
        let first = self.foes[..at].iter().map(|earlier| earlier.count).fold(0, usize::saturating_add);
        let sourced = self.encounter.and_then(|encounter| encounter.foes().get(first)).filter(|_| is_sourced);
        let field = |key: &str| {
            let usual = match key {
                "count" | "picks" => usual(key, None),
                _ if is_sourced => {
                    sourced.and_then(|foe| resolved(key, foe.name(), foe.stats())).unwrap_or_default()
                }
                "name" if standard.is_none() => kind_name.into(),
                _ => usual(key, standard.as_ref()),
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
            moves: own.iter().flat_map(|(kind, _)| self.moves(kind)).collect(),
            moves_path: own
                .as_ref()
                .filter(|(kind, _)| !would_lose_moves(kind.node, "moves"))
                .map(|(kind, _)| kind.path_to(Step::Key("moves".into()))),
            ability: standard.as_ref().or(sourced).and_then(Foe::ability).map(Into::into),
            path: entry.path.clone(),
        }
    }
}

/// What a fighter has from its origin.
fn resolved(key: &str, name: &str, stats: &Stats) -> Option<String> {
    Some(match key {
        "name" => name.into(),
        "health" => stats.health().to_string(),
        "armor" => stats.armor().to_string(),
        "to_hit" => stats.to_hit()?.to_string(),
        _ => stats.attack().to_string(),
    })
}

fn usual(key: &str, standard: Option<&Foe>) -> String {
    match (key, standard) {
        ("name", Some(foe)) => foe.name().into(),
        ("health", Some(foe)) => foe.stats().health().to_string(),
        ("attack", Some(foe)) => foe.stats().attack().to_string(),
        _ => Outline::usual(key).unwrap_or_default(),
    }
}

/// Nothing if the text is not TOML.
#[wasm_bindgen(js_name = readForm)]
pub fn read_form(text: &str) -> Answer<Option<Ts<Form>>> {
    let Some(outline) = Outline::read(text) else { return Ok(None) };
    let (read, root) =
        (Encounter::from_toml(text, &rpg_play::bestiary()), Found { node: outline.root(), path: Vec::new() });
    let faults = read.as_ref().err().map_or(&[][..], |faults| faults.as_slice());
    let filler =
        Filler { outline: &outline, encounter: read.as_ref().ok(), foes: outline.monsters(), faults };
    let form = Form {
        title: filler.field(&root, "title", ""),
        party: root
            .list("party")
            .into_iter()
            .enumerate()
            .map(|(at, member)| filler.member(at, member))
            .collect(),
        foes: root.list("foes").into_iter().enumerate().map(|(at, entry)| filler.foe(at, entry)).collect(),
    };
    to_js(&form).map(Some)
}
