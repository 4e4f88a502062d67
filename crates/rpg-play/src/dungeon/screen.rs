//! The room's screen.

use std::fmt::Display;

use rpg_core::combat::{Event as Combat, Fight};
use rpg_core::dungeon::{DungeonGame, Event, Room};
use rpg_core::view::{DungeonView, ExitView, StoryView};

use super::{choices, controls, hero, tabletop};
use crate::encounter::supplies;
use crate::rows::{Rows, conditions, health, labelled, list, rule, strength};
use crate::text::{BAD, FAINT, GOLD, GOOD, Medium, Text, WARNING, paint, reflow};

/// Whether descriptions are shown: on arrival and on `look`, but not after every blow.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Detail {
    Brief,
    Full,
}

pub fn heading(game: &DungeonGame, medium: Medium) -> Text {
    rule(game.room().name(), medium)
}

pub fn room(game: &DungeonGame, medium: Medium) -> Text {
    match game.view().room.description.as_str() {
        "" => heading(game, medium),
        description => heading(game, medium) + medium.wrapped(reflow(description)) + "\n",
    }
}

/// All that `look` shows.
pub fn look(game: &DungeonGame, medium: Medium) -> Text {
    let said = game.view().story.map(|story| choices::last_said(game, &story, medium));
    room(game, medium) + said.unwrap_or_default() + contents(game, Detail::Full, medium)
}

/// Only the answers, so that nothing comes between the lines of a conversation.
pub fn talk(game: &DungeonGame, story: &StoryView, medium: Medium) -> Text {
    let mut rows = Rows::new(medium);
    choices::add(game, story, &mut rows);
    rows.text
}

/// The exits, the items, the monsters, the choices, the hero and the keys.
pub fn contents(game: &DungeonGame, detail: Detail, medium: Medium) -> Text {
    let (mut rows, DungeonView { room, story, .. }) = (Rows::new(medium), game.view());
    let exits = list(room.exits.iter().map(|each| exit(game, each)), ", ", medium);
    if !exits.is_empty() || story.as_ref().is_none_or(|story| story.choices.is_empty()) {
        rows.add("Exits", if exits.is_empty() { "none".into() } else { exits });
    }
    if let Some(effect) = effect(game.room()) {
        rows.add("Effect", effect);
    }
    for (at, (item, label)) in game.items().zip(game.item_labels()).enumerate() {
        rows.add(if at == 0 { "Items" } else { "" }, paint(GOLD, labelled(item, label)));
        if detail == Detail::Full {
            rows.aside(paint(FAINT, reflow(item.description())));
        }
    }
    monsters(game, detail, &mut rows);
    opponents(game, &mut rows);
    let hero = game.hero();
    you(
        game,
        Some(format!("attack {}, defense {}", hero.attack(), hero.defense())),
        story.as_ref(),
        &mut rows,
    );
    if story.as_ref().is_none_or(|story| !story.talking) {
        moves(game, &mut rows);
    }
    story.inspect(|story| choices::add(game, story, &mut rows));
    rows.text + controls::keys(game, medium)
}

/// Only what a round of battle can change, and the keys.
pub fn round(game: &DungeonGame, events: &[Event], medium: Medium) -> Text {
    let mut rows = Rows::new(medium);
    opponents(game, &mut rows);
    you(game, None, None, &mut rows);
    if game.dungeon().is_tabletop()
        || events.iter().any(|event| matches!(event, Event::Combat(Combat::Used { .. })))
    {
        moves(game, &mut rows);
    }
    rows.text + controls::keys(game, medium)
}

/// The monster in the battle in hand, or each of a pack that stands.
fn opponents(game: &DungeonGame, rows: &mut Rows) {
    let Some(battle) = game.battle() else { return };
    let pack = game.fights().zip(game.monster_labels()).filter(|(fight, _)| fight.monster().health() > 0);
    let fights = match game.faces_pack() {
        true => pack.map(|(fight, label)| (fight, label.to_string())).collect(),
        false => vec![(battle.clone(), battle.foe().name().to_owned())],
    };
    for (at, (fight, name)) in fights.into_iter().enumerate() {
        let monster = fight.monster_view();
        let parts = [health(fight.monster(), rows.medium), paint(BAD.bold(), name)]
            .into_iter()
            .chain(conditions(&monster))
            .chain(supplies::spent(&monster.supplies));
        rows.add(if at == 0 { "Battle" } else { "" }, list(parts, "  ", rows.medium));
        if let Some(next) = fight.announced() {
            rows.aside(paint(WARNING, format_args!("Next move: {next}")));
        }
    }
}

pub fn exit(game: &DungeonGame, exit: &ExitView) -> String {
    let beyond = exit.to.as_deref().and_then(|id| game.dungeon().room(id)).map(Room::name);
    let lock = exit.key.as_ref().filter(|_| exit.locked).map(|key| format!("locked: needs the {key}"));
    let blocked = exit.blocked.as_deref().map(reflow);
    let traits = [(exit.secret, "secret"), (exit.one_way, "one way")].into_iter().filter(|each| each.0);
    let first = blocked.as_deref().or(lock.as_deref()).or(beyond);
    let notes: Vec<_> = first.into_iter().chain(traits.map(|each| each.1)).collect();
    let name = exit.name.clone().unwrap_or_else(|| exit.direction.to_string());
    if notes.is_empty() { name } else { format!("{name} ({})", notes.join(", ")) }
}

fn effect(room: &Room) -> Option<Text> {
    let (most, size) = (room.effect().most(), room.effect().roll());
    let (style, verb) = if most > 0 { (GOOD, "heals") } else { (BAD, "costs") };
    (most != 0 && !room.is_effect_once())
        .then(|| paint(style, format_args!("{verb} {size} HP on every entry")))
}

/// Like monsters in a row are described once, and a crowd of them shares a line.
fn monsters(game: &DungeonGame, detail: Detail, rows: &mut Rows) {
    const CROWD: usize = 3;
    let all: Vec<_> =
        game.fights().zip(game.monster_labels()).filter(|(fight, _)| fight.monster().health() > 0).collect();
    let battle = game.battle();
    let mut label = if game.faces_pack() { "Pack" } else { "Monsters" };
    for kin in all.chunk_by(|(a, _), (b, _)| a.foe() == b.foe()) {
        let foe = kin[0].0.foe();
        let is_bystander = !game.faces_pack() && battle.as_ref().is_some_and(|battle| battle.foe() != foe);
        let ability = foe.ability().filter(|_| detail == Detail::Full || !is_bystander).unwrap_or_default();
        let mut lines = Vec::new();
        let runs = kin.chunk_by(|(a, one), (b, next)| {
            a.monster().health() == b.monster().health() && one.number().map(|n| n + 1) == next.number()
        });
        for run in runs {
            match (&run[0], run[run.len() - 1].1.number()) {
                ((fight, first), Some(last)) if run.len() >= CROWD => {
                    lines.push(monster(fight, format_args!("{first} to {last}")));
                }
                _ => lines.extend(run.iter().map(|(fight, label)| monster(fight, label))),
            }
        }
        let is_inline = lines.len() == 1 && rows.fits(&format!("{}; {ability}", lines[0]));
        if is_inline && !ability.is_empty() {
            lines[0] += format!("; {ability}");
        }
        for line in lines {
            rows.add(std::mem::take(&mut label), line);
        }
        if !is_inline {
            rows.aside(list(ability.split("; "), "; ", rows.medium));
        }
        if detail == Detail::Full {
            rows.aside(paint(FAINT, reflow(foe.description())));
        }
    }
    if game.faces_pack() && battle.is_none() {
        rows.aside(paint(WARNING, "They fight together: strike one, and all strike back."));
    }
}

pub fn monster(fight: &Fight, label: impl Display) -> Text {
    let (name, stats) = (paint(BAD.bold(), label), fight.monster());
    name + format!(": {} HP, {}", stats.health(), strength(stats.stats()))
}

/// `numbers` go before the counts of heals and escapes.
fn you(game: &DungeonGame, numbers: Option<String>, story: Option<&StoryView>, rows: &mut Rows) {
    let (dungeon, fights) = (game.dungeon(), !game.dungeon().is_peaceful());
    let stats = [
        numbers.filter(|_| fights),
        hero::shows_heals(game).then(|| format!("heals {}", game.heals())),
        (fights && dungeon.hero().escapes() > 0).then(|| format!("escapes {}", game.escapes())),
    ];
    let stats = Vec::from_iter(stats.into_iter().flatten()).join(", ");
    let hero = game.battle().map(|battle| battle.hero_view());
    let parts = (dungeon.health_matters().then(|| health(game.hero(), rows.medium)).into_iter())
        .chain(hero.iter().flat_map(conditions))
        .chain(story.into_iter().flat_map(choices::shown_variables).map(|each| paint(GOLD, each)))
        .chain((!stats.is_empty()).then(|| paint(FAINT, stats)));
    let parts = list(parts, "  ", rows.medium);
    if !parts.is_empty() {
        rows.add("You", parts);
    }
}

fn moves(game: &DungeonGame, rows: &mut Rows) {
    if game.dungeon().is_tabletop() {
        return tabletop::add_moves(game, rows);
    }
    // With nothing to fight, only healing is worth the space; `stats` has the rest.
    let is_quiet = game.monsters().len() == 0;
    let (moves, in_battle) = (game.moves(), game.battle().is_some());
    let (ready, later): (Vec<_>, Vec<_>) = (moves.iter().zip(game.move_labels()))
        .filter(|(each, _)| each.uses() != Some(0) && (!is_quiet || each.only_heals()))
        .partition(|(each, _)| in_battle || each.only_heals() || each.aims());
    for (label, moves) in
        [("Use", ready), ("In battle", later)].into_iter().filter(|(_, moves)| !moves.is_empty())
    {
        let moves = moves.into_iter().map(|(each, label)| hero::usable(each, label));
        rows.add(label, list(moves, ", ", rows.medium));
    }
}
