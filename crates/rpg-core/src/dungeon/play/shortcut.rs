//! The keys that work now.

use alloc::string::ToString;
use alloc::vec::Vec;

use super::game::DungeonGame;
use crate::dungeon::parse::{Input, KEYS};

/// A key that would do something now, from [`DungeonGame::shortcuts`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Shortcut {
    /// The key, such as `'5'`.
    pub key: char,
    /// What [`DungeonGame::interpret`] makes of it.
    pub input: Input,
}

impl DungeonGame {
    /// The number keys that would do something now, in order. Where two mean the same, only the first is given.
    ///
    /// A key names no item or monster, so where there are several its command is [ambiguous](super::Refusal::Ambiguous).
    pub fn shortcuts(&self) -> Vec<Shortcut> {
        let mut shortcuts: Vec<Shortcut> = Vec::new();
        for key in ('1'..).take(KEYS.len()) {
            let Ok(input) = self.interpret(&key.to_string()) else { continue };
            let works = !matches!(&input, Input::Command(command) if !self.understands(command));
            if works && shortcuts.iter().all(|other| other.input != input) {
                shortcuts.push(Shortcut { key, input });
            }
        }
        shortcuts
    }
}
