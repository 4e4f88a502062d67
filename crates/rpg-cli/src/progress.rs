//! A line on standard error that shows long solving going on.

use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use rayon::iter::{IntoParallelRefMutIterator, ParallelIterator};
use rpg_core::solve::Budget;
use rpg_play::watch::{ProgressText, Watch};

use crate::interrupt;

/// It shows only on a terminal, and not for work that is over in a moment. It is cleared when dropped.
pub struct Spinner {
    bar: ProgressBar,
    began: Instant,
}

impl Spinner {
    pub fn new() -> Self {
        let style =
            ProgressStyle::with_template("{prefix}{spinner} {wide_msg}").expect("the template is valid");
        let bar = ProgressBar::new_spinner().with_style(style).with_finish(ProgressFinish::AndClear);
        Self { bar, began: Instant::now() }
    }

    /// Whether standard error is a terminal that shows it.
    pub fn is_seen(&self) -> bool {
        !self.bar.is_hidden()
    }

    /// Shows a line at once, until the work is over.
    pub fn show_above(&self, line: &str) {
        self.bar.set_prefix(format!("{line}\n"));
    }
}

impl Watch for Spinner {
    /// The budget, on every core, reporting here, and cancelled by Ctrl-C in a game.
    fn watching(&self, subject: &'static str, budget: Budget) -> Budget {
        let (bar, began, text) = (self.bar.downgrade(), self.began, ProgressText::new(subject, &budget));
        budget.with_threads(|jobs| jobs.par_iter_mut().for_each(|job| job())).with_progress(move |progress| {
            let line = text.line(progress);
            if let Some(bar) = bar.upgrade().filter(|_| began.elapsed() > Duration::from_millis(500)) {
                bar.set_message(line);
                bar.tick();
            }
            if interrupt::is_pending() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        })
    }
}
