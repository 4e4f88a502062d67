//! Tuning a monster's health.

use rpg_core::odds::{Policy, Solver, Tunable, Vary};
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

struct Target<'a> {
    monster: &'a str,
    win: f64,
    mistakes: f64,
}

impl Target<'_> {
    /// The answer has no changes yet.
    fn tune<T: Tunable>(&self, game: &T, made: fn(T) -> Made) -> Answer<(Tuned, Made)> {
        let solver = Solver::new(Policy::best().with_mistakes(self.mistakes)?);
        let tuning = solver.with_budget(Page.watching("", Budget::default())).tune(
            game,
            self.monster,
            Vary::Health,
            self.win,
        )?;
        let share = if tuning.is_estimate { Share::sampled } else { Share::of };
        let tried = tuning.tried.iter().map(|(&health, &win)| Trial { health, win: share(win) }).collect();
        Ok((
            Tuned { health: tuning.value, is_estimate: tuning.is_estimate, tried, changes: Vec::new() },
            made(tuning.tuned),
        ))
    }
}

#[wasm_bindgen]
pub fn tune(kind: Ts<Written>, text: &str, monster: &str, win: f64, mistakes: f64) -> Answer<Ts<Tuned>> {
    let (before, target) = (kind.to_rust()?.sound(text)?, Target { monster, win, mistakes });
    let (tuned, after) = match &before {
        Made::Dungeon(dungeon) => target.tune(dungeon, Made::Dungeon)?,
        Made::Encounter(encounter) => target.tune(encounter, Made::Encounter)?,
    };
    let change =
        |place: Place| Change { text: place.holding(tuned.health), span: Extent::of(text, place.span) };
    let changes = places_to_write(text, &before, &after, tuned.health).into_iter().map(change).collect();
    to_js(&Tuned { changes, ..tuned })
}
