//! Trying each move of a member on a spread of dice.

use alloc::vec::Vec;

use super::{Careful, worth};
use crate::combat::engine::{self, Cursor};
use crate::combat::{Battle, Choice, Condition, Field, Roster, Sides, Silence};
use crate::dice::Dice;
use crate::encounter::EncounterGame;
use crate::learn::{Candidate, Feature, Spread, Sum, add_candidates};

/// Of a move's different targets, only so many are tried: those that hit hardest for their health.
const MOST_TARGETS: usize = 8;

/// Kept for its allocations.
#[derive(Default)]
pub(crate) struct Lookahead {
    pub(super) candidates: Vec<Candidate>,
    undo: Vec<(usize, Condition)>,
    /// The moves that have been tried, each once for every blow.
    pub(super) blows: u64,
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
        careful
            .features
            .of_battle(&game.battle, &game.left, |feature| careful.network.add(&mut before, feature));
        for place in 0..self.candidates.len() {
            let (choice, mut paid) = (self.candidates[place].choice, before);
            if let Some(counter) = game.encounter.counter(game.actor(), choice.action) {
                for (left, sign) in [(game.left[counter], -1.0), (game.left[counter] - 1, 1.0)] {
                    careful
                        .features
                        .of_count(counter, left, |feature| careful.shift(&mut paid, feature, sign));
                }
            }
            let total: f32 =
                shifts.iter().map(|&shift| self.mean_worth(careful, game, (choice, &paid), shift)).sum();
            self.candidates[place].worth = total / shifts.len() as f32;
        }
    }

    fn list(&mut self, careful: &Careful, game: &EncounterGame, only_strikes: bool) {
        let (sides, are_of_a_sort) = (game.encounter.sides(), |a, b| careful.features.are_of_a_sort(a, b));
        self.candidates.clear();
        for action in game.encounter.actions(game.actor(), &game.left) {
            if !only_strikes || action.aims(sides.moves(game.actor())) {
                add_candidates(
                    &mut self.candidates,
                    (sides, &game.battle),
                    action,
                    MOST_TARGETS,
                    are_of_a_sort,
                );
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
        for mut dice in Spread::each(Spread::FULL, shift) {
            let mut sum = *paid;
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
            if !dice.has_rolled() {
                return worth;
            }
            total += worth;
        }
        total / Spread::FULL as f32
    }
}

impl Careful {
    #[inline(always)]
    fn shift(&self, sum: &mut Sum, feature: Feature, sign: f32) {
        self.network.add(sum, Feature { size: sign * feature.size, ..feature });
    }
}
