//! Rolling a move at one target, for either side.

use super::strike::Patient;
use super::{Damage, Move, Stats, Strike};
use crate::dice::{Dice, Roll, total};

/// All that the rolls of a move depend on, beside the move.
#[derive(Clone, Copy)]
pub(crate) struct Aim<'a> {
    pub user: &'a Stats,
    pub target: &'a Stats,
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
    #[inline(always)]
    pub(super) fn d20(self, bonus: Option<i32>, dice: &mut (impl Dice + ?Sized)) -> D20 {
        let Some(bonus) = bonus else { return D20::Hit };
        let misses = (i64::from(self.target.armor()) - i64::from(bonus) - 1).clamp(1, 19) as u32;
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

    /// A move that is no combo, at its first target. A seed's game depends on the order: d20, hit, damage, critical,
    /// stun, heal.
    #[inline]
    pub(crate) fn first(self, used: &Move, dice: &mut (impl Dice + ?Sized)) -> Strike {
        let strike = if used.aims() { self.further(used, dice) } else { Strike::no_blow() };
        let patient = match (used.ally, used.revive) {
            (false, _) => Patient::User,
            (true, false) => Patient::Standing,
            (true, true) => Patient::StandingOrFallen,
        };
        Strike { patient, ..strike.healing(used.heal.as_ref().map_or(0, |heal| total(dice, heal))) }
    }

    /// The same without its heal, which is rolled only once.
    #[inline]
    pub(crate) fn further(self, used: &Move, dice: &mut (impl Dice + ?Sized)) -> Strike {
        let (roll, bonus) = match &used.damage {
            Some(Damage::Attack) => (Some(&self.user.attack), used.to_hit.or(self.user.to_hit())),
            Some(Damage::Roll(roll)) => (Some(roll), used.to_hit),
            None => (None, used.to_hit),
        };
        let d20 = self.d20(bonus, dice);
        let multiplied = |points: u32| points.saturating_mul(used.times);
        if d20 == D20::Miss || !dice.chance(used.hit) {
            let glancing = roll.filter(|_| used.half_on_miss).map(|roll| multiplied(total(dice, roll)));
            return Strike { glancing, drains: used.drain && glancing.is_some(), ..Strike::miss() };
        }
        let strike = roll.map_or(Strike::no_blow(), |roll| {
            let (points, natural) = (d20.damage(roll, dice), d20 == D20::Twenty);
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
        Strike { stuns: self.may_stun && dice.chance(used.stun), ..strike.poisoning(used.poison) }
    }
}
