//! Forbidding each group of a side's actions in turn.

use alloc::vec::Vec;
use core::cell::RefCell;

use super::games::{Estimated, Schedule, USUAL_TURN_LIMIT};
use crate::odds::action_report::ActionReport;
use crate::odds::answer::Answer;
use crate::simulation::record::Record;
use crate::solve::{AS_GOOD, Analysis, Policy, Rules, Side, SolveError};

/// Without some actions a game may never end. Unless the user has set a limit, it is given up at so many times the
/// length of the longest with them.
const PATIENCE: u64 = 10;

type Key<'k, S, A, K> = dyn Fn(&S, &A) -> Option<K> + Sync + 'k;

/// Whose actions are asked about, and which go together.
pub(super) struct Grouping<'k, R: Rules, K> {
    pub side: Side,
    pub key: &'k Key<'k, R::State, R::Action, K>,
}

/// What one game showed.
struct Seen<K> {
    /// Each group that could have been chosen, once.
    offered: Vec<K>,
    taken: Vec<K>,
}

/// Whether a game is sure to end, as an analysis plays it.
fn ends<R: Rules, M: Estimated>(
    analysis: &mut Analysis<'_, R, M>,
    start: &R::State,
) -> Result<bool, SolveError> {
    Ok(finite(analysis.expected(start, |_, _, _| 1.0))?.is_some())
}

fn finite(total: Result<f64, SolveError>) -> Result<Option<f64>, SolveError> {
    if total == Err(SolveError::EndlessTotal) { Ok(None) } else { total.map(Some) }
}

impl<R: Rules<State: Send + Sync> + Send + Sync, K: PartialEq + Send + Sync> Grouping<'_, R, K> {
    fn group(&self, rules: &R, state: &R::State, action: &R::Action) -> Option<K> {
        (rules.mover(state) == self.side).then(|| (self.key)(state, action))?
    }

    /// Adds an action's group to a list, if it is new and there is something else to choose here.
    fn offer(&self, rules: &R, state: &R::State, action: &R::Action, groups: &mut Vec<K>) {
        let is_choice = |key: &K| {
            rules.actions(state).into_iter().any(|other| (self.key)(state, &other).as_ref() != Some(key))
        };
        groups.extend(self.group(rules, state, action).filter(|key| !groups.contains(key) && is_choice(key)));
    }

    pub(super) fn solved<'a, M: Estimated>(
        &self,
        analysis: &mut Analysis<'a, R, M>,
        start: &R::State,
        value: M,
    ) -> Result<Vec<ActionReport<K, M>>, SolveError>
    where
        R::State: 'a,
        R::Action: 'a,
    {
        // Not only where best play goes: an action may matter as a threat, which the other side steers clear of.
        let groups = RefCell::new(Vec::new());
        analysis.make_room();
        analysis.survey(start, &|state, action| {
            self.offer(analysis.rules(), state, action, &mut groups.borrow_mut())
        })?;
        let groups = groups.into_inner();

        let mut uses = Vec::new();
        for key in &groups {
            uses.push(analysis.mean_count(start, self.side, &|state, action| {
                (self.key)(state, action).as_ref() == Some(key)
            })?);
        }
        let must_end = !M::IS_CHANCE && ends(analysis, start)?;
        analysis.make_room();
        let (analysis, sign) = (&*analysis, if analysis.wants_more(self.side) { 1.0 } else { -1.0 });
        let report = |(key, uses): (K, f64)| {
            let is_in =
                |state: &R::State, action: &R::Action| (self.key)(state, action).as_ref() == Some(&key);
            let is_forbidden = |state: &R::State, action: &R::Action| {
                analysis.rules().mover(state) == self.side && is_in(state, action)
            };
            let mut lesser = analysis.forbidding(&is_forbidden);
            let mut without = match lesser.value(start) {
                // The group was the only way to a move of the opponent's, so its policy no longer matters.
                Err(SolveError::NoOpponent) => {
                    lesser = lesser.with_policy(Side::Opponent, Policy::best());
                    lesser.value(start)?
                }
                without => without?,
            };
            // A total so far would stand, and make it a gain to lose the only way to end the game.
            if must_end && without.number().is_finite() && !ends(&mut lesser, start)? {
                lesser = lesser.charging_steps();
                let total =
                    lesser.expected(start, |before, action, after| analysis.score(before, action, after));
                without = without.with_total(finite(total)?.unwrap_or(-sign * f64::INFINITY));
            }
            let is_finite = without.number().is_finite();
            let forced = if is_finite { lesser.mean_count(start, self.side, &is_in)? } else { 0.0 };
            drop(lesser);
            let [cost, draws_lost] = [M::number, M::draws].map(|figure| {
                let cost = sign * (figure(value) - figure(without));
                if cost.abs() <= AS_GOOD * figure(value).abs() { 0.0 } else { cost }
            });
            let [uses, cost, forced] = [uses, cost, forced].map(Answer::Exact);
            Ok(ActionReport { key, uses, without: Answer::Exact(without), cost, forced, draws_lost })
        };
        groups.into_iter().zip(uses).map(report).collect()
    }

    pub(super) fn estimated<M: Estimated>(
        &self,
        analysis: &Analysis<'_, R, M>,
        schedule: Schedule<'_, '_, R>,
    ) -> Result<Vec<ActionReport<K, M>>, SolveError> {
        let rules = analysis.rules();
        let look = |game: &Record<R::State, R::Action>| {
            let mut seen = Seen { offered: Vec::new(), taken: Vec::new() };
            for (state, action, _) in game.steps() {
                rules
                    .actions(state)
                    .into_iter()
                    .for_each(|each| self.offer(rules, state, &each, &mut seen.offered));
                seen.taken.extend(self.group(rules, state, action));
            }
            Ok(seen)
        };
        let (mut whole, mut groups) = (schedule.searched(analysis, &look)?, Vec::new());
        for key in whole.0.iter_mut().flat_map(|game| game.note.offered.drain(..)) {
            if !groups.contains(&key) {
                groups.push(key);
            }
        }
        let longest = whole.0.iter().map(|game| game.tally.turns()).max().unwrap_or(0);
        let turn_limit = schedule.turn_limit.or(Some(USUAL_TURN_LIMIT.min(PATIENCE * longest.max(20))));
        let schedule = Schedule { turn_limit, ..schedule };
        let sign = if analysis.wants_more(self.side) { 1.0 } else { -1.0 };
        let report = |key: K| {
            let is_forbidden = |state: &R::State, action: &R::Action| {
                self.group(rules, state, action).as_ref() == Some(&key)
            };
            let count =
                |game: &Record<_, _>| Ok(game.total(|state, action, _| is_forbidden(state, action).into()));
            let lesser = analysis.forbidding(&is_forbidden);
            let games = schedule.searched(&lesser, &count)?;
            let without = games.value(&lesser);
            drop(lesser);
            let uses = whole.sample(|seen| seen.taken.iter().filter(|&taken| *taken == key).count() as f64);
            let [uses, cost, forced] =
                [uses, whole.lead::<M, _>(&games, sign), games.sample(|&forced| forced)].map(Answer::About);
            Ok(ActionReport { key, uses, without, cost, forced, draws_lost: 0.0 })
        };
        groups.into_iter().map(report).collect()
    }
}
