//! What comes of reading a block.

use rpg_core::monster::{DataMonster, LeftOut, Monster, Profile};

/// A stat block that has been read.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Block {
    /// The fighter, for either side.
    pub monster: DataMonster,
    /// The names of its traits, actions and spells that have no bearing on a fight without a map.
    pub ignored: Vec<String>,
    /// Its challenge rating as it is printed, such as "1/2".
    pub challenge: Option<String>,
    /// The line that has its name, from 1.
    pub line: usize,
}

impl Block {
    /// What bears on a fight, or was not understood, and is not in the fighter.
    pub fn left_out(&self) -> &[LeftOut] {
        self.monster.profile().map_or(&[], Profile::left_out)
    }
}

/// How much of its text a fighter's `left_out` may hold.
#[derive(Clone, Copy)]
pub(super) enum Quoting {
    Clauses,
    Nothing,
}

impl Quoting {
    pub fn left_out(self, name: &str, clause: &str) -> LeftOut {
        LeftOut::new(
            name,
            if matches!(self, Self::Nothing) && !clause.is_empty() { "a part of it" } else { clause },
        )
    }
}
