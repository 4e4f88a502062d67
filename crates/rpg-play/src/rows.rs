//! Labelled rows, which the screens of dungeons and encounters are made of.

use rpg_core::dungeon::{Item, Label};
use rpg_core::monster::{Fighter, Stats};

use crate::text::columns::display_width;
use rpg_core::view::FighterView;

use crate::text::{FAINT, Medium, STRONG, Style, Text, paint, reflow};

const LABEL: usize = 10;
const ASIDE: usize = LABEL + 2;

pub struct Rows {
    pub text: Text,
    pub medium: Medium,
}

impl Rows {
    pub fn new(medium: Medium) -> Self {
        Self { text: Text::default(), medium }
    }

    pub fn add(&mut self, label: &str, text: impl Into<Text>) {
        let label = match self.medium {
            // Its letters may differ in width, so spaces would line nothing up.
            Medium::Graphical if !label.is_empty() => format!("{label}: "),
            Medium::Graphical => "  ".into(),
            _ => format!("{label:<LABEL$}"),
        };
        self.text += untied(&self.medium.hanging(&label, text)) + "\n";
    }

    /// More about the row above, if there is any.
    pub fn aside(&mut self, text: Text) {
        if !text.is_empty() {
            let indent = if self.medium == Medium::Graphical { 4 } else { ASIDE };
            self.text += untied(&self.medium.hanging(&" ".repeat(indent), text)) + "\n";
        }
    }

    /// Whether a row would take one line.
    pub fn fits(&self, text: &str) -> bool {
        LABEL + display_width(text) <= self.medium.width()
    }
}

/// A list that wraps between its entries, and inside one only if that needs more than a line.
pub fn list(entries: impl IntoIterator<Item = impl Into<Text>>, separator: &str, medium: Medium) -> Text {
    let room = medium.width().saturating_sub(ASIDE + separator.len());
    let tied =
        |entry: Text| if display_width(entry.as_str()) < room { entry.replace(' ', "\u{a0}") } else { entry };
    Text::join(entries.into_iter().map(|entry| tied(entry.into())), separator)
}

/// Wrapped text without the no-break spaces of a [`list`].
pub fn untied(text: &Text) -> Text {
    text.replace('\u{a0}', " ")
}

pub fn health(fighter: Fighter, medium: Medium) -> Text {
    medium.health_bar(fighter) + format!("{}/{} HP", fighter.health(), fighter.max_health())
}

/// An item with its boosts. Any number goes with the name, where it cannot be taken for a part of a boost.
pub fn labelled(item: &Item, label: Label<'_>) -> String {
    item.to_string().replacen(item.name(), &label.to_string(), 1)
}

pub fn described(line: Text, description: &str, medium: Medium) -> Text {
    let line = medium.wrapped(line) + "\n";
    if description.is_empty() {
        line
    } else {
        line + paint(FAINT, medium.hanging("  ", reflow(description))) + "\n"
    }
}

/// A heading across the screen.
pub fn rule(name: &str, medium: Medium) -> Text {
    if medium == Medium::Graphical {
        return paint(STRONG, name) + "\n";
    }
    let rule = "─".repeat(medium.width().saturating_sub(display_width(name) + 4));
    Text::from("\n") + paint(FAINT, "──") + " " + paint(STRONG, name) + " " + paint(FAINT, rule) + "\n"
}

/// All that a fighter is under.
pub fn conditions(fighter: &FighterView) -> impl Iterator<Item = Text> {
    fighter.conditions.iter().map(|condition| paint(Style::of(condition.bearing), &condition.label))
}

/// "attack 1d6+2, +4 to hit, armor 15", without what is as usual.
pub fn strength(stats: &Stats) -> String {
    let (attack, defense, armor, to_hit) = (stats.attack(), stats.defense(), stats.armor(), stats.to_hit());
    let mut text = format!("attack {attack}");
    text.extend(to_hit.map(|bonus| format!(", {bonus:+} to hit")));
    text.extend((defense > 0).then(|| format!(", defense {defense}")));
    text.extend((armor != 10 || to_hit.is_some()).then(|| format!(", armor {armor}")));
    text
}
