#![doc = include_str!("../README.md")]
#![warn(missing_docs, missing_debug_implementations)]

mod classes;
mod monsters;
mod reader;
pub mod spells;

use rpg_core::monster::{Bestiary, DataMonster, Request, SourceError, Sourcebook};

pub use classes::{class, class_names};
pub use monsters::{Listing, monster, monsters};
pub use reader::{Block, MOST_BYTES, MOST_ENTRIES, read, read_figures};

/// What the SRD's licence asks of anything that holds this crate's monsters, spells or classes.
pub const ATTRIBUTION: &str = "This work includes material taken from the System Reference Document 5.1 (“SRD 5.1”) by \
    Wizards of the Coast LLC and available at https://dnd.wizards.com/resources/systems-reference-document. The SRD 5.1 is \
    licensed under the Creative Commons Attribution 4.0 International License available at \
    https://creativecommons.org/licenses/by/4.0/legalcode.";

/// The standard bestiary, with which a file may also have `srd`, `block` and `class`.
pub fn bestiary() -> Bestiary {
    Bestiary::standard().with_sourcebook(Srd)
}

struct Srd;

impl Sourcebook for Srd {
    fn fighter(&self, request: Request<'_>) -> Result<DataMonster, SourceError> {
        match request {
            Request::Srd(name) => monster(name),
            Request::Block(text) => reader::read_one(text),
            Request::Class { name, level } => class(name, level),
        }
    }
}
