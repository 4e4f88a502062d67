//! Enumerating dice: re-running a step until it has been given every outcome of whatever it rolls.
//!
//! Each roll or chance that the step asks for is a wheel. After a run the last wheel turns on, and one that has come
//! full circle is dropped, because what is rolled after a die may depend on that die.

use alloc::boxed::Box;
use alloc::vec;
use alloc::vec::Vec;

use super::OddsError;
use super::budget::{DRAWS_IN_A_STEP, Meter};
use crate::dice::{Chance, Dice, Roll, SeededDice};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Ask {
    Roll(Roll),
    Chance(Chance),
}

#[derive(Debug)]
struct Wheel {
    ask: Ask,
    at: u32,
    last: u32,
    /// The chance of the wheels before this one, as they stand.
    before: f64,
    weights: Weights,
}

#[derive(Clone, Copy, Debug)]
enum Weights {
    Even(f64),
    /// The first outcome's chance, and the second's.
    Two([f64; 2]),
    /// An entry of [`Odometer::sums`].
    Sum(usize),
}

/// The chance of each total of several dice, so that they are one weighted draw.
#[derive(Debug)]
struct Sum {
    dice: u32,
    sides: u32,
    chances: Vec<f64>,
}

#[derive(Debug)]
pub(crate) struct Odometer {
    pub meter: Meter,
    wheels: Vec<Wheel>,
    drawn: usize,
    sums: Vec<Sum>,
    /// Whether a roll gives only its least and its most, for a quick look at the extremes.
    ends_only: bool,
    fault: Option<Box<Fault>>,
}

#[derive(Debug)]
struct Fault {
    error: OddsError,
    /// Finishes the run. A fixed answer could keep a monster that rolls "until a six" looping for ever.
    dice: SeededDice,
}

impl Odometer {
    pub(crate) fn new(draws: u64) -> Self {
        Self {
            meter: Meter(draws),
            wheels: Vec::new(),
            drawn: 0,
            sums: Vec::new(),
            ends_only: false,
            fault: None,
        }
    }

    pub(crate) fn ends_only() -> Self {
        Self { ends_only: true, ..Self::new(0) }
    }

    /// Calls `visit` with each result of `step` and its chance. Results in a row that are equal are merged.
    #[inline]
    pub(crate) fn each<T: Copy + PartialEq>(
        &mut self,
        step: impl Fn(&mut dyn Dice) -> T,
        mut visit: impl FnMut(f64, T) -> Result<(), OddsError>,
    ) -> Result<(), OddsError> {
        self.wheels.clear();
        let mut held = self.run(&step)?;
        // Hidden state need not change what a monster asks the dice for, so one outcome is run twice.
        if self.run(&step)? != held {
            return Err(OddsError::Inconsistent);
        }
        let mut weight = self.weight();
        while self.turn() {
            let result = self.run(&step)?;
            if result != held {
                visit(weight, held)?;
                (held, weight) = (result, 0.0);
            }
            weight += self.weight();
        }
        visit(weight, held)
    }

    #[inline]
    fn run<T>(&mut self, step: impl Fn(&mut dyn Dice) -> T) -> Result<T, OddsError> {
        self.drawn = 0;
        let result = step(self);
        if let Some(fault) = self.fault.take() {
            return Err(fault.error);
        }
        if self.drawn != self.wheels.len() {
            return Err(OddsError::Inconsistent);
        }
        self.meter.spend(1 + self.drawn)?;
        Ok(result)
    }

    #[inline]
    fn turn(&mut self) -> bool {
        while let Some(wheel) = self.wheels.last_mut() {
            if wheel.at < wheel.last {
                wheel.at += 1;
                return true;
            }
            self.wheels.pop();
        }
        false
    }

    /// The chance of all the wheels as they stand.
    #[inline]
    fn weight(&self) -> f64 {
        self.wheels.last().map_or(1.0, |wheel| {
            wheel.before
                * match wheel.weights {
                    Weights::Even(chance) => chance,
                    Weights::Two(chances) => chances[wheel.at as usize],
                    Weights::Sum(sum) => self.sums[sum].chances[wheel.at as usize],
                }
        })
    }

    /// Where the next wheel stands, or the dice to go on with after a fault.
    #[inline]
    fn draw(&mut self, ask: Ask) -> Result<u32, &mut SeededDice> {
        match self.wheels.get(self.drawn) {
            Some(wheel) if wheel.ask == ask => {
                self.drawn += 1;
                Ok(wheel.at)
            }
            _ => self.first_draw(ask),
        }
    }

    #[cold]
    fn first_draw(&mut self, ask: Ask) -> Result<u32, &mut SeededDice> {
        match self.add_wheel(ask) {
            Ok(()) => Ok(0),
            Err(error) => Err(&mut self
                .fault
                .get_or_insert_with(|| Box::new(Fault { error, dice: SeededDice::new(0) }))
                .dice),
        }
    }

    fn add_wheel(&mut self, ask: Ask) -> Result<(), OddsError> {
        if self.drawn < self.wheels.len() || self.fault.is_some() {
            return Err(OddsError::Inconsistent);
        }
        if self.drawn == DRAWS_IN_A_STEP {
            return Err(OddsError::UnboundedRolls);
        }
        let (last, weights) = match ask {
            Ask::Chance(chance) => {
                let shares = [chance.out_of() - chance.hits(), chance.hits()];
                (1, Weights::Two(shares.map(|share| f64::from(share) / f64::from(chance.out_of()))))
            }
            Ask::Roll(_) if self.ends_only => (1, Weights::Even(0.5)),
            Ask::Roll(roll) if roll.dice_count() == 1 => {
                (roll.sides() - 1, Weights::Even(1.0 / f64::from(roll.sides())))
            }
            Ask::Roll(roll) => (roll.most() - roll.least(), Weights::Sum(self.sum(roll)?)),
        };
        self.wheels.push(Wheel { ask, at: 0, last, before: self.weight(), weights });
        self.drawn += 1;
        Ok(())
    }

    fn sum(&mut self, roll: Roll) -> Result<usize, OddsError> {
        let (dice, sides) = (roll.dice_count(), roll.sides());
        self.meter.spend(self.sums.len() / 8)?;
        if let Some(known) = self.sums.iter().position(|sum| (sum.dice, sum.sides) == (dice, sides)) {
            return Ok(known);
        }
        // Charged for its memory as well as its time, since it is kept.
        self.meter.spend((roll.most() - roll.least()) as usize * (8 + dice as usize / 4))?;
        self.sums.push(Sum { dice, sides, chances: totals(dice, sides as usize) });
        Ok(self.sums.len() - 1)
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

impl Dice for Odometer {
    #[inline]
    fn roll(&mut self, roll: Roll) -> u32 {
        if roll.dice_count() == 0 {
            return roll.least();
        }
        let stride = if self.ends_only { roll.most() - roll.least() } else { 1 };
        self.draw(Ask::Roll(roll)).map_or_else(|dice| dice.roll(roll), |at| roll.least() + at * stride)
    }

    #[inline]
    fn chance(&mut self, chance: Chance) -> bool {
        let drawn = || self.draw(Ask::Chance(chance)).map_or_else(|dice| dice.chance(chance), |at| at == 1);
        chance.foregone().unwrap_or_else(drawn)
    }
}
