//! A room as its author wrote it.

use alloc::string::String;
use alloc::sync::Arc;
use alloc::vec::Vec;
use core::ops::Range;

use super::choice::Choice;
use super::direction::Direction;
use super::exit::Exit;
use super::item::Item;
use super::prose::Prose;
use super::source::{Reference, Source};
use crate::dice::{Chance, Change};
use crate::fault::Place;
use crate::monster::Foe;
use crate::uncompared::Uncompared;

/// A room's place in its dungeon's list.
pub(crate) type RoomId = usize;

/// A room as it is before the hero comes. [`DungeonGame`](crate::dungeon::DungeonGame) knows what is left in it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[must_use]
pub struct Room {
    pub(crate) id: String,
    pub(crate) name: Option<String>,
    pub(crate) description: Prose,
    pub(crate) effect: Change,
    pub(crate) effect_text: String,
    pub(crate) effect_text_source: Source,
    pub(crate) once: bool,
    pub(crate) loot: Chance,
    pub(crate) items: Vec<Item>,
    pub(crate) monsters: Vec<Foe>,
    pub(crate) together: bool,
    /// In the order of their monsters.
    pub(crate) drops: Vec<Dropped>,
    pub(crate) exits: Vec<Exit>,
    pub(crate) scenery: Vec<Scenery>,
    pub(crate) choices: Vec<Choice>,
    pub(crate) on_entry: Vec<Choice>,
    pub(crate) on_clear: Vec<Choice>,
    pub(crate) source: Source,
    /// One for each monster, in a room read from a file.
    pub(crate) monster_sources: Uncompared<Vec<Place>>,
}

/// Something in a room that can only be examined.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Scenery {
    pub name: Reference,
    pub text: Prose,
}

/// An item that falls to the floor with a monster.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Dropped {
    /// Its place in the room's list.
    pub monster: usize,
    pub item: Arc<Item>,
}

impl Room {
    /// An empty room. Exits, the start and the goal refer to it by `id`.
    pub fn new(id: impl Into<String>) -> Self {
        Self {
            id: id.into(),
            name: None,
            description: Prose::default(),
            effect: 0.into(),
            effect_text: String::new(),
            effect_text_source: Source::default(),
            once: false,
            loot: Chance::percent(0),
            items: Vec::new(),
            monsters: Vec::new(),
            together: false,
            drops: Vec::new(),
            exits: Vec::new(),
            scenery: Vec::new(),
            choices: Vec::new(),
            on_entry: Vec::new(),
            on_clear: Vec::new(),
            source: Source::default(),
            monster_sources: Uncompared::default(),
        }
    }

    /// The same room with a name for the player, in place of its id.
    pub fn with_name(self, name: impl Into<String>) -> Self {
        Self { name: Some(name.into()).filter(|name| *name != self.id), ..self }
    }

    /// The same room with a description.
    pub fn with_description(self, description: impl Into<String>) -> Self {
        Self { description: Prose::plain(description), ..self }
    }

    /// The same room, with more for its description while a condition holds.
    pub fn with_description_when(self, condition: impl Into<String>, text: impl Into<String>) -> Self {
        Self { description: self.description.and(Some(condition.into()), text.into()), ..self }
    }

    /// The same room with one more thing that can be examined, and what is told of it.
    pub fn with_scenery(mut self, name: impl Into<String>, text: impl Into<String>) -> Self {
        self.scenery.push(Scenery { name: Reference::new(name), text: Prose::plain(text) });
        self
    }

    /// The same room with one more choice.
    pub fn with_choice(mut self, choice: Choice) -> Self {
        self.choices.push(choice);
        self
    }

    /// The same room with one more [event](Choice::event) for each entry, after its effect and loot.
    pub fn on_entry(mut self, event: Choice) -> Self {
        self.on_entry.push(event);
        self
    }

    /// The same room with one more [event](Choice::event) for when its last monster falls or is dismissed.
    pub fn on_clear(mut self, event: Choice) -> Self {
        self.on_clear.push(event);
        self
    }

    /// The same room, healing or hurting on every entry: by a number, which hurts if it is negative, or by a roll.
    ///
    /// ```
    /// use rpg_core::{Room, dice::Change, roll};
    ///
    /// let spring = Room::new("spring").with_effect(15).once();
    /// let pit = Room::new("pit").with_effect(Change::Loss(roll!("2d6")));
    /// assert_eq!((spring.effect().most(), pit.effect().most()), (15, -12));
    /// ```
    pub fn with_effect(self, health: impl Into<Change>) -> Self {
        Self { effect: health.into().or_nothing(), ..self }
    }

    /// The same room, with its effect for the first entry only.
    pub fn once(self) -> Self {
        Self { once: true, ..self }
    }

    /// The same room with a sentence that is told whenever its effect applies.
    pub fn with_effect_text(self, text: impl Into<String>) -> Self {
        Self { effect_text: text.into(), ..self }
    }

    /// The same room with a chance of one item from the loot table, rolled on first entry.
    pub fn with_loot(self, chance: Chance) -> Self {
        Self { loot: chance, ..self }
    }

    /// The same room with one more item.
    pub fn with_item(mut self, item: Item) -> Self {
        self.items.push(item);
        self
    }

    /// The same room with one more monster.
    pub fn with_monster(mut self, foe: impl Into<Foe>) -> Self {
        self.monsters.push(foe.into());
        self
    }

    /// The same room with one more monster, and the items that fall to the floor when it does.
    pub fn with_monster_dropping(
        mut self,
        foe: impl Into<Foe>,
        drops: impl IntoIterator<Item = Item>,
    ) -> Self {
        let monster = self.monsters.len();
        self.drops.extend(drops.into_iter().map(|item| Dropped { monster, item: Arc::new(item) }));
        self.with_monster(foe)
    }

    /// The same room with its monsters as a pack: a battle there is against all of them at once.
    pub fn together(self) -> Self {
        Self { together: true, ..self }
    }

    /// The same room with each monster replaced by what a function makes of it. Their drops stay.
    pub fn map_monsters(self, change: impl FnMut(Foe) -> Foe) -> Self {
        Self { monsters: self.monsters.into_iter().map(change).collect(), ..self }
    }

    /// The first of each run of monsters that are alike and drop the same, with how many they are.
    pub(crate) fn monster_entries(&self) -> Vec<(usize, usize)> {
        let places = Vec::from_iter(0..self.monsters.len());
        let are_alike = |&one: &usize, &next: &usize| {
            self.monsters[one] == self.monsters[next] && self.drops(one).eq(self.drops(next))
        };
        places.chunk_by(are_alike).map(|like| (like[0], like.len())).collect()
    }

    /// The same room with the count that a function gives each of those runs.
    pub(crate) fn with_counts(&self, count: &mut impl FnMut(&Foe, usize) -> usize) -> Self {
        let (monsters, drops, monster_sources) = Default::default();
        let mut room = Self { monsters, drops, monster_sources, ..self.clone() };
        for (first, written) in self.monster_entries() {
            let foe = &self.monsters[first];
            for _ in 0..count(foe, written) {
                room = room.with_monster_dropping(foe.clone(), self.drops(first).cloned());
            }
        }
        room
    }

    /// The same room with an exit of any sort: named, one-way or secret.
    pub fn with_passage(mut self, exit: Exit) -> Self {
        self.exits.push(exit);
        self
    }

    /// The same room with an exit to the room with the id `to`. The way back is implied.
    pub fn with_exit(self, direction: Direction, to: impl Into<String>) -> Self {
        self.with_passage(Exit::new(direction, to))
    }

    /// Like [`with_exit`](Self::with_exit), locked from both sides until the hero carries the item named `key`.
    pub fn with_locked_exit(
        self,
        direction: Direction,
        to: impl Into<String>,
        key: impl Into<String>,
    ) -> Self {
        self.with_passage(Exit::new(direction, to).with_key(key))
    }

    /// What the dungeon calls it.
    pub fn id(&self) -> &str {
        &self.id
    }

    /// What the player calls it.
    pub fn name(&self) -> &str {
        self.name.as_deref().unwrap_or(&self.id)
    }

    /// Its description as written, which may be empty. Of one in several parts, this is the first that has no condition.
    /// A game's [view](crate::dungeon::DungeonGame::view) has all that the player reads.
    pub fn description(&self) -> &str {
        self.description.constant()
    }

    /// The health that entering gives or takes: a gain of 0 in a room with no effect.
    pub fn effect(&self) -> &Change {
        &self.effect
    }

    /// What is told when the effect applies, which may be nothing.
    pub fn effect_text(&self) -> &str {
        &self.effect_text
    }

    /// Whether the effect is for the first entry only.
    pub fn is_effect_once(&self) -> bool {
        self.once
    }

    /// The chance of a random item.
    pub fn loot(&self) -> Chance {
        self.loot
    }

    /// The items placed here.
    pub fn items(&self) -> &[Item] {
        &self.items
    }

    /// The monsters placed here.
    pub fn monsters(&self) -> &[Foe] {
        &self.monsters
    }

    /// Whether they fight [together](Self::together).
    pub fn is_together(&self) -> bool {
        self.together
    }

    /// What the monster at a place in [`monsters`](Self::monsters) drops; nothing if there is no such monster.
    pub fn drops(&self, monster: usize) -> impl ExactSizeIterator<Item = &Item> {
        self.drops[self.drop_places(monster)].iter().map(|dropped| &*dropped.item)
    }

    pub(crate) fn drop_places(&self, monster: usize) -> Range<usize> {
        let first = self.drops.partition_point(|dropped| dropped.monster < monster);
        first..self.drops.partition_point(|dropped| dropped.monster <= monster)
    }

    /// The slots of a monster's drops, which come after the room's own items and its loot.
    pub(crate) fn drop_slots(&self, monster: usize) -> impl Iterator<Item = usize> {
        self.drop_places(monster).map(|place| self.items.len() + 1 + place)
    }

    /// The items that are sure to be had here: those placed, and those dropped.
    pub(crate) fn sure_items(&self) -> impl Iterator<Item = &Item> {
        self.items.iter().chain(self.drops.iter().map(|dropped| &*dropped.item))
    }

    /// The slot of the first item that its outcomes give, after its drops.
    pub(crate) fn gift_slots(&self) -> usize {
        self.items.len() + 1 + self.drops.len()
    }

    /// The items that the outcomes of its choices and events give.
    pub fn gifts(&self) -> impl Iterator<Item = &Item> {
        let mut outcomes = Vec::new();
        let choices = self.on_entry.iter().chain(&self.on_clear).chain(&self.choices);
        choices.for_each(|choice| choice.list_outcomes(&mut outcomes));
        outcomes.into_iter().flat_map(|outcome| &outcome.give)
    }

    /// Every item that can be had here, but loot.
    pub(crate) fn all_items(&self) -> impl Iterator<Item = &Item> {
        self.sure_items().chain(self.gifts())
    }

    /// Changes each of [those](Self::all_items).
    pub(crate) fn change_items(&mut self, change: &mut dyn FnMut(&mut Item)) {
        self.items.iter_mut().for_each(&mut *change);
        self.drops.iter_mut().for_each(|dropped| change(Arc::make_mut(&mut dropped.item)));
        let choices = self.on_entry.iter_mut().chain(&mut self.on_clear).chain(&mut self.choices);
        choices.for_each(|choice| choice.change_gifts(change));
    }

    /// The exits, secret ones too. In a built dungeon these include the implied ways back, in the order of
    /// [`Direction::ALL`].
    pub fn exits(&self) -> &[Exit] {
        &self.exits
    }
}
