//! Listing commands by their odds, without two that look alike.

use std::collections::BTreeMap;
use std::fmt::Display;

use crate::text::columns::display_width;
use crate::text::{FAINT, GOOD, PLAIN, Text, paint};
use rpg_core::solve::ActionValue;

/// The most rows that are shown.
const MOST: usize = 8;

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

pub fn of_actions<A>(what: &str, actions: &[ActionValue<A>], name: impl Fn(&A) -> String) -> Text {
    let ranked = |each: &ActionValue<A>| {
        // Beside "risk 1 in 17,000", a bare percentage could be taken for a risk too.
        let verb = if each.value.to_string().ends_with('%') { "wins " } else { "" };
        let (best, own) = (actions[0].value, each.value);
        let is_as_good = own.win() >= best.win() * (1.0 - 1e-12) && own.risk() <= best.risk() * (1.0 + 1e-12);
        let if_alike = if is_as_good { "as good" } else { "a little worse" };
        Ranked { command: name(&each.action), odds: format!("{verb}{own}"), if_alike }
    };
    let ranked: Vec<_> = actions.iter().map(ranked).collect();
    Text::from(format!("Your odds in {what}, with best play after each action:\n")) + rows(&ranked)
}

pub fn chances<A: Display>(actions: &[ActionValue<A>]) -> BTreeMap<String, f64> {
    actions.iter().map(|each| (each.action.to_string(), each.value.win())).collect()
}
