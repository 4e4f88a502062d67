//! A game being played, as the page's workers hold it.

use rpg_core::Playthrough;
use rpg_core::save::SavedGame;
use tsify::Ts;
use wasm_bindgen::prelude::*;

use super::scene::Staged;
use super::seat::{Hint, Screen, Seat, Seated, Told, Turn};
use crate::js::{Answer, refusal, to_js};
use crate::start::{OTHER_GAME, load};

/// A save does not hold what happened before the first command, but its seed tells that again.
fn seated<G: Staged + PartialEq + 'static>(afresh: Playthrough<G>, saved: Playthrough<G>) -> Box<dyn Seated> {
    Box::new(Seat::new(if afresh == saved { afresh } else { saved }))
}

#[wasm_bindgen]
pub struct Table(Box<dyn Seated>);

#[wasm_bindgen]
impl Table {
    #[wasm_bindgen(constructor)]
    pub fn new(save: &str) -> Answer<Self> {
        Ok(Self(match load(save)? {
            SavedGame::Arena(play) => Box::new(Seat::new(play)),
            SavedGame::Dungeon(play) => seated(Playthrough::new(play.game().dungeon(), play.seed()), play),
            SavedGame::Encounter(play) => {
                seated(Playthrough::new(play.game().encounter(), play.seed()), play)
            }
            _ => return Err(refusal(OTHER_GAME)),
        }))
    }

    /// Brings the game to where these commands lead from its save, and tells what was new.
    pub fn follow(&mut self, commands: Vec<String>) -> Answer<Vec<Ts<Told>>> {
        self.0.follow(commands)?.iter().map(to_js).collect()
    }

    pub fn opening(&self) -> Answer<Vec<Ts<Told>>> {
        self.0.opening().iter().map(to_js).collect()
    }

    pub fn respond(&mut self, line: &str) -> Answer<Ts<Turn>> {
        to_js(&self.0.respond(line))
    }

    pub fn screen(&self) -> Answer<Ts<Screen>> {
        to_js(&self.0.screen())
    }

    /// For the line that asked for one, which may name an ending.
    pub fn hint(&mut self, line: &str) -> Answer<Ts<Hint>> {
        to_js(&self.0.hint(line))
    }

    /// Of winning from here with best play: "71.2%", or past the budget "about 71.2%".
    pub fn chance(&mut self) -> Answer<String> {
        self.0.chance().ok_or_else(|| refusal("The chance of this game cannot be found."))
    }

    /// A rough chance from 0 to 1, which comes sooner. Only an encounter that goes on has one.
    pub fn glance(&mut self) -> Option<f64> {
        self.0.glance()
    }

    pub fn save(&self) -> Answer<String> {
        self.0.save()
    }

    /// That of its dungeon or its encounter.
    pub fn file(&self) -> Answer<String> {
        self.0.file()
    }
}
