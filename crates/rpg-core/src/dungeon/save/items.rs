//! The stored form of an item.

use alloc::string::String;
use alloc::vec::Vec;

use serde::{Deserialize, Serialize};

use super::values::{StoredNamed, StoredValue};
use crate::combat::StoredMove;
use crate::dungeon::model::{Changes, Item};
use crate::stored::added;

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
    #[serde(default, deserialize_with = "added", skip_serializing_if = "Vec::is_empty")]
    set: Vec<StoredNamed<StoredValue>>,
    #[serde(default, deserialize_with = "added", skip_serializing_if = "Vec::is_empty")]
    add: Vec<StoredNamed<i32>>,
}

impl StoredItem {
    pub(crate) fn new(item: &Item) -> Self {
        let Item { name, description, health, attack, defense, changes, .. } = item.clone();
        let (set, add) = (StoredNamed::all(&changes.set), StoredNamed::all(&changes.add));
        Self {
            name,
            description,
            health,
            attack,
            defense,
            used: item.use_move().map(StoredMove::new),
            set,
            add,
        }
    }

    pub(crate) fn restore(self, hero_rolls_to_hit: bool) -> Item {
        let mut item = Item::new(self.name).with_description(self.description);
        item.changes =
            Changes { set: StoredNamed::restore_all(self.set), add: StoredNamed::restore_all(self.add) };
        let item = item.with_health(self.health).with_attack(self.attack).with_defense(self.defense);
        self.used.into_iter().map(|used| used.restore(hero_rolls_to_hit)).fold(item, Item::with_use)
    }
}
