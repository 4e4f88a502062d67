//! Recognising a file that was given to the wrong command.

use rpg_core::dungeon::Dungeon;
use rpg_core::maze::Maze;
use rpg_core::save::SavedGame;

/// The kinds of file that the programs read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Kind {
    /// A dungeon in TOML.
    Dungeon,
    /// A saved game in JSON.
    Save,
    /// A `maze.txt`, a drawing or blocks.
    Maze,
}

impl Kind {
    pub(crate) fn noun(self) -> &'static str {
        match self {
            Self::Dungeon => "a dungeon file",
            Self::Save => "a saved game",
            Self::Maze => "a maze",
        }
    }

    pub(crate) fn command(self) -> &'static str {
        match self {
            Self::Dungeon => "rpg-cli dungeon",
            Self::Save => "rpg-cli resume",
            Self::Maze => "maze-cli play",
        }
    }

    pub(crate) fn limit(self) -> usize {
        match self {
            Self::Dungeon => Dungeon::MAX_FILE_BYTES,
            Self::Save => SavedGame::MAX_FILE_BYTES,
            Self::Maze => Maze::MAX_FILE_BYTES,
        }
    }

    /// What text looks like. Only a guess, so it is asked only about text that could not be read.
    pub(crate) fn of(text: &str) -> Option<Self> {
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

/// What a file is, if its first bytes show it to be something that no command reads.
pub(crate) fn foreign(bytes: &[u8]) -> Option<&'static str> {
    let binary = || bytes.iter().take(64).any(|&byte| byte == 0);
    Some(match bytes {
        [0x89, b'P', b'N', b'G', ..] => "a PNG picture",
        [0xff, 0xd8, 0xff, ..] => "a JPEG picture",
        [b'G', b'I', b'F', b'8', b'7' | b'9', b'a', ..] => "a GIF picture",
        [b'B', b'M', ..] if binary() => "a BMP picture",
        [b'R', b'I', b'F', b'F', _, _, _, _, b'W', b'E', b'B', b'P', ..] => "a WebP picture",
        [b'<', b's', b'v', b'g', ..] => "an SVG picture",
        [b'<', b'?', b'x', b'm', b'l', ..] => "an SVG picture or other XML",
        [b'%', b'P', b'D', b'F', b'-', ..] => "a PDF document",
        [b'{', b'\\', b'r', b't', b'f', ..] => "a rich text document (save it as plain text)",
        [b'P', b'K', 3, 4, ..] => "a zip archive or an Office document (save it as plain text or CSV)",
        [0xd0, 0xcf, 0x11, 0xe0, ..] => "an Office document (save it as plain text or CSV)",
        [0x1f, 0x8b, ..] => "a gzip archive",
        _ => return None,
    })
}
