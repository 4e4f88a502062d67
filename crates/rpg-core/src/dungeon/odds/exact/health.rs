//! What a room's effect, or healing outside a battle, makes of each health.

use alloc::vec::Vec;

use crate::combat::{Action, Event};
use crate::dungeon::model::{Plan, RoomId};
use crate::game::Log;
use crate::solve::{ExhaustiveDice, SolveError, WinValue};

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Cause {
    Nothing,
    Entering(RoomId),
    Resting(Action),
}

#[derive(Clone, Copy)]
pub(super) struct NextHealth {
    pub chance: f64,
    pub health: usize,
}

pub(super) struct HealthMap {
    outcomes: Vec<NextHealth>,
    /// Those of health `h` end at `ends[h]`. Health 0 has none.
    ends: Vec<u32>,
}

impl HealthMap {
    pub(super) fn new(
        plan: &Plan,
        cause: Cause,
        max_health: u32,
        dice: &mut ExhaustiveDice,
    ) -> Result<Self, SolveError> {
        let mut map = Self { outcomes: Vec::new(), ends: Vec::new() };
        dice.meter.fill(&mut map.ends, max_health as usize + 1, 0)?;
        for before in 1..=max_health {
            let first = map.outcomes.len();
            let step = |dice: &mut ExhaustiveDice| {
                let mut health = before;
                match cause {
                    Cause::Nothing => {}
                    Cause::Entering(room) => {
                        plan.rooms[room].affect(&mut health, max_health, dice, &mut Log::discarded())
                    }
                    Cause::Resting(act) => {
                        act.heal(&plan.moves, &mut health, max_health, dice, &mut Log::<Event>::discarded())
                    }
                }
                health as usize
            };
            dice.each(step, |chance, health, meter| {
                match map.outcomes[first..].last_mut() {
                    Some(last) if last.health == health => last.chance += chance,
                    _ => meter.push(&mut map.outcomes, NextHealth { chance, health })?,
                }
                Ok(())
            })?;
            map.ends[before as usize] = map.outcomes.len() as u32;
        }
        Ok(map)
    }

    /// For a living hero.
    #[inline]
    pub(super) fn after(&self, health: usize) -> &[NextHealth] {
        &self.outcomes[self.ends[health - 1] as usize..self.ends[health] as usize]
    }

    pub(super) fn len(&self) -> usize {
        self.outcomes.len()
    }

    /// Each health's one outcome, from health 1, if nothing is rolled.
    pub(super) fn certain(&self) -> Option<&[NextHealth]> {
        (self.outcomes.len() + 1 == self.ends.len()).then_some(&self.outcomes)
    }

    /// The value before it, from those after it.
    #[inline]
    pub(super) fn win_value(&self, health: usize, after: &[WinValue]) -> WinValue {
        let mut sum = WinValue::LOST;
        self.after(health).iter().for_each(|next| sum.add(next.chance, after[next.health]));
        sum
    }
}
