//! Reading items, whose uses depend on the hero.

use alloc::string::String;
use alloc::vec::Vec;

use crate::combat::Hero;
use crate::combat::file::{Doubts, Kinds};
use crate::dungeon::model::{Expansion, Item};
use crate::fault::Place;
use crate::file::{Reader, Value};
use crate::monster::move_checks::Role;

/// What the rooms of a file are read with.
pub(super) struct Context<'b> {
    pub kinds: Kinds<'b>,
    pub hero: Hero,
    pub of_hero: Doubts,
    pub of_monsters: Doubts,
    pub expansion: Expansion,
    /// Each `give` of a name alone.
    pub bare_gifts: Vec<(String, Place)>,
}

impl<'a> Reader<'a> {
    pub(super) fn items(
        &mut self,
        value: &Value<'a>,
        what: &str,
        example: &str,
        context: &mut Context<'_>,
    ) -> Vec<Item> {
        self.list(value, what, example).iter().filter_map(|item| self.item(item, context)).collect()
    }

    pub(super) fn item(&mut self, value: &Value<'a>, context: &mut Context<'_>) -> Option<Item> {
        let mut item = Item::new("");
        let values = self.short_or_long(&mut item, value, "an item");
        self.fill(&mut item, &values);
        if let Some(value) = values.get("use")
            && let Some(mut used) =
                self.moves(core::slice::from_ref(value), Role::Item, context.hero.skills())
        {
            context.of_hero.item(&used[0], value, context.hero.stats());
            item = item.with_use(used.remove(0));
        }
        (!item.name.is_empty()).then_some(item)
    }
}
