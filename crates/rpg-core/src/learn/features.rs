//! A position, just after a member's move, as the network is shown it. Like foes share their rows.

use alloc::vec;
use alloc::vec::Vec;

use super::network::Feature;
use crate::combat::{Battle, Condition, Roster, Sides};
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
pub(crate) struct Features {
    /// For each fighter.
    sorts: Vec<Sort>,
    /// For each counted action, its uses at the start.
    uses: Vec<u32>,
    /// Two rows for each counted action, and then one for each member who may have moved.
    first_count: usize,
    first_mover: usize,
}

impl Features {
    pub(crate) fn new(sides: Sides<'_>, uses: &[u32]) -> Self {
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
        Self { sorts, uses: uses.into(), first_count: rows, first_mover: rows + 2 * uses.len() }
    }

    /// Whether two fighters are shown alike.
    #[inline]
    pub(crate) fn are_of_a_sort(&self, one: usize, other: usize) -> bool {
        self.sorts[one].first_row == self.sorts[other].first_row
    }

    #[inline(always)]
    pub(crate) fn of_fighter(&self, at: usize, fighter: Condition, mut each: impl FnMut(Feature)) {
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
    pub(crate) fn of_count(&self, counter: usize, left: u32, mut each: impl FnMut(Feature)) {
        if left > 0 {
            let row = self.first_count + 2 * counter;
            each(Feature { row, size: 1.0 });
            each(Feature { row: row + 1, size: left as f32 / self.uses[counter] as f32 });
        }
    }

    /// Of a battle whose turn has not been passed on, with so many uses `left` of each counted action.
    #[inline]
    pub(crate) fn of_battle(&self, battle: &Battle, left: &[u32], mut each: impl FnMut(Feature)) {
        battle.fighters.iter().enumerate().for_each(|(at, &fighter)| self.of_fighter(at, fighter, &mut each));
        left.iter().enumerate().for_each(|(at, &left)| self.of_count(at, left, &mut each));
        each(Feature { row: self.first_mover + usize::from(battle.cursor.actor), size: 1.0 });
    }

    /// Of a lone member's battle, as if the member were at the full health that these were made for. The member's stats
    /// may differ, and some foes may be absent: `place` gives each fighter's place among those that these were made for.
    #[inline]
    #[expect(dead_code, reason = "for careful play in a dungeon")]
    pub(crate) fn of_all_but_member_health(
        &self,
        battle: &Battle,
        place: impl Fn(usize) -> usize,
        full_health: u32,
        mut each: impl FnMut(Feature),
    ) {
        for (at, &fighter) in battle.fighters.iter().enumerate() {
            let health = if at == 0 { full_health } else { fighter.health };
            self.of_fighter(place(at), Condition { health, ..fighter }, &mut each);
        }
    }

    /// A weight for each row, by which the start is even. A side is worth the same as the other. Each fighter has a share
    /// of that for standing, by how hard it hits, and one for its health.
    pub(crate) fn first_guess(&self, sides: Sides<'_>) -> Vec<f32> {
        let mut weights = vec![0.0; self.first_mover + sides.members()];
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
