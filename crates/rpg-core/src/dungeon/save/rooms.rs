//! The stored forms of rooms and exits. A key with a default was added by format 2.

use alloc::string::String;
use alloc::sync::Arc;
use alloc::vec::Vec;

use serde::{Deserialize, Serialize};

use super::items::StoredItem;
use super::story::{StoredChoice, StoredProse, StoredScenery};
use crate::Fault;
use crate::as_text::Text;
use crate::combat::{FoeReader, FoeWriter, StoredFoe};
use crate::dice::{Chance, Change, Roll};
use crate::dungeon::model::{Direction, Exit, Expansion, Group, Prose, Room};
use crate::monster::is_usual;
use crate::stored::added;
use crate::text::Quoted;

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
    /// Those that follow `description`.
    #[serde(default, deserialize_with = "added", skip_serializing_if = "is_usual")]
    parts: StoredProse,
    #[serde(default, deserialize_with = "added", skip_serializing_if = "Vec::is_empty")]
    scenery: Vec<StoredScenery>,
    #[serde(default, deserialize_with = "added", skip_serializing_if = "Vec::is_empty")]
    on_entry: Vec<StoredChoice>,
    #[serde(default, deserialize_with = "added", skip_serializing_if = "Vec::is_empty")]
    on_clear: Vec<StoredChoice>,
    #[serde(default, deserialize_with = "added", skip_serializing_if = "Vec::is_empty")]
    choices: Vec<StoredChoice>,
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
    #[serde(default, deserialize_with = "added", skip_serializing_if = "is_usual")]
    when: Option<String>,
    #[serde(default, deserialize_with = "added", skip_serializing_if = "is_usual")]
    blocked: String,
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
            when: exit.condition().map(Into::into),
            blocked: exit.blocked.clone(),
        }
    }

    fn restore(self) -> Exit {
        let exit =
            Exit { one_way: self.one_way, secret: self.secret, ..Exit::new(self.direction.0, self.to) };
        let exit = self.when.into_iter().fold(exit.blocked(self.blocked), Exit::when);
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
        let (description, parts) = StoredProse::split(&room.description);
        Self {
            id: room.id().into(),
            name: room.name().into(),
            description,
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
            parts,
            scenery: room.scenery.iter().map(StoredScenery::new).collect(),
            on_entry: StoredChoice::all(&room.on_entry),
            on_clear: StoredChoice::all(&room.on_clear),
            choices: StoredChoice::all(&room.choices),
        }
    }

    pub(crate) fn restore(
        self,
        foes: &FoeReader<'_>,
        hero_rolls_to_hit: bool,
        expansion: &mut Expansion,
    ) -> Result<Room, Fault> {
        let faulty = |why: &str| Fault::error(None, format_args!("room {}: {why}", Quoted(&self.id)));
        let room = Room::new(&self.id).with_name(self.name);
        let room = match self.effect_roll {
            None => room.with_effect(self.effect),
            Some(roll) if self.effect < 0 => room.with_effect(Change::Loss(roll)),
            Some(roll) => room.with_effect(Change::Gain(roll)),
        };
        let mut room = Room {
            description: self.parts.after(Prose::plain(self.description)),
            effect_text: self.effect_text,
            once: self.once,
            together: self.together,
            loot: self.loot,
            items: self.items.into_iter().map(|item| item.restore(hero_rolls_to_hit)).collect(),
            exits: self.exits.into_iter().map(StoredExit::restore).collect(),
            scenery: self.scenery.into_iter().map(StoredScenery::restore).collect(),
            on_entry: StoredChoice::restore_all(self.on_entry, hero_rolls_to_hit),
            on_clear: StoredChoice::restore_all(self.on_clear, hero_rolls_to_hit),
            choices: StoredChoice::restore_all(self.choices, hero_rolls_to_hit),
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
