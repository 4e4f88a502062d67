//! How far a practice game's habits were out, at each choice that was tried.

use alloc::vec::Vec;
use core::ops::Range;

use super::lookahead::{Lookahead, Trial, column, unit};
use crate::learn::{Feature, Habits};

#[derive(Default)]
pub(super) struct Lessons {
    features: Vec<Feature>,
    all: Vec<Lesson>,
}

struct Lesson {
    member: usize,
    action: usize,
    /// These two are among the features.
    position: Range<usize>,
    target: Range<usize>,
    error: f32,
}

impl Lessons {
    /// Only the differences between choices count.
    pub(super) fn add(&mut self, lookahead: &Lookahead, member: usize, trials: &[Trial]) {
        let first = self.features.len();
        self.features.extend(&lookahead.position);
        let mean = |of: fn(&Trial) -> f32| trials.iter().map(of).sum::<f32>() / trials.len() as f32;
        let (mean_worth, mean_guess) = (mean(|trial| trial.worth), mean(|trial| trial.guess));
        for Trial { choice, guess, worth } in trials {
            let (target, lead) =
                (lookahead.span(choice.target), (worth - mean_worth) / unit(mean_worth).max(1e-6));
            self.all.push(Lesson {
                member,
                action: column(choice.action),
                position: first..self.features.len(),
                target: first + target.start..first + target.end,
                error: (lead - (guess - mean_guess)).clamp(-1.0, 1.0),
            });
        }
    }

    /// To the habits of each member.
    pub(super) fn teach(self, habits: &mut [Habits]) {
        for Lesson { member, action, position, target, error } in self.all {
            habits[member].learn([position, target].map(|span| &self.features[span]), action, error);
        }
    }
}
