//! Trying each move of a member on a spread of dice.

use alloc::vec::Vec;

use super::network::{Feature, Sum};
use super::{Careful, worth};
use crate::combat::engine::{self, Cursor};
use crate::combat::{Battle, Choice, Condition, Field, Roster, Sides, Silence};
use crate::dice::{Chance, Dice, Roll};
use crate::encounter::EncounterGame;

/// One for each face of a d20.
const SAMPLES: u32 = 20;
/// Of a move's different targets, only so many are tried: those that hit hardest for their health.
const MOST_TARGETS: usize = 8;
/// Two spreads that fall between each other.
pub(super) const SHIFTS_IN_PLAY: [u32; 2] = [0x4000_0001, 0xc6a4_a793];

#[derive(Clone, Copy)]
pub(super) struct Candidate {
    pub choice: Choice,
    /// How many legal choices it stands for.
    pub count: u32,
    pub worth: f32,
}

/// Kept for its allocations.
#[derive(Default)]
pub(crate) struct Lookahead {
    pub(super) candidates: Vec<Candidate>,
    undo: Vec<(usize, Condition)>,
    /// The moves that have been tried, each once for every blow.
    pub(super) blows: u64,
}

/// Over the samples, each draw of a move takes one value from each twentieth of its range.
struct Spread {
    sample: u32,
    shift: u32,
    draws: u32,
}

impl Spread {
    /// From 0 to below `count`.
    #[inline]
    fn below(&mut self, count: u32) -> u32 {
        const STRIDES: [u32; 8] = [1, 9, 3, 7, 13, 11, 17, 19];
        let offset = self.shift.wrapping_mul(1 + self.draws.wrapping_mul(0x9e37_79ba));
        let part = self.sample * STRIDES[self.draws as usize % STRIDES.len()] % SAMPLES;
        self.draws += 1;
        let word = (part * (u32::MAX / SAMPLES)).wrapping_add(offset);
        ((u64::from(word) * u64::from(count)) >> 32) as u32
    }
}

impl Dice for Spread {
    #[inline]
    fn roll(&mut self, roll: Roll) -> u32 {
        roll.throw(|sides| 1 + self.below(sides))
    }

    #[inline]
    fn chance(&mut self, chance: Chance) -> bool {
        chance.foregone().unwrap_or_else(|| self.below(chance.out_of()) < chance.hits())
    }
}

/// A battle that notes each change, so that it can be taken back.
struct Undoable<'a> {
    battle: &'a mut Battle,
    undo: &'a mut Vec<(usize, Condition)>,
}

impl Field for Undoable<'_> {
    #[inline(always)]
    fn get(&self, at: usize) -> Condition {
        self.battle.get(at)
    }

    #[inline(always)]
    fn set(&mut self, at: usize, condition: Condition) {
        if condition != self.get(at) {
            self.undo.push((at, self.get(at)));
            self.battle.set(at, condition);
        }
    }

    #[inline(always)]
    fn cursor(&self) -> Cursor {
        self.battle.cursor
    }

    #[inline(always)]
    fn set_cursor(&mut self, cursor: Cursor) {
        self.battle.cursor = cursor;
    }
}

/// A member's whole move, without passing the turn. Returns whether the battle goes on.
#[inline(always)]
pub(super) fn carry_out(
    sides: Sides<'_>,
    field: &mut impl Field,
    choice: Choice,
    dice: &mut impl Dice,
) -> bool {
    let actor = field.cursor().actor.into();
    let mut is_done = engine::begin_move(sides, field, actor, choice, dice, &mut Silence);
    while !is_done && field.cursor().underway.is_some() {
        is_done = engine::go_on(sides, field, actor, dice, &mut Silence);
    }
    is_done
}

impl Lookahead {
    /// Finds the worth of each different choice, on one spread of dice for each shift. The game is left as it was.
    pub(super) fn weigh(
        &mut self,
        careful: &Careful,
        game: &mut EncounterGame,
        only_strikes: bool,
        shifts: &[u32],
    ) {
        self.list(careful, game, only_strikes);
        let mut before = Sum::default();
        careful.features.of_game(game, |feature| careful.network.add(&mut before, feature));
        for place in 0..self.candidates.len() {
            let (choice, mut paid) = (self.candidates[place].choice, before);
            if let Some(counter) = game.encounter.counter(game.actor(), choice.action) {
                for (left, sign) in [(game.left[counter], -1.0), (game.left[counter] - 1, 1.0)] {
                    careful.features.of_count(&game.encounter, counter, left, |feature| {
                        careful.shift(&mut paid, feature, sign)
                    });
                }
            }
            let total: f32 =
                shifts.iter().map(|&shift| self.mean_worth(careful, game, (choice, &paid), shift)).sum();
            self.candidates[place].worth = total / shifts.len() as f32;
        }
    }

    /// The first of equals.
    pub(super) fn best(&self) -> Candidate {
        self.candidates
            .iter()
            .fold(self.candidates[0], |best, &other| if other.worth > best.worth { other } else { best })
    }

    fn list(&mut self, careful: &Careful, game: &EncounterGame, only_strikes: bool) {
        let (sides, fighters) = (game.encounter.sides(), &game.battle.fighters);
        self.candidates.clear();
        for action in game.encounter.actions(game.actor(), &game.left) {
            if only_strikes && !action.aims(sides.moves(game.actor())) {
                continue;
            }
            let first = self.candidates.len();
            for target in sides.targets(&game.battle, action) {
                let is_like = |known: &&mut Candidate| {
                    fighters[known.choice.target] == fighters[target]
                        && careful.features.are_of_a_sort(known.choice.target, target)
                };
                match self.candidates[first..].iter_mut().find(is_like) {
                    Some(known) => known.count += 1,
                    None => self.candidates.push(Candidate {
                        choice: Choice { action, target },
                        count: 1,
                        worth: 0.0,
                    }),
                }
            }
            if self.candidates.len() > first + MOST_TARGETS {
                let grace = |at: usize| {
                    (u64::from(fighters[at].health) << 20) / (1 + u64::from(sides.stats(at).attack().most()))
                };
                self.candidates[first..].sort_by_key(|each| grace(each.choice.target));
                self.candidates.truncate(first + MOST_TARGETS);
            }
        }
    }

    /// `paid` is the network's sum with the choice paid for.
    fn mean_worth(
        &mut self,
        careful: &Careful,
        game: &mut EncounterGame,
        (choice, paid): (Choice, &Sum),
        shift: u32,
    ) -> f32 {
        let (cursor, unchanged, mut total) = (game.battle.cursor, careful.network.worth(paid), 0.0);
        for sample in 0..SAMPLES {
            let (mut dice, mut sum) = (Spread { sample, shift, draws: 0 }, *paid);
            let mut field = Undoable { battle: &mut game.battle, undo: &mut self.undo };
            let won =
                (!carry_out(game.encounter.sides(), &mut field, choice, &mut dice)).then(|| worth(game));
            let is_unchanged = self.undo.is_empty();
            self.blows += 1 + self.undo.len() as u64 / 2;
            for (at, before) in self.undo.drain(..).rev() {
                let after = core::mem::replace(&mut game.battle.fighters[at], before);
                careful.features.of_fighter(at, after, |feature| careful.shift(&mut sum, feature, 1.0));
                careful.features.of_fighter(at, before, |feature| careful.shift(&mut sum, feature, -1.0));
            }
            game.battle.cursor = cursor;
            let worth =
                won.unwrap_or_else(|| if is_unchanged { unchanged } else { careful.network.worth(&sum) });
            if dice.draws == 0 {
                return worth;
            }
            total += worth;
        }
        total / SAMPLES as f32
    }
}

impl Careful {
    #[inline(always)]
    fn shift(&self, sum: &mut Sum, feature: Feature, sign: f32) {
        self.network.add(sum, Feature { size: sign * feature.size, ..feature });
    }
}
