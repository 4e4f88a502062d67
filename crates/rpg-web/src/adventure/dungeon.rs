//! A dungeon's scene.

use rpg_core::combat::Hero;
use rpg_core::dungeon::{Command, Direction, DungeonGame, Exit, Input, Item, Pick, Room};
use rpg_core::monster::Timing;
use rpg_core::view::{DungeonView, MonsterView, MoveView};
use rpg_play::map::Layout;
use rpg_play::text::{Tone, reflow};

use super::scene::{Action, Card, Emblem, Legal, Note, Scene, Staged, legal};
use crate::js::Answer;

const MOST_ITEMS: usize = 7;
/// More skills than this share a button.
const MOST_SKILLS: usize = 4;
const WAYS: [(Direction, Emblem); 6] = [
    (Direction::West, Emblem::Left),
    (Direction::North, Emblem::Up),
    (Direction::South, Emblem::Down),
    (Direction::East, Emblem::Right),
    (Direction::Up, Emblem::Upstairs),
    (Direction::Down, Emblem::Downstairs),
];

impl Staged for DungeonGame {
    fn stage(&self) -> Scene {
        let view = self.view();
        let DungeonView { hero, room, battle, .. } = &view;
        let foe = |monster: &MonsterView| {
            let mut card = Card::new(key(&view, monster), &monster.label, &monster.fighter);
            card.is_active = battle.as_ref().is_some_and(|fought| fought.id == monster.id);
            card.details.extend(monster.ability.clone());
            card.details.extend(
                (battle.is_none() && !monster.description.is_empty()).then(|| reflow(&monster.description)),
            );
            card.announcing(monster.announced.as_deref())
        };
        let mut items = Vec::from_iter(
            room.items.iter().take(MOST_ITEMS).map(|each| each.label.clone() + &worth(&each.item)),
        );
        items.extend(
            (room.items.len() > MOST_ITEMS).then(|| format!("and {} more", room.items.len() - MOST_ITEMS)),
        );
        let lying =
            (!items.is_empty()).then(|| Note::new(Tone::Gold, format!("Lying here: {}.", items.join(", "))));
        let pack =
            (room.together && room.monsters.len() > 1).then(|| Note::new(Tone::Bad, "They fight as a pack."));
        let you = Card::new("hero".into(), "You", &hero.fighter);
        Scene {
            title: self.dungeon().title().into(),
            place: room.name.clone(),
            prose: reflow(&room.description),
            party: vec![you],
            foes: room.monsters.iter().map(foe).collect(),
            notes: pack.into_iter().chain(lying).collect(),
            actions: Buttons {
                game: self,
                view: &view,
                legal: legal(self, |each| !matches!(each, Command::Take(_))),
            }
            .all(),
            map: Some(Layout::seen(self)),
            here: Some(room.id.clone()),
        }
    }

    fn file(&self) -> Answer<String> {
        Ok(self.dungeon().to_toml()?)
    }
}

fn key(view: &DungeonView, monster: &MonsterView) -> String {
    format!("{} {}", monster.id, view.room.id)
}

/// As in " (+2 attack)".
fn worth(item: &Item) -> String {
    let boosts = [(item.health(), "health"), (item.attack(), "attack"), (item.defense(), "defense")];
    let boosts =
        boosts.iter().filter(|(boost, _)| *boost > 0).map(|(boost, stat)| format!("+{boost} {stat}"));
    let all = Vec::from_iter(boosts.chain(item.use_move().map(|usable| usable.summary())));
    if all.is_empty() { String::new() } else { format!(" ({})", all.join(", ")) }
}

struct Buttons<'a> {
    game: &'a DungeonGame,
    view: &'a DungeonView,
    legal: Vec<Legal<Command>>,
}

impl Buttons<'_> {
    /// Which there are depends only on the dungeon.
    fn all(&self) -> Vec<Action> {
        let (dungeon, hero) = (self.game.dungeon(), &self.view.hero);
        let exits = || dungeon.rooms().iter().flat_map(Room::exits);
        let [west, north, south, east, up, down] = WAYS.map(|(way, emblem)| self.way(way, emblem));
        let attack = Action::new("Attack", Emblem::Sword, hero.fighter.attack.to_string());
        let attack = attack.playing(&self.legal, |each| {
            if let Command::Attack(on) = each { Some(self.target(on)) } else { None }
        });
        let (skills, items) = self.moves();
        let mut all = vec![
            west,
            north,
            south,
            east,
            Action { key: self.key(&Command::Attack(Pick::Only)), ..attack },
            self.plain(
                "Heal",
                Emblem::Heart,
                format!("{} left; {} HP", hero.heals, Hero::HEAL),
                &Command::Heal,
            ),
            self.plain("Take all", Emblem::Bag, "", &Command::TakeAll),
            Action::menu("Items", Emblem::Flask, items),
        ];
        if skills.len() > MOST_SKILLS {
            all.push(Action::menu("Skills", Emblem::Spark, skills));
        } else {
            all.extend(skills);
        }
        all.extend(
            dungeon.is_tabletop().then(|| self.plain("End", Emblem::Right, "End the turn", &Command::End)),
        );
        let flee = self.plain("Flee", Emblem::Run, format!("{} left", hero.escapes), &Command::Flee);
        all.extend((dungeon.hero().escapes() > 0).then_some(flee));
        all.extend(
            exits().any(Exit::is_secret).then(|| self.plain("Search", Emblem::Search, "", &Command::Search)),
        );
        all.extend(
            exits().any(|exit| exit.direction().is_vertical()).then_some([up, down]).into_iter().flatten(),
        );
        all
    }

    fn plain(&self, label: &str, emblem: Emblem, note: impl Into<String>, command: &Command) -> Action {
        Action {
            key: self.key(command),
            ..Action::new(label, emblem, note).playing_just(&self.legal, command)
        }
    }

    fn key(&self, command: &Command) -> Option<char> {
        let is_for_it = |input: &Input| matches!(input, Input::Command(keyed) if keyed == command);
        self.game
            .shortcuts()
            .into_iter()
            .find(|shortcut| is_for_it(&shortcut.input))
            .map(|shortcut| shortcut.key)
    }

    fn way(&self, direction: Direction, emblem: Emblem) -> Action {
        let mut action = self.plain(&direction.to_string(), emblem, "", &Command::Go(direction));
        // `u` is undo here, so the stairs have the keys that roguelikes give them.
        action.key = [(Direction::Up, '<'), (Direction::Down, '>')]
            .into_iter()
            .find(|(way, _)| *way == direction)
            .map(|(_, key)| key)
            .or(action.key);
        let Some(exit) = self.view.room.exits.iter().find(|exit| exit.direction == direction) else {
            return action;
        };
        let beyond =
            exit.to.as_deref().and_then(|id| self.game.dungeon().room(id)).map_or("unexplored", Room::name);
        action.label = exit.name.clone().unwrap_or(action.label);
        match exit.key.as_ref().filter(|_| exit.locked) {
            Some(key) => Action { emblem: Emblem::Lock, note: format!("needs the {key}"), ..action },
            None => {
                Action { note: format!("{beyond}{}", if exit.one_way { ", one way" } else { "" }), ..action }
            }
        }
    }

    fn target(&self, on: &Pick) -> Option<String> {
        let Pick::Nth(nth) = on else { return None };
        self.view.room.monsters.get(nth - 1).map(|monster| key(self.view, monster))
    }

    /// The hero's skills, spent or not, and then the items.
    fn moves(&self) -> (Vec<Action>, Vec<Action>) {
        let usable = |(at, usable)| {
            Action::of_move(usable, Emblem::Flask).playing(&self.legal, |each| match each {
                Command::Use { what, on } if *what == Pick::Nth(at + 1) || *what == Pick::Only => {
                    Some(self.target(on))
                }
                _ => None,
            })
        };
        let (moves, own) = (&self.view.hero.moves, self.game.dungeon().hero().skills().len());
        let (mut skills, mut items) = (Vec::new(), Vec::new());
        // The attack has its own button, and the parts of a combo have none.
        let is_chosen =
            |each: &MoveView| !each.plain && !matches!(each.takes, Timing::Part | Timing::Legendary);
        for (at, each) in moves.iter().enumerate().filter(|(_, each)| is_chosen(each)) {
            match at < own || each.base.is_some() {
                true => skills.push(Action { emblem: Emblem::Spark, ..usable((at, each)) }),
                false => items.push(usable((at, each))),
            }
        }
        (skills, items)
    }
}
