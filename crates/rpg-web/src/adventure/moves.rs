//! A hero's moves as buttons, in a dungeon or a party.

use rpg_core::monster::Timing;
use rpg_core::view::{HeroView, MoveView};
use rpg_play::text::Tone;

use super::scene::{Action, Note};

/// The letters that a move's button has room for on a phone, on average.
const LETTERS: usize = 80;

/// The places of the moves that have a button. The attack has its own, the parts of a combo have none, and a spell at a
/// higher level goes with the spell.
pub fn chosen(moves: &[MoveView]) -> Vec<usize> {
    let is_chosen = |each: &MoveView| {
        !each.plain && each.base.is_none() && !matches!(each.takes, Timing::Part | Timing::Legendary)
    };
    (0..moves.len()).filter(|&at| is_chosen(&moves[at])).collect()
}

/// Whether these can all be read whole on at most so many buttons. If not, they go in a menu.
pub fn fit(moves: &[MoveView], places: &[usize], most: usize) -> bool {
    let letters: usize = places.iter().map(|&at| moves[at].label.len() + moves[at].summary.len()).sum();
    places.len() <= most
        && letters <= LETTERS * places.len().max(2)
        && moves.iter().all(|each| each.base.is_none())
}

/// A move's button, with one for each higher level. Those say only what the level changes.
pub fn with_levels(moves: &[MoveView], at: usize, button: &dyn Fn(usize) -> Action) -> Action {
    let mut spell = button(at);
    for (place, cast) in moves.iter().enumerate().filter(|(_, each)| each.base == Some(at)) {
        let is_new =
            |part: &&str| !part.starts_with("slot ") && moves[at].summary.split(", ").all(|old| old != *part);
        spell.levels.push(Action {
            label: format!("Level {}", cast.slot.unwrap_or_default()),
            note: Vec::from_iter(cast.summary.split(", ").filter(is_new)).join(", "),
            ..button(place)
        });
    }
    spell
}

/// Their slots and pools. The heals and each move's uses are on the buttons.
pub fn supplies(hero: &HeroView) -> Option<Note> {
    let left = rpg_play::shared_supplies(hero);
    (!left.is_empty()).then(|| Note::new(Tone::Key, left))
}
