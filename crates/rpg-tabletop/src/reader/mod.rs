//! Reads printed stat blocks.
//!
//! The text becomes [`lines`], and those a [`layout`] of blocks, fields and entries. The [`words`] of an entry are
//! matched against the [`grammar`] as [`clauses`], which add up to a [`draft`]. The [`assembly`] puts the drafts into the
//! core's keys.

mod asides;
mod assembly;
mod casting;
mod clauses;
mod deed;
mod draft;
mod fighter;
mod grammar;
mod header;
mod lasting;
mod layout;
mod lines;
mod phrase;
mod price;
mod routine;
mod terms;
mod words;

use rpg_core::monster::{DataMonster, LeftOut, Monster, Profile, SourceError};

/// The most bytes of text that one block may have. The longest in the SRD has about 6,000.
pub const MOST_BYTES: usize = 32 * 1024;

/// The most traits and actions that one block may have.
pub const MOST_ENTRIES: usize = 60;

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

/// Every stat block in a text, in order. Whatever lies between them is passed over.
///
/// # Errors
/// With its line, for the first block that lacks a name, an armor class or hit points, has a multiattack that names no
/// attack, or is past a limit. Also if there is no block.
pub fn read(text: &str) -> Result<Vec<Block>, SourceError> {
    read_all(text, Quoting::Clauses)
}

/// Like [`read`], but the fighters quote none of the text: an entry that is left out in part is said to be so, and no more.
///
/// # Errors
/// As for [`read`].
pub fn read_figures(text: &str) -> Result<Vec<Block>, SourceError> {
    read_all(text, Quoting::Nothing)
}

fn read_all(text: &str, quoting: Quoting) -> Result<Vec<Block>, SourceError> {
    let printed = layout::blocks(text)?;
    if printed.is_empty() {
        return Err(Cause::NoBlock.at(1));
    }
    printed.into_iter().map(|block| fighter::block(block, quoting)).collect()
}

/// The fighter of a text that should be one block.
pub(crate) fn read_one(text: &str) -> Result<DataMonster, SourceError> {
    let mut blocks = read(text)?.into_iter();
    match (blocks.next(), blocks.next()) {
        (_, Some(second)) => Err(Cause::SecondBlock.at(second.line)),
        (first, None) => first.map(|block| block.monster).ok_or_else(|| Cause::NoBlock.at(1)),
    }
}

#[derive(Clone, Copy)]
enum Quoting {
    Clauses,
    Nothing,
}

impl Quoting {
    fn left_out(self, name: &str, clause: &str) -> LeftOut {
        LeftOut::new(
            name,
            if matches!(self, Self::Nothing) && !clause.is_empty() { "a part of it" } else { clause },
        )
    }
}

enum Cause {
    NoBlock,
    SecondBlock,
    NoName,
    NoArmor,
    NoHealth,
    BadAbilities,
    /// With the name that it gives, if any.
    NoAttack(Option<String>),
    TooLong,
    TooMany,
}

impl Cause {
    fn at(self, line: usize) -> SourceError {
        let message = match self {
            Self::NoBlock => {
                "there is no stat block here; one has a name, and then lines such as `Armor Class 13` and `Hit Points 11`".into()
            }
            Self::SecondBlock => "a second stat block begins here; give each a `block` of its own".into(),
            Self::NoName => "the stat block has no name; put it on the line above".into(),
            Self::NoArmor => "the stat block has no armor class; give it a line such as `Armor Class 13`".into(),
            Self::NoHealth => "the stat block has no hit points; give it a line such as `Hit Points 11`".into(),
            Self::BadAbilities => "the table of abilities needs a score for each of the six".into(),
            Self::NoAttack(Some(name)) => format!("the multiattack names `{name}`, which is no attack of this block"),
            Self::NoAttack(None) => "the multiattack names no attack that this block has".into(),
            Self::TooLong => format!("a stat block may have at most {MOST_BYTES} bytes of text"),
            Self::TooMany => format!("a stat block may have at most {MOST_ENTRIES} traits and actions"),
        };
        SourceError::new(message).at_line(line)
    }
}
