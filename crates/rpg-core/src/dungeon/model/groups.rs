//! Like monsters in a row, which files and saves write once with a `count`.

use alloc::string::String;
use alloc::sync::Arc;
use alloc::vec::Vec;

use super::item::Item;
use super::room::{Dropped, Room};
use crate::limits::MOST_COUNT;
use crate::monster::Foe;
use crate::{Fault, limits};

pub(crate) struct Group {
    pub foe: Foe,
    pub drops: Vec<Arc<Item>>,
    pub count: u32,
}

impl Room {
    pub(crate) fn groups(&self) -> Vec<Group> {
        let mut groups: Vec<Group> = Vec::new();
        for (monster, foe) in self.monsters.iter().enumerate() {
            let drops: Vec<_> =
                self.drops[self.drop_places(monster)].iter().map(|each| each.item.clone()).collect();
            match groups.last_mut() {
                Some(last) if last.count < MOST_COUNT && last.foe == *foe && last.drops == drops => {
                    last.count += 1
                }
                _ => groups.push(Group { foe: foe.clone(), drops, count: 1 }),
            }
        }
        groups
    }
}

/// What one dungeon's groups have come to so far, were they written out in full. So a `count`, or a kind that is used
/// again and again, cannot make a small file into a large dungeon.
#[derive(Default)]
pub(crate) struct Expansion {
    bytes: usize,
}

impl Expansion {
    const MOST_BYTES: usize = 64 << 20;
    /// For each monster and each item, beside its text.
    const OVERHEAD: usize = 100;

    pub(crate) fn is_past_limit(&self) -> bool {
        self.bytes > Self::MOST_BYTES
    }

    /// A dungeon built in code has no such limit, and must not be written if it could not be read.
    pub(crate) fn check(rooms: &[Room]) -> Result<(), Fault> {
        let mut expansion = Self::default();
        let counted = rooms.iter().flat_map(Room::groups).try_for_each(|group| expansion.count(&group));
        counted.map_err(|why| Fault::error(None, why))
    }

    fn count(&mut self, &Group { ref foe, ref drops, count }: &Group) -> Result<(), String> {
        limits::range("`count`", count.into(), 1, MOST_COUNT.into())
            .map_err(|error| alloc::format!("{error}"))?;
        let item = |item: &Arc<Item>| {
            let used = item.use_move().map_or(0, |used| used.text.len());
            Self::OVERHEAD + item.name().len() + item.description().len() + used
        };
        let texts = [foe.name(), foe.monster().kind(), foe.description()].map(str::len);
        let ability = foe.data().and(foe.ability()).map_or(0, str::len);
        let each =
            Self::OVERHEAD + ability + texts.iter().sum::<usize>() + drops.iter().map(item).sum::<usize>();
        self.bytes = self.bytes.saturating_add(each.saturating_mul(count as usize));
        if self.is_past_limit() {
            return Err(
                "the monsters and their drops, written out one by one, pass the limit of 64 MiB".into()
            );
        }
        Ok(())
    }

    pub(crate) fn add(&mut self, room: &mut Room, group: Group) -> Result<(), String> {
        self.count(&group)?;
        let Group { foe, drops, count } = group;
        for _ in 0..count {
            let monster = room.monsters.len();
            room.drops.extend(drops.iter().map(|item| Dropped { monster, item: item.clone() }));
            room.monsters.push(foe.clone());
        }
        Ok(())
    }
}
