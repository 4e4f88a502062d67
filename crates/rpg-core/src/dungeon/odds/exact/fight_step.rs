//! One step from one plane of a fight: the hero's act, or the monster's move.
//!
//! A step is a decision, which rolls, and its resolution, which does not. Unless the monster looks at the fighters, a
//! plane's decisions are the same at every slot, so they are listed once. Along most of a row they also resolve alike,
//! so they are resolved once there too.

use alloc::vec::Vec;
use core::ops::RangeInclusive;

use super::fight_graph::{Layout, Slot};
use crate::combat::{Action, Battle, Decision, Matchup};
use crate::game::{Log, Unread};
use crate::solve::{ExhaustiveDice, Meter, SolveError};

#[derive(Clone, Copy)]
pub(super) struct Step<'a> {
    pub matchup: Matchup<'a>,
    /// `None` for the monster's move.
    pub action: Option<Action>,
}

pub(super) struct Weighted {
    pub chance: f64,
    pub decision: Decision,
    /// The plane that it last led to and its first slot, to save looking that up again.
    pub plane: Battle,
    pub base: Slot,
}

/// The hero's healths in a row at which a step has the same edges.
#[derive(Clone)]
pub(super) struct Run {
    healths: RangeInclusive<u32>,
    /// Those edges, once they have been listed.
    pub list: Option<u32>,
}

/// What is remembered of one step from one plane.
#[derive(Default)]
pub(super) struct StepMemo {
    pub decisions: Vec<Weighted>,
    holds_everywhere: bool,
    /// By the monster's health.
    runs: Vec<Option<Run>>,
    pub last_list: Option<u32>,
}

impl Step<'_> {
    #[inline(always)]
    pub(super) fn resolve(self, mut battle: Battle, decision: Decision) -> Battle {
        let log = &mut Log::<Unread>::discarded();
        match self.action {
            Some(action) => battle.resolve_act(self.matchup, action, decision, log),
            None => battle.resolve_reply(self.matchup, decision, log),
        }
        battle
    }

    /// The run that begins at the end of a battle's row where the step is least often cut short: an act may heal past
    /// full health, and a move may kill.
    ///
    /// With more health a living hero never gains more by a step, nor loses less. So a step that changes the same
    /// things at two healths does so at all between them, and the run's other end can be found by halving.
    #[inline(never)]
    fn run(self, battle: Battle, decisions: &[Weighted]) -> Run {
        let full = self.matchup.hero.health();
        let health_at = |distance: u32| if self.action.is_some() { 1 + distance } else { full - distance };
        let change = |health: u32, decision: Decision| {
            let mut next = battle;
            next.vitals.hero = health;
            next = self.resolve(next, decision);
            let is_alive = next.vitals.hero > 0;
            next.vitals.hero = next.vitals.hero.wrapping_sub(health);
            is_alive.then_some(next)
        };
        // The largest rolls come last, and are the first to be cut short.
        let is_alike = |distance| {
            decisions.iter().rev().all(|&Weighted { decision, .. }| {
                let there = change(health_at(distance), decision);
                there.is_some() && there == change(health_at(0), decision)
            })
        };
        let (mut alike, mut unlike) = if is_alike(full - 1) { (full - 1, full) } else { (0, full - 1) };
        while alike + 1 < unlike {
            let middle = alike.midpoint(unlike);
            *(if is_alike(middle) { &mut alike } else { &mut unlike }) = middle;
        }
        let ends = [health_at(0), health_at(alike)];
        Run { healths: ends[0].min(ends[1])..=ends[0].max(ends[1]), list: None }
    }
}

impl StepMemo {
    /// Makes `decisions` those of a battle in this plane.
    #[inline]
    pub(super) fn decide(
        &mut self,
        step: Step<'_>,
        battle: Battle,
        dice: &mut ExhaustiveDice,
    ) -> Result<(), SolveError> {
        if self.holds_everywhere { Ok(()) } else { self.decide_anew(step, battle, dice) }
    }

    #[inline(never)]
    fn decide_anew(
        &mut self,
        Step { matchup, action }: Step<'_>,
        battle: Battle,
        dice: &mut ExhaustiveDice,
    ) -> Result<(), SolveError> {
        self.decisions.clear();
        let decide = |dice: &mut ExhaustiveDice| match action {
            Some(action) => battle.decide_act(matchup, action, dice),
            None => battle.decide_reply(matchup, None, dice),
        };
        dice.each(decide, |chance, decision, meter| {
            meter.spend(2)?;
            let weighted = Weighted { chance, decision, plane: Layout::first_plane(), base: 0 };
            meter.push(&mut self.decisions, weighted)
        })?;
        self.holds_everywhere = self.decisions.iter().all(|each| !each.decision.looked);
        Ok(())
    }

    /// The run that a battle is in, if any. It must have been [decided](Self::decide).
    #[inline]
    pub(super) fn run(
        &mut self,
        step: Step<'_>,
        battle: Battle,
        meter: &mut Meter,
    ) -> Result<Option<&mut Run>, SolveError> {
        if !self.holds_everywhere {
            return Ok(None);
        }
        if self.runs.is_empty() {
            meter.fill(&mut self.runs, step.matchup.foe.stats().health() as usize + 1, None)?;
        }
        let run = self.runs[battle.vitals.monster as usize]
            .get_or_insert_with(|| step.run(battle, &self.decisions));
        Ok(Some(run).filter(|run| run.healths.contains(&battle.vitals.hero)))
    }
}
