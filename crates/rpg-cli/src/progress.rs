//! A line on standard error that shows long solving going on.

use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use indicatif::{HumanCount, ProgressBar, ProgressFinish, ProgressStyle};
use rpg_core::solve::Budget;
use rpg_play::watch::Watch;

use crate::interrupt;

/// It shows only on a terminal, and not for work that is over in a moment. It is cleared when dropped.
pub struct Spinner {
    bar: ProgressBar,
    began: Instant,
}

impl Spinner {
    pub fn new() -> Self {
        let style = ProgressStyle::with_template("{spinner} {wide_msg}").expect("the template is valid");
        let bar = ProgressBar::new_spinner().with_style(style).with_finish(ProgressFinish::AndClear);
        Self { bar, began: Instant::now() }
    }
}

impl Watch for Spinner {
    fn is_cancelled(&self) -> bool {
        interrupt::is_pending()
    }

    /// The budget, reporting here, and cancelled by Ctrl-C in a game.
    fn watching(&self, budget: Budget) -> Budget {
        let (bar, began, memory, work) = (self.bar.downgrade(), self.began, budget.memory(), budget.work());
        budget.with_progress(move |progress| {
            if let Some(bar) = bar.upgrade().filter(|_| began.elapsed() > Duration::from_millis(500)) {
                let used =
                    f64::max(progress.work() as f64 / work as f64, progress.memory() as f64 / memory as f64);
                let states = HumanCount(progress.states());
                bar.set_message(format!("Solving: {states} states, {:.0}% of the budget", used * 100.0));
                bar.tick();
            }
            if interrupt::is_pending() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        })
    }
}
