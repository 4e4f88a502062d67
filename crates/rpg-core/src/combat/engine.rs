//! The two blows that every game's rounds are made of. Nothing else deals damage in a fight.

use crate::dice::Dice;
use crate::monster::{Foe, Guard, Stats, Turn};

/// All that blows change. Small and hashable, because the odds solver keys its table on it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Vitals {
    pub hero: u32,
    pub monster: u32,
    pub memory: u32,
}

impl Vitals {
    /// As a fight with a fresh monster begins.
    #[inline]
    pub(crate) fn against(hero: u32, foe: &Foe) -> Self {
        Self { hero, monster: foe.stats().health(), memory: 0 }
    }
}

/// All that stays the same through a fight.
#[derive(Clone, Copy)]
pub(crate) struct Matchup<'a> {
    pub hero: &'a Stats,
    pub foe: &'a Foe,
}

/// What a monster's move came to.
#[derive(Clone, Copy, Default)]
pub(crate) struct Blow {
    /// As rolled, not cut to the health left; 0 for a miss.
    pub damage: u32,
    pub critical: bool,
    pub healed: u32,
}

impl Matchup<'_> {
    /// Returns the damage as rolled; 0 if the monster dodged.
    #[inline(always)]
    pub(crate) fn hero_strikes(self, vitals: &mut Vitals, multiplier: u32, dice: &mut impl Dice) -> u32 {
        let blow = u64::from(dice.roll(self.hero.attack())) * u64::from(multiplier);
        let extra = match self.decide(vitals, dice, |turn| self.foe.defend(clamp(blow), turn)) {
            Guard::Dodge => return 0,
            Guard::Take => 0,
            Guard::Block(extra) => extra,
        };
        let damage = damage(blow, self.foe.stats().defense().saturating_add(extra));
        vitals.monster = vitals.monster.saturating_sub(damage);
        damage
    }

    #[inline(always)]
    pub(crate) fn monster_strikes(self, vitals: &mut Vitals, multiplier: u32, dice: &mut impl Dice) -> Blow {
        let strike = self.decide(vitals, dice, |turn| self.foe.strike(turn)).times(multiplier);
        let damage = strike.points.map_or(0, |points| damage(points, self.hero.defense()));
        let lost = damage.min(vitals.hero);
        vitals.hero -= lost;

        let healing = strike.healing.saturating_add(if strike.drains { lost } else { 0 });
        // An arena monster strikes as it dies, and that must not bring it back.
        let healed =
            if vitals.monster == 0 { 0 } else { healing.min(self.foe.stats().health() - vitals.monster) };
        vitals.monster += healed;
        Blow { damage, critical: strike.critical, healed }
    }

    /// The memory is copied in and out, since a pointer to it would keep all the vitals out of registers.
    #[inline(always)]
    fn decide<T>(
        self,
        vitals: &mut Vitals,
        dice: &mut impl Dice,
        decision: impl FnOnce(&mut Turn<'_>) -> T,
    ) -> T {
        let mut turn = Turn {
            dice,
            hero_health: vitals.hero,
            hero_stats: self.hero,
            monster_health: vitals.monster,
            monster_stats: self.foe.stats(),
            memory: vitals.memory,
        };
        let decided = decision(&mut turn);
        vitals.memory = turn.memory;
        decided
    }
}

#[inline]
fn damage(points: u64, defense: u32) -> u32 {
    clamp(points.saturating_sub(defense.into())).max(1)
}

#[inline]
fn clamp(points: u64) -> u32 {
    u32::try_from(points).unwrap_or(u32::MAX)
}
