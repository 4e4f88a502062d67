//! Listing commands by their odds, without two that look alike.

use std::collections::BTreeMap;
use std::fmt::Display;

use crate::text::columns::display_width;
use crate::text::{FAINT, GOOD, PLAIN, Text, paint};
use rpg_core::solve::{ActionValue, Odds};

/// The most rows that are shown.
const MOST: usize = 8;
const MOST_PLACES: f64 = 6.0;

pub struct Ranked {
    pub command: String,
    pub odds: String,
    /// What is said in place of odds that would look the same as the best's.
    pub if_alike: &'static str,
}

/// The best is first.
pub fn rows(ranked: &[Ranked]) -> Text {
    let width = ranked.iter().take(MOST).map(|each| display_width(&each.command)).max().unwrap_or(0) + 2;
    let row = |(rank, each): (usize, &Ranked)| {
        let (style, odds) = match rank {
            0 => (GOOD.bold(), format!("{}  <- best", each.odds)),
            _ if each.odds == ranked[0].odds => (FAINT, each.if_alike.into()),
            _ => (PLAIN, each.odds.clone()),
        };
        let padding = " ".repeat(width - display_width(&each.command));
        paint(style, format_args!("  {}{padding}{odds}", each.command)) + "\n"
    };
    ranked.iter().take(MOST).enumerate().map(row).collect()
}

pub fn of_actions<A: Display>(what: &str, actions: &[ActionValue<A>]) -> Text {
    let places =
        places_for(actions.iter().map(|each| each.value.risk()).find(|&risk| risk > 0.0).unwrap_or(1.0));
    let ranked = |each: &ActionValue<A>| {
        let (best, own) = (actions[0].value, each.value);
        let is_as_good = own.win() >= best.win() * (1.0 - 1e-12) && own.risk() <= best.risk() * (1.0 + 1e-12);
        let if_alike = if is_as_good { "as good" } else { "a little worse" };
        Ranked { command: each.action.to_string(), odds: wins(own, places), if_alike }
    };
    let ranked: Vec<_> = actions.iter().map(ranked).collect();
    Text::from(format!("Your odds in {what}, with best play after each action:\n")) + rows(&ranked)
}

/// The decimal places at which a percentage shows two figures of a risk.
fn places_for(risk: f64) -> usize {
    (-(100.0 * risk).log10().floor() + 1.0).clamp(1.0, MOST_PLACES) as usize
}

/// Never rounded to all or nothing.
fn wins(odds: Odds, places: usize) -> String {
    let least = 0.1_f64.powi(places as i32);
    match (100.0 * odds.win(), 100.0 * odds.risk()) {
        (0.0, _) => "no chance".into(),
        (_, 0.0) => "wins 100%".into(),
        (win, _) if win < least => format!("wins <{least:.places$}%"),
        (_, risk) if risk < least => format!("wins >{:.places$}%", 100.0 - least),
        (win, _) => format!("wins {win:.places$}%"),
    }
}

pub fn chances<A: Display>(actions: &[ActionValue<A>]) -> BTreeMap<String, f64> {
    actions.iter().map(|each| (each.action.to_string(), each.value.win())).collect()
}
