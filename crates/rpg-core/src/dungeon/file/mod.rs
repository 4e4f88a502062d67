//! Reading a dungeon from TOML, and writing one.
//!
//! The tree is walked by hand, not through `serde`, so that every fault is found at once and each has its place.

mod content;
mod moves;
mod syntax;
mod tables;
mod unclosed;
mod unquoted;
mod values;
mod write;

use alloc::borrow::Cow;

use super::model::Dungeon;
use crate::monster::Bestiary;
use crate::{Fault, Faults};
use values::Reader;

impl Dungeon {
    /// The longest dungeon file, in bytes.
    pub const MAX_FILE_BYTES: usize = 4 << 20;

    /// The built-in dungeon: six rooms between the hero and the Sword of Light.
    pub fn classic() -> Self {
        Self::from_toml(include_str!("classic.toml"), &Bestiary::standard()).expect("a test reads this file")
    }

    /// The second built-in dungeon: twelve rooms of a hotel that Winter will not leave, with skills, items and an escape.
    pub fn late_checkout() -> Self {
        Self::from_toml(include_str!("late-checkout.toml"), &Bestiary::standard())
            .expect("a test reads this file")
    }

    /// Reads a dungeon file, whose monsters may be of any kind in the bestiary.
    ///
    /// ```
    /// use rpg_core::{dungeon::Dungeon, monster::Bestiary};
    ///
    /// let text = r#"
    ///     title = "The Cellar"
    ///     start = "stairs"
    ///     goal = "vault"
    ///     rooms.stairs.exits.north = "vault"
    ///     rooms.vault.monsters = ["gobiln"]
    /// "#;
    /// let faults = Dungeon::from_toml(text, &Bestiary::standard()).unwrap_err();
    /// assert_eq!(faults.to_string(), "line 6: unknown kind of monster `gobiln`; did you mean `goblin`?");
    /// ```
    ///
    /// # Errors
    /// Every fault in the file, each with its line.
    pub fn from_toml(text: &str, bestiary: &Bestiary) -> Result<Self, Faults> {
        if text.len() > Self::MAX_FILE_BYTES {
            return Err(Fault::error(None, "the file is larger than the limit of 4 MiB").into());
        }
        let text = without_lone_returns(text);
        let mut reader = Reader::new(&text, bestiary);
        let builder = match reader.parse() {
            Some(root) => reader.dungeon(&root),
            None => Self::builder(""),
        };
        builder.link(reader.findings, reader.whole)
    }
}

/// TOML does not take a lone CR as a line end. One byte replaces another, so places still fit the caller's text.
fn without_lone_returns(text: &str) -> Cow<'_, str> {
    if !text.contains('\r') {
        return text.into();
    }
    let lone = |at: usize| !text[at + 1..].starts_with('\n');
    text.char_indices().map(|(at, c)| if c == '\r' && lone(at) { '\n' } else { c }).collect()
}
