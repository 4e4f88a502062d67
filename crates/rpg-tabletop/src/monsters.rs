//! The monsters of SRD 5.1, by name.

use rpg_core::monster::{DataMonster, SourceError};

/// Each table follows a comment with its challenge rating and its names: `#: 2; Ghast; Ghast (Ghoul)`.
/// `examples/regenerate.rs` writes it.
const TABLES: &str = include_str!("monsters.toml");

/// A built-in monster, before its figures are read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Listing {
    /// What [`monster`] knows it by.
    pub name: &'static str,
    /// Its challenge rating, such as "1/2".
    pub challenge: &'static str,
    names: &'static str,
    table: &'static str,
}

/// Every built-in monster, in the order of their names.
pub fn monsters() -> impl Iterator<Item = Listing> {
    TABLES.split("\n#: ").skip(1).filter_map(|text| {
        let (comment, table) = text.split_once('\n')?;
        let (challenge, names) = comment.trim_end().split_once("; ")?;
        Some(Listing { name: names.split("; ").next()?, challenge, names, table })
    })
}

/// The monster of SRD 5.1 that has this name, whatever its letter case, spaces and punctuation.
///
/// # Errors
/// If there is none. The message suggests the nearest name.
pub fn monster(name: &str) -> Result<DataMonster, SourceError> {
    fn letters(name: &str) -> impl Iterator<Item = char> {
        name.chars().filter(|c| c.is_alphanumeric()).map(|c| c.to_ascii_lowercase())
    }
    let found = monsters().find(|each| each.names.split("; ").any(|known| letters(known).eq(letters(name))));
    let unknown = || SourceError::unknown("SRD monster", name, monsters().map(|each| each.name));
    let tables = DataMonster::all_from_toml(found.ok_or_else(unknown)?.table).map_err(SourceError::new)?;
    tables.into_iter().next().ok_or_else(unknown)
}
