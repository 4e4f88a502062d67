//! Starting a game. Every one begins as a save, so that a new one and a resumed one are stored alike.

use rpg_core::Playthrough;
use rpg_core::arena::Arena;
use rpg_core::dungeon::Dungeon;
use rpg_core::encounter::Encounter;
use rpg_core::generate::DungeonRecipe;
use rpg_core::save::SavedGame;
use rpg_play::generate::{file_text, generate};
use rpg_play::menu::{ENTRIES, Start};
use serde::Serialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use crate::js::{self, Answer, Page, refusal, to_js};
use crate::made::Written;

pub const OTHER_GAME: &str = "This is a save of a game that the page does not play.";

pub fn load(save: &str) -> Answer<SavedGame> {
    rpg_play::saves::read(save)
        .map_err(|faults| refusal(format_args!("This save cannot be opened: {faults}")))
}

#[derive(Serialize, Tsify)]
#[serde(tag = "game", rename_all = "snake_case")]
pub enum Resumed {
    Arena,
    Dungeon,
    Encounter,
    /// The page keeps a maze game as its file and its moves.
    Maze {
        text: String,
        route: String,
    },
}

#[wasm_bindgen(js_name = readSave)]
pub fn read_save(save: &str) -> Answer<Ts<Resumed>> {
    to_js(&match load(save)? {
        SavedGame::Arena(_) => Resumed::Arena,
        SavedGame::Dungeon(_) => Resumed::Dungeon,
        SavedGame::Encounter(_) => Resumed::Encounter,
        SavedGame::Maze(play) => {
            let maze = play.game().maze();
            play.replay(maze, |_, _| ())
                .map_err(|why| refusal(format_args!("This save cannot be opened: {why}")))?;
            Resumed::Maze {
                text: maze.to_string(),
                route: play.commands().iter().map(|step| step.letter()).collect(),
            }
        }
        _ => return Err(refusal(OTHER_GAME)),
    })
}

#[wasm_bindgen(js_name = newArena)]
pub fn new_arena(seed: &str) -> Answer<String> {
    Ok(Playthrough::new(&Arena::classic(), js::seed(seed)?).to_json()?)
}

#[wasm_bindgen(js_name = newGame)]
pub fn new_game(kind: Ts<Written>, text: &str, seed: &str) -> Answer<String> {
    Ok(kind.to_rust()?.sound(text)?.new_save(js::seed(seed)?)?)
}

#[derive(Serialize, Tsify)]
pub struct BuiltIn {
    title: String,
    text: String,
}

#[wasm_bindgen(js_name = builtIns)]
pub fn built_ins(kind: Ts<Written>) -> Answer<Vec<Ts<BuiltIn>>> {
    if kind.to_rust()? == Written::Encounter {
        let bridge = Encounter::toll_bridge();
        return Ok(vec![to_js(&BuiltIn { title: bridge.title().into(), text: bridge.to_toml()? })?]);
    }
    let listed =
        |dungeon: Dungeon| to_js(&BuiltIn { title: dungeon.title().into(), text: dungeon.to_toml()? });
    let dungeon = |start| if let Start::Dungeon(make) = start { Some(make()) } else { None };
    ENTRIES.iter().filter_map(|entry| dungeon(entry.start)).map(listed).collect()
}

#[wasm_bindgen(js_name = generateDungeon)]
pub fn generate_dungeon(rooms: usize, win: f64, seed: &str) -> Answer<String> {
    let (recipe, seed) = (DungeonRecipe::new(rooms)?.with_win(win)?, js::seed(seed)?);
    Ok(file_text(&generate(recipe, seed, &Page)?, win, seed)?)
}
