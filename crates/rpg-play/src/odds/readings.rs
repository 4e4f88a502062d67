//! What many games of a story came to: its endings, and the choices that were seldom seen.

use std::collections::BTreeMap;

use rpg_core::dungeon::{Dungeon, Room};
use rpg_core::simulation::Tally;
use serde::Serialize;

use crate::chart::{bar, percent, table};
use crate::text::{BAD, GOOD, Text, paint};
use crate::words::count;

/// A choice is seldom seen if it is shown in under this share of games.
const SELDOM: f64 = 0.05;
const MOST_ROWS: usize = 20;

pub struct Readings<'a> {
    dungeon: &'a Dungeon,
    games: u64,
    /// The games that came to each, by its id.
    pub endings: BTreeMap<&'a str, u64>,
    /// Only after random play.
    pub choices: Option<Vec<Seen<'a>>>,
}

#[derive(Serialize)]
pub struct Seen<'a> {
    /// Its id.
    room: &'a str,
    label: &'a str,
    /// The games in which it was shown.
    seen: u64,
}

impl<'a> Readings<'a> {
    /// `None` unless the dungeon is a story.
    pub fn of(dungeon: &'a Dungeon, tally: &Tally) -> Option<Self> {
        let ids = dungeon.endings().iter().map(|ending| ending.id());
        let choices = dungeon.choices().zip(tally.choices_seen());
        let choices = choices.map(|((room, label), &seen)| Seen { room: room.id(), label, seen });
        dungeon.is_story().then(|| Self {
            dungeon,
            games: tally.games(),
            endings: ids.map(|id| (id, tally.endings().get(id).copied().unwrap_or(0))).collect(),
            choices: (!tally.choices_seen().is_empty()).then(|| choices.collect()),
        })
    }

    pub fn report(&self) -> Text {
        self.endings_table()
            + self.choices.as_deref().map(|choices| self.seldom_seen(choices)).unwrap_or_default()
    }

    fn share(&self, games: u64) -> f64 {
        games as f64 / self.games as f64
    }

    fn endings_table(&self) -> Text {
        let Some(&most) = self.endings.values().max() else { return Text::default() };
        let rows = self.dungeon.endings().iter().map(|ending| {
            let games = self.endings[ending.id()];
            let bar = paint(if ending.wins() { GOOD } else { BAD }, bar(games as f64 / most.max(1) as f64));
            vec![ending.id().into(), games.to_string().into(), percent(self.share(games)).into(), bar]
        });
        Text::from("\nHow it ends:\n") + table(&["Ending", "Games", "Of games", ""], &Vec::from_iter(rows))
    }

    fn seldom_seen(&self, choices: &[Seen<'_>]) -> Text {
        let mut seldom = Vec::from_iter(choices.iter().filter(|choice| self.share(choice.seen) < SELDOM));
        if seldom.is_empty() {
            return format!("\nEvery choice is seen in at least {:.0}% of games.\n", 100.0 * SELDOM).into();
        }
        seldom.sort_by_key(|choice| choice.seen);
        let rows = seldom.iter().take(MOST_ROWS).map(|&&Seen { room, label, seen }| {
            let room = self.dungeon.room(room).map_or(room, Room::name);
            let share = if seen == 0 { "never".into() } else { percent(self.share(seen)) };
            vec![room.into(), label.into(), share.into()]
        });
        let mut text = Text::from(format!("\nChoices seen in under {:.0}% of games:\n", 100.0 * SELDOM))
            + table(&["Room", "Choice", "Seen"], &Vec::from_iter(rows));
        if seldom.len() > MOST_ROWS {
            text +=
                format!("  and {}; --json lists them all\n", count(seldom.len() - MOST_ROWS, "more choice"));
        }
        text
    }
}
