//! Loading a save to play it, and telling whose it is.

use rpg_core::arena::ArenaGame;
use rpg_core::dungeon::DungeonGame;
use rpg_core::encounter::EncounterGame;
use rpg_core::monster::Bestiary;
use rpg_core::save::SavedGame;
use rpg_core::{Faults, Playthrough};

#[expect(clippy::large_enum_variant, reason = "there is one at a time, and it is taken apart at once")]
pub enum Loaded {
    Arena(Playthrough<ArenaGame>),
    Dungeon(Playthrough<DungeonGame>),
    Encounter(Playthrough<EncounterGame>),
}

#[derive(Debug)]
pub enum NotLoaded {
    /// It is damaged, or no save at all.
    Faults(Faults),
    /// A sentence that says which game it is a save of.
    OtherGame(String),
}

/// `name` is the file's, for a refusal.
pub fn load(text: &str, name: &str) -> Result<Loaded, NotLoaded> {
    let what = match SavedGame::from_json(text, &Bestiary::standard()).map_err(NotLoaded::Faults)? {
        SavedGame::Arena(play) => return Ok(Loaded::Arena(play)),
        SavedGame::Dungeon(play) => return Ok(Loaded::Dungeon(play)),
        SavedGame::Encounter(play) => return Ok(Loaded::Encounter(play)),
        SavedGame::Fight(_) => "a single fight",
        SavedGame::Maze(_) => "a maze",
        _ => "another game",
    };
    Err(NotLoaded::OtherGame(format!(
        "{name} is a save of {what}; this program plays only arenas, dungeons and encounters"
    )))
}

/// Whether two saves have the same seed and setup. One that cannot be loaded is of no known game.
pub fn are_of_one_game(one: &str, other: &str) -> bool {
    match (load(one, ""), load(other, "")) {
        (Ok(Loaded::Arena(one)), Ok(Loaded::Arena(other))) => {
            one.seed() == other.seed() && one.game().arena() == other.game().arena()
        }
        (Ok(Loaded::Dungeon(one)), Ok(Loaded::Dungeon(other))) => {
            one.seed() == other.seed() && one.game().dungeon() == other.game().dungeon()
        }
        (Ok(Loaded::Encounter(one)), Ok(Loaded::Encounter(other))) => {
            one.seed() == other.seed() && one.game().encounter() == other.game().encounter()
        }
        _ => false,
    }
}
