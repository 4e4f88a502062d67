//! Starting an arena or a dungeon. Every game begins as a save, so that a new one and a resumed one are stored alike.

use rpg_core::Playthrough;
use rpg_core::arena::Arena;
use rpg_core::dungeon::Dungeon;
use rpg_core::generate::DungeonRecipe;
use rpg_play::generate::{file_text, generate};
use rpg_play::menu::{ENTRIES, Start};
use rpg_play::saves::{Loaded, NotLoaded};
use wasm_bindgen::prelude::*;

use crate::js::{self, Answer, Page, refusal};

pub fn load(save: &str) -> Answer<Loaded> {
    rpg_play::saves::load(save, "This").map_err(|why| match why {
        NotLoaded::Faults(faults) => refusal(format_args!("This save cannot be opened: {faults}")),
        NotLoaded::OtherGame(sentence) => refusal(sentence),
    })
}

pub fn dungeon(text: &str) -> Answer<Dungeon> {
    rpg_play::check::parse(text).map_err(|faults| {
        let first = faults.as_slice().iter().find(|fault| !fault.is_warning()).map(ToString::to_string);
        refusal(format_args!("Mend the dungeon first: {}", first.unwrap_or_default()))
    })
}

fn built_in() -> impl Iterator<Item = Dungeon> {
    ENTRIES
        .iter()
        .filter_map(|entry| if let Start::Dungeon(make) = entry.start { Some(make()) } else { None })
}

#[wasm_bindgen(js_name = gameOfSave, unchecked_return_type = "T.Adventure")]
pub fn game_of_save(save: &str) -> Answer<String> {
    match load(save)? {
        Loaded::Arena(_) => Ok("arena".into()),
        Loaded::Dungeon(_) => Ok("dungeon".into()),
        Loaded::Encounter(_) => Err(only_in_terminal("This")),
    }
}

pub fn only_in_terminal(name: &str) -> JsError {
    refusal(format_args!("{name} is an encounter, which this page cannot play. Open it with rpg-cli."))
}

#[wasm_bindgen(js_name = newArena)]
pub fn new_arena(seed: &str) -> Answer<String> {
    Ok(Playthrough::new(&Arena::classic(), js::seed(seed)?).to_json()?)
}

#[wasm_bindgen(js_name = newDungeon)]
pub fn new_dungeon(text: &str, seed: &str) -> Answer<String> {
    Ok(Playthrough::new(&dungeon(text)?, js::seed(seed)?).to_json()?)
}

#[wasm_bindgen(js_name = builtInTitles)]
pub fn built_in_titles() -> Vec<String> {
    built_in().map(|dungeon| dungeon.title().into()).collect()
}

#[wasm_bindgen(js_name = builtInDungeon)]
pub fn built_in_dungeon(place: usize) -> Answer<String> {
    Ok(built_in().nth(place).ok_or_else(|| refusal("There is no such dungeon."))?.to_toml()?)
}

#[wasm_bindgen(js_name = generateDungeon)]
pub fn generate_dungeon(rooms: usize, win: f64, seed: &str) -> Answer<String> {
    let (recipe, seed) = (DungeonRecipe::new(rooms)?.with_win(win)?, js::seed(seed)?);
    Ok(file_text(&generate(recipe, seed, &Page)?, win, seed)?)
}
