//! Recognising a file that is about to be replaced.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use rpg_core::dungeon::Dungeon;
use rpg_core::maze::Maze;
use rpg_core::monster::Bestiary;

use crate::{Kind, Source};

/// Whatever one of our commands can read counts, and so does a faulty file that looks like one of ours.
pub(crate) fn kind_of_file(path: &Path) -> Option<Kind> {
    // A maze has the highest limit on size.
    let Ok(source) = Source::read(path, Kind::Maze) else {
        // It may be ours in the wrong encoding.
        let mut head = Vec::new();
        File::open(path).ok()?.take(1 << 16).read_to_end(&mut head).ok()?;
        return Kind::of(&String::from_utf8_lossy(&head));
    };
    let text = source.text();
    match Kind::of(text) {
        Some(kind) if kind != Kind::Maze || !has_route(text) => Some(kind),
        _ if Dungeon::from_toml(text, &Bestiary::standard()).is_ok() => Some(Kind::Dungeon),
        _ if is_mostly_walls(text) && !has_route(text) => Some(Kind::Maze),
        _ => text.parse::<Maze>().is_ok().then_some(Kind::Maze),
    }
}

/// Whether text is rows of any picture of a maze, with a few lines of words at most. A dungeon's map has more.
fn is_mostly_walls(text: &str) -> bool {
    let is_wall = |c| "#@%█|_+".contains(c) || ('─'..='╿').contains(&c);
    let has_word = |line: &str| line.as_bytes().windows(2).any(|two| two.iter().all(u8::is_ascii_lowercase));
    let lines = text.split(['\n', '\r']).filter(|line| !line.trim().is_empty());
    let (rows, words) = lines.fold((0, 0), |(rows, words), line| match has_word(line) {
        true => (rows, words + 1),
        false => (rows + usize::from(line.contains(is_wall)), words),
    });
    rows >= 2 && words < rows.min(4)
}

/// A drawing with a route on it looks like a maze, but is only a picture of one.
fn has_route(text: &str) -> bool {
    text.lines().any(|line| line.starts_with(['+', '|']) && line.contains(['<', '>', '^', 'v', '*']))
}
