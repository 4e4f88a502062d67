//! Telling a dungeon's events.

use rpg_core::combat::{Event as Combat, Note};
use rpg_core::dungeon::{DungeonGame, Event};

use super::{choices, screen};
use crate::rows::{described, rule};
use crate::text::{
    BAD, FAINT, GOLD, GOOD, KEY, Medium, PLAIN, POISON, STRONG, Style, Text, WARNING, paint, reflow,
};

pub fn tell(game: &DungeonGame, event: &Event, medium: Medium) -> Text {
    let text = reflowed(&event.to_string());
    let gap = Text::from(if medium == Medium::Graphical { "" } else { "\n" });
    let ending = |style| choices::ending_words(game).map(|words| paint(style, medium.wrapped(words)) + "\n");
    match event {
        // The description is on the screen already, and would push what the room does out of sight.
        Event::Entered { name, .. } if medium == Medium::Graphical => paint(STRONG, name) + "\n",
        // A story tells the description as it read before the room's events.
        Event::Entered { name, .. } if game.dungeon().is_story() => rule(name, medium),
        Event::Entered { .. } => screen::room(game, medium),
        Event::Chose { label, .. } => paint(KEY, medium.hanging("» ", label.as_str())) + "\n",
        Event::Received { item, .. } => described(paint(GOLD, text), item.description(), medium),
        Event::Took { item } => described(paint(GOLD, text), item.description(), medium),
        Event::Won { .. } => {
            gap + paint(GOLD.bold(), medium.wrapped(text)) + "\n" + ending(STRONG).unwrap_or_default()
        }
        Event::Lost => gap + ending(BAD.bold()).unwrap_or_default() + paint(BAD.bold(), text) + "\n",
        _ => paint(style(event), medium.wrapped(text)) + "\n",
    }
}

/// The game adds a line about a block to the author's text of a move, and that stays a line of its own.
fn reflowed(text: &str) -> String {
    let (prose, block) = text.split_at(text.rfind("\nYour defense is up").unwrap_or(text.len()));
    reflow(prose) + block
}

fn style(event: &Event) -> Style {
    match event {
        Event::Found { .. } | Event::Unlocked { .. } | Event::Dropped { .. } | Event::Discovered { .. } => {
            GOLD
        }
        Event::Changed { .. } | Event::Surrendered { .. } => GOLD,
        Event::Restored { .. } | Event::Soothed { .. } | Event::Tested { passed: true, .. } => GOOD,
        Event::Hurt { .. } | Event::Harmed { .. } | Event::Tested { .. } => BAD,
        Event::Combat(event) => match event {
            Combat::Defeated { .. } | Combat::Healed { .. } | Combat::Regained { .. } => GOOD,
            Combat::Critical | Combat::MonsterStunned { .. } => GOOD,
            Combat::MonsterPoisoned { .. } | Combat::MonsterSickened { .. } => GOOD,
            Combat::Received { .. } | Combat::Vanquished { .. } | Combat::HeroStunned => BAD,
            Combat::HeroPoisoned { .. } | Combat::HeroSickened { .. } => POISON,
            Combat::Announced { .. } | Combat::Condition { .. } => WARNING,
            Combat::Note { note: Note::Initiative { .. } | Note::Advantage | Note::Disadvantage, .. } => {
                FAINT
            }
            _ => PLAIN,
        },
        _ => PLAIN,
    }
}
