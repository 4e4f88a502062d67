//! Dice for running a step again with only its last wheel turned.
//!
//! Most runs are such. These dice make no wheel and lend themselves to nobody, so they can live in registers.

use super::wheel::{Request, Sum, Wheel};
use crate::dice::{Chance, Dice, Formula, Roll, SeededDice};

/// Added to the count of draws by one that fits no wheel.
const STRAYED: usize = 1 << 16;

pub(crate) struct Rerun<'a> {
    pub(super) earlier: &'a [Wheel],
    pub(super) last: &'a Wheel,
    pub(super) sums: &'a [Sum],
    /// The last wheel's request, and where it stands for this run.
    pub(super) request: Request,
    pub(super) at: u32,
    pub(super) drawn: usize,
}

impl Rerun<'_> {
    /// Whether the run drew exactly these wheels. If not, its result means nothing.
    #[inline(always)]
    pub(super) fn fits(&self) -> bool {
        self.drawn == self.earlier.len() + 1
    }

    #[inline(always)]
    fn draw(&mut self, request: Request) -> Option<u32> {
        let drawn = self.drawn;
        self.drawn += 1;
        if drawn == self.earlier.len() && request == self.request {
            return Some(self.at);
        }
        self.earlier.get(drawn).filter(|wheel| wheel.request == request).map(|wheel| wheel.at)
    }

    /// A seed to finish the run with. A fixed answer could keep a step that rolls "until a six" looping for ever.
    #[inline(always)]
    pub(in crate::solve) fn stray(&mut self) -> u64 {
        self.drawn = self.drawn.wrapping_add(1) | STRAYED;
        self.drawn as u64
    }
}

#[cold]
#[inline(never)]
fn throw<T>(seed: u64, draw: impl FnOnce(&mut SeededDice) -> T) -> T {
    draw(&mut SeededDice::new(seed))
}

impl Dice for Rerun<'_> {
    #[inline(always)]
    fn roll(&mut self, roll: Roll) -> u32 {
        if roll.dice_count() == 0 {
            return roll.least();
        }
        match self.draw(Request::roll(roll)) {
            Some(at) => roll.least() + at,
            None => throw(self.stray(), move |dice| dice.roll(roll)),
        }
    }

    #[inline(always)]
    fn chance(&mut self, chance: Chance) -> bool {
        if let Some(foregone) = chance.foregone() {
            return foregone;
        }
        match self.draw(Request::chance(chance)) {
            Some(at) => at == 1,
            None => throw(self.stray(), move |dice| dice.chance(chance)),
        }
    }

    #[inline(always)]
    fn roll_formula(&mut self, formula: &Formula) -> u32 {
        if let Some(roll) = formula.as_roll() {
            return self.roll(roll);
        }
        let wheel = self.earlier.get(self.drawn).unwrap_or(self.last);
        match self.draw(Request::formula(formula)) {
            Some(at) if !wheel.has_other_shape(formula, self.sums) => formula.least() + at,
            _ => throw(self.stray(), move |dice| dice.roll_formula(formula)),
        }
    }
}
