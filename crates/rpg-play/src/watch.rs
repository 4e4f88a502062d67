//! How a front end follows long solving, and stops it.

use std::mem::discriminant;
use std::sync::{Mutex, PoisonError};

use rpg_core::solve::{Budget, Progress, Stage};

use crate::words::count;

pub trait Watch {
    /// The budget, with whatever reports its progress, cancels it and lends it threads. `subject` names a question other
    /// than the main one, or what is tuned in place of health, and is otherwise empty.
    fn watching(&self, subject: &'static str, budget: Budget) -> Budget;
}

/// For solving that nobody follows or stops.
pub struct Unwatched;

impl Watch for Unwatched {
    fn watching(&self, _: &'static str, budget: Budget) -> Budget {
        budget
    }
}

/// Puts progress into words. Within a stage no figure falls, though the core counts each part of one from 0.
pub struct ProgressText {
    subject: &'static str,
    budget: Budget,
    so_far: Mutex<SoFar>,
}

#[derive(Default)]
struct SoFar {
    last: Progress,
    trials: u64,
    /// The rest is of the stage in hand.
    states: u64,
    work: u64,
    games: u64,
    share: f64,
}

impl ProgressText {
    pub fn new(subject: &'static str, budget: &Budget) -> Self {
        Self { subject, budget: budget.clone(), so_far: Mutex::default() }
    }

    pub fn line(&self, now: Progress) -> String {
        let mut so_far = self.so_far.lock().unwrap_or_else(PoisonError::into_inner);
        so_far.add(now, &self.budget);
        let SoFar { trials, states, work, games, share, .. } = *so_far;
        let stage = match now.stage() {
            Stage::Preparing => format!("Preparing careful play: {} million units of work", work / 1_000_000),
            Stage::Simulating { .. } => format!("Simulating: {}", count(games, "game")),
            _ if states == 0 => format!("Solving: {:.0}% of the budget", 100.0 * share),
            _ => format!("Solving: {}, {:.0}% of the budget", count(states, "state"), 100.0 * share),
        };
        match (now.trial(), self.subject) {
            (Some(health), "") => format!("Trial {trials}, with {health} health. {stage}"),
            (Some(value), subject) => format!("Trial {trials}, with a {subject} of {value}. {stage}"),
            (None, "") => stage,
            (None, subject) => format!("{subject}. {stage}"),
        }
    }
}

impl SoFar {
    fn add(&mut self, now: Progress, budget: &Budget) {
        let is_new_trial = now.trial() != self.last.trial();
        if is_new_trial || discriminant(&now.stage()) != discriminant(&self.last.stage()) {
            *self = Self { trials: self.trials + u64::from(is_new_trial), ..Self::default() };
        }
        let before = if now.work() > self.last.work() { self.last } else { Progress::default() };
        self.states += now.states().saturating_sub(before.states());
        // Threads report in no order, so no report is trusted for more than the work between two.
        self.work += (now.work() - before.work()).min(1_000_000);
        self.share = (self.share)
            .max(now.work() as f64 / budget.work() as f64)
            .max(now.memory() as f64 / budget.memory() as f64)
            .min(1.0);
        if let Stage::Simulating { games, .. } = now.stage() {
            self.games = self.games.max(games);
        }
        self.last = now;
    }
}

#[cfg(test)]
mod tests {
    use std::ops::ControlFlow;
    use std::sync::Arc;

    use rpg_core::dungeon::Dungeon;
    use rpg_core::encounter::Encounter;
    use rpg_core::odds::{Solver, Vary};

    use super::*;

    fn lines(work: u64, ask: impl FnOnce(Budget)) -> Vec<String> {
        let (budget, lines) = (Budget::default().with_work(work), Arc::new(Mutex::new(Vec::new())));
        let (text, told) = (ProgressText::new("", &budget), Arc::clone(&lines));
        ask(budget.with_progress(move |progress| {
            told.lock().unwrap().push(text.line(progress));
            ControlFlow::Continue(())
        }));
        lines.lock().unwrap().clone()
    }

    #[test]
    fn an_estimate_names_its_stages_and_no_figure_falls() {
        let lines = lines(6_000_000, |budget| {
            Solver::best().with_budget(budget).odds_or_estimate(&Encounter::toll_bridge()).unwrap();
        });
        let figure = |line: &String| {
            let (stage, rest) = line.split_once(": ").unwrap();
            let digits: String = rest.split(' ').next().unwrap().matches(char::is_numeric).collect();
            (stage.to_owned(), digits.parse::<u64>().unwrap())
        };
        let figures: Vec<_> = lines.iter().map(figure).collect();
        assert!(figures.windows(2).all(|pair| pair[0].0 != pair[1].0 || pair[0].1 <= pair[1].1), "{lines:?}");
        let stages: Vec<_> = figures.chunk_by(|one, next| one.0 == next.0).map(|run| &run[0].0[..]).collect();
        assert!(
            stages.ends_with(&["Preparing careful play", "Simulating"]) && stages.len() <= 3,
            "{stages:?}"
        );
    }

    #[test]
    fn tuning_shows_each_trial() {
        let mut tried = Vec::new();
        let lines = lines(1_000_000_000, |budget| {
            let tuning =
                Solver::best().with_budget(budget).tune(&Dungeon::classic(), "troll", Vary::Health, 0.8);
            tried.extend(tuning.unwrap().tried.into_keys());
        });
        assert!(lines[0].starts_with("Trial 1, with "), "{lines:?}");
        assert!(
            tried.iter().all(|health| lines.iter().any(|line| line.contains(&format!(" {health} health"))))
        );
    }
}
