//! An encounter's scene.

use std::cmp::Reverse;

use rpg_core::combat::Hero;
use rpg_core::encounter::{Command, EncounterGame, Pick, Who};
use rpg_core::monster::Timing;
use rpg_core::view::{EncounterView, HeroView, MonsterView};
use rpg_play::text::Tone;

use super::moves;
use super::scene::{Action, Aimed, Card, Emblem, Legal, Note, Scene, Staged, legal};
use crate::js::Answer;

/// A member with more skills than this has them in menus.
const MOST_SKILLS: usize = 4;

impl Staged for EncounterGame {
    const OPENS_WITH_MOVES: bool = true;

    fn stage(&self) -> Scene {
        let view = self.view();
        let member = |(at, member): (usize, &HeroView)| Card {
            is_active: self.turn() == Some(at),
            ..Card::new(key(true, at), &member.name, &member.fighter)
        };
        let foe = |foe: &MonsterView| Card::of_foe(key(false, foe.id), foe);
        let buttons = Buttons { game: self, view: &view, legal: legal(self, |_| true) };
        Scene {
            title: self.encounter().title().into(),
            place: view.turn.as_ref().map(|name| format!("{name} to move")).unwrap_or_default(),
            turn_left: view.turn_left.map(rpg_play::what_is_left),
            party: view.party.iter().enumerate().map(member).collect(),
            foes: view.foes.iter().filter(|foe| foe.fighter.health > 0).map(foe).collect(),
            supplies: self.turn().and_then(|at| moves::supplies(&view.party[at])),
            notes: Vec::from_iter(
                self.turn().filter(|_| self.encounter().rolls_initiative()).map(|at| order(&view, at)),
            ),
            actions: buttons.common(),
            skills: self.turn().map(|at| buttons.skills(at)).unwrap_or_default(),
            ..Scene::default()
        }
    }

    fn file(&self) -> Answer<String> {
        Ok(self.encounter().to_toml()?)
    }
}

/// Those who stand, from the one after the mover: "Then: Pip, 6 × Ghoul, Wren".
fn order(view: &EncounterView, mover: usize) -> Note {
    let standing = |who: &Who| {
        let (name, fighter) = match usize::from(who.place) {
            at if who.is_member => (&view.party[at].name, &view.party[at].fighter),
            at => (&view.foes[at].name, &view.foes[at].fighter),
        };
        (fighter.health > 0).then_some(name.as_str())
    };
    let now = view.order.iter().position(|who| who.is_member && usize::from(who.place) == mover).unwrap_or(0);
    let names = Vec::from_iter(view.order[now + 1..].iter().chain(&view.order[..now]).filter_map(standing));
    let run = |like: &[&str]| match like.len() {
        1 => like[0].into(),
        count => format!("{count} × {}", like[0]),
    };
    Note::new(
        Tone::Faint,
        format!("Then: {}", Vec::from_iter(names.chunk_by(PartialEq::eq).map(run)).join(", ")),
    )
}

fn key(is_member: bool, at: usize) -> String {
    format!("{} {at}", if is_member { "member" } else { "foe" })
}

fn blow(member: &HeroView) -> String {
    let plain = member.moves.iter().find(|each| each.plain);
    format!("{}{}", plain.map(|made| format!("{}, ", made.label)).unwrap_or_default(), member.fighter.attack)
}

fn target(is_member: bool, on: &Pick) -> Option<String> {
    if let Pick::Nth(nth) = on { Some(key(is_member, nth - 1)) } else { None }
}

struct Buttons<'a> {
    game: &'a EncounterGame,
    view: &'a EncounterView,
    legal: Vec<Legal<Command>>,
}

impl Buttons<'_> {
    /// What every member has.
    fn common(&self) -> Vec<Action> {
        let mover = self.game.turn().map(|at| &self.view.party[at]);
        let attack = Action::new("Attack", Emblem::Sword, mover.map(blow).unwrap_or_default());
        let attack = attack.playing(&self.legal, |each| {
            if let Command::Attack(on) = each { Some(target(false, on)) } else { None }
        });
        let mut all = vec![Action { key: Some('1'), ..attack }];
        if self.game.encounter().is_tabletop() {
            let end =
                Action::new("End", Emblem::Right, "End the turn").playing_just(&self.legal, &Command::End);
            all.push(Action { key: Some('0'), ..end.of(mover.map_or("", |mover| &mover.name)) });
        }
        all
    }

    fn skills(&self, at: usize) -> Vec<Action> {
        let (member, mut all) = (&self.view.party[at], Vec::new());
        if self.game.encounter().party()[at].heals() > 0 {
            let heal =
                Action::new("Heal", Emblem::Heart, format!("{} left; {} HP", member.heals, Hero::HEAL));
            let heal =
                heal.playing(&self.legal, |each| (*each == Command::Heal).then(|| Some(key(true, at))));
            all.push(Action { key: Some('2'), ..heal.of(&member.name) });
        }
        let places = moves::chosen(&member.moves);
        let button =
            |&place: &usize| moves::with_levels(&member.moves, place, &|place| self.skill(at, place));
        if moves::fit(&member.moves, &places, MOST_SKILLS - all.len()) {
            all.extend(places.iter().map(button));
            return all;
        }
        for (label, is_bonus) in [("Skills", false), ("Bonus", true)] {
            let is_timely = |&&place: &&usize| (member.moves[place].takes == Timing::Bonus) == is_bonus;
            let menu = Vec::from_iter(places.iter().filter(is_timely).map(button));
            all.extend((!menu.is_empty()).then(|| Action::menu(label, Emblem::Spark, menu).of(&member.name)));
        }
        all
    }

    fn skill(&self, at: usize, place: usize) -> Action {
        let member = &self.view.party[at];
        let skill = &self.game.encounter().party()[at].skills()[member.moves[place].base.unwrap_or(place)];
        // A heal that is only for its user has a target too, so that it is not spent while another is chosen.
        let user = (skill.only_heals() && !skill.is_for_ally()).then(|| key(true, at));
        let mut action =
            Action::of_move(&member.moves[place], Emblem::Spark).playing(&self.legal, |each| match each {
                Command::Use { what, on } if *what == Pick::Nth(place + 1) => {
                    Some(target(skill.is_for_ally(), on).or(user.clone()))
                }
                _ => None,
            });
        let neediest = (0..action.commands.len()).min_by_key(|&at| Reverse(self.need(&action.commands[at])));
        if let Some(first) = neediest {
            action.commands.swap(0, first);
        }
        Action { key: char::from_digit(3 + place as u32, 10), ..action.of(&member.name) }
    }

    /// The fallen come first, and then whoever has lost most.
    fn need(&self, aimed: &Aimed) -> Option<(bool, u32)> {
        let at = (0..self.view.party.len()).find(|&at| aimed.target == Some(key(true, at)))?;
        let fighter = &self.view.party[at].fighter;
        Some((fighter.health == 0, fighter.max_health.saturating_sub(fighter.health)))
    }
}
