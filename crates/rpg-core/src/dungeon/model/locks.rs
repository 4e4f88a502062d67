//! Finding the item that a lock asks for. It is done once, when a dungeon is built.

use alloc::collections::BTreeMap;
use alloc::string::String;
use alloc::vec::Vec;
use core::cell::OnceCell;

use super::room::{Room, RoomId};
use crate::naming::{Words, canonical, without_article};
use crate::text::fold;

/// The first item of some name, and the room that holds it.
#[derive(Clone, Copy)]
pub(crate) struct HeldItem<'a> {
    pub name: &'a str,
    pub room: RoomId,
}

/// The forms in which a folded name is compared, if no item has it exactly: the strictest first.
const FORMS: [fn(&str) -> String; 3] = [
    canonical,
    |name| Words::new(&canonical(name)).letters,
    |name| Words::new(without_article(&canonical(name))).letters,
];

/// The items that rooms hold, monsters drop and outcomes give.
pub(crate) struct HeldItems<'a> {
    by_folded_name: BTreeMap<String, HeldItem<'a>>,
    by_form: [OnceCell<BTreeMap<String, Vec<HeldItem<'a>>>>; FORMS.len()],
}

impl<'a> HeldItems<'a> {
    pub(crate) fn new(rooms: &'a [Room]) -> Self {
        let mut by_folded_name = BTreeMap::new();
        for (room, holder) in rooms.iter().enumerate() {
            for item in holder.all_items() {
                by_folded_name.entry(fold(item.name())).or_insert(HeldItem { name: item.name(), room });
            }
        }
        Self { by_folded_name, by_form: Default::default() }
    }

    pub(crate) fn names(&self) -> impl ExactSizeIterator<Item = &'a str> {
        self.by_folded_name.values().map(|item| item.name)
    }

    /// Those nearest to the name that a lock gives. An exact one is alone, so "Key" and "The Key" stay two keys.
    pub(crate) fn nearest(&self, name: &str) -> &[HeldItem<'a>] {
        let name = fold(name);
        if let Some(item) = self.by_folded_name.get(&name) {
            return core::slice::from_ref(item);
        }
        let mut forms = FORMS.into_iter().zip(&self.by_form);
        forms
            .find_map(|(form, index)| index.get_or_init(|| self.index(form)).get(&form(&name)))
            .map_or(&[], |v| v)
    }

    fn index(&self, form: fn(&str) -> String) -> BTreeMap<String, Vec<HeldItem<'a>>> {
        let mut index = BTreeMap::<_, Vec<_>>::new();
        self.by_folded_name.iter().for_each(|(name, &item)| index.entry(form(name)).or_default().push(item));
        index
    }
}
