//! A position, just after a member's move, as the network is shown it. Like foes share their rows.

use alloc::vec;
use alloc::vec::Vec;

use super::network::Feature;
use crate::combat::{Battle, Counter, Mark, Phase, Sides};
use crate::monster::{Foe, Timing};

/// Health is shown as a blend of the two nearest of so many levels.
const LEVELS: u32 = 10;
/// A memory has no order, so it is shown as one of so many rows.
const MEMORIES: usize = 3;

/// What an action that is still to come in a turn is first taken to be worth, as a share of its fighter.
const ACTION: f32 = 0.2;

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
    /// Two rows for each member who may have moved: the second is for one who has no more moves in the turn.
    first_mover: usize,
}

impl Sort {
    /// The first of the two rows of a mark or, past those, a count.
    #[inline]
    fn row(&self, counter: usize) -> usize {
        self.first_row + LEVELS as usize + MEMORIES + 2 * counter
    }
}

/// How one counter is shown. At 0 it is not.
#[derive(Clone, Copy)]
pub(super) struct Gauge {
    row: usize,
    size: f32,
    scale: Scale,
}

#[derive(Clone, Copy)]
enum Scale {
    /// With the levels that one point spans.
    Health(f32),
    Memory,
    /// That it is set, and how high, for one with so much at most and at rest.
    Count {
        most: u32,
        rest: u32,
    },
}

impl Gauge {
    #[inline]
    pub(super) fn show(&self, value: u32, each: &mut impl FnMut(Feature)) {
        let Self { row, size, scale } = *self;
        match scale {
            _ if value == 0 => {}
            Scale::Health(slope) => {
                let level = (value - 1) as f32 * slope;
                let below = (level as usize).min(LEVELS as usize - 2);
                each(Feature { row: row + below, size: size * (1.0 - (level - below as f32)) });
                each(Feature { row: row + below + 1, size: size * (level - below as f32) });
            }
            Scale::Memory => each(Feature { row: row + value as usize % MEMORIES, size }),
            Scale::Count { most, rest } => {
                each(Feature { row, size });
                if let (2.., value) = (most, value ^ rest) {
                    each(Feature {
                        row: row + 1,
                        size: size * value as f32 / most.min(value.saturating_add(8)) as f32,
                    });
                }
            }
        }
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

    /// Of the fighter at a place in a battle, its health first. `shown_as` is its place among those that these were made for.
    #[inline]
    pub(super) fn gauges(
        &self,
        sides: Sides<'_>,
        [at, shown_as]: [usize; 2],
        is_wanted: impl Fn(Counter) -> bool,
    ) -> impl Iterator<Item = (Counter, Gauge)> {
        let (sort, fighter) = (&self.sorts[self.sort_of[shown_as]], sides.combatant(at));
        let gauge = |row, scale| Gauge { row, size: sort.size, scale };
        let uses = fighter.uses.iter().enumerate().filter_map(move |(place, uses)| {
            uses.map(|uses| {
                (
                    uses.counter,
                    gauge(sort.row(sort.marks.len() + place), Scale::Count { most: uses.most, rest: 0 }),
                )
            })
        });
        // Who gave a condition, and the order of turns, would be little but noise.
        let marks = fighter
            .marks
            .iter()
            .filter(move |slot| {
                is_wanted(slot.counter) && !matches!(slot.mark, Mark::Sources { .. } | Mark::Rank)
            })
            .filter_map(move |slot| {
                let place = sort.marks.iter().position(|mark| *mark == slot.mark)?;
                Some((
                    slot.counter,
                    gauge(sort.row(place), Scale::Count { most: slot.most, rest: slot.mark.rest() }),
                ))
            });
        let health = (fighter.health, gauge(sort.first_row, Scale::Health(sort.slope)));
        [health, (fighter.memory.counter, gauge(sort.first_row + LEVELS as usize, Scale::Memory))]
            .into_iter()
            .chain(uses)
            .chain(marks)
    }

    /// Of such a fighter, were it at some health.
    #[inline]
    pub(crate) fn of_fighter(
        &self,
        (sides, battle): (Sides<'_>, &Battle),
        places: [usize; 2],
        health: u32,
        mut each: impl FnMut(Feature),
    ) {
        let mut health = Some(health);
        self.gauges(sides, places, |counter| battle.get(counter) != 0).for_each(|(counter, gauge)| {
            gauge.show(health.take().unwrap_or_else(|| battle.get(counter)), &mut each)
        });
    }

    /// Of a battle whose turn has not been passed on.
    #[inline]
    pub(crate) fn of_mover(&self, battle: &Battle) -> Feature {
        Feature {
            row: self.first_mover + 2 * battle.actor() + usize::from(battle.cursor().phase == Phase::Done),
            size: 1.0,
        }
    }

    /// A weight for each row, by which the start is even. A side is worth the same as the other. Each fighter has a share
    /// of that for standing, by how hard it hits, and one for its health. A mark counts for or against it by its effects.
    pub(crate) fn first_guess(&self, sides: Sides<'_>) -> Vec<f32> {
        let mut weights = vec![0.0; self.first_mover + 2 * sides.members()];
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
                if at < sides.members() {
                    weights[self.first_mover + 2 * at + 1] = -ACTION * standing;
                }
                for (place, slot) in sides.combatant(at).marks.iter().enumerate() {
                    // Only a drawback counts, since a move that helps and does nothing else could be made for ever.
                    let is_bad = slot.mark.is_drawback(slot.most);
                    let share = match slot.mark {
                        _ if is_bad => -0.15,
                        Mark::Used(Timing::Action) => -ACTION,
                        Mark::Surge => ACTION,
                        Mark::Dead => -0.2,
                        _ => 0.0,
                    };
                    weights[sort.row(place)] = share * standing / sort.size;
                }
            }
        }
        weights
    }
}
