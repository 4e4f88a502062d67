//! Labelled rows, which the dungeon's screens are made of.

use rpg_core::dungeon::{Item, Label};
use rpg_core::monster::Fighter;

use crate::columns::display_width;
use crate::look::{FAINT, hanging, health_bar, paint, width, wrapped};

const LABEL: usize = 10;
const ASIDE: usize = LABEL + 2;

#[derive(Default)]
pub struct Rows(pub String);

impl Rows {
    pub fn add(&mut self, label: &str, text: &str) {
        self.0 += &untied(&hanging(&format!("{label:<LABEL$}"), text));
        self.0.push('\n');
    }

    /// More about the row above, if there is any.
    pub fn aside(&mut self, text: &str) {
        if !text.is_empty() {
            self.0 += &untied(&hanging(&" ".repeat(ASIDE), text));
            self.0.push('\n');
        }
    }
}

/// Whether a row would take one line.
pub fn fits(text: &str) -> bool {
    LABEL + display_width(text) <= width()
}

/// A list that wraps between its entries, and inside one only if that needs more than a line.
pub fn list(entries: impl IntoIterator<Item = impl AsRef<str>>, separator: &str) -> String {
    let room = width().saturating_sub(ASIDE + separator.len());
    let tied =
        |entry: &str| if display_width(entry) < room { entry.replace(' ', "\u{a0}") } else { entry.into() };
    entries.into_iter().map(|entry| tied(entry.as_ref())).collect::<Vec<_>>().join(separator)
}

/// Wrapped text without the no-break spaces of a [`list`].
pub fn untied(text: &str) -> String {
    text.replace('\u{a0}', " ")
}

pub fn health(fighter: Fighter) -> String {
    format!("{}{}/{} HP", health_bar(fighter), fighter.health(), fighter.max_health())
}

/// An item with its boosts. Any number goes with the name, where it cannot be taken for a part of a boost.
pub fn labelled(item: &Item, label: Label<'_>) -> String {
    item.to_string().replacen(item.name(), &label.to_string(), 1)
}

pub fn described(line: String, description: &str) -> String {
    match description {
        "" => wrapped(&line) + "\n",
        _ => format!("{}\n{}\n", wrapped(&line), paint(FAINT, hanging("  ", description))),
    }
}
