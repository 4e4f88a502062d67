//! What the member to move can do now.

use rpg_core::Game;
use rpg_core::combat::Hero;
use rpg_core::encounter::{Command, EncounterGame, Pick};
use rpg_core::monster::Timing;
use rpg_core::view::{HeroView, MoveView};

use crate::rows::{Rows, list};
use crate::text::{FAINT, KEY, Medium, Text, paint};

/// Past this, a list of targets is cut short.
const MOST_TARGETS: usize = 6;
const END: usize = 0;
const ATTACK: usize = 1;
const HEAL: usize = 2;
const FIRST_SKILL: usize = 3;

/// A legal move, by its key.
struct Offer<'a> {
    key: usize,
    /// For an attack, the move that it makes.
    made: Option<&'a MoveView>,
    targets: Vec<String>,
}

pub fn skill(skill: &MoveView) -> Text {
    let left = skill.uses.map(|uses| format!("; {uses} left")).unwrap_or_default();
    paint(KEY, &skill.label) + format!(" ({}{left})", skill.summary)
}

/// A row for each legal move, with its key and its targets.
pub fn in_full(game: &EncounterGame, member: &HeroView, medium: Medium) -> Text {
    let (offers, mut rows) = (offers(game, member), Rows::new(medium));
    let foes = offers.first().filter(|first| first.key == ATTACK).map(|attack| attack.targets.clone());
    for (at, Offer { key, made, mut targets }) in offers.into_iter().enumerate() {
        let what = match (key, made) {
            (END, _) => paint(KEY, "end"),
            (HEAL, _) => paint(KEY, "heal") + format!(" ({} HP; {} left)", Hero::HEAL, member.heals),
            (ATTACK, Some(made)) => paint(KEY, "attack") + format!(" ({})", made.label),
            (_, Some(made)) => skill(made),
            (_, None) => paint(KEY, "attack") + format!(" ({})", member.fighter.attack),
        };
        if key != ATTACK && targets.len() > 1 && Some(&targets) == foes.as_ref() {
            targets = vec!["any foe".into()];
        } else if targets.len() > MOST_TARGETS {
            targets.splice(MOST_TARGETS - 1.., ["and so on".into()]);
        }
        let targets =
            if targets.is_empty() { Text::default() } else { Text::from(": ") + list(targets, ", ", medium) };
        rows.add(if at == 0 { "Moves" } else { "" }, paint(KEY, format_args!("[{key}] ")) + what + targets);
    }
    rows.text
}

/// Only keys and names, by the part of the turn that they take. A spell's levels share an entry.
pub fn in_brief(game: &EncounterGame, member: &HeroView, medium: Medium) -> Text {
    let (offers, mut rows) = (offers(game, member), Rows::new(medium));
    let spell = |offer: &Offer<'_>| {
        offer.made.and_then(|made| made.base).map_or(offer.key, |base| FIRST_SKILL + base)
    };
    let entry = |first: &Offer<'_>| {
        let levels = offers.iter().filter(|offer| spell(offer) == spell(first));
        let levels =
            Vec::from_iter(levels.filter_map(|offer| offer.made?.slot).map(|level| level.to_string()));
        let name = match spell(first) {
            END => "end",
            ATTACK => "attack",
            HEAL => "heal",
            key => &member.moves[key - FIRST_SKILL].label,
        };
        let levels = if levels.is_empty() { String::new() } else { format!(" ({})", levels.join(" ")) };
        paint(KEY, format_args!("[{}] ", first.key)) + name + paint(FAINT, levels)
    };
    let firsts = offers
        .iter()
        .enumerate()
        .filter(|&(at, offer)| offers[..at].iter().all(|earlier| spell(earlier) != spell(offer)));
    let takes = |offer: &Offer<'_>| {
        if offer.key == END { Timing::Free } else { offer.made.map_or(Timing::Action, |made| made.takes) }
    };
    for (label, timing) in [("Action", Timing::Action), ("Bonus", Timing::Bonus), ("Free", Timing::Free)] {
        let entries = list(
            firsts.clone().filter(|(_, offer)| takes(offer) == timing).map(|(_, offer)| entry(offer)),
            "  ",
            medium,
        );
        if !entries.is_empty() {
            rows.add(label, entries);
        }
    }
    let higher = offers.iter().filter_map(|offer| offer.made).find(|made| made.base.is_some());
    let higher =
        higher.map(|made| format!(" Higher: use {}.", made.label.to_lowercase())).unwrap_or_default();
    rows.add("", paint(FAINT, format_args!("`look me` explains each.{higher}")));
    rows.text
}

fn offers<'a>(game: &EncounterGame, member: &'a HeroView) -> Vec<Offer<'a>> {
    let mut offers: Vec<Offer<'_>> = Vec::new();
    for command in game.legal() {
        let (key, on) = match (game.resolved_command(&command).unwrap_or_else(|| command.clone()), command) {
            (Command::Use { what: Pick::Nth(skill), .. }, Command::Use { on, .. }) => (HEAL + skill, on),
            (_, Command::Attack(on)) => (ATTACK, on),
            (_, Command::End) => (END, Pick::Only),
            _ => (HEAL, Pick::Only),
        };
        if offers.last().is_none_or(|last| last.key != key) {
            let made = match key {
                ATTACK => member.moves.iter().find(|each| each.plain),
                _ => key.checked_sub(FIRST_SKILL).map(|place| &member.moves[place]),
            };
            offers.push(Offer { key, made, targets: Vec::new() });
        }
        if let (Some(offer), Pick::Name(name)) = (offers.last_mut(), on) {
            offer.targets.push(name);
        }
    }
    offers
}
