//! An encounter's scene.

use rpg_core::combat::Hero;
use rpg_core::encounter::{Command, EncounterGame, Pick, Who};
use rpg_core::monster::Timing;
use rpg_core::view::{EncounterView, HeroView, MonsterView, MoveView};
use rpg_play::text::Tone;

use super::scene::{Action, Aimed, Card, Emblem, Note, Scene, Staged, legal};
use crate::js::Answer;

/// If the party has more skills than this, they share a button.
const MOST_SKILLS: usize = 10;

impl Staged for EncounterGame {
    fn stage(&self) -> Scene {
        let view = self.view();
        let member = |(at, member): (usize, &HeroView)| Card {
            is_active: self.turn() == Some(at),
            ..Card::new(key(true, at), &member.name, &member.fighter)
        };
        let foe = |(at, foe): (usize, &MonsterView)| {
            let mut card = Card::new(key(false, at), &foe.label, &foe.fighter);
            card.details.extend(foe.ability.clone());
            card.announcing(foe.announced.as_deref())
        };
        Scene {
            title: self.encounter().title().into(),
            place: rpg_play::turn_heading(&view),
            party: view.party.iter().enumerate().map(member).collect(),
            foes: view.foes.iter().enumerate().map(foe).collect(),
            notes: Vec::from_iter(self.encounter().rolls_initiative().then(|| order(&view))),
            actions: actions(self, &view),
            ..Scene::default()
        }
    }

    fn file(&self) -> Answer<String> {
        Ok(self.encounter().to_toml()?)
    }
}

fn order(view: &EncounterView) -> Note {
    let label = |who: &Who| match usize::from(who.place) {
        at if who.is_member => &*view.party[at].name,
        at => &*view.foes[at].name,
    };
    let mut names = Vec::from_iter(view.order.iter().map(label));
    names.dedup();
    Note::new(Tone::Faint, format!("Order of turns: {}", names.join(", ")))
}

fn key(is_member: bool, at: usize) -> String {
    format!("{} {at}", if is_member { "member" } else { "foe" })
}

fn blow(member: &HeroView) -> String {
    let plain = member.moves.iter().find(|each| each.plain);
    plain.map_or_else(|| member.fighter.attack.to_string(), |made| made.label.clone())
}

fn target(is_member: bool, on: &Pick) -> Option<String> {
    if let Pick::Nth(nth) = on { Some(key(is_member, nth - 1)) } else { None }
}

/// Each skill has a place of its own, so that a tap too many cannot spend the next member's.
fn actions(game: &EncounterGame, view: &EncounterView) -> Vec<Action> {
    let (legal, party, mover) =
        (legal(game, |_| true), game.encounter().party(), game.turn().map(|at| &view.party[at]));
    let attack = Action::new("Attack", Emblem::Sword, mover.map(blow).unwrap_or_default());
    let attack = attack
        .playing(&legal, |each| if let Command::Attack(on) = each { Some(target(false, on)) } else { None });
    let heal = Action::new(
        "Heal",
        Emblem::Heart,
        format!("{} left; {} HP", mover.map_or(0, |mover| mover.heals), Hero::HEAL),
    );
    let mut all = vec![Action { key: Some('1'), ..attack }];
    if party.iter().any(|hero| hero.heals() > 0) {
        all.push(Action { key: Some('2'), ..heal.playing_just(&legal, &Command::Heal) });
    }

    let lost = |aimed: &Aimed| {
        let (_, member) =
            view.party.iter().enumerate().find(|&(at, _)| aimed.target == Some(key(true, at)))?;
        Some(member.fighter.max_health - member.fighter.health)
    };
    let skill = |at: usize, place: usize| {
        let member = &view.party[at];
        let is_for_ally = party[at].skills()[member.moves[place].base.unwrap_or(place)].is_for_ally();
        if game.turn() != Some(at) {
            return Action::new(&member.moves[place].label, Emblem::Spark, &member.name);
        }
        let mut action =
            Action::of_move(&member.moves[place], Emblem::Spark).playing(&legal, |each| match each {
                Command::Use { what, on } if *what == Pick::Nth(place + 1) => Some(target(is_for_ally, on)),
                _ => None,
            });
        action.commands.sort_by_key(|aimed| std::cmp::Reverse(lost(aimed)));
        Action { key: char::from_digit(3 + place as u32, 10), ..action }
    };
    // The attack has its own button, and the parts of a combo have none.
    let offered = |at: usize| {
        let is_chosen =
            |each: &MoveView| !each.plain && !matches!(each.takes, Timing::Part | Timing::Legendary);
        view.party[at]
            .moves
            .iter()
            .enumerate()
            .filter(move |(_, each)| is_chosen(each))
            .map(|(place, _)| place)
    };
    let skills = |at: usize| offered(at).map(move |place| skill(at, place));
    if (0..party.len()).flat_map(offered).count() > MOST_SKILLS {
        all.push(Action::menu("Skills", Emblem::Spark, game.turn().into_iter().flat_map(skills).collect()));
    } else {
        all.extend((0..party.len()).flat_map(skills));
    }
    if game.encounter().is_tabletop() {
        let end = Action::new("End", Emblem::Right, "End the turn").playing_just(&legal, &Command::End);
        all.push(Action { key: Some('0'), ..end });
    }
    all
}
