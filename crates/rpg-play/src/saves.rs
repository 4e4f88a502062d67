//! Loading a save to play it, and telling whose it is.

use rpg_core::arena::ArenaGame;
use rpg_core::dungeon::DungeonGame;
use rpg_core::encounter::EncounterGame;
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
    let what = match read(text).map_err(NotLoaded::Faults)? {
        SavedGame::Arena(play) => return Ok(Loaded::Arena(play)),
        SavedGame::Dungeon(play) => return Ok(Loaded::Dungeon(play)),
        SavedGame::Encounter(play) => return Ok(Loaded::Encounter(play)),
        SavedGame::Maze(_) => "a maze; open it with `maze-cli resume`",
        SavedGame::Fight(_) => "a single fight, which this program does not play",
        _ => "a game that this program does not play",
    };
    Err(NotLoaded::OtherGame(format!("{name} is a save of {what}")))
}

pub fn read(text: &str) -> Result<SavedGame, Faults> {
    SavedGame::from_json(text, &rpg_tabletop::bestiary())
}

/// Whether two saves have the same seed and setup. One that cannot be loaded is of no known game.
pub fn are_of_one_game(one: &str, other: &str) -> bool {
    match (read(one), read(other)) {
        (Ok(SavedGame::Arena(one)), Ok(SavedGame::Arena(other))) => {
            one.seed() == other.seed() && one.game().arena() == other.game().arena()
        }
        (Ok(SavedGame::Dungeon(one)), Ok(SavedGame::Dungeon(other))) => {
            one.seed() == other.seed() && one.game().dungeon() == other.game().dungeon()
        }
        (Ok(SavedGame::Encounter(one)), Ok(SavedGame::Encounter(other))) => {
            one.seed() == other.seed() && one.game().encounter() == other.game().encounter()
        }
        (Ok(SavedGame::Maze(one)), Ok(SavedGame::Maze(other))) => one.game().maze() == other.game().maze(),
        _ => false,
    }
}
