//! Tuning a monster's health.

use rpg_core::odds::{Tunable, tune_with_mistakes};
use rpg_core::solve::Budget;
use rpg_play::watch::Watch;
use serde::Serialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use super::health::{Place, places_to_write};
use super::odds::Share;
use super::reading::Extent;
use crate::js::{Answer, Page, to_js};
use crate::made::{Made, Written};

#[derive(Serialize, Tsify)]
pub struct Tuned {
    health: u32,
    is_estimate: bool,
    tried: Vec<Trial>,
    /// What puts that health in the text.
    changes: Vec<Change>,
}

#[derive(Serialize, Tsify)]
struct Change {
    span: Extent,
    text: String,
}

#[derive(Serialize, Tsify)]
struct Trial {
    health: u32,
    win: Share,
}

struct Wish<'a> {
    monster: &'a str,
    win: f64,
    mistakes: f64,
}

impl Wish<'_> {
    /// The answer has no changes yet.
    fn grant<T: Tunable>(&self, game: &T, made: fn(T) -> Made) -> Answer<(Tuned, Made)> {
        let tuning = tune_with_mistakes(
            game,
            self.monster,
            self.win,
            self.mistakes,
            &Page.watching(Budget::default()),
        )?;
        let tried =
            tuning.tried.iter().map(|(&health, &win)| Trial { health, win: Share::of(win) }).collect();
        Ok((
            Tuned { health: tuning.health, is_estimate: tuning.is_estimate, tried, changes: Vec::new() },
            made(tuning.dungeon),
        ))
    }
}

#[wasm_bindgen]
pub fn tune(kind: Ts<Written>, text: &str, monster: &str, win: f64, mistakes: f64) -> Answer<Ts<Tuned>> {
    let (before, wish) = (kind.to_rust()?.sound(text)?, Wish { monster, win, mistakes });
    let (tuned, after) = match &before {
        Made::Dungeon(dungeon) => wish.grant(dungeon, Made::Dungeon)?,
        Made::Encounter(encounter) => wish.grant(encounter, Made::Encounter)?,
    };
    let change =
        |place: Place| Change { text: place.holding(tuned.health), span: Extent::of(text, place.span) };
    let changes =
        places_to_write(text, &before, &after, tuned.health).into_iter().flatten().map(change).collect();
    to_js(&Tuned { changes, ..tuned })
}
