//! An encounter's file as a tree, for the planner's form. A path is the keys and the places that lead to a value.

use rpg_core::Fault;
use rpg_core::combat::Hero;
use rpg_core::encounter::Encounter;
use rpg_core::outline::{MonsterEntry, Node, Outline};
use serde::Serialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use super::sourcebook::{Account, source_of};
use crate::js::{Answer, to_js};

/// A list is cut short only past what an encounter may have.
const MOST_ITEMS: usize = 201;
const MOST_FAULTS: usize = 100;

#[derive(Serialize, Tsify)]
pub struct Form {
    root: Branch,
    /// What holds for a fighter where nothing says otherwise.
    usual: Vec<(String, String)>,
    faults: Vec<Located>,
    /// One for each entry. There are none while the file has errors.
    party: Vec<Account>,
    foes: Vec<Account>,
}

/// A table, a list or a single value.
#[derive(Serialize, Tsify)]
struct Branch {
    /// As the manual has it, or its place in a list.
    key: String,
    /// The same as the file has it.
    step: String,
    text: Option<String>,
    children: Vec<Branch>,
    /// An empty table counts as one.
    is_list: bool,
    /// For a fighter: the keys that it has from its class, its block or a bestiary.
    source: Option<Box<Branch>>,
    /// For a monster's moves: the weight of each that gives none.
    weights: Vec<u32>,
}

#[derive(Serialize, Tsify)]
struct Located {
    path: Vec<String>,
    message: String,
    is_warning: bool,
}

/// Each with the step that leads to it.
fn children(node: &Node) -> Vec<(String, &Node)> {
    let items = node.items().iter().take(MOST_ITEMS).enumerate().map(|(at, item)| (at.to_string(), item));
    items.chain(node.entries().iter().map(|entry| (entry.spelling().into(), entry))).collect()
}

impl Branch {
    /// The fighters lie two steps from the root.
    fn of(step: String, node: &Node, depth: usize) -> Self {
        let source = (depth == 2).then(|| source_of(node)).flatten().and_then(|toml| Outline::read(&toml));
        let table = source.as_ref().and_then(|source| source.root().get("monsters")?.entries().first());
        Self {
            key: if node.key().is_empty() { step.clone() } else { node.key().into() },
            step,
            text: node.text().map(Into::into),
            children: children(node)
                .into_iter()
                .map(|(step, each)| Self::of(step, each, depth + 1))
                .collect(),
            is_list: node.text().is_none() && node.entries().is_empty(),
            source: table.map(|table| Box::new(Self::of(String::new(), table, depth + 1))),
            weights: if node.key() == "moves" { node.usual_weights() } else { Vec::new() },
        }
    }
}

/// The way to the innermost value that has a byte.
fn path_to(node: &Node, byte: usize) -> Option<Vec<String>> {
    let within = |(step, child)| path_to(child, byte).map(|rest| [vec![step], rest].concat());
    children(node).into_iter().find_map(within).or_else(|| node.span().contains(&byte).then(Vec::new))
}

/// Nothing if the text is not TOML.
#[wasm_bindgen(js_name = readForm)]
pub fn read_form(text: &str) -> Answer<Option<Ts<Form>>> {
    let Some(outline) = Outline::read(text) else { return Ok(None) };
    let read = Encounter::from_toml(text, &rpg_play::bestiary());
    let (faults, party, mut foes) = match &read {
        Ok(encounter) => (encounter.warnings(), encounter.party(), encounter.foes()),
        Err(faults) => (faults.as_slice(), &[][..], &[][..]),
    };
    let locate = |fault: &Fault| Located {
        path: fault
            .span()
            .filter(|span| !span.is_empty())
            .and_then(|span| path_to(outline.root(), span.start))
            .unwrap_or_default(),
        message: fault.message().into(),
        is_warning: fault.is_warning(),
    };
    let member = |hero: &Hero| Account::of(hero.name(), hero.stats(), hero.skills(), Some(hero.profile()));
    let foe = |entry: MonsterEntry<'_>| {
        let foe = foes.split_off(..entry.count)?.first()?;
        Some(Account::of(foe.name(), foe.stats(), foe.own_moves(), Some(foe.profile())))
    };
    let usual = |key: &str| Some((key.into(), Outline::usual(key)?));
    let form = Form {
        root: Branch::of(String::new(), outline.root(), 0),
        usual: ["armor", "to_hit", "count", "picks"].into_iter().filter_map(usual).collect(),
        faults: faults.iter().take(MOST_FAULTS).map(locate).collect(),
        party: party.iter().map(member).collect(),
        foes: outline.monsters().into_iter().map_while(foe).collect(),
    };
    to_js(&form).map(Some)
}
