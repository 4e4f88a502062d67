//! All that a monster can see and use.

use alloc::string::String;
use core::cell::Cell;
use core::fmt;

use super::{Fighter, Move, Stats, Strike};
use crate::dice::{Chance, Dice, Roll};
use crate::text::blanked_prose;

/// A monster's moment to decide: the dice, both fighters, and its memory.
pub struct Turn<'a> {
    pub(crate) dice: &'a mut dyn Dice,
    pub(crate) hero_health: u32,
    pub(crate) hero_stats: &'a Stats,
    pub(crate) monster_health: u32,
    pub(crate) monster_stats: &'a Stats,
    pub(crate) memory: u32,
    pub(crate) may_stun: bool,
    /// Whether the monster has looked at either fighter.
    pub(crate) looked: Cell<bool>,
    /// `None` where no events are kept.
    pub(crate) told: Option<&'a mut Told>,
}

/// What a monster says of the move that it is making.
#[derive(Default)]
pub(crate) struct Told {
    pub name: String,
    pub text: String,
}

impl Turn<'_> {
    /// Rolls the monster's attack: the one in force, which a dungeon or an arena may have set.
    #[inline]
    pub fn roll_attack(&mut self) -> u32 {
        self.dice.roll(self.monster_stats.attack())
    }

    /// Makes any other roll.
    #[inline]
    pub fn roll(&mut self, roll: Roll) -> u32 {
        self.dice.roll(roll)
    }

    /// Rolls a move with this monster's attack, and tells its name and text. Its weight and `then` play no part, and
    /// its numbers are not held to the limits of a file.
    pub fn perform(&mut self, performed: &Move) -> Strike {
        if let Some(told) = &mut self.told {
            (told.name, told.text) = (blanked_prose(&performed.name), blanked_prose(&performed.text));
        }
        performed.roll(self.monster_stats.attack(), self.may_stun, self.dice)
    }

    /// Whether a chance comes up.
    #[inline]
    pub fn chance(&mut self, chance: Chance) -> bool {
        self.dice.chance(chance)
    }

    /// The monster itself. In the arena its health can be 0, because it strikes in the round that kills it.
    #[inline]
    pub fn monster(&self) -> Fighter {
        self.looked.set(true);
        Fighter::new(self.monster_health, *self.monster_stats)
    }

    /// The hero.
    #[inline]
    pub fn hero(&self) -> Fighter {
        self.looked.set(true);
        Fighter::new(self.hero_health, *self.hero_stats)
    }

    /// What the monster last chose to [`remember`](Self::remember); 0 when a fight begins.
    #[inline]
    pub fn memory(&self) -> u32 {
        self.memory
    }

    /// Keeps a number until the fight ends. Each value is one more state to solve, so let counters stop or wrap.
    #[inline]
    pub fn remember(&mut self, memory: u32) {
        self.memory = memory;
    }
}

impl fmt::Debug for Turn<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Turn")
            .field("monster", &self.monster())
            .field("hero", &self.hero())
            .field("memory", &self.memory)
            .finish_non_exhaustive()
    }
}
