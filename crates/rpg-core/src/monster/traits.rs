//! Building a trait.

use alloc::string::String;

use super::terms::words;
use super::{Cost, DamageType, Endurance, Harm, Move, Rolls, Test, Timing, Trait, Trigger};
use crate::dice::{Change, Roll};

impl Trait {
    /// One that does nothing yet. Its name is told when it is paid for, and may be empty.
    pub fn new(name: impl Into<String>) -> Self {
        Self { name: name.into(), ..Self::default() }
    }

    /// The same trait, holding only where these tests all pass too.
    pub fn with_when(mut self, tests: impl IntoIterator<Item = impl Into<Test>>) -> Self {
        self.when.extend(tests.into_iter().map(Into::into));
        self
    }

    /// The same trait, adding to each of its bearer's blows, after the move's multipliers.
    pub fn with_attack(mut self, change: i32) -> Self {
        self.attack = change;
        self
    }

    /// The same trait, adding to its bearer's defense.
    pub fn with_defense(mut self, change: i32) -> Self {
        self.defense = change;
        self
    }

    /// The same trait, adding to its bearer's armor. With a price, it is used when it turns a hit into a miss.
    pub fn with_armor(mut self, change: i32) -> Self {
        self.armor = change;
        self
    }

    /// The same trait, adding to its bearer's rolls to hit.
    pub fn with_to_hit(mut self, change: i32) -> Self {
        self.to_hit = change;
        self
    }

    /// The same trait, adding to its bearer's saving throws.
    pub fn with_saves(mut self, change: i32) -> Self {
        self.saves = change;
        self
    }

    /// The same trait, hurting its bearer as each of their turns begins.
    pub fn with_hurt(mut self, damage: Roll, kind: Option<DamageType>) -> Self {
        (self.hurt, self.hurt_type) = (Some(damage).filter(|damage| damage.most() > 0), kind);
        self
    }

    /// The same trait, healing its bearer as each of their turns begins.
    pub fn with_heal(mut self, health: Roll) -> Self {
        self.heal = Some(health).filter(|health| health.most() > 0);
        self
    }

    /// The same trait, under which its bearer cannot act or react.
    pub fn with_skips(mut self) -> Self {
        self.skips = true;
        self
    }

    /// The same trait, by which these rolls too are the better of two.
    pub fn with_advantage(mut self, rolls: Rolls) -> Self {
        self.advantage.push(rolls);
        self
    }

    /// The same trait, by which these rolls too are the worse of two. Any advantage cancels that.
    pub fn with_disadvantage(mut self, rolls: Rolls) -> Self {
        self.disadvantage.push(rolls);
        self
    }

    /// The same trait, by which every hit is critical, among its bearer's attacks or those of their attackers.
    pub fn with_criticals(mut self, rolls: Rolls) -> Self {
        self.criticals.push(rolls);
        self
    }

    /// The same trait, by which its bearer's attacks are critical on this face or more.
    pub fn with_critical_on(mut self, face: u32) -> Self {
        self.critical_on = Some(face);
        self
    }

    /// The same trait, adding a roll to its bearer's attacks and saving throws, or taking one off.
    pub fn with_bonus_die(mut self, die: Change) -> Self {
        (self.bonus_die, self.penalty_die) = match die {
            Change::Gain(roll) => (Some(roll), None),
            Change::Loss(roll) => (None, Some(roll)),
        };
        self
    }

    /// The same trait, adding damage to its bearer's hits with an attack. With no type, that has the attack's.
    pub fn with_extra(mut self, harm: impl Into<Harm>) -> Self {
        self.extra = Some(harm.into());
        self
    }

    /// The same trait, halving these [types](DamageType) of damage too, or `"all"`.
    pub fn with_resist(mut self, types: impl IntoIterator<Item = impl AsRef<str>>) -> Self {
        self.resist.extend(words(types));
        self
    }

    /// The same trait, stopping these types of damage and these conditions too.
    pub fn with_immune(mut self, types_and_conditions: impl IntoIterator<Item = impl AsRef<str>>) -> Self {
        self.immune.extend(words(types_and_conditions));
        self
    }

    /// The same trait, doubling these types of damage too.
    pub fn with_vulnerable(mut self, types: impl IntoIterator<Item = impl AsRef<str>>) -> Self {
        self.vulnerable.extend(words(types));
        self
    }

    /// The same trait, by which these types of damage heal its bearer.
    pub fn with_absorb(mut self, types: impl IntoIterator<Item = impl AsRef<str>>) -> Self {
        self.absorb.extend(words(types));
        self
    }

    /// The same trait, halving the damage of an attack that hits its bearer.
    pub fn with_halves(mut self) -> Self {
        self.halves = true;
        self
    }

    /// The same trait, by which a save that would spare half spares all, and its failure half.
    pub fn with_evades(mut self) -> Self {
        self.evades = true;
        self
    }

    /// The same trait, by which its bearer fails saving throws.
    pub fn with_fails(mut self) -> Self {
        self.fails = true;
        self
    }

    /// The same trait, turning a failed saving throw into a success.
    pub fn with_passes(mut self) -> Self {
        self.passes = true;
        self
    }

    /// The same trait, rolling a failed saving throw again.
    pub fn with_rerolls(mut self) -> Self {
        self.rerolls = true;
        self
    }

    /// The same trait, by which damage that would drop its bearer may leave them at 1 health.
    pub fn with_endures(mut self, endurance: Endurance) -> Self {
        self.endures = Some(endurance);
        self
    }

    /// The same trait, forbidding moves that have these words too, or `"healing"`, `"standing"` or `"source"`.
    pub fn with_forbids(mut self, forbidden: impl IntoIterator<Item = impl AsRef<str>>) -> Self {
        self.forbids.extend(words(forbidden));
        self
    }

    /// The same trait, making [its move](Self::with_does) then.
    pub fn with_on(mut self, trigger: Trigger) -> Self {
        self.on = Some(trigger);
        self
    }

    /// The same trait, with a move that it makes [on a trigger](Self::with_on), or else when it is paid for.
    pub fn with_does(mut self, made: Move) -> Self {
        self.does = Some(made.into());
        self
    }

    /// The same trait, taking a reaction or a bonus action each time that it changes something.
    pub fn with_takes(mut self, timing: Timing) -> Self {
        self.takes = Some(timing);
        self
    }

    /// The same trait, taking so much from a [`Pool`](super::Pool) each time.
    pub fn with_cost(mut self, pool: impl Into<String>, amount: u32) -> Self {
        self.cost = Some(Cost { pool: pool.into(), amount });
        self
    }

    /// The same trait, spending the lowest spell slot of this level or more each time.
    pub fn with_slot(mut self, level: u32) -> Self {
        self.slot = Some(level);
        self
    }

    /// The same trait, which can change something only so many times.
    pub fn with_uses(mut self, uses: u32) -> Self {
        self.uses = Some(uses);
        self
    }

    /// The same trait with one more part, which has tests and a price of its own.
    pub fn with_trait(mut self, part: Self) -> Self {
        self.traits.push(part);
        self
    }

    /// Its name.
    pub fn name(&self) -> &str {
        &self.name
    }

    pub(crate) fn has_price(&self) -> bool {
        self.takes.is_some() || self.cost.is_some() || self.slot.is_some() || self.uses.is_some()
    }
}
