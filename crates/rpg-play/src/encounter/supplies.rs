//! What a fighter has left to spend.

use rpg_core::monster::Refill;
use rpg_core::view::{HeroView, SupplyView};

use crate::rows::{Rows, list};
use crate::text::{FAINT, PLAIN, Text, paint};

/// One row for the slots, and one for the rest.
pub fn add_rows(rows: &mut Rows, supplies: &[SupplyView]) {
    let slots = supplies.iter().filter_map(|each| Some(counted(&ordinal(each.level?), each)));
    let rest = supplies.iter().filter(|each| is_worth_showing(each));
    let slots = list(slots, "   ", rows.medium);
    for (label, text) in
        [("Slots", slots), ("Uses", list(rest.map(|each| counted(&each.name, each)), "   ", rows.medium))]
    {
        if !text.is_empty() {
            rows.add(label, text);
        }
    }
}

/// A hero's slots and pools, without their heals and the uses of single moves.
pub fn shared(hero: &HeroView) -> Vec<SupplyView> {
    let is_of_a_move = |name: &str| hero.moves.iter().any(|made| made.name == name && made.uses.is_some());
    let mut all = hero.fighter.supplies.clone();
    all.retain(|each| each.name != "heals" && !is_of_a_move(&each.name));
    all
}

/// "Slots: 1st 4/4, 2nd 2/3, channel divinity 1/1", or nothing.
pub fn shared_in_words(hero: &HeroView) -> String {
    let all = shared(hero);
    let slots = all.iter().filter_map(|each| Some(counted(&ordinal(each.level?), each)));
    let rest = all.iter().filter(|each| is_worth_showing(each)).map(|each| counted(&each.name, each));
    let label = if all.iter().any(|each| each.level.is_some()) { "Slots: " } else { "" };
    format!("{label}{}", Text::join(slots.chain(rest), ", ").as_str())
}

/// For a foe: what it has begun to spend, such as a breath.
pub fn spent(supplies: &[SupplyView]) -> impl Iterator<Item = Text> {
    supplies
        .iter()
        .filter(|each| is_worth_showing(each) && each.left < each.size)
        .map(|each| counted(&each.name, each))
}

/// Beside the slots. What is back by the next turn only keeps count within one.
fn is_worth_showing(supply: &SupplyView) -> bool {
    supply.level.is_none() && matches!(supply.refills, Refill::Never | Refill::Recharge(_))
}

fn counted(name: &str, SupplyView { left, size, .. }: &SupplyView) -> Text {
    paint(if *left == 0 { FAINT } else { PLAIN }, format_args!("{name} {left}/{size}"))
}

/// For a level of slot, which is at most 9.
fn ordinal(level: u32) -> String {
    format!("{level}{}", ["st", "nd", "rd"].get(level as usize - 1).unwrap_or(&"th"))
}
