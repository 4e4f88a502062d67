//! What a fighter has left to spend.

use rpg_core::view::SupplyView;

use crate::rows::{Rows, list};
use crate::text::{FAINT, PLAIN, Text, paint};

/// One row for the slots, and one for the rest. What refills is shown only while it is spent.
pub fn add_rows(rows: &mut Rows, supplies: &[SupplyView]) {
    let slots = supplies.iter().filter_map(|each| Some(counted(&ordinal(each.level?), each)));
    let rest =
        supplies.iter().filter(|each| each.level.is_none() && (!each.refills || each.left < each.size));
    let slots = list(slots, "   ", rows.medium);
    for (label, text) in
        [("Slots", slots), ("Uses", list(rest.map(|each| counted(&each.name, each)), "   ", rows.medium))]
    {
        if !text.is_empty() {
            rows.add(label, text);
        }
    }
}

/// For a foe: what it has begun to spend, such as a breath.
pub fn spent(supplies: &[SupplyView]) -> impl Iterator<Item = Text> {
    supplies
        .iter()
        .filter(|each| each.level.is_none() && each.left < each.size)
        .map(|each| counted(&each.name, each))
}

fn counted(name: &str, SupplyView { left, size, .. }: &SupplyView) -> Text {
    paint(if *left == 0 { FAINT } else { PLAIN }, format_args!("{name} {left}/{size}"))
}

/// For a level of slot, which is at most 9.
fn ordinal(level: u32) -> String {
    format!("{level}{}", ["st", "nd", "rd"].get(level as usize - 1).unwrap_or(&"th"))
}
