//! What made a question large, for whoever wrote the rules.

use alloc::format;
use alloc::string::String;
use core::fmt::Debug;

use super::Limit;

/// A step with this many outcomes is worth splitting, if there are also [`MANY_ON_AVERAGE`].
const MANY_IN_ONE: u64 = 50;
const MANY_ON_AVERAGE: u64 = 8;
/// With fewer states than this, a smaller state would not help.
const MANY_STATES: u64 = 1000;

const FEWER_OUTCOMES: &str = "Take several cards with one `deal`, like dice with one `pool`, and a sum with one `roll`. Give \
                              each large roll a step of its own, and first clear what no longer matters, such as the old hand.";
const FEWER_STATES: &str = "Cap each counter in the state, and leave out logs and whatever else the rest of the game does not \
                            depend on.";
const OTHERWISE: &str =
    "If the game needs it all, raise the `Budget`, estimate with a `Study`, or play it with a `TreeSearch`";

/// A count of the steps that a question has run, and of their outcomes.
#[derive(Debug, Default)]
pub(super) struct Growth {
    /// The outcomes of the step that is being run.
    pub running: u64,
    steps: u64,
    outcomes: u64,
    /// The most outcomes of one step, and its action.
    widest: (u64, String),
}

impl Growth {
    /// Ends the count for a step, even one that was cut short.
    #[inline(always)]
    pub(super) fn end_step(&mut self, action: &dyn Debug) {
        self.steps += 1;
        self.outcomes = self.outcomes.saturating_add(self.running);
        if self.running > self.widest.0 {
            self.widen(action);
        }
    }

    #[cold]
    #[inline(never)]
    fn widen(&mut self, action: &dyn Debug) {
        self.widest = (self.running, format!("{action:?}"));
    }

    /// What was large and what to try, in words that follow the limit's. Empty if no step was run.
    #[cold]
    pub(super) fn advice(&self, limit: Limit, states: u64) -> String {
        let Some(mean) = self.outcomes.saturating_add(self.steps / 2).checked_div(self.steps) else {
            return String::new();
        };
        let (most, action) = &self.widest;
        // Outcomes take work. Only a huge step takes more memory than the states do.
        let is_wide = match limit {
            Limit::Work(_) => *most >= MANY_IN_ONE && mean >= MANY_ON_AVERAGE,
            Limit::Memory(_) => *most >= MANY_IN_ONE && *most > states,
        };
        if !is_wide {
            return format!(
                ", with too many states: {states} so far, and outcomes are {mean} a step. {FEWER_STATES} {OTHERWISE}"
            );
        }
        let (gap, also) = if states < MANY_STATES { ("", "") } else { (" ", FEWER_STATES) };
        format!(
            ", with too many outcomes a step: `{action}` has {most} or more, and the average is {mean}, over {states} \
             states so far. {FEWER_OUTCOMES}{gap}{also} {OTHERWISE}"
        )
    }
}
