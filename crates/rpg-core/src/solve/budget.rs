//! How much a question may cost, and the count of what it has.

use alloc::sync::Arc;
use alloc::vec::Vec;
use core::fmt;
use core::ops::ControlFlow;

use super::{Limit, SolveError};

type Callback = dyn Fn(Progress) -> ControlFlow<()> + Send + Sync;
type Threads = dyn Fn(&mut [Job<'_>]) + Send + Sync;

/// A piece of work for [`Budget::with_threads`], to be called once on any thread.
pub type Job<'a> = &'a mut (dyn FnMut() + Send);

/// The memory and work that one question may take. The default is 768 MiB and 1,000 million units of work.
///
/// A unit is one run of a step or one roll in it, with the arithmetic on cycles counted at its like in time. Work
/// does not depend on the machine: quick rules do about 100 million units a second.
///
/// ```
/// use core::ops::ControlFlow;
/// use rpg_core::solve::Budget;
///
/// let budget = Budget::default().with_memory(64 << 20).with_progress(|progress| {
///     eprintln!("{} states so far", progress.states());
///     ControlFlow::Continue(()) // or `Break`, to cancel
/// });
/// ```
#[derive(Clone)]
pub struct Budget {
    memory: usize,
    work: u64,
    progress: Option<Arc<Callback>>,
    threads: Option<Arc<Threads>>,
    stage: Stage,
    trial: Option<u32>,
}

impl Default for Budget {
    fn default() -> Self {
        Self {
            memory: 768 << 20,
            work: 1_000_000_000,
            progress: None,
            threads: None,
            stage: Stage::Solving,
            trial: None,
        }
    }
}

impl Budget {
    /// The same budget with this many bytes for the exact tables, those kept from earlier questions included.
    ///
    /// What careful play learns and plans is bounded by the work instead.
    #[must_use]
    pub fn with_memory(self, bytes: usize) -> Self {
        Self { memory: bytes, ..self }
    }

    /// The same budget with this many units of work.
    #[must_use]
    pub fn with_work(self, units: u64) -> Self {
        Self { work: units, ..self }
    }

    /// The same budget, reporting after about every 500,000 units of work. `Break` cancels the question.
    #[must_use]
    pub fn with_progress(self, report: impl Fn(Progress) -> ControlFlow<()> + Send + Sync + 'static) -> Self {
        Self { progress: Some(Arc::new(report)), ..self }
    }

    /// The same budget, with threads for preparing careful play and simulating it. No figure depends on them.
    ///
    /// `run` must call every job once before it returns. With `rayon`, that is
    /// `|jobs| jobs.par_iter_mut().for_each(|job| job())`.
    #[must_use]
    pub fn with_threads(self, run: impl Fn(&mut [Job<'_>]) + Send + Sync + 'static) -> Self {
        Self { threads: Some(Arc::new(run)), ..self }
    }

    /// The limit on memory, in bytes.
    pub fn memory(&self) -> usize {
        self.memory
    }

    /// The limit on work, in units.
    pub fn work(&self) -> u64 {
        self.work
    }

    pub(crate) fn at_stage(self, stage: Stage) -> Self {
        Self { stage, ..self }
    }

    pub(crate) fn trying(self, value: u32) -> Self {
        Self { trial: Some(value), ..self }
    }

    /// Fails if the question is cancelled.
    pub(crate) fn report(&self, progress: Progress) -> Result<(), SolveError> {
        let progress = Progress { stage: self.stage, trial: self.trial, ..progress };
        match self.progress.as_ref().map(|report| report(progress)) {
            Some(ControlFlow::Break(())) => Err(SolveError::Cancelled),
            _ => Ok(()),
        }
    }

    /// Each item's result, in order, from as many threads as there are.
    pub(crate) fn map<T: Send, U: Send>(
        &self,
        items: impl IntoIterator<Item = T>,
        work: impl Fn(T) -> U + Sync,
    ) -> Vec<U> {
        let mut slots = Vec::from_iter(items.into_iter().map(|item| (Some(item), None)));
        let finish = &|(item, result): &mut (Option<T>, Option<U>)| {
            *result = item.take().map(&work).or(result.take());
        };
        if let Some(run) = &self.threads {
            let mut jobs = Vec::from_iter(slots.iter_mut().map(|slot| move || finish(slot)));
            run(&mut Vec::from_iter(jobs.iter_mut().map(|job| job as Job<'_>)));
        }
        slots.iter_mut().for_each(finish);
        slots.into_iter().filter_map(|(_, result)| result).collect()
    }
}

impl fmt::Debug for Budget {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Budget")
            .field("memory", &self.memory)
            .field("work", &self.work)
            .finish_non_exhaustive()
    }
}

/// What a question is busy with.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Stage {
    /// Finding exact odds.
    #[default]
    Solving,
    /// Planning or learning careful play. That is many small questions, and each counts its own work from 0.
    Preparing,
    /// Playing the games of an estimate.
    #[non_exhaustive]
    Simulating {
        /// How many have been played.
        games: u64,
    },
}

/// What a question has taken so far. How much more it needs cannot be known.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Progress {
    states: u64,
    work: u64,
    memory: usize,
    stage: Stage,
    trial: Option<u32>,
}

impl Progress {
    /// What is being done.
    pub fn stage(&self) -> Stage {
        self.stage
    }

    /// The value that is being tried, while [tuning](crate::odds::Solver::tune).
    pub fn trial(&self) -> Option<u32> {
        self.trial
    }

    /// The states explored.
    pub fn states(&self) -> u64 {
        self.states
    }

    /// The units of work done.
    pub fn work(&self) -> u64 {
        self.work
    }

    /// The bytes held.
    pub fn memory(&self) -> usize {
        self.memory
    }
}

/// Counts one question's cost. Memory is charged before it is allocated, so the limit is never overshot.
#[derive(Debug)]
pub(crate) struct Meter {
    is_spot_check: bool,
    budget: Budget,
    used: Progress,
    /// The work at which to look at the limit and report.
    next_check: u64,
}

impl Meter {
    const REPORT_EVERY: u64 = 500_000;

    pub(crate) fn new(budget: &Budget) -> Self {
        let next_check = budget.work.min(Self::REPORT_EVERY);
        Self { is_spot_check: true, budget: budget.clone(), used: Progress::default(), next_check }
    }

    /// A meter with the same budget, and nothing used.
    pub(crate) fn fresh(&self) -> Self {
        Self::new(&self.budget)
    }

    /// For going again over steps that have been paid for once.
    pub(crate) fn unlimited(&self) -> Self {
        Self::new(&Budget::default().with_work(u64::MAX).with_memory(self.budget.memory()))
    }

    /// Goes on from an earlier stage of the same question, of whose memory so many bytes are still held.
    pub(crate) fn resume(&mut self, earlier: Progress, bytes: usize) -> Result<(), SolveError> {
        self.used = Progress { memory: 0, ..earlier };
        self.hold(bytes)
    }

    pub(crate) fn used(&self) -> Progress {
        self.used
    }

    #[inline]
    pub(crate) fn count_states(&mut self, states: usize) {
        self.used.states += states as u64;
        self.is_spot_check = self.used.states < 4096 || self.used.states.is_multiple_of(17);
    }

    /// Whether to look for faults in the rules at this state: at each of the first, and then at one in a prime.
    #[inline]
    pub(super) fn is_spot_check(&self) -> bool {
        self.is_spot_check
    }

    #[inline]
    pub(crate) fn spend(&mut self, units: usize) -> Result<(), SolveError> {
        self.used.work = self.used.work.saturating_add(units as u64);
        if self.used.work > self.next_check { self.check() } else { Ok(()) }
    }

    #[cold]
    fn check(&mut self) -> Result<(), SolveError> {
        if self.used.work > self.budget.work {
            return Err(SolveError::PastBudget(Limit::Work(self.budget.work).into()));
        }
        self.next_check = self.budget.work.min(self.used.work.saturating_add(Self::REPORT_EVERY));
        self.budget.report(self.used)
    }

    pub(crate) fn spare_memory(&self) -> usize {
        self.budget.memory - self.used.memory
    }

    pub(crate) fn out_of_memory(&self) -> SolveError {
        SolveError::PastBudget(Limit::Memory(self.budget.memory).into())
    }

    #[inline]
    pub(crate) fn hold(&mut self, bytes: usize) -> Result<(), SolveError> {
        if bytes > self.spare_memory() {
            return Err(self.out_of_memory());
        }
        self.used.memory += bytes;
        Ok(())
    }

    pub(crate) fn release(&mut self, bytes: usize) {
        self.used.memory -= bytes;
    }

    /// Drops a list that this has made room in.
    pub(crate) fn free<T>(&mut self, list: Vec<T>) {
        self.release(list.capacity() * size_of::<T>());
    }

    /// Makes room for `more` items.
    #[inline]
    pub(crate) fn reserve<T>(&mut self, list: &mut Vec<T>, more: usize) -> Result<(), SolveError> {
        if list.capacity() - list.len() < more { self.grow(list, more) } else { Ok(()) }
    }

    #[inline]
    pub(crate) fn push<T>(&mut self, list: &mut Vec<T>, item: T) -> Result<(), SolveError> {
        self.reserve(list, 1)?;
        list.push(item);
        Ok(())
    }

    /// Makes a list `length` copies of an item.
    #[inline]
    pub(crate) fn fill<T: Clone>(
        &mut self,
        list: &mut Vec<T>,
        length: usize,
        item: T,
    ) -> Result<(), SolveError> {
        list.clear();
        self.reserve(list, length)?;
        list.resize(length, item);
        Ok(())
    }

    /// By a quarter, because doubling would leave up to half of the budget unused.
    #[cold]
    fn grow<T>(&mut self, list: &mut Vec<T>, more: usize) -> Result<(), SolveError> {
        let more = more.max(list.len() / 4).max(16);
        let capacity = list.len().saturating_add(more);
        // Places in these lists are kept in 31 bits.
        if capacity >= 1 << 31 {
            return Err(self.out_of_memory());
        }
        self.hold((capacity - list.capacity()).saturating_mul(size_of::<T>()))?;
        list.try_reserve_exact(more).map_err(|_| self.out_of_memory())
    }
}
