//! What effects, heals and items make of each health, outside a battle.

use alloc::vec::Vec;
use core::ops::Index;

use super::passage::MapId;
use crate::dungeon::play::Stroke;
use crate::solve::{ExhaustiveDice, Interner, Meter, SolveError, WinValue};

#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct Cause {
    pub strokes: Vec<Stroke>,
    /// Before them.
    pub maximum: u32,
    /// Whether it is refused at full health. It then kills, so that it is never chosen.
    pub needs_a_wound: bool,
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
    /// After it.
    pub maximum: u32,
}

/// Each different one is worked out once.
#[derive(Default)]
pub(super) struct HealthMaps {
    causes: Interner<Cause>,
    maps: Vec<HealthMap>,
}

impl HealthMaps {
    pub(super) fn of(&mut self, cause: Cause, dice: &mut ExhaustiveDice) -> Result<MapId, SolveError> {
        if let Some(known) = self.causes.find(&cause) {
            return Ok(known);
        }
        let mut map = HealthMap::listing(cause.maximum, &mut dice.meter, |health, outcomes, meter| {
            let is_refused = cause.needs_a_wound && health == cause.maximum as usize;
            meter.push(outcomes, NextHealth { chance: 1.0, health: if is_refused { 0 } else { health } })
        })?;
        for (at, &stroke) in cause.strokes.iter().enumerate() {
            // Of many boosts in a row, the last does for all.
            let is_passed = matches!(cause.strokes[at..], [Stroke::Maximum(own), Stroke::Maximum(next), ..]
                if (map.maximum..=next).contains(&own));
            if !is_passed {
                map = map.then(stroke, dice)?;
            }
        }
        let bytes = size_of_val(&cause.strokes[..]);
        let id = self.causes.add(cause, bytes, &mut dice.meter)?;
        self.maps.push(map);
        Ok(id)
    }
}

impl Index<MapId> for HealthMaps {
    type Output = HealthMap;

    #[inline]
    fn index(&self, id: MapId) -> &HealthMap {
        &self.maps[id as usize]
    }
}

impl HealthMap {
    /// From a function that adds the outcomes of one health.
    fn listing(
        maximum: u32,
        meter: &mut Meter,
        mut add: impl FnMut(usize, &mut Vec<NextHealth>, &mut Meter) -> Result<(), SolveError>,
    ) -> Result<Self, SolveError> {
        let mut map = Self { outcomes: Vec::new(), ends: Vec::new(), maximum };
        meter.fill(&mut map.ends, maximum as usize + 1, 0)?;
        for health in 1..=maximum as usize {
            add(health, &mut map.outcomes, meter)?;
            map.ends[health] = map.outcomes.len() as u32;
        }
        Ok(map)
    }

    fn then(self, stroke: Stroke, dice: &mut ExhaustiveDice) -> Result<Self, SolveError> {
        let (mut totals, mut next) = (Vec::new(), Vec::new());
        dice.each_once(&|dice| stroke.roll(dice), &mut |chance, total, meter| {
            meter.push(&mut totals, (chance, total))
        })?;
        let mut map =
            Self::listing(self.ends.len() as u32 - 1, &mut dice.meter, |health, outcomes, meter| {
                meter.spend(self.after(health).len() * totals.len())?;
                next.clear();
                for before in self.after(health) {
                    let after =
                        |total| stroke.health_after(before.health as u32, self.maximum, total) as usize;
                    let each = totals.iter().map(|&(chance, total)| NextHealth {
                        chance: before.chance * chance,
                        health: after(total),
                    });
                    meter.reserve(&mut next, totals.len())?;
                    next.extend(each);
                }
                next.sort_by_key(|next| next.health);
                next.chunk_by(|one, other| one.health == other.health).try_for_each(|same| {
                    meter.push(
                        outcomes,
                        NextHealth { chance: same.iter().map(|it| it.chance).sum(), ..same[0] },
                    )
                })
            })?;
        map.maximum = if let Stroke::Maximum(new) = stroke { new } else { self.maximum };
        [self.outcomes, next].into_iter().for_each(|list| dice.meter.free(list));
        dice.meter.free(self.ends);
        dice.meter.free(totals);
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

    /// Adds a share of the values after it to those before it.
    #[inline]
    pub(super) fn add_to(&self, before: &mut [WinValue], share: f64, after: impl Fn(usize) -> WinValue) {
        if let Some(certain) = self.certain() {
            return before[1..]
                .iter_mut()
                .zip(certain)
                .for_each(|(sum, next)| sum.add(share, after(next.health)));
        }
        for (health, sum) in before.iter_mut().enumerate().skip(1) {
            self.after(health).iter().for_each(|next| sum.add(share * next.chance, after(next.health)));
        }
    }
}
