//! Reads printed stat blocks.
//!
//! Each stage knows only those before it: [`text`] finds the blocks and their entries, [`grammar`] finds an entry's clauses,
//! [`sense`] adds those up, and [`fighter`] puts the sum into the core's keys.

mod block;
mod fault;
mod fighter;
mod grammar;
mod sense;
mod text;

use rpg_core::monster::{DataMonster, SourceError};

pub use block::Block;
use block::Quoting;
use fault::Cause;
pub use fault::{MOST_BYTES, MOST_ENTRIES};
use text::layout;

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
    printed.iter().map(|block| fighter::block(block, quoting)).collect()
}

/// The fighter of a text that should be one block.
pub(crate) fn read_one(text: &str) -> Result<DataMonster, SourceError> {
    let mut blocks = read(text)?.into_iter();
    match (blocks.next(), blocks.next()) {
        (_, Some(second)) => Err(Cause::SecondBlock.at(second.line)),
        (first, None) => first.map(|block| block.monster).ok_or_else(|| Cause::NoBlock.at(1)),
    }
}
