//! How fit the hero is, on a small grid: their health, and a *reserve* of all that they could spend, counted in health.
//!
//! The reserve is spent only when it must be.

use alloc::vec::Vec;

use crate::dice::Change;
use crate::dungeon::play::Stroke;
use crate::solve::{SolveError, outcomes};

const HEALTHS: usize = 20;
const RESERVES: usize = 6;
pub(super) const CELLS: usize = HEALTHS * RESERVES;
/// A hero with a reserve ends a fight with at least this share of their health.
const SAFE: f32 = 0.3;
/// A roll with more totals is taken in so many parts.
const MOST_TOTALS: usize = 24;

/// Amounts of health, each with its chance.
pub(super) type Losses = Vec<(f32, f32)>;

#[derive(Clone, Copy)]
pub(super) struct Grid {
    /// The health in one level of reserve.
    pub unit: f32,
    /// Whether the hero can heal for nothing, between fights.
    pub heals_freely: bool,
}

/// Where each cell leads. What is missing is the chance of death.
#[derive(Default)]
pub(super) struct Shift {
    steps: Vec<(f32, u8)>,
    /// Where each cell's steps end. Empty if nothing changes.
    ends: Vec<u32>,
}

#[derive(Clone, Copy)]
struct Fitness {
    health: f32,
    reserve: f32,
}

fn columns(maximum: u32) -> usize {
    HEALTHS.min(maximum as usize)
}

/// The two whole numbers around a number, each with its share.
fn around(number: f32) -> [(usize, f32); 2] {
    let below = number as usize;
    [(below, 1.0 - (number - below as f32)), (below + 1, number - below as f32)]
}

/// In at most so many parts, from a list that is in order.
pub(super) fn thinned(losses: &[(f32, f32)]) -> Losses {
    let part = |some: &[(f32, f32)]| {
        let chance: f32 = some.iter().map(|it| it.0).sum();
        (chance, some.iter().map(|(chance, amount)| chance * amount).sum::<f32>() / chance)
    };
    losses.chunks(losses.len().div_ceil(MOST_TOTALS).max(1)).map(part).filter(|part| part.0 > 0.0).collect()
}

impl Grid {
    /// For a hero who can have a reserve of at most so much.
    pub(super) fn new(most_reserve: f32, heals_freely: bool) -> Self {
        Self { unit: most_reserve.max(1.0) / (RESERVES - 1) as f32, heals_freely }
    }

    /// The nearest, for a living hero.
    pub(super) fn cell(self, health: u32, maximum: u32, reserve: f32) -> usize {
        let column = libm::roundf(health as f32 / maximum as f32 * columns(maximum) as f32) as usize;
        (libm::roundf(reserve / self.unit) as usize).min(RESERVES - 1) * HEALTHS + column.max(1) - 1
    }

    /// A fight, if there is one; then some strokes; and then a gain in reserve.
    pub(super) fn shift(
        self,
        maximum: u32,
        toll: Option<&Losses>,
        strokes: &[Stroke],
        gain: f32,
    ) -> Result<Shift, SolveError> {
        let mut shift = Shift::default();
        if toll.is_none() && strokes.is_empty() && gain == 0.0 {
            return Ok(shift);
        }
        let mut totals = Vec::new();
        for &stroke in strokes {
            let all = outcomes(|dice| stroke.roll(dice))?;
            totals.push(thinned(&Vec::from_iter(
                all.iter().map(|(&total, chance)| (chance as f32, total as f32)),
            )));
        }
        for cell in 0..CELLS {
            let (mut shares, mut most) = ([0.0; CELLS], maximum);
            shares[cell] = f32::from(cell % HEALTHS < columns(maximum));
            if let Some(toll) = toll {
                shares = self.spread(&shares, [most; 2], toll, &|it, loss| {
                    self.hurt(it, loss, most as f32, f32::INFINITY)
                });
            }
            for (&stroke, totals) in strokes.iter().zip(&totals) {
                let (before, full) = (most, most as f32);
                most = if let Stroke::Maximum(new) = stroke { new } else { most };
                shares = self.spread(&shares, [before, most], totals, &|it, total| match stroke {
                    Stroke::Effect(Change::Loss(_)) => self.hurt(it, total, full, full),
                    Stroke::Effect(Change::Gain(_)) => Fitness { health: it.health + total, ..it },
                    Stroke::Maximum(new) => {
                        Fitness { health: it.health + (new as f32 - full).max(0.0), ..it }
                    }
                });
            }
            shares = self.spread(&shares, [most; 2], &[(1.0, gain)], &|it, gain| Fitness {
                reserve: it.reserve + gain,
                ..it
            });
            shift
                .steps
                .extend((0..).zip(shares).filter(|&(_, share)| share > 1e-9).map(|(to, share)| (share, to)));
            shift.ends.push(shift.steps.len() as u32);
        }
        Ok(shift)
    }

    /// No reserve saves the hero from a loss of `lethal`.
    fn hurt(self, Fitness { health, reserve }: Fitness, loss: f32, full: f32, lethal: f32) -> Fitness {
        let left = if self.heals_freely { full } else { health } - loss;
        let spent = if loss < lethal { (SAFE * full - left).clamp(0.0, reserve.min(loss)) } else { 0.0 };
        Fitness { health: left + spent, reserve: reserve - spent }
    }

    /// With the maximum health before it and after.
    fn spread(
        self,
        shares: &[f32; CELLS],
        [before, after]: [u32; 2],
        amounts: &[(f32, f32)],
        change: &dyn Fn(Fitness, f32) -> Fitness,
    ) -> [f32; CELLS] {
        let mut next = [0.0; CELLS];
        for (cell, &share) in shares.iter().enumerate().filter(|(_, share)| **share > 0.0) {
            let health = (cell % HEALTHS + 1) as f32 * before as f32 / columns(before) as f32;
            for &(chance, amount) in amounts {
                let Fitness { health, reserve } =
                    change(Fitness { health, reserve: (cell / HEALTHS) as f32 * self.unit }, amount);
                // A hair more, so that rounding cannot kill.
                let column =
                    (health / after as f32 * columns(after) as f32 + 1e-4).clamp(0.0, columns(after) as f32);
                for (column, part) in
                    around(column).into_iter().filter(|&(column, part)| column > 0 && part > 2e-4)
                {
                    let part = if part > 1.0 - 2e-4 { 1.0 } else { part };
                    for (level, of_level) in around((reserve / self.unit).clamp(0.0, (RESERVES - 1) as f32)) {
                        next[level.min(RESERVES - 1) * HEALTHS + column - 1] +=
                            share * chance * part * of_level;
                    }
                }
            }
        }
        next
    }
}

impl Shift {
    /// The cells that one leads to, each after its chance. `None` if nothing changes.
    pub(super) fn steps(&self, cell: usize) -> Option<&[(f32, u8)]> {
        let first = cell.checked_sub(1).map_or(Some(&0), |before| self.ends.get(before))?;
        Some(&self.steps[*first as usize..*self.ends.get(cell)? as usize])
    }

    /// Adds a share of the worths after it to those before it.
    #[inline]
    pub(super) fn add(&self, before: &mut [f32; CELLS], share: f32, after: &[f32; CELLS]) {
        if self.ends.is_empty() {
            return before.iter_mut().zip(after).for_each(|(sum, worth)| *sum += share * worth);
        }
        for (cell, sum) in before.iter_mut().enumerate() {
            let steps = self.steps(cell).unwrap_or_default();
            // Rounding must not make a gain of a circle.
            let most = steps.iter().map(|&(_, to)| after[usize::from(to)]).fold(0.0, f32::max);
            *sum += share
                * steps.iter().map(|&(chance, to)| chance * after[usize::from(to)]).sum::<f32>().min(most);
        }
    }

    /// Roughly the units of work of that.
    pub(super) fn work(&self) -> usize {
        8 + self.steps.len() / 4
    }
}
