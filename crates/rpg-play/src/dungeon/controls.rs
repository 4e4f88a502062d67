//! Telling a player what to type: the key line, and `help`.

use rpg_core::Game;
use rpg_core::combat::Hero;
use rpg_core::dungeon::{Command, Direction, DungeonGame, Exit, Input, Pick, Shortcut};

use super::hero;
use crate::front::{Front, Offer};
use crate::rows::{list, untied};
use crate::text::{FAINT, KEY, Medium, Text, paint};

/// A command in the screen's words, where an exit goes by its own name and a choice by its label.
pub fn spoken(game: &DungeonGame, command: &Command) -> String {
    if let Command::Choose(Pick::Name(label)) = command
        && game.choice_labelled(label).as_ref() == Some(command)
    {
        return label.clone();
    }
    let exit = game.exits_of(game.room()).find(|exit| *command == Command::Go(exit.direction()));
    game.escaped(&exit.and_then(Exit::name).map_or_else(|| command.to_string(), str::to_lowercase))
}

/// To ask of each choice's command whether it is a label would take quadratic time. None is, unless a label says "choose".
pub fn offers(game: &DungeonGame) -> Vec<Offer> {
    let story = game.dungeon().is_story().then(|| game.view().story).flatten();
    let choices = story.map(|story| story.choices).unwrap_or_default();
    let is_plain = choices.iter().all(|choice| !choice.label.to_lowercase().contains("choose"));
    let offer = |command: &Command| match command {
        Command::Choose(Pick::Name(label)) if is_plain => {
            Offer { line: command.to_string(), spoken: label.clone() }
        }
        _ => Offer::of(game, command),
    };
    game.legal().iter().map(offer).collect()
}

/// A line of the keys and words that would work now, unless there are buttons for them.
pub fn keys(game: &DungeonGame, medium: Medium) -> Text {
    if medium == Medium::Graphical {
        return Text::default();
    }
    // A choice has its key beside it.
    let keys =
        game.shortcuts().into_iter().filter(|each| !matches!(each.input, Input::Command(Command::Choose(_))));
    let keys = keys.map(|Shortcut { key, input, .. }| {
        let word = match input {
            Input::Command(command) => spoken(game, &command),
            Input::Inventory => "inventory".into(),
            _ => "stats".into(),
        };
        paint(KEY, format_args!("[{key}]")) + " " + word
    });
    let legal = game.legal();
    let stairs = [('u', Direction::Up), ('d', Direction::Down)].map(|(key, way)| (key, Command::Go(way)));
    let stairs = (stairs.iter().filter(|(_, command)| legal.contains(command)))
        .map(|(key, command)| paint(KEY, format_args!("[{key}]")) + " " + spoken(game, command));
    let words = [
        ("use", legal.iter().any(|command| matches!(command, Command::Use { .. }))),
        ("end", legal.contains(&Command::End)),
        ("flee", legal.contains(&Command::Flee)),
        ("search", legal.contains(&Command::Search)),
    ];
    let words = words.iter().filter(|(_, is_legal)| *is_legal).map(|(word, _)| paint(KEY, word));
    untied(&medium.wrapped(list(
        stairs.chain(keys).chain(words).chain([paint(FAINT, "map hint help")]),
        "  ",
        medium,
    ))) + "\n"
}

/// Only what this dungeon has is explained.
pub fn help(game: &DungeonGame) -> String {
    let dungeon = game.dungeon();
    let exits = || dungeon.rooms().iter().flat_map(|room| room.exits());
    let mut items = dungeon.items();
    let has_moves = !game.moves().is_empty() || items.any(|item| item.use_move().is_some());
    let (fights, has_choices) = (!dungeon.is_peaceful(), dungeon.choices().next().is_some());
    let (can_flee, has_exits) = (fights && dungeon.hero().escapes() > 0, exits().next().is_some());
    let aim = match (dungeon.has_goal(), dungeon.endings().is_empty()) {
        (false, _) => "Find your way to an ending.",
        (true, true) if fights => "Reach the goal and clear it.",
        (true, true) => "Reach the goal.",
        (true, false) => "Reach the goal, or find another ending.",
    };
    let aim = format!("{aim}{}", if fights { " A monster bars every exit until it falls." } else { "" });
    let free = if fights { "; outside a battle it costs no turn" } else { "" };
    let heal = format!("  7, heal      regain {} HP{free}", Hero::HEAL);
    let lines = [
        (true, aim.as_str()),
        (has_choices, "  c1, c2       make a choice; or type its words, or in a talk its number"),
        (has_choices, "  /north       with a / before it, a command is never taken for a choice"),
        (has_exits || !has_choices, "  1 2 3 4      go north, south, east or west (or: n, s, e, w)"),
        (exits().any(|exit| exit.direction().is_vertical()), "  u, d         go up or down"),
        (
            exits().any(|exit| exit.name().is_some()),
            "               an exit that has a name also goes by that",
        ),
        (
            !has_choices || dungeon.items().next().is_some(),
            "  5, take      pick up items: take sword and rope, take all except rope",
        ),
        (fights, "  6, attack    begin a battle: attack troll, attack goblin 2"),
        (hero::shows_heals(game), &heal),
        (has_moves, "  use          use a skill or an item: use tonic, use sleep on troll"),
        (
            game.view().hero.moves.iter().any(|each| each.base.is_some()),
            "               for a higher slot: use fireball at level 4",
        ),
        (dungeon.is_tabletop(), "  end          end your turn in a battle, with anything unspent"),
        (can_flee, "  flee         spend an escape to go back; the monster gets a parting move"),
        (
            exits().any(Exit::is_secret),
            "  search       look for secret exits in a cleared room; it costs no turn",
        ),
        (!fights, "  x, examine   look closely at anything: x door, x north, x me"),
        (fights, "  x, examine   look closely at anything: x troll, x sword, x north, x me"),
        (true, "  8, inventory   9, stats   look   exits   map"),
        (
            dungeon.rooms().iter().any(|room| room.is_together()),
            "A pack fights together, and any of it can be attacked in the battle.",
        ),
        (dungeon.is_tabletop(), "A turn has an action, a bonus action and at most one spell slot."),
        (dungeon.is_tabletop(), "Where there is initiative, the command that begins a battle only rolls it."),
        (fights && !can_flee, "A battle lasts until one side falls. In it, 1 attacks and 2 heals."),
        (can_flee, "A battle lasts until one side falls or you flee. In it, 1 attacks and 2 heals."),
    ];
    lines.iter().filter(|(applies, _)| *applies).map(|(_, line)| *line).collect::<Vec<_>>().join("\n")
}
