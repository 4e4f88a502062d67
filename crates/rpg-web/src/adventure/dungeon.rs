//! A dungeon's scene.

use rpg_core::Game;
use rpg_core::combat::Hero;
use rpg_core::dungeon::{Command, Direction, DungeonGame, Exit, Input, Item, Pick, Room};
use rpg_core::view::{ChoiceView, DungeonView, ItemView, MonsterView, StoryView};
use rpg_play::front::Front;
use rpg_play::map::Layout;
use rpg_play::text::{Tone, reflow};

use super::moves;
use super::scene::{Action, Aimed, Card, Emblem, Legal, Note, Scene, Staged, Story, legal};
use crate::js::Answer;

const MOST_ITEMS: usize = 7;
/// More skills than this share a button.
const MOST_SKILLS: usize = 3;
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
            let mut card = Card::of_foe(key(&view, monster), monster);
            card.is_active = battle.as_ref().is_some_and(|fought| fought.id == monster.id);
            card.details.extend(
                (battle.is_none() && !monster.description.is_empty()).then(|| reflow(&monster.description)),
            );
            card
        };
        let legal = legal(self, |each| !matches!(each, Command::Take(_) | Command::Choose(_)));
        let buttons = Buttons { game: self, view: &view, legal };
        let (actions, skills) = buttons.all();
        // One for each item, in their order, or none in a battle.
        let mut takes = self.legal().into_iter().filter(|each| matches!(each, Command::Take(_)));
        let take = |each: &ItemView| Action {
            commands: Vec::from_iter(
                takes.next().map(|take| Aimed { command: self.escaped(&take), target: None }),
            ),
            ..Action::new(&each.label, Emblem::Bag, worth(&each.item)).of(&format!("{} {}", room.id, each.id))
        };
        let pack =
            (room.together && room.monsters.len() > 1).then(|| Note::new(Tone::Bad, "They fight as a pack."));
        let mut you = Card::new("hero".into(), "You", &hero.fighter);
        you.details.retain(|_| !self.dungeon().is_peaceful());
        Scene {
            title: self.dungeon().title().into(),
            place: room.name.clone(),
            turn_left: view.turn_left.map(rpg_play::what_is_left),
            prose: if view.story.is_some() { String::new() } else { reflow(&room.description) },
            party: Vec::from_iter(self.dungeon().health_matters().then_some(you)),
            foes: room.monsters.iter().filter(|each| each.fighter.health > 0).map(foe).collect(),
            supplies: moves::supplies(hero),
            notes: Vec::from_iter(pack),
            actions,
            skills,
            lying: room.items.iter().take(MOST_ITEMS).map(take).collect(),
            more_lying: room.items.len().saturating_sub(MOST_ITEMS),
            map: Some(Layout::seen(self)),
            here: Some(room.id.clone()),
            story: view.story.as_ref().map(|story| buttons.story(story)),
        }
    }

    fn is_told_in_log(&self) -> bool {
        self.dungeon().is_story()
    }

    fn file(&self) -> Answer<String> {
        Ok(self.dungeon().to_toml()?)
    }
}

fn key(view: &DungeonView, monster: &MonsterView) -> String {
    format!("{} {}", monster.id, view.room.id)
}

/// Whether anything can come to lie in it. What an outcome gives is carried at once.
fn has_items(room: &Room) -> bool {
    !room.items().is_empty()
        || room.loot().hits() > 0
        || (0..room.monsters().len()).any(|at| room.drops(at).len() > 0)
}

/// As in "+2 attack".
fn worth(item: &Item) -> String {
    let boosts = [(item.health(), "health"), (item.attack(), "attack"), (item.defense(), "defense")];
    let boosts =
        boosts.iter().filter(|(boost, _)| *boost > 0).map(|(boost, stat)| format!("+{boost} {stat}"));
    Vec::from_iter(boosts.chain(item.use_move().map(|usable| usable.summary()))).join(", ")
}

struct Buttons<'a> {
    game: &'a DungeonGame,
    view: &'a DungeonView,
    legal: Vec<Legal<Command>>,
}

impl Buttons<'_> {
    /// The common ones, and the skills that have a button each. Which there are depends only on the dungeon, and one
    /// that it has no use for is left out.
    fn all(&self) -> (Vec<Action>, Vec<Action>) {
        let (dungeon, hero) = (self.game.dungeon(), &self.view.hero);
        let exits = || dungeon.rooms().iter().flat_map(Room::exits);
        let [west, north, south, east, up, down] =
            WAYS.map(|(way, emblem)| (exits().any(|exit| exit.direction() == way), self.way(way, emblem)));
        let attack = Action::new("Attack", Emblem::Sword, hero.fighter.attack.to_string());
        let attack = attack.playing(&self.legal, |each| {
            if let Command::Attack(on) = each { Some(self.target(on)) } else { None }
        });
        let attack = Action { key: self.key(&Command::Attack(Pick::Only)), ..attack };
        let flee = self.plain("Flee", Emblem::Run, format!("{} left", hero.escapes), &Command::Flee);
        let has_monsters = dungeon.rooms().iter().any(|room| !room.monsters().is_empty());

        let (mut places, own) = (moves::chosen(&hero.moves), dungeon.hero().skills().len());
        let items = places.split_off(places.partition_point(|&at| at < own));
        let buttons = |places: &[usize], emblem| {
            let button = |&at: &usize| moves::with_levels(&hero.moves, at, &|at| self.usable(at, emblem));
            Vec::from_iter(places.iter().map(button))
        };
        let (mut skills, mut menu) = (buttons(&places, Emblem::Spark), Vec::new());
        if !moves::fit(&hero.moves, &places, MOST_SKILLS) {
            menu = std::mem::take(&mut skills);
        }
        let all = [
            west,
            north,
            south,
            east,
            (has_monsters, attack),
            (dungeon.hero().heals() > 0 && !dungeon.is_peaceful(), self.heal()),
            (
                dungeon.rooms().iter().any(has_items),
                self.plain("Take all", Emblem::Bag, "", &Command::TakeAll),
            ),
            (
                dungeon.items().any(|item| item.use_move().is_some()),
                Action::menu("Items", Emblem::Flask, buttons(&items, Emblem::Flask)),
            ),
            (!menu.is_empty(), Action::menu("Skills", Emblem::Spark, menu)),
            (dungeon.is_tabletop(), self.plain("End", Emblem::Right, "End the turn", &Command::End)),
            (has_monsters && dungeon.hero().escapes() > 0, flee),
            (exits().any(Exit::is_secret), self.plain("Search", Emblem::Search, "", &Command::Search)),
            up,
            down,
        ];
        (all.into_iter().filter_map(|(has_use, action)| has_use.then_some(action)).collect(), skills)
    }

    fn heal(&self) -> Action {
        self.plain(
            "Heal",
            Emblem::Heart,
            format!("{} left; {} HP", self.view.hero.heals, Hero::HEAL),
            &Command::Heal,
        )
    }

    /// With no monsters, a heal is among the choices for as long as it would be of use.
    fn story(&self, story: &StoryView) -> Story {
        let choice = |choice: &ChoiceView| {
            let aimed = choice
                .refusal
                .is_none()
                .then(|| Aimed { command: self.game.escaped(&choice.command), target: None });
            let action =
                Action::new(&choice.label, Emblem::Right, choice.refusal.as_ref().unwrap_or(&choice.price));
            Action { id: choice.command.clone(), commands: Vec::from_iter(aimed), ..action }
        };
        let has_fights = !self.game.dungeon().is_peaceful();
        let heal = Some(self.heal()).filter(|heal| !has_fights && !heal.commands.is_empty());
        Story {
            variables: rpg_play::shown_variables(story).collect(),
            choices: story.choices.iter().map(choice).chain(heal).collect(),
            is_talking: story.talking,
            has_fights,
            ending: rpg_play::ending_words(self.game),
        }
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
        let lock = exit.key.as_ref().filter(|_| exit.locked).map(|key| format!("needs the {key}"));
        match exit.blocked.as_deref().map(reflow).or(lock) {
            Some(note) => Action { emblem: Emblem::Lock, note, ..action },
            None => {
                Action { note: format!("{beyond}{}", if exit.one_way { ", one way" } else { "" }), ..action }
            }
        }
    }

    fn target(&self, on: &Pick) -> Option<String> {
        let Pick::Nth(nth) = on else { return None };
        self.view.room.monsters.get(nth - 1).map(|monster| key(self.view, monster))
    }

    /// A skill or an item, by its place among the hero's moves.
    fn usable(&self, at: usize, emblem: Emblem) -> Action {
        Action::of_move(&self.view.hero.moves[at], emblem).playing(&self.legal, |each| match each {
            Command::Use { what, on } if *what == Pick::Nth(at + 1) || *what == Pick::Only => {
                Some(self.target(on))
            }
            _ => None,
        })
    }
}
