//! Tuning a monster's health, or how many there are.

use rpg_core::monster::Foe;
use rpg_core::odds::{Policy, Solver, Tunable, Vary};
use rpg_core::outline::Outline;
use rpg_core::solve::Budget;
use rpg_play::watch::Watch;
use serde::{Deserialize, Serialize};
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use super::odds::Share;
use super::places::{Place, places_of_health};
use super::reading::Extent;
use crate::js::{Answer, Page, refusal, to_js};
use crate::made::{Made, Written};

#[derive(Serialize, Tsify)]
pub struct Tuned {
    setting: Setting,
    win: Share,
    is_estimate: bool,
    tried: Vec<Trial>,
}

/// It names no place in the text, so it outlasts a change to the title or a comment.
#[derive(Serialize, Deserialize, Tsify)]
pub struct Setting {
    monster: String,
    is_count: bool,
    value: u32,
    /// The count of each of that monster's entries, or else the health of every monster.
    numbers: Vec<u32>,
}

#[derive(Serialize, Tsify)]
struct Trial {
    value: u32,
    win: Share,
}

#[derive(Serialize, Tsify)]
pub struct Change {
    span: Extent,
    text: String,
}

struct Target<'a> {
    monster: &'a str,
    is_count: bool,
    win: f64,
    mistakes: f64,
}

impl Target<'_> {
    fn tune<T: Tunable>(&self, game: &T, made: fn(T) -> Made) -> Answer<Ts<Tuned>> {
        let Self { monster, is_count, win, mistakes } = *self;
        let (vary, subject) = if is_count { (Vary::Count, "count") } else { (Vary::Health, "") };
        let solver = Solver::new(Policy::best().with_mistakes(mistakes)?);
        let tuning =
            solver.with_budget(Page.watching(subject, Budget::default())).tune(game, monster, vary, win)?;
        let share = if tuning.is_estimate { Share::sampled } else { Share::of };
        let numbers = match is_count {
            true => tuning.counts.iter().map(|&count| count as u32).collect(),
            false => made(tuning.tuned).foes().iter().map(|foe| foe.stats().health()).collect(),
        };
        to_js(&Tuned {
            setting: Setting { monster: monster.into(), is_count, value: tuning.value, numbers },
            win: share(tuning.win),
            is_estimate: tuning.is_estimate,
            tried: tuning.tried.iter().map(|(&value, &win)| Trial { value, win: share(win) }).collect(),
        })
    }
}

#[wasm_bindgen]
pub fn tune(
    kind: Ts<Written>,
    text: &str,
    monster: &str,
    is_count: bool,
    win: f64,
    mistakes: f64,
) -> Answer<Ts<Tuned>> {
    let target = Target { monster, is_count, win, mistakes };
    match &kind.to_rust()?.sound(text)? {
        Made::Dungeon(dungeon) => target.tune(dungeon, Made::Dungeon),
        Made::Encounter(encounter) => target.tune(encounter, Made::Encounter),
    }
}

/// What puts a setting in a text, which is nothing if it is there.
#[wasm_bindgen(js_name = changesFor)]
pub fn changes_for(kind: Ts<Written>, text: &str, setting: Ts<Setting>) -> Answer<Vec<Ts<Change>>> {
    let (made, Setting { monster, is_count, value, numbers }) =
        (kind.to_rust()?.sound(text)?, setting.to_rust()?);
    let (outline, foes) = (Outline::read(text).ok_or_else(|| refusal("Mend the file first."))?, made.foes());
    let change = |place: Place, number| {
        to_js(&Change { text: place.holding(number), span: Extent::of(text, place.span) })
    };
    if !is_count {
        let has_it = |(foe, &after): (&&Foe, &u32)| (foe.stats().health() == value, after == value);
        let places = places_of_health(text, &outline, &Vec::from_iter(foes.iter().zip(&numbers).map(has_it)));
        return places.into_iter().map(|place| change(place, value)).collect();
    }
    let (mut entries, mut rest) = (outline.monsters(), &foes[..]);
    entries.retain(|entry| {
        let first = rest.split_off(..entry.count).and_then(<[_]>::first);
        first.is_some_and(|foe| foe.name().to_lowercase() == monster.to_lowercase())
    });
    if entries.len() != numbers.len() {
        return Err(refusal("That monster's name is spelt in several ways. Write its counts by hand."));
    }
    let changed = entries.iter().zip(numbers).filter(|(entry, count)| entry.count != *count as usize);
    changed.map(|(entry, count)| change(Place::of(text, entry.entry, "count"), count)).collect()
}
