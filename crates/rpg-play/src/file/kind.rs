//! Recognising a file that was given to the wrong command.

use rpg_core::dungeon::Dungeon;
use rpg_core::maze::Maze;
use rpg_core::save::SavedGame;

/// The kinds of file that the programs read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// A dungeon in TOML.
    Dungeon,
    /// An encounter in TOML.
    Encounter,
    /// A saved game in JSON.
    Save,
    /// A `maze.txt`, a drawing or blocks.
    Maze,
    /// Printed stat blocks, which nothing is ever guessed to be.
    Blocks,
}

impl Kind {
    pub fn noun(self) -> &'static str {
        match self {
            Self::Dungeon => "a dungeon file",
            Self::Encounter => "an encounter file",
            Self::Save => "a saved game",
            Self::Maze => "a maze",
            Self::Blocks => "a file of stat blocks",
        }
    }

    pub fn command(self) -> &'static str {
        match self {
            Self::Dungeon => "rpg-cli dungeon",
            Self::Encounter => "rpg-cli encounter",
            Self::Save => "rpg-cli resume",
            Self::Maze => "maze-cli play",
            Self::Blocks => "rpg-cli import",
        }
    }

    pub fn limit(self) -> usize {
        match self {
            Self::Dungeon | Self::Encounter | Self::Blocks => Dungeon::MAX_FILE_BYTES,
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
        } else if is_encounter(text) {
            Some(Self::Encounter)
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

/// Whether it has a `party`, or else `foes` and no rooms.
fn is_encounter(text: &str) -> bool {
    let (mut is_at_top, mut has_foes, mut has_rooms) = (true, false, false);
    for line in text.split(['\n', '\r']).map(str::trim_start) {
        let is_heading = line.starts_with('[');
        let key = line
            .trim_start_matches(['[', ' ', '"', '\''])
            .split([']', '.', '=', ' ', '\t', '"', '\''])
            .next();
        match key.filter(|_| is_heading || (is_at_top && line.contains('='))) {
            Some("party") => return true,
            Some("foes") => has_foes = true,
            Some("rooms") => has_rooms = true,
            _ => {}
        }
        is_at_top &= !is_heading;
    }
    has_foes && !has_rooms
}
