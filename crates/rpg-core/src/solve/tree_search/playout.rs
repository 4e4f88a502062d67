//! Playing a state out, to give it a first value.
//!
//! A side takes a win that it sees, and takes back a move that hands one over. Otherwise it chooses by experience.

use alloc::vec::Vec;

use super::experience::Experience;
use super::killers::Killers;
use super::problem::{DRAW, Problem};
use super::stepper::Stepper;
use crate::dice::{Dice, Roll};
use crate::solve::{Chooser, Decision, Rules, Side, SolveError, Stream};

/// A playout that is this long is given up: as lost, or with its total so far.
const LONGEST: u32 = 2000;
/// The moves that one playout may take back.
const MOST_RETRIES: u32 = 12;
/// Until some have been played. With a guess none is, and it is trusted as a long playout would be.
const FIRST_USUAL_STEPS: f64 = 100.0;

#[derive(Clone)]
pub(super) struct Playouts<A> {
    pub stepper: Stepper,
    /// For each side.
    pub experience: [Experience<A>; 2],
    pub killers: [Killers<A>; 2],
    /// Whether the opponent has been seen to move.
    pub is_opposed: bool,
    /// The mean work of a playout, and how many that is of.
    pub usual_steps: f64,
    played: f64,
    now: Choice<A>,
    /// The one before, in case its move is taken back.
    last: Choice<A>,
}

#[derive(Clone)]
struct Choice<A> {
    mover: Side,
    actions: Vec<A>,
}

impl<A: Clone + PartialEq + core::fmt::Debug> Playouts<A> {
    pub(super) fn new(stepper: Stepper) -> Self {
        let choice = || Choice { mover: Side::Player, actions: Vec::new() };
        Self {
            stepper,
            experience: [Experience::new(), Experience::new()],
            killers: [Killers::new(), Killers::new()],
            is_opposed: false,
            usual_steps: FIRST_USUAL_STEPS,
            played: 1.0,
            now: choice(),
            last: choice(),
        }
    }

    /// What comes of playing on from a state that has not ended. `None` if its mover can win at once, which is for
    /// the tree to prove.
    pub(super) fn play<R: Rules<Action = A>>(
        &mut self,
        problem: &Problem<'_, R>,
        start: &R::State,
    ) -> Result<Option<f64>, SolveError> {
        if self.look(problem, start)?.is_some() {
            return Ok(None);
        }
        let before = self.stepper.work;
        let value = self.play_on(problem, start)?;
        self.played += 1.0;
        self.usual_steps += ((self.stepper.work - before) as f64 - self.usual_steps) / self.played;
        Ok(Some(value))
    }

    /// From a state whose actions are listed.
    fn play_on<R: Rules<Action = A>>(
        &mut self,
        problem: &Problem<'_, R>,
        start: &R::State,
    ) -> Result<f64, SolveError> {
        let mut chooser = problem.policy.chooser(Stream::default());
        let (mut state, mut total, mut block) = (start.clone(), 0.0, None);
        let mut retries = if problem.is_tactical() { MOST_RETRIES } else { 0 };
        for _ in 0..LONGEST {
            let place = block.take().map_or_else(|| self.choose(problem, &mut chooser, &state), Ok)?;
            let (mover, action) = (self.now.mover, &self.now.actions[place]);
            let next = self.stepper.step(&problem.rules, &state, action)?;
            let reward = problem.reward(&state, action, &next.state)?;
            let (was_free, stakes) =
                (next.is_sure && self.now.actions.len() > 1, problem.stakes(mover, self.is_opposed));
            let (mut end, mut threat) = (problem.final_value(&next.state), None);
            if was_free && end.is_some_and(|value| stakes.is_win(value)) {
                self.killers[mover as usize].won_by(action);
            }
            core::mem::swap(&mut self.now, &mut self.last);
            if end.is_none() {
                threat = self.look(problem, &next.state)?;
                end = threat.as_ref().map(|_| f64::from(self.now.mover == Side::Player));
            }
            match end {
                Some(value) if was_free && retries > 0 && stakes.is_loss(value) => {
                    retries -= 1;
                    core::mem::swap(&mut self.now, &mut self.last);
                    self.now.actions.swap_remove(place);
                    // Where both sides can play on one spot, being first there is the likeliest defence.
                    block = self.now.actions.iter().position(|action| Some(action) == threat.as_ref());
                }
                Some(DRAW) => return Ok(stakes.unproven_draw),
                Some(value) => return Ok(total + reward + value),
                None => (state, total) = (next.state, total + reward),
            }
        }
        Ok(total)
    }

    /// Lists a state's actions, and gives a killer that wins there.
    #[inline]
    fn look<R: Rules<Action = A>>(
        &mut self,
        problem: &Problem<'_, R>,
        state: &R::State,
    ) -> Result<Option<A>, SolveError> {
        let mover = problem.rules.mover(state);
        problem.list(state, &mut self.now.actions)?;
        self.now.mover = mover;
        self.is_opposed |= mover == Side::Opponent;
        if !problem.is_tactical() || self.now.actions.len() == 1 {
            return Ok(None);
        }
        let wins = |action: &A| self.stepper.wins(problem, state, mover, action);
        self.killers[mover as usize].find(&self.now.actions, wins)
    }

    /// The place of the action to take.
    #[inline]
    fn choose<R: Rules<Action = A>>(
        &mut self,
        problem: &Problem<'_, R>,
        chooser: &mut Chooser<'_, R::State, A>,
        state: &R::State,
    ) -> Result<usize, SolveError> {
        let (Choice { mover, actions }, dice) = (&mut self.now, &mut self.stepper.dice);
        if actions.len() == 1 {
            return Ok(0);
        }
        match chooser.choose(state, dice)? {
            Decision::Best => {}
            Decision::Any => return Ok(dice.roll(Roll::below(actions.len() as u32)) as usize),
            Decision::Take(action) => match actions.iter().position(|legal| *legal == action) {
                Some(place) => return Ok(place),
                None if problem.stands_in => {}
                None => return Err(SolveError::illegal(&action, actions)),
            },
        }
        Ok(self.experience[*mover as usize].choose(actions, || dice.word()))
    }

    /// Ends a playout that went so many deviations better for the player than was expected.
    pub(super) fn learn(&mut self, surprise: f64) {
        self.experience[Side::Player as usize].learn(surprise as f32);
        self.experience[Side::Opponent as usize].learn(-surprise as f32);
    }
}
