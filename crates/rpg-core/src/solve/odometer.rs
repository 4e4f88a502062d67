//! Enumerating dice: re-running a step until it has been given every outcome of whatever it rolls.
//!
//! They work like an odometer. Each roll or chance that the step asks for is a wheel. After a run the last wheel turns
//! on, and one that has come full circle is dropped, because what is rolled after a die may depend on that die.

use alloc::boxed::Box;
use alloc::vec;
use alloc::vec::Vec;

use super::budget::Meter;
use super::{SolveError, distribution};
use crate::dice::{Chance, Dice, Formula, Roll, SeededDice, Shape};

/// Rolls and chances in one step.
const MOST_WHEELS: usize = 256;

/// What a wheel was made for, in a form that is quick to compare.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Request(u64, u32);

impl Request {
    #[inline(always)]
    fn new(first: u32, second: u32, third: u32) -> Self {
        Self(u64::from(first) << 32 | u64::from(second), third)
    }
}

#[derive(Debug)]
struct Wheel {
    request: Request,
    at: u32,
    last: u32,
    /// The chance of the wheels before this one, as they stand.
    before: f64,
    /// The chance of those and this one.
    chance: f64,
    weights: Weights,
}

#[derive(Clone, Copy, Debug)]
enum Weights {
    Even(f64),
    /// The first outcome's chance, and the second's.
    Two([f64; 2]),
    /// An entry of [`ExhaustiveDice::sums`].
    Sum(usize),
}

/// The chance of each total of several dice, so that they are one weighted draw.
#[derive(Debug)]
struct Sum {
    of: Source,
    chances: Box<[f64]>,
}

#[derive(Debug, PartialEq)]
enum Source {
    Roll { dice: u32, sides: u32 },
    Formula(Box<Shape>),
}

impl Sum {
    fn has_shape(&self, shape: &Shape) -> bool {
        matches!(&self.of, Source::Formula(own) if **own == *shape)
    }
}

/// The [`Dice`] that the solver hands to your code. Over many runs, they give every outcome once.
#[derive(Debug)]
pub struct ExhaustiveDice {
    pub(crate) meter: Meter,
    wheels: Vec<Wheel>,
    drawn: usize,
    sums: Vec<Sum>,
    /// Whether a roll gives only its least and its most, for a quick look at the extremes.
    ends_only: bool,
    fault: Option<Box<Fault>>,
}

#[derive(Debug)]
struct Fault {
    error: SolveError,
    /// Finishes the run. A fixed answer could keep a step that rolls "until a six" looping for ever.
    dice: SeededDice,
}

impl ExhaustiveDice {
    pub(crate) fn new(meter: Meter) -> Self {
        Self { meter, wheels: Vec::new(), drawn: 0, sums: Vec::new(), ends_only: false, fault: None }
    }

    pub(crate) fn ends_only(meter: Meter) -> Self {
        Self { ends_only: true, ..Self::new(meter) }
    }

    /// Calls `visit` with each result of `step` and its chance. A result may come more than once.
    #[inline(always)]
    pub(crate) fn each<T: PartialEq>(
        &mut self,
        step: impl Fn(&mut Self) -> T,
        mut visit: impl FnMut(f64, T, &mut Meter) -> Result<(), SolveError>,
    ) -> Result<(), SolveError> {
        self.wheels.clear();
        self.drawn = 0;
        // Hidden state need not change what a step asks the dice for, so the first outcome is run twice.
        let (first, mut is_first) = (step(self), true);
        self.end_run()?;
        loop {
            let result = step(self);
            self.end_run()?;
            if core::mem::take(&mut is_first) && result != first {
                return Err(SolveError::Inconsistent);
            }
            visit(self.chance_so_far(), result, &mut self.meter)?;
            if !self.turn() {
                return Ok(());
            }
        }
    }

    #[inline(always)]
    fn end_run(&mut self) -> Result<(), SolveError> {
        let drawn = core::mem::take(&mut self.drawn);
        if drawn != self.wheels.len() || self.fault.is_some() {
            return Err(self.fault.take().map_or(SolveError::Inconsistent, |fault| fault.error));
        }
        self.meter.spend(1 + drawn)
    }

    #[inline(always)]
    fn turn(&mut self) -> bool {
        while let Some(wheel) = self.wheels.last_mut() {
            if wheel.at < wheel.last {
                wheel.at += 1;
                wheel.chance = wheel.before * wheel.weights.of(wheel.at, &self.sums);
                return true;
            }
            self.wheels.pop();
        }
        false
    }

    #[inline(always)]
    fn chance_so_far(&self) -> f64 {
        self.wheels.last().map_or(1.0, |wheel| wheel.chance)
    }

    /// Where the next wheel stands, if an earlier run has made it.
    #[inline(always)]
    fn known(&mut self, request: Request) -> Option<u32> {
        let at = self.wheels.get(self.drawn).filter(|wheel| wheel.request == request)?.at;
        self.drawn += 1;
        Some(at)
    }

    #[inline(never)]
    fn first_roll(&mut self, request: Request, roll: Roll) -> u32 {
        let added = self.may_add_wheel().and_then(|()| match roll.dice_count() {
            _ if self.ends_only => Ok((1, Weights::Even(0.5))),
            1 => Ok((roll.sides() - 1, Weights::Even(1.0 / f64::from(roll.sides())))),
            _ => Ok((roll.most() - roll.least(), Weights::Sum(self.sum(roll)?))),
        });
        match added {
            Ok((last, weights)) => {
                self.add_wheel(request, last, weights);
                roll.least()
            }
            Err(error) => self.fail(error).roll(roll),
        }
    }

    #[inline(never)]
    fn first_chance(&mut self, request: Request, chance: Chance) -> bool {
        if let Err(error) = self.may_add_wheel() {
            return self.fail(error).chance(chance);
        }
        let shares = [chance.out_of() - chance.hits(), chance.hits()];
        let weights = shares.map(|share| f64::from(share) / f64::from(chance.out_of()));
        self.add_wheel(request, 1, Weights::Two(weights));
        false
    }

    #[inline]
    fn may_add_wheel(&self) -> Result<(), SolveError> {
        match self.drawn {
            drawn if drawn < self.wheels.len() || self.fault.is_some() => Err(SolveError::Inconsistent),
            MOST_WHEELS => Err(SolveError::UnboundedRolls),
            _ => Ok(()),
        }
    }

    #[inline]
    fn add_wheel(&mut self, request: Request, last: u32, weights: Weights) {
        let before = self.chance_so_far();
        let chance = before * weights.of(0, &self.sums);
        self.wheels.push(Wheel { request, at: 0, last, before, chance, weights });
        self.drawn += 1;
    }

    /// Notes the first fault, and gives the dice to go on with.
    #[cold]
    pub(super) fn fail(&mut self, error: SolveError) -> &mut SeededDice {
        &mut self.fault.get_or_insert_with(|| Box::new(Fault { error, dice: SeededDice::new(0) })).dice
    }

    fn sum(&mut self, roll: Roll) -> Result<usize, SolveError> {
        let (dice, sides) = (roll.dice_count(), roll.sides());
        self.meter.spend(self.sums.len() / 8)?;
        if let Some(known) = self.sums.iter().position(|sum| sum.of == Source::Roll { dice, sides }) {
            return Ok(known);
        }
        let length = (roll.most() - roll.least()) as usize + 1;
        self.meter.hold(length * size_of::<f64>())?;
        self.meter.spend(length * dice as usize / 4)?;
        self.sums
            .push(Sum { of: Source::Roll { dice, sides }, chances: totals(dice, sides as usize).into() });
        Ok(self.sums.len() - 1)
    }

    /// Draws a formula that is not a plain roll.
    #[inline(never)]
    fn draw_formula(&mut self, formula: &Formula) -> u32 {
        // No roll has this many dice.
        let request = Request::new(formula.least(), u32::MAX, formula.most());
        // A request has room only for the ends, which different formulas may share.
        let is_another = matches!(
            self.wheels.get(self.drawn),
            Some(&Wheel { weights: Weights::Sum(sum), .. }) if !self.sums[sum].has_shape(formula.shape())
        );
        match if is_another { None } else { self.known(request) } {
            Some(1) if self.ends_only => formula.most(),
            Some(at) => formula.least() + at,
            None => match self.add_formula_wheel(request, formula) {
                Ok(()) => formula.least(),
                Err(error) => self.fail(error).roll_formula(formula),
            },
        }
    }

    fn add_formula_wheel(&mut self, request: Request, formula: &Formula) -> Result<(), SolveError> {
        self.may_add_wheel()?;
        let (last, weights) = if self.ends_only {
            (1, Weights::Even(0.5))
        } else {
            (formula.most() - formula.least(), Weights::Sum(self.formula_sum(formula.shape())?))
        };
        self.add_wheel(request, last, weights);
        Ok(())
    }

    fn formula_sum(&mut self, shape: &Shape) -> Result<usize, SolveError> {
        self.meter.spend(self.sums.len() / 8)?;
        if let Some(known) = self.sums.iter().position(|sum| sum.has_shape(shape)) {
            return Ok(known);
        }
        self.meter.hold(size_of::<Sum>() + size_of::<Shape>())?;
        let chances = distribution::of(shape, &mut self.meter)?;
        self.sums.push(Sum { of: Source::Formula(Box::new(*shape)), chances });
        Ok(self.sums.len() - 1)
    }
}

impl Weights {
    #[inline(always)]
    fn of(&self, at: u32, sums: &[Sum]) -> f64 {
        match *self {
            Self::Even(chance) => chance,
            Self::Two(ref chances) => chances[at as usize],
            Self::Sum(sum) => sums[sum].chances[at as usize],
        }
    }
}

/// Adds one die at a time with a sliding window. Only the rising half is summed and the other is its mirror image,
/// because on the way down the window would cancel to noise.
fn totals(dice: u32, sides: usize) -> Vec<f64> {
    let mut chances = vec![1.0];
    for _ in 0..dice {
        let length = chances.len() + sides - 1;
        let mut next = vec![0.0; length];
        let mut window = 0.0;
        for total in 0..length.div_ceil(2) {
            window += chances.get(total).unwrap_or(&0.0)
                - total.checked_sub(sides).map_or(0.0, |left| chances[left]);
            next[total] = window / sides as f64;
            next[length - 1 - total] = next[total];
        }
        chances = next;
    }
    chances
}

impl Dice for ExhaustiveDice {
    #[inline(always)]
    fn roll(&mut self, roll: Roll) -> u32 {
        if roll.dice_count() == 0 {
            return roll.least();
        }
        let request = Request::new(roll.least(), roll.dice_count(), roll.sides());
        match self.known(request) {
            Some(1) if self.ends_only => roll.most(),
            Some(at) => roll.least() + at,
            None => self.first_roll(request, roll),
        }
    }

    #[inline(always)]
    fn chance(&mut self, chance: Chance) -> bool {
        // No roll that is drawn has 0 dice.
        let request = Request::new(chance.hits(), 0, chance.out_of());
        chance.foregone().unwrap_or_else(|| match self.known(request) {
            Some(at) => at == 1,
            None => self.first_chance(request, chance),
        })
    }

    /// One weighted draw, however many dice the formula has.
    #[inline(always)]
    fn roll_formula(&mut self, formula: &Formula) -> u32 {
        match formula.as_roll() {
            Some(roll) => self.roll(roll),
            None => self.draw_formula(formula),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::solve::Budget;

    #[test]
    fn the_ends_of_a_formula_need_no_distribution() {
        let mut dice = ExhaustiveDice::ends_only(Meter::new(&Budget::default().with_work(100)));
        let mut totals = Vec::new();
        let step = |dice: &mut ExhaustiveDice| dice.roll_formula(&crate::formula!("100d10000kh50"));
        let visited = dice.each(step, |_, total, _| {
            totals.push(total);
            Ok(())
        });
        assert_eq!((visited, totals), (Ok(()), vec![50, 500_000]));
    }
}
