//! The whole of one simulated game.

use alloc::vec::Vec;
use core::cell::RefCell;

use crate::playout::{Ending, Run, Tally, Watch};
use crate::solve::SolveError;

/// One simulated game, step by step, from [`Simulation::run_each`](super::Simulation::run_each).
#[derive(Clone, Debug)]
pub struct Record<S, A> {
    number: u64,
    ending: Option<Ending>,
    /// One more than there are actions, if there are any.
    states: Vec<S>,
    actions: Vec<A>,
}

impl<S, A> Record<S, A> {
    /// Its number in the simulation. The same seed and `number..number + 1` play it again.
    pub fn number(&self) -> u64 {
        self.number
    }

    /// `None` if it was given up, at the turn limit or in a stalemate.
    pub fn ending(&self) -> Option<Ending> {
        self.ending
    }

    /// The state after the last step. `None` if no step was taken.
    pub fn last_state(&self) -> Option<&S> {
        self.states.last()
    }

    /// Each step: the state before, the action and the state after.
    pub fn steps(&self) -> impl ExactSizeIterator<Item = (&S, &A, &S)> + DoubleEndedIterator {
        self.states.windows(2).zip(&self.actions).map(|(states, action)| (&states[0], action, &states[1]))
    }

    /// What a reward came to over all the steps.
    pub fn total(&self, reward: impl Fn(&S, &A, &S) -> f64) -> f64 {
        self.steps().fold(0.0, |total, (before, action, after)| total + reward(before, action, after))
    }
}

impl<S: Clone, A: Clone> Record<S, A> {
    /// Has `play` play a run, and shows each of its games as it ends.
    pub(super) fn each(
        run: Run,
        play: impl FnOnce(Run, &mut Watch<'_, S, A>) -> Result<Tally, SolveError>,
        show: &mut dyn FnMut(&Self),
    ) -> Result<Tally, SolveError> {
        let record = RefCell::new(Self { number: 0, ending: None, states: Vec::new(), actions: Vec::new() });
        let show = RefCell::new(show);
        let ended = |number, ending| {
            let record = &mut *record.borrow_mut();
            (record.number, record.ending) = (number, ending);
            show.borrow_mut()(record);
            record.states.clear();
            record.actions.clear();
        };
        play(Run { ended: Some(&ended), ..run }, &mut |before, action, after| {
            let Self { states, actions, .. } = &mut *record.borrow_mut();
            if states.is_empty() {
                states.push(before.clone());
            }
            states.push(after.clone());
            actions.push(action.clone());
        })
    }
}
