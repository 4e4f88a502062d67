//! All that a monster can see and use.

use alloc::string::String;
use core::cell::Cell;
use core::fmt;

use super::aim::{Aim, D20};
use super::strike::MovePlace;
use super::{Fighter, Monster, Move, Strike};
use crate::dice::{Chance, Dice, Roll};
use crate::text::blanked_prose;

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
    /// `None` where no events are kept.
    told: Option<&'a mut Told>,
    /// The monster's, while it is asked for its move.
    moves: &'a [Move],
    /// Whether the tabletop's rules roll its moves, and whether it has rolled its attack.
    is_tabletop: bool,
    has_attacked: bool,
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
        Self {
            dice,
            scene,
            aim,
            memory,
            d20: Some(D20::Hit),
            looked: false.into(),
            told: None,
            moves: &[],
            is_tabletop: false,
            has_attacked: false,
        }
    }

    /// Asks a monster, whose linked `moves` these are, for its move, and rolls the first blow.
    #[inline(always)]
    pub(crate) fn ask(
        &mut self,
        monster: &dyn Monster,
        moves: &'a [Move],
        told: Option<&'a mut Told>,
    ) -> Strike {
        (self.d20, self.told, self.moves) = (None, told, moves);
        let strike = monster.strike(self);
        match (strike.using, self.d20) {
            (Some(place), _) => self.begin(place),
            (None, Some(D20::Miss)) if strike.points.is_some() => Strike::miss().healing(strike.healing),
            (None, Some(D20::Twenty)) => Strike { critical: true, ..strike },
            _ => strike,
        }
    }

    /// The same at the tabletop, where the roll to hit has been made, and no move is rolled. With the strike comes
    /// whether it rolled its attack.
    pub(crate) fn ask_with(
        &mut self,
        d20: D20,
        monster: &dyn Monster,
        moves: &'a [Move],
        told: &'a mut Told,
    ) -> (Strike, bool) {
        (self.d20, self.told, self.moves, self.is_tabletop) = (Some(d20), Some(told), moves, true);
        (monster.strike(self), self.has_attacked)
    }

    /// The first blow of the move at a place.
    fn begin(&mut self, place: MovePlace) -> Strike {
        let Some(used) = self.moves.get(place.get()) else { return Strike::no_blow() };
        self.tell(used);
        let using = (used.is_compound() || used.has_condition()).then_some(place);
        Strike { using, ..self.aim.first(&used.parts()[0], self.dice) }
    }

    #[inline]
    fn tell(&mut self, used: &Move) {
        if let Some(told) = &mut self.told {
            (told.name, told.text) = (blanked_prose(&used.name), blanked_prose(&used.text));
        }
    }

    /// Rolls the monster's attack: the one in force, which a dungeon or an arena may have set.
    ///
    /// If the monster has a [bonus to hit](super::Stats::with_to_hit), this makes that roll too. Should it fail, the
    /// monster's blow becomes a miss.
    #[inline]
    pub fn roll_attack(&mut self) -> u32 {
        let d20 = *self.d20.get_or_insert_with(|| self.aim.d20(self.aim.user.to_hit(), self.dice));
        self.has_attacked = true;
        d20.damage(&self.aim.user.attack, self.dice)
    }

    /// Makes any other roll.
    #[inline]
    pub fn roll(&mut self, roll: Roll) -> u32 {
        self.dice.roll(roll)
    }

    /// Rolls a move with this monster's attack at one hero, and tells its name and text. Its weight and `then` play no
    /// part, and its numbers are not held to the limits of a file. For a combo or several targets, return
    /// [`Strike::using`]. That is also what this returns for a move with a [`Condition`](super::Condition).
    ///
    /// # Panics
    /// If the move has a condition and is not among [`Monster::moves`], since the battle then has no counter for it.
    pub fn perform(&mut self, performed: &Move) -> Strike {
        if performed.has_condition() || (self.is_tabletop && self.moves.contains(performed)) {
            let place = self.moves.iter().position(|own| own == performed);
            return Strike::using(place.expect("a move with a condition must be among `Monster::moves`"));
        }
        self.tell(performed);
        self.aim.first(performed, self.dice)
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
