//! What the screen adds in a dungeon that uses the tabletop's rules.

use rpg_core::Game;
use rpg_core::dungeon::{Command, DungeonGame, Pick};
use rpg_core::monster::Timing;
use rpg_core::view::{DungeonView, MoveView};

use crate::encounter::{supplies, what_is_left};
use crate::rows::{Rows, list};
use crate::text::{FAINT, KEY, paint};

/// The hero's slots and pools. Their heals and each move's uses are shown elsewhere.
pub fn add_supplies(view: &DungeonView, rows: &mut Rows) {
    supplies::add_rows(rows, &supplies::shared(&view.hero));
}

/// What is left of the turn, and the moves that can be made now, by the part of it that they take. A class has too many
/// to explain at every prompt.
pub fn add_moves(game: &DungeonGame, rows: &mut Rows) {
    let view = game.view();
    add_supplies(&view, rows);
    if let Some(left) = view.turn_left {
        rows.add("Turn", what_is_left(left));
    }
    // Until initiative is rolled, a move that aims would only roll it.
    let only_rolls = view.battle.is_none() && (0..game.monsters().len()).any(|at| game.rolls_initiative(at));
    if only_rolls {
        rows.add("Battle", paint(FAINT, "`attack` rolls for initiative"));
    }
    let place = |command: Command| match game.resolved_command(&command).unwrap_or(command) {
        Command::Use { what: Pick::Nth(nth), .. } => Some(nth - 1),
        _ => None,
    };
    let mut legal = Vec::from_iter(game.legal().into_iter().filter_map(place));
    legal.dedup();
    let made = game.moves();
    legal.retain(|&at| !(only_rolls && made[at].aims()));
    // A spell's levels share an entry.
    let (moves, spell) = (&view.hero.moves, |at: usize| view.hero.moves[at].base.unwrap_or(at));
    let entry = |(at, each): (usize, &MoveView)| {
        let casts = Vec::from_iter(legal.iter().filter(|&&cast| spell(cast) == at));
        let levels = casts.iter().filter_map(|&&cast| moves[cast].slot).map(|level| level.to_string());
        let notes = Vec::from_iter(levels.chain(each.uses.map(|uses| format!("{uses} left")))).join(" ");
        let notes = if notes.is_empty() { notes } else { format!(" ({notes})") };
        (!casts.is_empty()).then(|| paint(KEY, &each.label) + paint(FAINT, notes))
    };
    for (label, timing) in [("Use", Timing::Action), ("Bonus", Timing::Bonus), ("Free", Timing::Free)] {
        let timely = moves.iter().enumerate().filter(|(_, each)| each.takes == timing);
        let entries = list(timely.filter_map(entry), ", ", rows.medium);
        if !entries.is_empty() {
            rows.add(label, entries);
        }
    }
}
