//! Recognising a file that is about to be replaced.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use rpg_core::dungeon::Dungeon;
use rpg_core::maze::Maze;
use rpg_play::file::{Kind, decode};

/// The bytes that are looked at first.
const HEAD: usize = 1 << 16;

/// What one of our commands writes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Content {
    /// What can be read back.
    Readable(Kind),
    /// An SVG, a dungeon's map, or a drawing with a route on it.
    Picture,
}

impl Content {
    pub(crate) fn noun(self) -> &'static str {
        match self {
            Self::Readable(kind) => kind.noun(),
            Self::Picture => "a picture",
        }
    }

    /// Whatever one of our commands can read counts, and so does a faulty file that looks like one of ours.
    pub(crate) fn of_file(path: &Path) -> Option<Self> {
        let start = |length: usize| {
            let mut bytes = Vec::new();
            File::open(path).ok()?.take(length as u64).read_to_end(&mut bytes).ok()?;
            Some(bytes)
        };
        let head = start(HEAD)?;
        // A drawing program puts a prolog first, and what it saves is somebody's work.
        if head.starts_with(b"<svg ") {
            return Some(Self::Picture);
        }
        // The walls of a large `maze.txt`. Reading them all would take more memory than making the new maze.
        if head.len() == HEAD
            && head.iter().all(|byte| b"0123456789- \r\n".contains(byte))
            && Kind::of(&String::from_utf8_lossy(&head)) == Some(Kind::Maze)
        {
            return Some(Self::Readable(Kind::Maze));
        }
        // A maze has the highest limit on size.
        match decode(start(Kind::Maze.limit() + 1)?, Kind::Maze) {
            Ok(text) => Self::of_text(&text),
            // It may be ours in the wrong encoding.
            Err(_) => Kind::of(&String::from_utf8_lossy(&head)).map(Self::Readable),
        }
    }

    fn of_text(text: &str) -> Option<Self> {
        if is_map(text) || is_drawing_with_route(text) {
            return Some(Self::Picture);
        }
        let is_dungeon = || Dungeon::from_toml(text, &rpg_play::bestiary()).is_ok();
        let kind = Kind::of(text).or_else(|| is_dungeon().then_some(Kind::Dungeon));
        kind.or_else(|| is_mostly_walls(text).then_some(Kind::Maze)).map(Self::Readable)
    }
}

/// Whether text is rows of any picture of a maze, with a few lines of words at most.
fn is_mostly_walls(text: &str) -> bool {
    let is_wall = |c| "#@%█|_+".contains(c) || ('─'..='╿').contains(&c);
    let lines = text.split(['\n', '\r']).filter(|line| !line.trim().is_empty());
    let (rows, words) = lines.fold((0, 0), |(rows, words), line| match has_word(line) {
        true => (rows, words + 1),
        false => (rows + usize::from(line.contains(is_wall)), words),
    });
    rows >= 2 && words < rows.min(4)
}

fn has_word(line: &str) -> bool {
    line.as_bytes().windows(2).any(|two| two.iter().all(u8::is_ascii_lowercase))
}

/// A map has its title, an empty line and then the rooms, one of which is marked as the goal.
fn is_map(text: &str) -> bool {
    let mut lines = text.lines().skip(1);
    lines.next() == Some("")
        && lines.find(|line| !line.trim().is_empty()).is_some_and(|top| top.contains('┌'))
        && text.contains("┌goal")
}

/// It looks like a maze, but cannot be read as one.
fn is_drawing_with_route(text: &str) -> bool {
    text.starts_with("+---+")
        && text.lines().all(|line| line.starts_with(['+', '|']) && !has_word(line))
        && text.contains(['<', '>', '^', 'v', '*'])
        && text.parse::<Maze>().is_err()
}
