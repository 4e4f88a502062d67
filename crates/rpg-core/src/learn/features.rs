//! A position, just after a member's move, as the network is shown it. Like foes share their rows.

use alloc::vec;
use alloc::vec::Vec;

use super::network::Feature;
use crate::combat::{Battle, Mark, Sides};
use crate::monster::Foe;

/// Health is shown as a blend of the two nearest of so many levels.
const LEVELS: u32 = 10;
/// A memory has no order, so it is shown as one of so many rows.
const MEMORIES: usize = 3;

/// The rows of one sort of fighter: its levels of health, its memories, and then two for each mark and each count.
#[derive(Clone)]
struct Sort {
    first_row: usize,
    /// The levels that one point of health spans.
    slope: f32,
    /// Less for each of a crowd, so that together they are learnt no more wildly than one.
    size: f32,
    marks: Vec<Mark>,
}

#[derive(Clone)]
pub(crate) struct Features {
    sorts: Vec<Sort>,
    /// For each fighter, a place in `sorts`.
    sort_of: Vec<usize>,
    /// One row for each member who may have moved.
    first_mover: usize,
}

impl Sort {
    /// The first of the two rows of a mark or, past those, a count.
    #[inline]
    fn row(&self, counter: usize) -> usize {
        self.first_row + LEVELS as usize + MEMORIES + 2 * counter
    }
}

/// A counter that is not 0: that it is set, and how high.
#[inline]
fn show_counter(row: usize, value: u32, most: u32, size: f32, each: &mut impl FnMut(Feature)) {
    each(Feature { row, size });
    if most > 1 {
        each(Feature { row: row + 1, size: size * value as f32 / most.min(value.saturating_add(8)) as f32 });
    }
}

impl Features {
    pub(crate) fn new(sides: Sides<'_>) -> Self {
        let keys = Vec::from_iter((0..sides.count()).map(|at| sides.foe(at).map(Foe::fight_key).ok_or(at)));
        let (mut sorts, mut sort_of, mut rows) = (Vec::new(), Vec::new(), 0);
        for (at, key) in keys.iter().enumerate() {
            let earlier = keys[..at].iter().position(|earlier| earlier == key);
            sort_of.push(earlier.map_or(sorts.len(), |first| sort_of[first]));
            if earlier.is_none() {
                let (fighter, health) = (sides.combatant(at), sides.stats(at).health());
                let sort = Sort {
                    first_row: rows,
                    slope: (health.min(LEVELS) - 1) as f32 / (health - 1).max(1) as f32,
                    size: 1.0 / libm::sqrtf(keys.iter().filter(|&other| other == key).count() as f32),
                    marks: fighter.marks.iter().map(|slot| slot.mark.clone()).collect(),
                };
                rows = sort.row(fighter.marks.len() + fighter.uses.len());
                sorts.push(sort);
            }
        }
        Self { sorts, sort_of, first_mover: rows }
    }

    /// Whether two fighters are shown alike.
    #[inline]
    pub(crate) fn are_of_a_sort(&self, one: usize, other: usize) -> bool {
        self.sort_of[one] == self.sort_of[other]
    }

    /// Of the fighter at a place in a battle, at some health. `shown_as` is its place among those that these were made for.
    #[inline]
    pub(crate) fn of_fighter(
        &self,
        (sides, battle): (Sides<'_>, &Battle),
        [at, shown_as]: [usize; 2],
        health: u32,
        mut each: impl FnMut(Feature),
    ) {
        let (sort, fighter) = (&self.sorts[self.sort_of[shown_as]], sides.combatant(at));
        let (first_row, size) = (sort.first_row, sort.size);
        for (place, uses) in fighter.uses.iter().enumerate() {
            if let Some(uses) = uses.filter(|uses| battle.get(uses.counter) > 0) {
                show_counter(
                    sort.row(sort.marks.len() + place),
                    battle.get(uses.counter),
                    uses.most,
                    size,
                    &mut each,
                );
            }
        }
        let Some(above_one) = health.checked_sub(1) else { return };
        let level = above_one as f32 * sort.slope;
        let below = (level as usize).min(LEVELS as usize - 2);
        each(Feature { row: first_row + below, size: size * (1.0 - (level - below as f32)) });
        each(Feature { row: first_row + below + 1, size: size * (level - below as f32) });
        if let memory @ 1.. = sides.memory(battle, at) {
            each(Feature { row: first_row + LEVELS as usize + memory as usize % MEMORIES, size });
        }
        for slot in fighter.marks.iter().filter(|slot| battle.get(slot.counter) != 0) {
            if let Some(place) = sort.marks.iter().position(|mark| *mark == slot.mark) {
                show_counter(sort.row(place), slot.level(battle), slot.most, size, &mut each);
            }
        }
    }

    /// Of a battle whose turn has not been passed on.
    #[inline]
    pub(crate) fn of_battle(&self, sides: Sides<'_>, battle: &Battle, mut each: impl FnMut(Feature)) {
        for at in 0..sides.count() {
            self.of_fighter((sides, battle), [at; 2], sides.health(battle, at), &mut each);
        }
        each(self.of_mover(battle));
    }

    #[inline]
    pub(crate) fn of_mover(&self, battle: &Battle) -> Feature {
        Feature { row: self.first_mover + battle.actor(), size: 1.0 }
    }

    /// A weight for each row, by which the start is even. A side is worth the same as the other. Each fighter has a share
    /// of that for standing, by how hard it hits, and one for its health. A mark counts for or against it by its effects.
    pub(crate) fn first_guess(&self, sides: Sides<'_>) -> Vec<f32> {
        let mut weights = vec![0.0; self.first_mover + sides.members()];
        for (side, worth) in [(sides.party(), 2.0), (sides.foes(), -2.0)] {
            let blow = |at: usize| {
                1.0 + sides.stats(at).attack().least() as f32 + sides.stats(at).attack().most() as f32
            };
            let blows: f32 = side.clone().map(blow).sum();
            let healths: f32 = side.clone().map(|at| sides.stats(at).health() as f32).sum();
            for at in side {
                let (sort, standing) = (&self.sorts[self.sort_of[at]], worth * blow(at) / blows);
                for level in 0..LEVELS as usize {
                    let health = 1.0 + if sort.slope > 0.0 { level as f32 / sort.slope } else { 0.0 };
                    let share = health / sides.stats(at).health() as f32;
                    weights[sort.first_row + level] =
                        (standing * (0.6 + 0.4 * share) + worth * health / healths) / sort.size;
                }
                for (place, slot) in sides.combatant(at).marks.iter().enumerate() {
                    // Only a drawback counts, since a move that helps and does nothing else could be made for ever.
                    let is_bad = slot.mark.is_drawback(slot.most);
                    weights[sort.row(place)] = if is_bad { -0.15 * standing / sort.size } else { 0.0 };
                }
            }
        }
        weights
    }
}
