//! One step from one plane of a fight: the hero's act, or the monster's move.
//!
//! A step is a decision, which rolls, and its resolution, which does not. Unless the monster looks at the fighters, a
//! plane's decisions are the same at every slot, so they are listed once. Along most of a row they also resolve alike,
//! so they are resolved once there too.

use alloc::vec::Vec;
use core::ops::RangeInclusive;

use super::planes::Planes;
use crate::combat::{Battle, Choice, Decision};
use crate::solve::{ExhaustiveDice, Meter, SolveError};

#[derive(Clone, Copy)]
pub(super) struct Step<'a> {
    pub planes: Planes<'a>,
    /// `None` where nobody chooses.
    pub act: Option<Choice>,
}

pub(super) struct Weighted {
    pub chance: f64,
    pub decision: Decision,
    /// The plane that it last led to, to save looking that up again.
    pub plane: u32,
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
    /// By row.
    runs: Vec<Option<Run>>,
    pub last_list: Option<u32>,
}

impl Step<'_> {
    /// The run that begins at the end of a battle's row where the step is least often cut short: an act may heal past
    /// full health, and a move may kill.
    ///
    /// With more health a living hero never gains more by a step, nor loses less. So a step that changes the same
    /// things at two healths does so at all between them, and the run's other end can be found by halving.
    #[inline(never)]
    fn run(self, battle: &Battle, decisions: &[Weighted]) -> Run {
        let full = self.planes.sides.stats(0).health();
        let health_at =
            |distance: u32| if battle.cursor().actor == 0 { 1 + distance } else { full - distance };
        let (planes, row) = (self.planes, self.planes.row(battle));
        let change = |health: u32, decision: &Decision| {
            let next = planes.resolve(&planes.at(battle.clone(), row, health), self.act, decision);
            let (row, left) = (planes.row(&next), planes.health(&next));
            (left > 0).then(|| planes.at(next, row, left.wrapping_sub(health)))
        };
        // The largest rolls come last, and are the first to be cut short.
        let is_alike = |distance| {
            decisions.iter().rev().all(|Weighted { decision, .. }| {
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
        battle: &Battle,
        dice: &mut ExhaustiveDice,
    ) -> Result<(), SolveError> {
        if self.holds_everywhere { Ok(()) } else { self.decide_anew(step, battle, dice) }
    }

    #[inline(never)]
    fn decide_anew(
        &mut self,
        Step { planes, act }: Step<'_>,
        battle: &Battle,
        dice: &mut ExhaustiveDice,
    ) -> Result<(), SolveError> {
        self.decisions.clear();
        dice.each(
            |dice| planes.decide(battle, act, dice),
            |chance, decision, meter| {
                meter.spend(2)?;
                meter.push(&mut self.decisions, Weighted { chance, decision, plane: 0 })
            },
        )?;
        self.holds_everywhere = self.decisions.iter().all(|each| !each.decision.looked);
        Ok(())
    }

    /// The run that a battle is in, if any. It must have been [decided](Self::decide).
    #[inline]
    pub(super) fn run(
        &mut self,
        step: Step<'_>,
        battle: &Battle,
        meter: &mut Meter,
    ) -> Result<Option<&mut Run>, SolveError> {
        if !self.holds_everywhere {
            return Ok(None);
        }
        if self.runs.is_empty() {
            meter.fill(&mut self.runs, step.planes.rows() as usize, None)?;
        }
        let run = self.runs[step.planes.row(battle) as usize]
            .get_or_insert_with(|| step.run(battle, &self.decisions));
        Ok(Some(run).filter(|run| run.healths.contains(&step.planes.health(battle))))
    }
}
