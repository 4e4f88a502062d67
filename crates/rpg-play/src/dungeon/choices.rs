//! What the screen adds in a story: its choices, its variables and its ending.

use rpg_core::Game;
use rpg_core::dungeon::{DungeonGame, Event, Value};
use rpg_core::view::StoryView;

use crate::rows::Rows;
use crate::text::{FAINT, KEY, Medium, PLAIN, Text, paint, reflow};

/// Words that a player counts on, and that a label can hide.
const OWN_WORDS: [&str; 9] = ["quit", "help", "hint", "undo", "save", "look", "map", "inventory", "stats"];

/// An id as words: `lamp_oil` is "lamp oil".
fn spaced(id: &str) -> String {
    id.replace('_', " ")
}

/// Each as in "gold 5" or "cursed: no".
pub fn shown_variables(story: &StoryView) -> impl Iterator<Item = String> {
    story.shown.iter().filter_map(|name| match story.variables.get(name)? {
        Value::Counter(count) => Some(format!("{} {count}", spaced(name))),
        flag => Some(format!("{}: {flag}", spaced(name))),
    })
}

/// As in "Ending: ferryman (one of 4)".
pub fn ending_words(game: &DungeonGame) -> Option<String> {
    let (ending, dungeon) = (game.ending()?, game.dungeon());
    let others = match dungeon.endings().len() + usize::from(dungeon.has_goal()) {
        1 => String::new(),
        all => format!(" (one of {all})"),
    };
    Some(format!("Ending: {}{others}", spaced(ending.id())))
}

/// Outside a talk a number moves the hero, so there a choice's key is `c` and its number.
pub fn add(game: &DungeonGame, story: &StoryView, rows: &mut Rows) {
    let is_hidden = |words: &str| game.choice_labelled(words).is_some();
    let has_number_label = || story.choices.iter().any(|choice| !choice.label.contains(char::is_alphabetic));
    let prefix = if story.talking && !has_number_label() { "" } else { "c" };
    for (number, choice) in (1..).zip(&story.choices) {
        let (key, label) = if choice.refusal.is_some() { (FAINT, FAINT) } else { (KEY, PLAIN) };
        let mut line = paint(key, format_args!("[{prefix}{number}]")) + " " + paint(label, &choice.label);
        let price = choice.refusal.as_ref().unwrap_or(&choice.price);
        line.extend((!price.is_empty()).then(|| paint(FAINT, format_args!(" ({price})"))));
        rows.add(
            if number > 1 {
                ""
            } else if story.talking {
                "Choose"
            } else {
                "Choices"
            },
            line,
        );
    }
    for word in OWN_WORDS.into_iter().filter(|word| is_hidden(word)) {
        rows.aside(paint(
            FAINT,
            format_args!("`{word}` is a choice here. For the usual command, type /{word}."),
        ));
    }
}

/// What the talk in hand is an answer to, for a player who has come back to it.
pub fn last_said(game: &DungeonGame, story: &StoryView, medium: Medium) -> Text {
    match game.scene().pop().filter(|_| story.talking) {
        Some(Event::Narrated { message, .. }) => medium.wrapped(reflow(&message)) + "\n",
        _ => Text::default(),
    }
}
