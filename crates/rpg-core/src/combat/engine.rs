//! The two blows that every game's rounds are made of. Nothing else deals damage in a fight, but poison.

use crate::dice::{Dice, total};
use crate::monster::{Foe, Guard, Move, Stats, Strike, Told, Turn};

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
    /// What [`Action::Use`](super::Action::Use) picks from.
    pub moves: &'a [Move],
}

/// All that the dice and the monster have decided of a move, before any of it is applied.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Decision {
    pub strike: Strike,
    guard: Guard,
    memory: u32,
    /// Whether the monster looked at the fighters. If not, it would decide alike at any other healths.
    pub looked: bool,
}

impl Decision {
    /// One for which the monster need not be asked.
    #[inline(always)]
    fn plain(strike: Strike, vitals: Vitals) -> Self {
        Self { strike, guard: Guard::Take, memory: vitals.memory, looked: false }
    }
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
        Strike::hit(total(dice, &self.hero.attack))
    }

    /// Lets the monster guard against the hero's strike, if that has a blow.
    #[inline(always)]
    pub(crate) fn guard(self, vitals: Vitals, strike: Strike, dice: &mut impl Dice) -> Decision {
        let is_in_doubt = |&blow: &u32| !(self.foe.listed().takes(blow) && vitals.memory == 0);
        let (Some(blow), Some(monster)) =
            (strike.points.map(clamp).filter(is_in_doubt), self.foe.behaviour())
        else {
            return Decision::plain(strike, vitals);
        };
        let mut turn = self.turn(vitals, false, None, dice);
        let guard = monster.defend(blow, &mut turn);
        Decision { strike, guard, memory: turn.memory, looked: turn.looked.get() }
    }

    /// The move of a monster that is listed as only ever hitting. Resolved apart from other moves, by the same code,
    /// it compiles to much less work.
    #[inline(always)]
    pub(crate) fn plain_hit(self, vitals: Vitals, dice: &mut impl Dice) -> Option<Decision> {
        if vitals.memory != 0 {
            return None;
        }
        let points = self.foe.listed().hit(&self.foe.stats().attack, dice)?;
        Some(Decision::plain(Strike::hit(points), Vitals::default()))
    }

    /// The monster's move. What it tells of it goes to `told`, if anyone is listening.
    #[inline(always)]
    pub(crate) fn monster_move(
        self,
        vitals: Vitals,
        may_stun: bool,
        told: Option<&mut Told>,
        dice: &mut impl Dice,
    ) -> Decision {
        let attack = &self.foe.stats().attack;
        if self.foe.listed().has_strikes() && vitals.memory == 0 && told.is_none() {
            return Decision::plain(self.foe.listed().strike(attack, dice), vitals);
        }
        let Some(monster) = self.foe.behaviour() else {
            return Decision::plain(Strike::hit(total(dice, attack)), vitals);
        };
        let mut turn = self.turn(vitals, may_stun, told, dice);
        let strike = monster.strike(&mut turn);
        Decision { strike, guard: Guard::Take, memory: turn.memory, looked: turn.looked.get() }
    }

    #[inline(always)]
    pub(crate) fn hit_monster(
        self,
        vitals: &mut Vitals,
        Decision { strike, guard, memory, .. }: Decision,
    ) -> Blow {
        let defense = self.foe.stats().defense();
        let dealt = strike.points.map_or(0, |points| match guard {
            Guard::Dodge => 0,
            Guard::Take => damage(points, defense),
            Guard::Block(extra) => damage(points, defense.saturating_add(extra)),
        });
        vitals.memory = memory;
        let healing = wound(&mut vitals.monster, dealt, strike);
        Blow { damage: dealt, healed: restore(&mut vitals.hero, self.hero.health(), healing) }
    }

    #[inline(always)]
    pub(crate) fn hit_hero(
        self,
        vitals: &mut Vitals,
        Decision { strike, memory, .. }: Decision,
        stance: Stance,
    ) -> Blow {
        let defense = self.hero.defense().saturating_add(stance.block);
        let dealt = strike.times(stance.exposed).points.map_or(0, |points| damage(points, defense));
        vitals.memory = memory;
        let healing = wound(&mut vitals.hero, dealt, strike);
        // An arena monster strikes as it dies, and that must not bring it back.
        if healing == 0 || vitals.monster == 0 {
            return Blow { damage: dealt, healed: 0 };
        }
        Blow { damage: dealt, healed: restore(&mut vitals.monster, self.foe.stats().health(), healing) }
    }

    /// The hero's plain attack, multiplied. Returns the damage as rolled; 0 if the monster dodged.
    #[inline(always)]
    pub(crate) fn hero_strikes(self, vitals: &mut Vitals, multiplier: u32, dice: &mut impl Dice) -> u32 {
        let strike = self.attack(dice).times(multiplier);
        self.hit_monster(vitals, self.guard(*vitals, strike, dice)).damage
    }

    #[inline(always)]
    fn turn<'t>(
        &'t self,
        vitals: Vitals,
        may_stun: bool,
        told: Option<&'t mut Told>,
        dice: &'t mut impl Dice,
    ) -> Turn<'t> {
        Turn {
            dice,
            hero_health: vitals.hero,
            hero_stats: self.hero,
            monster_health: vitals.monster,
            monster_stats: self.foe.stats(),
            memory: vitals.memory,
            may_stun,
            looked: false.into(),
            told,
        }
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
