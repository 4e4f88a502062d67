//! The words of a generated dungeon. The length of each table is what 30 rooms can need of it.

mod garden;
mod mine;
mod theme;
mod tower;

use alloc::string::String;

pub(super) use theme::{Creature, Place, Quest, Style, Theme, Thing};

pub(super) const THEMES: [&Theme; 3] = [&mine::MINE, &tower::TOWER, &garden::GARDEN];

/// `Miners' Chapel` is `miners-chapel`.
pub(super) fn id_of(name: &str) -> String {
    name.to_lowercase().replace('\'', "").replace(' ', "-")
}
