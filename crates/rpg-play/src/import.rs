//! Printed stat blocks, as our own keys.

use std::collections::HashSet;

use rpg_core::Monster;
use rpg_core::monster::SourceError;
use rpg_tabletop::Block;
use serde::Serialize;

use crate::words::{count, printable};

const HEADER: &str = "\
# Made by: rpg-cli import
# Put these tables at the end of an encounter or a dungeon. Each is then a `kind`, for a foe or for a member of the party.
";

/// Every block of a text.
pub struct Imported(Vec<Block>);

/// The object of `import --json`.
#[derive(Serialize)]
pub struct Summary<'a> {
    fighters: Vec<Fighter<'a>>,
}

#[derive(Serialize)]
struct Fighter<'a> {
    name: &'a str,
    health: u32,
    armor: u32,
    ignored: &'a [String],
    left_out: Vec<&'a str>,
}

impl Imported {
    /// Blocks of one name are given different kinds.
    pub fn read(text: &str) -> Result<Self, SourceError> {
        let (mut blocks, mut taken) = (rpg_tabletop::read(text)?, HashSet::new());
        for (number, block) in (1..).zip(&mut blocks) {
            let mut kind = block.monster.kind().to_owned();
            while !taken.insert(kind.replace([' ', '-', '_'], "")) {
                kind += &format!("-v{number}");
            }
            if kind != block.monster.kind() {
                let renamed = block.monster.to_builder().kind(&kind).build();
                block.monster = renamed.map_err(|error| SourceError::new(error).at_line(block.line))?;
            }
        }
        Ok(Self(blocks))
    }

    /// A `[monsters.kind]` table for each, under a comment on what it does without.
    pub fn to_toml(&self) -> String {
        let table = |block: &Block| {
            let table = block.monster.to_toml();
            let ignored = block.ignored.join(", ");
            match printable(&ignored) {
                none if none.is_empty() => table,
                names => format!(
                    "\n# Ignored, as of no bearing without a map: {}{table}",
                    names.replace('\n', " ")
                ),
            }
        };
        self.0.iter().map(table).fold(HEADER.into(), |all: String, next| all + &next)
    }

    pub fn summary(&self) -> Summary<'_> {
        let fighters = self.0.iter().map(|block| Fighter {
            name: block.monster.name(),
            health: block.monster.default_stats().health(),
            armor: block.monster.default_stats().armor(),
            ignored: &block.ignored,
            left_out: block.left_out().iter().map(|each| each.name.as_str()).collect(),
        });
        Summary { fighters: fighters.collect() }
    }

    /// "3 fighters; something is left out of 1, under `left_out`".
    pub fn verdict(&self) -> String {
        let fighters = count(self.0.len(), "fighter");
        match self.0.iter().filter(|block| !block.left_out().is_empty()).count() {
            0 => format!("{fighters}, with nothing left out"),
            short => format!("{fighters}; something is left out of {short}, under `left_out`"),
        }
    }
}
