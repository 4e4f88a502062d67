//! A position, just after a member's move, as the network is shown it. Like foes share their rows.

use alloc::vec;
use alloc::vec::Vec;

use super::network::Feature;
use crate::combat::{Condition, Roster};
use crate::encounter::{Encounter, EncounterGame};
use crate::monster::Foe;

/// Health is shown as a blend of the two nearest of so many levels.
const LEVELS: u32 = 10;
/// The rows of one sort of fighter: its levels, and then these.
const POISON: usize = LEVELS as usize;
const STUN: usize = POISON + 1;
const BLOCK: usize = POISON + 2;
const EXPOSED: usize = POISON + 3;
const RAISED: usize = POISON + 4;
const MEMORIES: usize = POISON + 5;
const ROWS: usize = MEMORIES + 3;

#[derive(Clone, Copy)]
struct Sort {
    first_row: usize,
    /// The levels that one point of health spans.
    slope: f32,
    /// Less for each of a crowd, so that together they are learnt no more wildly than one.
    size: f32,
}

#[derive(Clone)]
pub(super) struct Features {
    /// For each fighter.
    sorts: Vec<Sort>,
    /// Two rows for each counted action, and then one for each member who may have moved.
    first_count: usize,
    first_mover: usize,
}

impl Features {
    pub(super) fn new(encounter: &Encounter) -> Self {
        let sides = encounter.sides();
        let keys = Vec::from_iter((0..sides.count()).map(|at| sides.foe(at).map(Foe::fight_key).ok_or(at)));
        let (mut sorts, mut rows) = (Vec::<Sort>::new(), 0);
        for (at, key) in keys.iter().enumerate() {
            let sort = keys[..at]
                .iter()
                .position(|earlier| earlier == key)
                .map(|first| sorts[first])
                .unwrap_or_else(|| {
                    let health = sides.stats(at).health();
                    let crowd = keys.iter().filter(|&other| other == key).count();
                    rows += ROWS;
                    let slope = (health.min(LEVELS) - 1) as f32 / (health - 1).max(1) as f32;
                    Sort { first_row: rows - ROWS, slope, size: 1.0 / libm::sqrtf(crowd as f32) }
                });
            sorts.push(sort);
        }
        Self { sorts, first_count: rows, first_mover: rows + 2 * encounter.0.uses.len() }
    }

    /// Whether two fighters are shown alike.
    #[inline]
    pub(super) fn are_of_a_sort(&self, one: usize, other: usize) -> bool {
        self.sorts[one].first_row == self.sorts[other].first_row
    }

    #[inline(always)]
    pub(super) fn of_fighter(&self, at: usize, fighter: Condition, mut each: impl FnMut(Feature)) {
        let Some(above_one) = fighter.health.checked_sub(1) else { return };
        let Sort { first_row, slope, size } = self.sorts[at];
        let mut show = |row: usize, share: f32| each(Feature { row: first_row + row, size: share * size });
        let level = above_one as f32 * slope;
        let below = (level as usize).min(LEVELS as usize - 2);
        show(below, 1.0 - (level - below as f32));
        show(below + 1, level - below as f32);
        if fighter == Condition::at(fighter.health) {
            return;
        }
        let Condition { health, poison, memory, stance, is_stunned, was_raised, .. } = fighter;
        let others = [
            (POISON, (poison as f32 * (poison as f32 + 1.0) / 2.0 / health as f32).min(1.0)),
            (STUN, is_stunned.into()),
            (BLOCK, stance.block as f32 / (stance.block as f32 + 4.0)),
            (EXPOSED, (stance.exposed as f32 - 1.0).min(3.0)),
            (RAISED, was_raised.into()),
            (MEMORIES + memory as usize % 3, (memory > 0).into()),
        ];
        others.into_iter().filter(|&(_, share)| share != 0.0).for_each(|(row, share)| show(row, share));
    }

    #[inline]
    pub(super) fn of_count(
        &self,
        encounter: &Encounter,
        counter: usize,
        left: u32,
        mut each: impl FnMut(Feature),
    ) {
        if left > 0 {
            let row = self.first_count + 2 * counter;
            each(Feature { row, size: 1.0 });
            each(Feature { row: row + 1, size: left as f32 / encounter.0.uses[counter] as f32 });
        }
    }

    /// Of a game whose turn has not been passed on.
    #[inline]
    pub(super) fn of_game(&self, game: &EncounterGame, mut each: impl FnMut(Feature)) {
        game.battle
            .fighters
            .iter()
            .enumerate()
            .for_each(|(at, &fighter)| self.of_fighter(at, fighter, &mut each));
        game.left
            .iter()
            .enumerate()
            .for_each(|(at, &left)| self.of_count(&game.encounter, at, left, &mut each));
        each(Feature { row: self.first_mover + game.actor(), size: 1.0 });
    }

    /// A weight for each row, by which the start is even. A side is worth the same as the other. Each fighter has a share
    /// of that for standing, by how hard it hits, and one for its health.
    pub(super) fn first_guess(&self, encounter: &Encounter) -> Vec<f32> {
        let (sides, mut weights) = (encounter.sides(), vec![0.0; self.first_mover + encounter.party().len()]);
        for (side, worth) in [(sides.party(), 2.0), (sides.foes(), -2.0)] {
            let blow = |at: usize| {
                1.0 + sides.stats(at).attack().least() as f32 + sides.stats(at).attack().most() as f32
            };
            let blows: f32 = side.clone().map(blow).sum();
            let healths: f32 = side.clone().map(|at| sides.stats(at).health() as f32).sum();
            for at in side {
                let (Sort { first_row, slope, size }, standing) = (self.sorts[at], worth * blow(at) / blows);
                for level in 0..LEVELS as usize {
                    let health = 1.0 + if slope > 0.0 { level as f32 / slope } else { 0.0 };
                    let share = health / sides.stats(at).health() as f32;
                    weights[first_row + level] =
                        (standing * (0.6 + 0.4 * share) + worth * health / healths) / size;
                }
                weights[first_row + POISON] = -0.5 * standing / size;
                weights[first_row + STUN] = -0.15 * standing / size;
                weights[first_row + EXPOSED] = -0.1 * standing / size;
            }
        }
        weights
    }
}
