//! What a foe is seen to do, in sample games.

use rpg_core::dice::SeededDice;
use rpg_core::encounter::{Encounter, Event};
use rpg_core::{Game, Setup};
use wasm_bindgen::prelude::*;

use crate::js::Answer;

const MOST_COMMANDS: usize = 20_000;
const ENOUGH_MOVES: usize = 2_000;
/// A battle may never end.
const LONGEST_GAME: usize = 200;

/// The name of each move that the foe at a place makes, in order, against a party that takes its first choice.
#[wasm_bindgen(js_name = movesMade)]
pub fn moves_made(text: &str, place: usize) -> Answer<Vec<String>> {
    let encounter = Encounter::from_toml(text, &rpg_play::bestiary())?;
    let (mut dice, mut names, mut commands) = (SeededDice::new(0), Vec::new(), 0);
    while commands < MOST_COMMANDS && names.len() < ENOUGH_MOVES {
        let mut game = encounter.start(&mut dice);
        let mut events = game.scene();
        for _ in 0..LONGEST_GAME {
            commands += 1;
            let Some(command) = game.legal().into_iter().next() else { break };
            events.extend(game.apply(command, &mut dice)?);
        }
        names.extend(events.into_iter().filter_map(|event| match event {
            Event::Used { by, name, .. } if !by.is_member && usize::from(by.place) == place => Some(name),
            _ => None,
        }));
    }
    Ok(names)
}
