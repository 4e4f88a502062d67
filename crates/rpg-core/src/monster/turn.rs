//! All that a monster can see and use.

use alloc::string::String;
use core::cell::Cell;
use core::fmt;

use super::aim::{Aim, D20};
use super::strike::MovePlace;
use super::{Fighter, Monster, Move, Strike};
use crate::dice::{Chance, Dice, Roll};

/// A monster's moment to decide: the dice, both sides, and its memory.
pub struct Turn<'a> {
    dice: &'a mut dyn Dice,
    scene: Scene<'a>,
    aim: Aim<'a>,
    pub(crate) memory: u32,
    /// The roll to hit, once it has been made.
    d20: Option<D20>,
    /// Whether the monster has looked at any fighter.
    pub(crate) looked: Cell<bool>,
}

/// The fighters by their places, the party first.
#[derive(Clone, Copy)]
pub(crate) struct Scene<'a> {
    pub fighter: &'a dyn Fn(usize) -> Fighter,
    pub members: usize,
    pub count: usize,
    pub monster: usize,
    pub hero: usize,
}

/// What a monster says of the move that it is making.
#[derive(Default)]
pub(crate) struct Told {
    pub name: String,
    pub text: String,
}

impl<'a> Turn<'a> {
    #[inline]
    pub(crate) fn new(dice: &'a mut dyn Dice, scene: Scene<'a>, aim: Aim<'a>, memory: u32) -> Self {
        Self { dice, scene, aim, memory, d20: Some(D20::Hit), looked: false.into() }
    }

    /// Asks a monster, whose linked `moves` these are, for its move, and rolls the first blow.
    #[inline(always)]
    pub(crate) fn ask(&mut self, monster: &dyn Monster, moves: &[Move], told: Option<&mut Told>) -> Strike {
        self.d20 = None;
        let strike = monster.strike(self);
        match (strike.using, self.d20) {
            (Some(place), _) => self.begin(place, moves, told),
            (None, Some(D20::Miss)) if strike.points.is_some() => Strike::miss().healing(strike.healing),
            (None, Some(D20::Twenty)) => Strike { critical: true, ..strike },
            _ => strike,
        }
    }

    /// The first blow of the move at a place. `told` is `None` where no events are kept.
    fn begin(&mut self, place: MovePlace, moves: &[Move], told: Option<&mut Told>) -> Strike {
        let Some(used) = moves.get(place.get()) else { return Strike::no_blow() };
        if let Some(told) = told {
            *told = Told { name: used.name.clone(), text: used.text.clone() };
        }
        let using = (used.is_compound() || used.has_condition()).then_some(place);
        Strike { using, ..self.aim.first(&used.parts()[0], self.dice) }
    }

    /// Rolls the monster's attack: the one in force, which a dungeon or an arena may have set.
    ///
    /// If the monster has a [bonus to hit](super::Stats::with_to_hit), this makes that roll too. Should it fail, the
    /// monster's blow becomes a miss.
    #[inline]
    pub fn roll_attack(&mut self) -> u32 {
        let d20 = *self.d20.get_or_insert_with(|| self.aim.d20(self.aim.user.to_hit(), self.dice));
        d20.damage(&self.aim.user.attack, self.dice)
    }

    /// Makes any other roll.
    #[inline]
    pub fn roll(&mut self, roll: Roll) -> u32 {
        self.dice.roll(roll)
    }

    /// Whether a chance comes up.
    #[inline]
    pub fn chance(&mut self, chance: Chance) -> bool {
        self.dice.chance(chance)
    }

    /// The monster itself. In the arena its health can be 0, because it strikes in the round that kills it.
    #[inline]
    pub fn monster(&self) -> Fighter {
        self.look_at(self.scene.monster)
    }

    /// The hero. In a party, that is the one whom it strikes, or whose blow it answers.
    #[inline]
    pub fn hero(&self) -> Fighter {
        self.look_at(self.scene.hero)
    }

    /// The heroes in their order, the fallen too.
    pub fn party(&self) -> impl ExactSizeIterator<Item = Fighter> {
        (0..self.scene.members).map(|at| self.look_at(at))
    }

    /// Its own side in their order, itself and the fallen too.
    pub fn foes(&self) -> impl ExactSizeIterator<Item = Fighter> {
        (self.scene.members..self.scene.count).map(|at| self.look_at(at))
    }

    #[inline]
    fn look_at(&self, at: usize) -> Fighter {
        self.looked.set(true);
        (self.scene.fighter)(at)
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
