//! The two blows that every game's rounds are made of. Nothing else deals damage in a fight, but poison.

use crate::dice::Dice;
use crate::monster::{Foe, Guard, Stats, Strike, Told, Turn};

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

/// How the hero's action leaves them placed for the monster's.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Stance {
    pub block: u32,
    pub exposed: u32,
}

impl Stance {
    pub(crate) const PLAIN: Self = Self { block: 0, exposed: 1 };
}

/// All that stays the same through a fight.
#[derive(Clone, Copy)]
pub(crate) struct Matchup<'a> {
    pub hero: &'a Stats,
    pub foe: &'a Foe,
}

/// What a move came to.
#[derive(Clone, Copy, Default)]
pub(crate) struct Blow {
    /// As rolled, not cut to the health left; 0 for a miss, a dodge or no blow.
    pub damage: u32,
    /// What the fighter who struck regained.
    pub healed: u32,
}

impl Matchup<'_> {
    /// The hero's plain attack.
    #[inline(always)]
    pub(crate) fn attack(self, dice: &mut impl Dice) -> Strike {
        Strike::hit(dice.roll_formula(self.hero.attack_formula()))
    }

    /// Lets the monster guard against the hero's strike, and applies the rest.
    #[inline(always)]
    pub(crate) fn hit_monster(self, vitals: &mut Vitals, strike: Strike, dice: &mut impl Dice) -> Blow {
        let mut dealt = 0;
        if let Some(points) = strike.points {
            let defense = self.foe.stats().defense();
            dealt = match self.decide(vitals, dice, false, None, |turn| self.foe.defend(clamp(points), turn))
            {
                Guard::Dodge => 0,
                Guard::Take => damage(points, defense),
                Guard::Block(extra) => damage(points, defense.saturating_add(extra)),
            };
        }
        let healing = wound(&mut vitals.monster, dealt, strike);
        Blow { damage: dealt, healed: restore(&mut vitals.hero, self.hero.health(), healing) }
    }

    /// The monster's decision. What it tells of its move goes to `told`, if anyone is listening.
    #[inline(always)]
    pub(crate) fn monster_strike(
        self,
        vitals: &mut Vitals,
        may_stun: bool,
        told: Option<&mut Told>,
        dice: &mut impl Dice,
    ) -> Strike {
        self.decide(vitals, dice, may_stun, told, |turn| self.foe.strike(turn))
    }

    #[inline(always)]
    pub(crate) fn hit_hero(self, vitals: &mut Vitals, strike: Strike, stance: Stance) -> Blow {
        let defense = self.hero.defense().saturating_add(stance.block);
        let dealt = strike.times(stance.exposed).points.map_or(0, |points| damage(points, defense));
        let healing = wound(&mut vitals.hero, dealt, strike);
        // An arena monster strikes as it dies, and that must not bring it back.
        let healing = if vitals.monster == 0 { 0 } else { healing };
        Blow { damage: dealt, healed: restore(&mut vitals.monster, self.foe.stats().health(), healing) }
    }

    /// The hero's plain attack, multiplied. Returns the damage as rolled; 0 if the monster dodged.
    #[inline(always)]
    pub(crate) fn hero_strikes(self, vitals: &mut Vitals, multiplier: u32, dice: &mut impl Dice) -> u32 {
        let strike = self.attack(dice).times(multiplier);
        self.hit_monster(vitals, strike, dice).damage
    }

    /// The monster's blow and its healing, with no poison or stun.
    #[inline(always)]
    pub(crate) fn monster_strikes(self, vitals: &mut Vitals, multiplier: u32, dice: &mut impl Dice) -> Blow {
        let strike = self.monster_strike(vitals, false, None, dice);
        self.hit_hero(vitals, strike, Stance { block: 0, exposed: multiplier })
    }

    /// The memory is copied in and out, since a pointer to it would keep all the vitals out of registers.
    #[inline(always)]
    fn decide<T>(
        self,
        vitals: &mut Vitals,
        dice: &mut impl Dice,
        may_stun: bool,
        told: Option<&mut Told>,
        decision: impl FnOnce(&mut Turn<'_>) -> T,
    ) -> T {
        let mut turn = Turn {
            dice,
            hero_health: vitals.hero,
            hero_stats: self.hero,
            monster_health: vitals.monster,
            monster_stats: self.foe.stats(),
            memory: vitals.memory,
            may_stun,
            told,
        };
        let decided = decision(&mut turn);
        vitals.memory = turn.memory;
        decided
    }
}

/// Takes damage off a target's health, and returns the healing that the strike earns.
#[inline(always)]
fn wound(health: &mut u32, damage: u32, strike: Strike) -> u32 {
    let lost = damage.min(*health);
    *health -= lost;
    strike.healing.saturating_add(if strike.drains { lost } else { 0 })
}

/// Heals up to the maximum, and returns the health regained.
#[inline(always)]
pub(crate) fn restore(health: &mut u32, max_health: u32, healing: u32) -> u32 {
    let restored = healing.min(max_health - *health);
    *health += restored;
    restored
}

#[inline]
fn damage(points: u64, defense: u32) -> u32 {
    clamp(points.saturating_sub(defense.into())).max(1)
}

#[inline]
fn clamp(points: u64) -> u32 {
    u32::try_from(points).unwrap_or(u32::MAX)
}
