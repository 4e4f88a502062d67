//! Telling a dungeon's events.

use anstyle::Style;
use rpg_core::Game;
use rpg_core::combat::Event as Combat;
use rpg_core::dungeon::{DungeonGame, Event};

use super::rows::described;
use super::screen;
use crate::look::{BAD, GOLD, GOOD, PLAIN, POISON, WARNING, paint, wrapped};

pub fn tell(game: &DungeonGame, event: &Event) -> String {
    let text = game.describe_event(event);
    match event {
        Event::Entered { .. } => screen::room(game),
        Event::Took { item } => described(paint(GOLD, text), item.description()),
        Event::Won { .. } => format!("\n{}\n", paint(GOLD.bold(), wrapped(&text))),
        Event::Lost => format!("\n{}\n", paint(BAD.bold(), text)),
        Event::Combat(Combat::Used { name, .. }) => match game.dungeon().block_of(name) {
            None => wrapped(&text) + "\n",
            Some(block) => wrapped(&format!("{text}\nYour defense is up by {block} for this round.")) + "\n",
        },
        _ => paint(style(event), wrapped(&text)) + "\n",
    }
}

fn style(event: &Event) -> Style {
    match event {
        Event::Found { .. } | Event::Unlocked { .. } | Event::Dropped { .. } | Event::Discovered { .. } => {
            GOLD
        }
        Event::Restored { .. } => GOOD,
        Event::Hurt { .. } => BAD,
        Event::Combat(event) => match event {
            Combat::Defeated { .. } | Combat::Healed { .. } | Combat::Regained { .. } => GOOD,
            Combat::Critical | Combat::MonsterStunned { .. } => GOOD,
            Combat::MonsterPoisoned { .. } | Combat::MonsterSickened { .. } => GOOD,
            Combat::Received { .. } | Combat::Vanquished { .. } | Combat::HeroStunned => BAD,
            Combat::HeroPoisoned { .. } | Combat::HeroSickened { .. } => POISON,
            Combat::Announced { .. } => WARNING,
            _ => PLAIN,
        },
        _ => PLAIN,
    }
}
