//! Building a condition.

use alloc::format;
use alloc::string::String;
use alloc::sync::Arc;

use super::terms::words;
use super::{Condition, Save, Trait, Until};
use crate::dice::{Chance, Roll};

/// One that lasts the whole battle, and whose name follows "is".
impl From<Trait> for Condition {
    fn from(nature: Trait) -> Self {
        Self { nature: nature.into(), turns: 1, chance: Chance::percent(100) }
    }
}

impl Condition {
    pub(crate) const MOST_TURNS: u32 = 100;

    /// One that does nothing yet, and lasts the whole battle. Its name follows "is": "weakened", "on fire".
    ///
    /// Until it is given an effect, one that has a standard condition's name, such as "prone", has that one's. For the
    /// effects that are not here, make it from a [`Trait`].
    pub fn new(name: impl Into<String>) -> Self {
        Trait::new(name).into()
    }

    fn with(mut self, change: impl FnOnce(&mut Trait)) -> Self {
        change(Arc::make_mut(&mut self.nature));
        self
    }

    /// The same condition, ending when its bearer has had so many more turns, from 1 to 100.
    pub fn with_turns(self, turns: u32) -> Self {
        Self { turns, ..self.with(|nature| nature.fades = true) }
    }

    /// The same condition with only a chance of taking hold.
    pub fn with_chance(self, chance: Chance) -> Self {
        Self { chance, ..self }
    }

    /// The same condition, adding to each of its bearer's blows, after the move's multipliers.
    pub fn with_attack(self, change: i32) -> Self {
        self.with(|nature| nature.attack = change)
    }

    /// The same condition, adding to its bearer's defense. Below 0, that makes blows hurt more.
    pub fn with_defense(self, change: i32) -> Self {
        self.with(|nature| nature.defense = change)
    }

    /// The same condition, adding to its bearer's armor.
    pub fn with_armor(self, change: i32) -> Self {
        self.with(|nature| nature.armor = change)
    }

    /// The same condition, adding to each roll to hit that its bearer makes.
    pub fn with_to_hit(self, change: i32) -> Self {
        self.with(|nature| nature.to_hit = change)
    }

    /// The same condition, costing its bearer health as each of their turns begins, whatever their defense.
    pub fn with_hurt(self, damage: Roll) -> Self {
        self.with(|nature| nature.hurt = Some(damage).filter(|damage| damage.most() > 0))
    }

    /// The same condition, healing its bearer as each of their turns begins.
    pub fn with_heal(self, health: Roll) -> Self {
        self.with(|nature| nature.heal = Some(health).filter(|health| health.most() > 0))
    }

    /// The same condition, costing its bearer each of its [turns](Self::with_turns), which it must have.
    pub fn with_skips(self) -> Self {
        self.with(|nature| nature.skips = true)
    }

    /// The same condition, which ends if its bearer makes this save as one of their turns ends.
    pub fn with_save(self, save: Save) -> Self {
        self.with(|nature| nature.save = Some(save))
    }

    /// The same condition, ending then too.
    pub fn with_until(self, until: Until) -> Self {
        self.with(|nature| nature.until.push(until))
    }

    /// The same condition with more words. A standard condition's name brings its effects, and "magical" makes its save
    /// one against magic.
    pub fn with_tags(self, tags: impl IntoIterator<Item = impl AsRef<str>>) -> Self {
        self.with(|nature| nature.tags.extend(words(tags)))
    }

    pub(crate) fn turns(&self) -> Option<u32> {
        self.nature.fades.then_some(self.turns)
    }

    /// "weakened for 2 turns", given the turns.
    pub(crate) fn phrase(name: &str, turns: Option<u32>) -> String {
        match turns {
            None => name.into(),
            Some(1) => format!("{name} for 1 turn"),
            Some(turns) => format!("{name} for {turns} turns"),
        }
    }
}
