//! Rolling a move at one target, for either side.

use super::strike::Patient;
use super::{Damage, Move, Stats, Strike};
use crate::dice::{Dice, Roll, total};

/// All that the rolls of a move depend on, beside the move.
#[derive(Clone, Copy)]
pub(crate) struct Aim<'a> {
    pub user: &'a Stats,
    /// What a d20 and its bonus must reach.
    pub needed: i64,
    pub may_stun: bool,
}

/// What a roll to hit came to.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum D20 {
    Miss,
    Hit,
    Twenty,
}

impl D20 {
    #[inline(always)]
    pub(super) fn damage(self, roll: &Roll, dice: &mut (impl Dice + ?Sized)) -> u32 {
        if self == Self::Twenty { roll.twice(dice) } else { total(dice, roll) }
    }
}

impl Aim<'_> {
    /// One weighted pick among the faces, so that the solver has three outcomes to weigh and not twenty.
    #[inline]
    pub(super) fn d20(self, bonus: Option<i32>, dice: &mut (impl Dice + ?Sized)) -> D20 {
        let Some(bonus) = bonus else { return D20::Hit };
        let misses = (self.needed - i64::from(bonus) - 1).clamp(1, 19) as u32;
        [D20::Miss, D20::Hit, D20::Twenty][dice.weighted(&[misses, 19 - misses, 1]).unwrap_or(0)]
    }

    /// The plain attack.
    #[inline(always)]
    pub(crate) fn attack(self, dice: &mut (impl Dice + ?Sized)) -> Strike {
        match self.d20(self.user.to_hit(), dice) {
            D20::Miss => Strike::miss(),
            d20 => {
                Strike { critical: d20 == D20::Twenty, ..Strike::hit(d20.damage(&self.user.attack, dice)) }
            }
        }
    }

    /// The same as a monster's code makes it, which rolls the damage of a miss too.
    #[inline(always)]
    pub(crate) fn monsters_attack(self, dice: &mut (impl Dice + ?Sized)) -> Strike {
        let d20 = self.d20(self.user.to_hit(), dice);
        let hit = Strike { critical: d20 == D20::Twenty, ..Strike::hit(d20.damage(&self.user.attack, dice)) };
        if d20 == D20::Miss { Strike::miss() } else { hit }
    }

    /// A move that is no combo, at its first target. A seed's game depends on the order: d20, hit, damage, critical,
    /// stun, inflicts, heal, gains.
    #[inline]
    pub(crate) fn first(self, used: &Move, dice: &mut (impl Dice + ?Sized)) -> Strike {
        let strike = if used.aims() { self.further(used, None, dice) } else { Strike::no_blow() };
        let patient = match (used.ally, used.revive) {
            (false, _) => Patient::User,
            (true, false) => Patient::Standing,
            (true, true) => Patient::StandingOrFallen,
        };
        let strike = strike.healing(used.heal.as_ref().map_or(0, |heal| total(dice, heal)));
        Strike {
            patient,
            gains: used.gains.as_ref().is_some_and(|gains| dice.chance(gains.chance)),
            ..strike
        }
    }

    /// The same without its heal, which is rolled only once. `shared` is the damage that was rolled for an earlier target.
    #[inline]
    pub(crate) fn further(
        self,
        used: &Move,
        mut shared: Option<u32>,
        dice: &mut (impl Dice + ?Sized),
    ) -> Strike {
        let roll = used.damage.as_ref().map(|damage| match damage {
            Damage::Attack => &self.user.attack,
            Damage::Roll(roll) => roll,
        });
        let bonus = used.bonus_to_hit(self.user);
        let (d20, is_shared) = (self.d20(bonus, dice), bonus.is_none() && used.targets > 1);
        let mut damage = |d20: D20, roll: &Roll, dice: &mut _| match is_shared {
            true => *shared.get_or_insert_with(|| total(dice, roll)),
            false => d20.damage(roll, dice),
        };
        let multiplied = |points: u32| points.saturating_mul(used.times);
        if d20 == D20::Miss || used.hit.is_some_and(|hit| !dice.chance(hit)) {
            let glancing =
                roll.filter(|_| used.half_on_miss).map(|roll| multiplied(damage(D20::Hit, roll, dice)));
            return Strike { glancing, shared, drains: used.drain && glancing.is_some(), ..Strike::miss() };
        }
        let strike = roll.map_or(Strike::no_blow(), |roll| {
            let (points, natural) = (damage(d20, roll, dice), d20 == D20::Twenty);
            let glancing =
                used.half_on_miss.then(|| multiplied(if natural { total(dice, roll) } else { points }));
            let blow = Strike {
                drains: used.drain,
                glancing,
                critical: natural,
                ..Strike::hit(points).times(used.times)
            };
            if dice.chance(used.critical) { blow.critical() } else { blow }
        });
        let stuns = self.may_stun && dice.chance(used.stun);
        let inflicts = used.inflicts.as_ref().is_some_and(|inflicts| dice.chance(inflicts.chance));
        Strike { shared, stuns, inflicts, ..strike.poisoning(used.poison) }
    }
}
