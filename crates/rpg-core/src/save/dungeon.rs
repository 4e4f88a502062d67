//! The stored form of a dungeon, with every default filled in.

use alloc::string::String;
use alloc::vec::Vec;

use serde::{Deserialize, Serialize};

use super::dungeon_state::StoredState;
use super::envelope::{GameKind, Restored};
use super::parts::{StoredFoe, Text};
use super::stored::Stored;
use super::{kinds, probe};
use crate::combat::Hero;
use crate::dice::{Chance, Roll};
use crate::dungeon::{Direction, Dungeon, DungeonGame, Exit, Item, Room};
use crate::monster::Bestiary;
use crate::text::Quoted;
use crate::{Fault, Faults, Playthrough};

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct StoredDungeon {
    title: String,
    start: String,
    goal: String,
    victory: String,
    hero: StoredHero,
    rooms: Vec<StoredRoom>,
    loot: Vec<StoredItem>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct StoredItem {
    name: String,
    description: String,
    health: u32,
    attack: u32,
    defense: u32,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct StoredHero {
    name: String,
    description: String,
    health: u32,
    attack: Text<Roll>,
    defense: u32,
    heals: u32,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct StoredRoom {
    id: String,
    name: String,
    description: String,
    effect: i32,
    once: bool,
    loot: StoredChance,
    exits: Vec<StoredExit>,
    items: Vec<StoredItem>,
    monsters: Vec<StoredFoe>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct StoredChance {
    hits: u32,
    out_of: u32,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct StoredExit {
    direction: Text<Direction>,
    to: String,
    /// Spelt out, so that a key that has gone missing is an error and not an open door.
    #[serde(deserialize_with = "Option::deserialize")]
    key: Option<String>,
}

impl Stored for DungeonGame {
    const KIND: GameKind = GameKind::Dungeon;
    type Setup = StoredDungeon;
    type State = StoredState;

    fn check_kinds(play: &Playthrough<Self>) -> Result<(), Fault> {
        let dungeon = play.game().dungeon();
        let foes = dungeon.rooms().iter().flat_map(Room::monsters);
        kinds::check(foes, |foe| probe::against(dungeon.hero().stats(), foe))
    }

    fn store(play: &Playthrough<Self>) -> Result<(StoredDungeon, StoredState), Fault> {
        let (dungeon, hero) = (play.game().dungeon(), play.game().dungeon().hero());
        let stored = StoredDungeon {
            title: dungeon.title().into(),
            start: dungeon.start_room().id().into(),
            goal: dungeon.goal_room().id().into(),
            victory: dungeon.0.victory.clone(),
            hero: StoredHero {
                name: hero.name().into(),
                description: hero.description().into(),
                health: hero.stats().health(),
                attack: Text(hero.stats().attack()),
                defense: hero.stats().defense(),
                heals: hero.heals(),
            },
            rooms: dungeon.rooms().iter().map(StoredRoom::new).collect(),
            loot: dungeon.0.loot.iter().map(StoredItem::new).collect(),
        };
        Ok((stored, StoredState::new(&dungeon.0, &play.game().state)))
    }

    fn restore(
        stored: StoredDungeon,
        state: StoredState,
        bestiary: &Bestiary,
    ) -> Result<Restored<Self>, Faults> {
        let StoredHero { name, description, health, attack, defense, heals } = stored.hero;
        let hero = Hero::default().with_name(name).with_description(description).with_heals(heals);
        let hero = hero.with_health(health).with_attack(attack.0).with_defense(defense);
        let mut builder = Dungeon::builder(stored.title)
            .start(stored.start)
            .goal(stored.goal)
            .victory(stored.victory)
            .hero(hero);
        builder.loot = Some(stored.loot.into_iter().map(StoredItem::restore).collect());
        for room in stored.rooms {
            builder = builder.room(room.restore(bestiary)?);
        }
        let dungeon = builder.build()?;
        Ok(Self { state: state.restore(&dungeon.0)?, dungeon }.into())
    }
}

impl StoredItem {
    fn new(item: &Item) -> Self {
        let (name, description) = (item.name().into(), item.description().into());
        Self { name, description, health: item.health(), attack: item.attack(), defense: item.defense() }
    }

    fn restore(self) -> Item {
        let item = Item::new(self.name).with_description(self.description);
        item.with_health(self.health).with_attack(self.attack).with_defense(self.defense)
    }
}

impl StoredRoom {
    fn new(room: &Room) -> Self {
        let exit = |exit: &Exit| StoredExit {
            direction: Text(exit.direction()),
            to: exit.to().into(),
            key: exit.key().map(Into::into),
        };
        Self {
            id: room.id().into(),
            name: room.name().into(),
            description: room.description().into(),
            effect: room.effect(),
            once: room.is_effect_once(),
            loot: StoredChance { hits: room.loot().hits(), out_of: room.loot().out_of() },
            exits: room.exits().iter().map(exit).collect(),
            items: room.items().iter().map(StoredItem::new).collect(),
            monsters: room.monsters().iter().map(StoredFoe::new).collect(),
        }
    }

    fn restore(self, bestiary: &Bestiary) -> Result<Room, Fault> {
        let loot = Chance::new(self.loot.hits, self.loot.out_of).map_err(|error| {
            Fault::error(None, format_args!("the loot of room {}: {error}", Quoted(&self.id)))
        })?;
        let monsters =
            self.monsters.into_iter().map(|foe| foe.restore(bestiary)).collect::<Result<_, _>>()?;
        let room = Room::new(self.id).with_name(self.name).with_description(self.description);
        let items = self.items.into_iter().map(StoredItem::restore).collect();
        let room = Room { effect: self.effect, once: self.once, loot, items, monsters, ..room };
        Ok(self.exits.into_iter().fold(room, |room, exit| match exit.key {
            Some(key) => room.with_locked_exit(exit.direction.0, exit.to, key),
            None => room.with_exit(exit.direction.0, exit.to),
        }))
    }
}
