//! What does not change in a battle: who is in it, and what they can do.

use rpg_core::encounter::EncounterGame;
use rpg_core::monster::{Foe, Move, Profile, Targeting};
use rpg_core::view::HeroView;

use super::moves::skill;
use crate::rows::{Rows, list, strength};
use crate::text::{BAD, FAINT, GOOD, KEY, Medium, Text, paint, reflow};

/// A line or two for each fighter. Under the tabletop's rules the skills are too many, and wait to be asked for.
pub fn everyone(game: &EncounterGame, medium: Medium) -> Text {
    let (encounter, view, mut rows) = (game.encounter(), game.view(), Rows::new(medium));
    let foes = Vec::from_iter(encounter.foes().iter().zip(&view.foes));
    for (at, like) in foes.chunk_by(|one, other| one.0 == other.0).enumerate() {
        let (foe, first) = like[0];
        let name =
            if like.len() == 1 { first.label.clone() } else { format!("{} × {}", like.len(), foe.name()) };
        rows.add(if at == 0 { "Foes" } else { "" }, foe_figures(&name, foe));
        rows.aside(list(foe.ability().unwrap_or_default().split("; "), "; ", medium));
        rows.aside(paint(FAINT, reflow(foe.description())));
    }
    for (at, (hero, member)) in encounter.party().iter().zip(&view.party).enumerate() {
        rows.add(if at == 0 { "Party" } else { "" }, member_figures(game, at));
        if !encounter.is_tabletop() {
            rows.aside(list(member.moves.iter().map(skill), "; ", medium));
        }
        rows.aside(paint(FAINT, reflow(hero.description())));
    }
    rows.text
}

/// Each move and trait of the first fighter whose name begins so, or else has that in it. `None` if there is none.
pub fn one(game: &EncounterGame, name: &str, medium: Medium) -> Option<Text> {
    let (encounter, view, mut rows) = (game.encounter(), game.view(), Rows::new(medium));
    let labels = view.party.iter().map(|member| &member.name).chain(view.foes.iter().map(|foe| &foe.label));
    let labels = Vec::from_iter(labels.map(|label| label.to_lowercase()));
    let at = match name {
        "me" | "self" => game.turn(),
        _ => labels.iter().position(|label| label.starts_with(name)),
    };
    let at = at.or_else(|| labels.iter().position(|label| label.contains(name)))?;
    let (fighter, profile) = match at.checked_sub(view.party.len()) {
        None => {
            rows.add("Member", member_figures(game, at));
            rows.aside(paint(FAINT, reflow(encounter.party()[at].description())));
            add_each(&mut rows, "Moves", skills(&view.party[at]));
            (&view.party[at].fighter, encounter.party()[at].profile())
        }
        Some(place) => {
            let foe = &encounter.foes()[place];
            rows.add("Foe", foe_figures(&view.foes[place].label, foe));
            rows.aside(foe.ability().unwrap_or_default().into());
            rows.aside(paint(FAINT, reflow(foe.description())));
            add_each(
                &mut rows,
                "Moves",
                foe.own_moves().iter().map(|used: &Move| explained(used.name(), used.summary())),
            );
            (&view.foes[place].fighter, foe.profile())
        }
    };
    add_each(&mut rows, "Traits", traits(profile));
    add_each(
        &mut rows,
        "Now",
        fighter.conditions.iter().map(|each| explained(&each.label, each.summary.clone())),
    );
    super::supplies::add_rows(&mut rows, &fighter.supplies);
    Some(rows.text)
}

fn add_each(rows: &mut Rows, mut label: &str, entries: impl Iterator<Item = Text>) {
    entries.for_each(|entry| rows.add(std::mem::take(&mut label), entry));
}

fn explained(name: &str, summary: String) -> Text {
    match (name, &*summary) {
        ("", _) => summary.into(),
        (_, "") => paint(KEY, name),
        _ => paint(KEY, name) + format!(" ({summary})"),
    }
}

/// A spell is told once, at its own level.
fn skills(member: &HeroView) -> impl Iterator<Item = Text> {
    member.moves.iter().filter(|each| each.base.is_none()).map(skill)
}

fn traits(profile: &Profile) -> impl Iterator<Item = Text> {
    profile.traits().iter().map(|each| explained(each.name(), each.summary()))
}

fn foe_figures(name: &str, foe: &Foe) -> Text {
    let picks = match foe.picks() {
        Targeting::Weakest => "; goes for the weakest",
        Targeting::First => "; goes for the first in line",
        _ => "",
    };
    paint(BAD.bold(), name) + format!(": {} HP, {}{picks}", foe.stats().health(), strength(foe.stats()))
}

fn member_figures(game: &EncounterGame, at: usize) -> Text {
    let hero = &game.encounter().party()[at];
    paint(GOOD.bold(), hero.name()) + format!(": {} HP, {}", hero.stats().health(), strength(hero.stats()))
}
