//! The dungeon's screens.

use std::collections::HashMap;

use rpg_core::Game;
use rpg_core::dungeon::{Command, Direction, DungeonGame, Exit};
use rpg_core::monster::Fighter;
use textwrap::core::display_width;

use crate::look::{BAD, FAINT, GOLD, GOOD, KEY, STRONG, hanging, health_bar, paint, width, wrapped};

/// Whether descriptions are shown: on arrival and on `look`, but not after every blow.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Detail {
    Brief,
    Full,
}

pub fn heading(game: &DungeonGame) -> String {
    let name = game.room().name();
    let rule = "─".repeat(width().saturating_sub(display_width(name) + 4));
    format!("\n{} {} {}\n", paint(FAINT, "──"), paint(STRONG, name), paint(FAINT, rule))
}

pub fn room(game: &DungeonGame) -> String {
    match game.room().description() {
        "" => heading(game),
        description => heading(game) + &wrapped(description) + "\n",
    }
}

/// The exits, the items, the monsters, the hero and the keys.
pub fn contents(game: &DungeonGame, detail: Detail) -> String {
    let mut rows = Rows(String::new());
    let exits: Vec<_> = game.room().exits().iter().map(|each| exit(game, each)).collect();
    rows.add("Exits", &if exits.is_empty() { "none".into() } else { exits.join(", ") });
    let room = game.room();
    match room.effect() {
        _ if room.is_effect_once() => {}
        0 => {}
        effect @ 1.. => rows.add("Effect", &paint(GOOD, format_args!("heals {effect} HP on every entry"))),
        effect => rows.add("Effect", &paint(BAD, format_args!("costs {} HP on every entry", -effect))),
    }

    let describe = |rows: &mut Rows, description: &str| {
        if detail == Detail::Full && !description.is_empty() {
            rows.0 += &(paint(FAINT, hanging(&" ".repeat(LABEL + 2), description)) + "\n");
        }
    };
    for (at, (item, number)) in game.items().zip(numbers(game.items().map(|item| item.name()))).enumerate() {
        rows.add(if at == 0 { "Items" } else { "" }, &(paint(GOLD, item) + &number));
        describe(&mut rows, item.description());
    }
    for (at, (fight, number)) in game.fights().zip(numbers(game.monsters().map(|foe| foe.name()))).enumerate()
    {
        let (foe, stats) = (fight.foe(), fight.monster());
        let defense =
            if stats.defense() > 0 { format!(", defense {}", stats.defense()) } else { String::new() };
        let ability = foe.ability().map(|ability| format!("; {ability}")).unwrap_or_default();
        let name = paint(BAD.bold(), foe.name()) + &number;
        let line = format!("{name}: {} HP, attack {}{defense}{ability}", stats.health(), stats.attack());
        rows.add(if at == 0 { "Monsters" } else { "" }, &line);
        describe(&mut rows, foe.description());
    }

    if let Some(battle) = game.battle() {
        rows.add(
            "Battle",
            &format!("{}  {}", health(battle.monster()), paint(BAD.bold(), battle.foe().name())),
        );
    }
    let hero = game.hero();
    let stats = format!("attack {}, defense {}, heals {}", hero.attack(), hero.defense(), game.heals());
    rows.add("You", &format!("{}  {}", health(hero), paint(FAINT, stats)));
    rows.0 + &wrapped(&keys(game)).replace('\u{a0}', " ") + "\n"
}

const LABEL: usize = 10;

struct Rows(String);

impl Rows {
    fn add(&mut self, label: &str, text: &str) {
        self.0 += &hanging(&format!("{label:<LABEL$}"), text);
        self.0.push('\n');
    }
}

fn exit(game: &DungeonGame, exit: &Exit) -> String {
    let beyond = game.dungeon().room(exit.to()).filter(|room| game.has_seen(room.id()));
    match (beyond, exit.key()) {
        (_, Some(key)) if game.is_locked(exit) => format!("{} (locked: needs the {key})", exit.direction()),
        (Some(room), _) => format!("{} ({})", exit.direction(), room.name()),
        (None, _) => exit.direction().to_string(),
    }
}

/// For each name, " 2" or the like if it repeats, as `attack goblin 2` counts them.
fn numbers<'a>(names: impl Iterator<Item = &'a str>) -> Vec<String> {
    let names: Vec<_> = names.map(str::to_lowercase).collect();
    let mut counts = HashMap::new();
    let nths: Vec<usize> =
        names.iter().map(|name| *counts.entry(name).and_modify(|n| *n += 1).or_insert(1)).collect();
    names
        .iter()
        .zip(nths)
        .map(|(name, nth)| if counts[name] > 1 { format!(" {nth}") } else { String::new() })
        .collect()
}

fn health(fighter: Fighter) -> String {
    format!("{}{}/{} HP", health_bar(fighter), fighter.health(), fighter.max_health())
}

/// The keys that would work now. No-break spaces keep each with its word when the line wraps.
fn keys(game: &DungeonGame) -> String {
    let in_battle = game.battle().is_some();
    let key = |command: &Command| match command {
        Command::Go(direction) => {
            Some((1 + Direction::ALL.iter().position(|d| d == direction)?, direction.to_string()))
        }
        Command::TakeAll => Some((5, "take".into())),
        Command::Attack(_) => Some((if in_battle { 1 } else { 6 }, "attack".into())),
        Command::Heal => Some((if in_battle { 2 } else { 7 }, "heal".into())),
        _ => None,
    };
    let mut keys: Vec<_> = game.legal().iter().filter_map(key).collect();
    keys.extend([(8, "inventory".into()), (9, "stats".into())]);
    keys.sort();
    keys.dedup();
    let keys =
        keys.iter().map(|(key, word)| format!("{}\u{a0}{word}  ", paint(KEY, format_args!("[{key}]"))));
    keys.collect::<String>() + &paint(FAINT, "map\u{a0}hint\u{a0}help")
}

pub fn described(line: String, description: &str) -> String {
    match description {
        "" => wrapped(&line) + "\n",
        _ => format!("{}\n{}\n", wrapped(&line), paint(FAINT, hanging("  ", description))),
    }
}

pub fn inventory(game: &DungeonGame) -> String {
    match game.inventory().len() {
        0 => "You carry nothing.".into(),
        _ => game.inventory().map(|item| described(paint(GOLD, item), item.description())).collect(),
    }
}

pub fn stats(game: &DungeonGame) -> String {
    let (who, hero) = (game.dungeon().hero(), game.hero());
    let mut rows = Rows(described(paint(STRONG, who.name()), who.description()));
    rows.add("Health", &health(hero));
    rows.add("Attack", &hero.attack().to_string());
    rows.add("Defense", &hero.defense().to_string());
    rows.add("Heals", &game.heals().to_string());
    rows.0
}
