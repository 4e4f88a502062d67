//! The stored forms of rooms and items. A key with a default was added by format 2.

use alloc::string::String;
use alloc::sync::Arc;
use alloc::vec::Vec;

use serde::{Deserialize, Serialize};

use crate::Fault;
use crate::as_text::Text;
use crate::combat::{FoeReader, FoeWriter, StoredFoe, StoredMove};
use crate::dice::{Chance, Change, Roll};
use crate::dungeon::model::{Direction, Exit, Expansion, Group, Item, Room};
use crate::stored::added;
use crate::text::Quoted;

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct StoredItem {
    name: String,
    description: String,
    health: u32,
    attack: u32,
    defense: u32,
    #[serde(default, rename = "use")]
    used: Option<StoredMove>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct StoredRoom {
    id: String,
    name: String,
    description: String,
    /// With a roll, only its sign counts.
    effect: i32,
    #[serde(default)]
    effect_roll: Option<Roll>,
    #[serde(default)]
    effect_text: String,
    once: bool,
    loot: Chance,
    exits: Vec<StoredExit>,
    items: Vec<StoredItem>,
    pub monsters: Vec<StoredFoe>,
    /// One for each of `monsters`; null where each is one monster that drops nothing.
    #[serde(default)]
    groups: Option<Vec<StoredGroup>>,
    #[serde(default, deserialize_with = "added")]
    together: bool,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct StoredGroup {
    count: u32,
    #[serde(deserialize_with = "Option::deserialize")]
    drops: Option<Vec<StoredItem>>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct StoredExit {
    direction: Text<Direction>,
    to: String,
    /// Spelt out, so that a key that has gone missing is an error and not an open door.
    #[serde(deserialize_with = "Option::deserialize")]
    key: Option<String>,
    #[serde(default)]
    name: Option<String>,
    #[serde(default)]
    one_way: bool,
    #[serde(default)]
    secret: bool,
}

impl StoredItem {
    pub(crate) fn new(item: &Item) -> Self {
        let Item { name, description, health, attack, defense, .. } = item.clone();
        Self { name, description, health, attack, defense, used: item.use_move().map(StoredMove::new) }
    }

    pub(crate) fn restore(self, hero_rolls_to_hit: bool) -> Item {
        let item = Item::new(self.name).with_description(self.description);
        let item = item.with_health(self.health).with_attack(self.attack).with_defense(self.defense);
        self.used.into_iter().map(|used| used.restore(hero_rolls_to_hit)).fold(item, Item::with_use)
    }
}

impl StoredExit {
    fn new(exit: &Exit) -> Self {
        Self {
            direction: Text(exit.direction()),
            to: exit.to().into(),
            key: exit.key().map(Into::into),
            name: exit.name().map(Into::into),
            one_way: exit.is_one_way(),
            secret: exit.is_secret(),
        }
    }

    fn restore(self) -> Exit {
        let exit =
            Exit { one_way: self.one_way, secret: self.secret, ..Exit::new(self.direction.0, self.to) };
        self.name.into_iter().fold(self.key.into_iter().fold(exit, Exit::with_key), Exit::with_name)
    }
}

impl StoredRoom {
    pub(crate) fn new<'a>(room: &'a Room, foes: &mut FoeWriter<'a>) -> Self {
        let groups = room.groups();
        let firsts =
            groups.iter().scan(0, |next, group| Some(core::mem::replace(next, *next + group.count as usize)));
        let is_plain = groups.iter().all(|group| group.count == 1 && group.drops.is_empty());
        let group = |Group { count, drops, .. }: &Group| StoredGroup {
            count: *count,
            drops: (!drops.is_empty()).then(|| drops.iter().map(|item| StoredItem::new(item)).collect()),
        };
        Self {
            id: room.id().into(),
            name: room.name().into(),
            description: room.description().into(),
            effect: room.effect().most(),
            effect_roll: Some(room.effect().roll()).filter(|roll| !roll.is_fixed()),
            effect_text: room.effect_text().into(),
            once: room.is_effect_once(),
            loot: room.loot(),
            exits: room.exits().iter().map(StoredExit::new).collect(),
            items: room.items().iter().map(StoredItem::new).collect(),
            monsters: firsts.map(|first| foes.store(&room.monsters()[first])).collect(),
            groups: (!is_plain).then(|| groups.iter().map(group).collect()),
            together: room.together,
        }
    }

    pub(crate) fn restore(
        self,
        foes: &FoeReader<'_>,
        hero_rolls_to_hit: bool,
        expansion: &mut Expansion,
    ) -> Result<Room, Fault> {
        let faulty = |why: &str| Fault::error(None, format_args!("room {}: {why}", Quoted(&self.id)));
        let room = Room::new(&self.id).with_name(self.name).with_description(self.description);
        let room = match self.effect_roll {
            None => room.with_effect(self.effect),
            Some(roll) if self.effect < 0 => room.with_effect(Change::Loss(roll)),
            Some(roll) => room.with_effect(Change::Gain(roll)),
        };
        let mut room = Room {
            effect_text: self.effect_text,
            once: self.once,
            together: self.together,
            loot: self.loot,
            items: self.items.into_iter().map(|item| item.restore(hero_rolls_to_hit)).collect(),
            exits: self.exits.into_iter().map(StoredExit::restore).collect(),
            ..room
        };

        if self.groups.as_ref().is_some_and(|groups| groups.len() != self.monsters.len()) {
            return Err(faulty("`groups` does not have one entry for each of `monsters`"));
        }
        let mut groups = self.groups.into_iter().flatten();
        for foe in self.monsters {
            let StoredGroup { count, drops } = groups.next().unwrap_or(StoredGroup { count: 1, drops: None });
            let drops =
                drops.into_iter().flatten().map(|item| Arc::new(item.restore(hero_rolls_to_hit))).collect();
            expansion
                .add(&mut room, Group { foe: foes.restore(foe)?, drops, count })
                .map_err(|why| faulty(&why))?;
        }
        Ok(room)
    }
}
