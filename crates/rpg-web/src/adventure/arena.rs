//! The arena's scene.

use rpg_core::arena::{self, ArenaGame};
use rpg_play::text::Tone;

use super::scene::{Action, Card, Emblem, Note, Scene, Staged, legal};
use crate::js::{Answer, refusal};

const ACTIONS: [(arena::Action, &str, Emblem, &str); 4] = [
    (arena::Action::Attack, "Attack", Emblem::Sword, "strike once"),
    (arena::Action::Berserk, "Berserk", Emblem::Flame, "deal triple damage, take double"),
    (arena::Action::Magic, "Magic", Emblem::Spark, "back to full health, for 1 MP"),
    (arena::Action::Run, "Run", Emblem::Run, "leave it and its gold for the next"),
];

impl Staged for ArenaGame {
    fn stage(&self) -> Scene {
        let (view, legal) = (self.view(), legal(self, |_| true));
        let mut hero = Card::new("hero".into(), "You", &view.hero.fighter);
        hero.notes.push(Note::new(Tone::Key, format!("{} MP, {} gold", view.hero.magic, view.gold)));
        let key = format!("{} {:?}", view.monster.name, view.kills);
        let slain = view.kills.iter().filter(|kills| kills.count > 0);
        let slain = Vec::from_iter(slain.map(|kills| format!("{} × {}", kills.monster, kills.count)));
        let action = |(action, label, emblem, note): (_, &str, _, &str)| Action {
            key: label.to_lowercase().chars().next(),
            ..Action::new(label, emblem, note).playing_just(&legal, &action)
        };
        Scene {
            title: "The arena".into(),
            place: format!("You face the {}", view.monster.name),
            prose: if slain.is_empty() {
                "Defeat the Dragon to win.".into()
            } else {
                format!("Defeated: {}.", slain.join(", "))
            },
            party: vec![hero],
            foes: vec![Card { is_active: true, ..Card::new(key, &view.monster.name, &view.monster.fighter) }],
            actions: ACTIONS.map(action).into(),
            ..Scene::default()
        }
    }

    fn file(&self) -> Answer<String> {
        Err(refusal("The arena has no file."))
    }
}
