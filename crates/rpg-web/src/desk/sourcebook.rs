//! The classes, the built-in monsters and pasted stat blocks, as the planner offers them.

use rpg_core::Monster;
use rpg_core::monster::{Bestiary, LeftOut, Move, Profile, Stats};
use rpg_core::outline::Node;
use rpg_tabletop::Block;
use serde::Serialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use crate::js::{Answer, refusal, to_js};

#[derive(Serialize, Tsify)]
pub struct Catalogue {
    classes: Vec<String>,
    /// Each name, with its challenge rating.
    monsters: Vec<(String, String)>,
}

#[wasm_bindgen]
pub fn catalogue() -> Answer<Ts<Catalogue>> {
    to_js(&Catalogue {
        classes: rpg_tabletop::class_names().map(Into::into).collect(),
        monsters: rpg_tabletop::monsters().map(|each| (each.name.into(), each.challenge.into())).collect(),
    })
}

/// A fighter in words.
#[derive(Serialize, Tsify)]
pub struct Account {
    name: String,
    health: u32,
    armor: u32,
    /// Each name, with what it does.
    moves: Vec<(String, String)>,
    traits: Vec<(String, String)>,
    /// Each name, with the part that is left out unless all of it is.
    left_out: Vec<(String, String)>,
}

impl Account {
    pub fn of(name: &str, stats: &Stats, moves: &[Move], profile: Option<&Profile>) -> Self {
        let (traits, left_out) = profile.map(|it| (it.traits(), it.left_out())).unwrap_or_default();
        Self {
            name: name.into(),
            health: stats.health(),
            armor: stats.armor(),
            moves: moves.iter().map(|each| (each.name().into(), each.summary())).collect(),
            traits: traits.iter().map(|each| (each.name().into(), each.summary())).collect(),
            left_out: left_out
                .iter()
                .map(|LeftOut { name, clause, .. }| (name.clone(), clause.clone()))
                .collect(),
        }
    }
}

#[derive(Serialize, Tsify)]
pub struct Pasted {
    /// The line that has its name, from 1.
    line: usize,
    account: Account,
    /// What "attack" stands for in its moves.
    attack: String,
    to_hit: Option<i32>,
    challenge: Option<String>,
    ignored: Vec<String>,
}

#[wasm_bindgen(js_name = readBlocks)]
pub fn read_blocks(text: &str) -> Answer<Vec<Ts<Pasted>>> {
    let blocks = rpg_tabletop::read(text)
        .map_err(|error| refusal(format_args!("Line {}: {}", error.line().unwrap_or(1), error.message())))?;
    let pasted = |Block { monster, ignored, challenge, line, .. }| {
        let stats = monster.default_stats();
        let account = Account::of(monster.name(), &stats, monster.moves(), monster.profile());
        let (attack, to_hit) = (stats.attack().to_string(), stats.to_hit());
        to_js(&Pasted { line, account, attack, to_hit, challenge, ignored })
    };
    blocks.into_iter().map(pasted).collect()
}

/// What a fighter's `srd`, `block`, `class` or standard `kind` gives it, as a table under `monsters`.
pub fn source_of(fighter: &Node) -> Option<String> {
    let origin = fighter.origin().unwrap_or(fighter);
    let text = origin.text()?;
    let monster = match origin.key() {
        "srd" => rpg_tabletop::monster(text).ok()?,
        "class" => rpg_tabletop::class(text, fighter.get("level")?.text()?.parse().ok()?).ok()?,
        "block" => rpg_tabletop::read(text).ok()?.into_iter().next()?.monster,
        _ => {
            let foe = Bestiary::standard().foe(text).ok()?;
            let (name, health, attack) = (foe.name(), foe.stats().health(), foe.stats().attack());
            let about = foe.ability().unwrap_or_default();
            return Some(format!(
                "[monsters.it]\nname = {name:?}\nhealth = {health}\nattack = \"{attack}\"\ndescription = {about:?}"
            ));
        }
    };
    Some(monster.to_toml())
}
