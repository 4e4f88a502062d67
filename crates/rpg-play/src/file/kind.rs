//! Recognising a file that was given to the wrong command.

use rpg_core::dungeon::Dungeon;
use rpg_core::maze::Maze;
use rpg_core::save::SavedGame;

/// The kinds of file that the programs read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// A dungeon in TOML.
    Dungeon,
    /// A saved game in JSON.
    Save,
    /// A `maze.txt`, a drawing or blocks.
    Maze,
}

impl Kind {
    pub fn noun(self) -> &'static str {
        match self {
            Self::Dungeon => "a dungeon file",
            Self::Save => "a saved game",
            Self::Maze => "a maze",
        }
    }

    pub fn command(self) -> &'static str {
        match self {
            Self::Dungeon => "rpg-cli dungeon",
            Self::Save => "rpg-cli resume",
            Self::Maze => "maze-cli play",
        }
    }

    pub fn limit(self) -> usize {
        match self {
            Self::Dungeon => Dungeon::MAX_FILE_BYTES,
            Self::Save => SavedGame::MAX_FILE_BYTES,
            Self::Maze => Maze::MAX_FILE_BYTES,
        }
    }

    /// What text looks like. Only a guess, so it is asked only about text that could not be read.
    pub fn of(text: &str) -> Option<Self> {
        let head = &text[..text.floor_char_boundary(1 << 16)];
        let lines = || {
            head.split(['\n', '\r']).map(str::trim).filter(|line| !line.is_empty() && !line.starts_with('#'))
        };
        let numbers = |line: &str| line.split_whitespace().all(|field| field.parse::<i32>().is_ok());
        if head.trim_start().starts_with('{') {
            text.contains("\"rules_version\"").then_some(Self::Save)
        } else if lines().any(|line| line.starts_with("[rooms") || line.starts_with("rooms.")) {
            Some(Self::Dungeon)
        } else if lines().take(3).filter(|line| numbers(line)).count() >= 2
            || lines().take(2).any(|line| line.starts_with("+--") || line.starts_with("o--"))
            || text.parse::<Maze>().is_ok()
        {
            Some(Self::Maze)
        } else {
            None
        }
    }
}
