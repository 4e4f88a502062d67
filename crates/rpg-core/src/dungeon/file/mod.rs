//! Reading a dungeon from TOML, and writing one.

mod content;
mod items;
mod keys;
mod notation;
mod story;
mod story_keys;
mod write;

use alloc::string::String;

use super::model::Dungeon;
use crate::Faults;
use crate::file::{self, Foreign, Reader};
use crate::monster::Bestiary;

const FOREIGN: Foreign =
    Foreign { keys: &["party", "foes", "ambush"], why: "is a key of an encounter, and not of a dungeon" };

impl Dungeon {
    /// The longest dungeon file, in bytes.
    pub const MAX_FILE_BYTES: usize = file::MAX_BYTES;

    /// The built-in dungeon: six rooms between the hero and the Sword of Light.
    pub fn classic() -> Self {
        Self::from_toml(include_str!("classic.toml"), &Bestiary::standard()).expect("a test reads this file")
    }

    /// The second built-in dungeon: twelve rooms of a hotel that Winter will not leave, with skills, items and an escape.
    pub fn late_checkout() -> Self {
        Self::from_toml(include_str!("late-checkout.toml"), &Bestiary::standard())
            .expect("a test reads this file")
    }

    /// The built-in story: one night's journey with a pardon that has no name on it, through forty places to eight endings.
    pub fn blank_pardon() -> Self {
        Self::from_toml(include_str!("blank-pardon.toml"), &Bestiary::standard())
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
        let (text, mut mended) = (file::prepared(text)?, String::new());
        let mut reader = Reader::new(&text, FOREIGN);
        let builder = match reader.parse(&mut mended) {
            Some(root) => reader.dungeon(&root, bestiary),
            None => Self::builder(""),
        };
        reader.ask_for_quotes();
        builder.link(reader.findings, reader.whole)
    }
}
