//! Moves, conditions and traits, each of which can hold the others. Their builders and checks have files of their own.

use alloc::boxed::Box;
use alloc::string::String;
use alloc::sync::Arc;
use alloc::vec::Vec;

#[cfg(feature = "serde")]
use super::is_usual;
use super::{Damage, DamageType, Harm, Rolls, Save, Test, Timing, Trigger, Until};
use crate::dice::{Chance, Roll};
use crate::uncompared::Uncompared;

/// What a fighter does in a round: a monster's move, a hero's skill, or the use of an item.
///
/// It is checked with whatever it is given to, since some settings are only for a hero and some for a monster. A
/// fighter may have up to 64.
///
/// ```
/// use rpg_core::combat::{Action, Fight, Hero};
/// use rpg_core::monster::{Damage, Move, Troll};
/// use rpg_core::{Game, chance, dice::ScriptedDice};
///
/// let berserk = Move::new("Berserk").with_damage(Damage::Attack).with_times(3).with_exposed(2);
/// let sleep = Move::new("Sleep").with_stun(chance!(3 in 5)).with_uses(2);
/// let hero = Hero::default().with_skill(berserk).with_skill(sleep);
/// let events = Fight::new(hero, Troll)?.apply(Action::Use(1), &mut ScriptedDice::default().then_chance(true))?;
/// assert_eq!(events[1].to_string(), "The Troll is stunned.");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[must_use]
pub struct Move {
    pub(crate) name: String,
    pub(crate) text: String,
    pub(crate) damage: Option<Damage>,
    pub(crate) times: u32,
    pub(crate) critical: Chance,
    pub(crate) drain: bool,
    pub(crate) poison: u32,
    pub(crate) stun: Chance,
    pub(crate) hit: Option<Chance>,
    pub(crate) heal: Option<Roll>,
    pub(crate) block: u32,
    pub(crate) exposed: u32,
    pub(crate) uses: Option<u32>,
    pub(crate) weight: Option<u32>,
    pub(crate) then: Option<String>,
    pub(crate) to_hit: Option<i32>,
    pub(crate) half_on_miss: bool,
    pub(crate) targets: u32,
    pub(crate) ally: bool,
    pub(crate) revive: bool,
    pub(crate) combo: Option<Vec<String>>,
    pub(crate) inflicts: Option<Condition>,
    pub(crate) gains: Option<Condition>,
    pub(crate) extras: Extras,
    /// The moves that a combo names, once it is [linked](Self::linked).
    pub(crate) parts: Uncompared<Vec<Move>>,
}

/// By the keys of a file.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(default, deny_unknown_fields)
)]
pub(crate) struct Extras {
    /// The parts of its `damage`, if any has a type or there are several.
    #[cfg_attr(feature = "serde", serde(skip_serializing_if = "is_usual"))]
    pub harms: Vec<Harm>,
    #[cfg_attr(feature = "serde", serde(skip_serializing_if = "is_usual"))]
    pub takes: Timing,
    #[cfg_attr(feature = "serde", serde(skip_serializing_if = "is_usual"))]
    pub plain: bool,
    #[cfg_attr(feature = "serde", serde(skip_serializing_if = "is_usual"))]
    pub save: Option<Save>,
    #[cfg_attr(feature = "serde", serde(skip_serializing_if = "is_usual"))]
    pub tags: Vec<String>,
    #[cfg_attr(feature = "serde", serde(skip_serializing_if = "is_usual"))]
    pub when: Vec<Test>,
    #[cfg_attr(feature = "serde", serde(skip_serializing_if = "is_usual"))]
    pub recharge: Option<u32>,
    #[cfg_attr(feature = "serde", serde(skip_serializing_if = "is_usual"))]
    pub cost: Option<Cost>,
    #[cfg_attr(feature = "serde", serde(skip_serializing_if = "is_usual"))]
    pub slot: Option<u32>,
    #[cfg_attr(feature = "serde", serde(skip_serializing_if = "is_usual"))]
    pub higher: Higher,
    #[cfg_attr(feature = "serde", serde(skip_serializing_if = "is_usual"))]
    pub repeat: Option<u32>,
    #[cfg_attr(feature = "serde", serde(skip_serializing_if = "is_usual"))]
    pub on_hit: Vec<Move>,
    #[cfg_attr(feature = "serde", serde(skip_serializing_if = "is_usual"))]
    pub on_miss: Vec<Move>,
    #[cfg_attr(feature = "serde", serde(skip_serializing_if = "is_usual"))]
    pub overcomes: Option<Roll>,
    #[cfg_attr(feature = "serde", serde(skip_serializing_if = "is_usual"))]
    pub slays: bool,
    #[cfg_attr(feature = "serde", serde(skip_serializing_if = "is_usual"))]
    pub withers: bool,
    #[cfg_attr(feature = "serde", serde(skip_serializing_if = "is_usual"))]
    pub subdues: bool,
    #[cfg_attr(feature = "serde", serde(skip_serializing_if = "is_usual"))]
    pub temporary: Option<Roll>,
    #[cfg_attr(feature = "serde", serde(skip_serializing_if = "is_usual"))]
    pub cures: Vec<String>,
    #[cfg_attr(feature = "serde", serde(skip_serializing_if = "is_usual"))]
    pub extra_action: bool,
    #[cfg_attr(feature = "serde", serde(skip_serializing_if = "is_usual"))]
    pub on_self: bool,
}

/// What a spell gains for each level of slot above its own. The default is nothing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(default, deny_unknown_fields)
)]
#[must_use]
pub struct Higher {
    pub(crate) damage: Option<Roll>,
    pub(crate) heal: Option<Roll>,
    pub(crate) temporary: Option<Roll>,
    pub(crate) overcomes: Option<Roll>,
    pub(crate) targets: u32,
    pub(crate) repeat: u32,
}

/// What is taken from a pool.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(deny_unknown_fields))]
pub(crate) struct Cost {
    pub pool: String,
    pub amount: u32,
}

/// Something that a [`Move`](super::Move) leaves on a fighter for a while: a curse, a rage, flames, sleep.
///
/// It ends with the battle, or when its bearer falls. The same condition again never adds up, but renews its turns.
///
/// ```
/// use rpg_core::combat::{Action, Fight, Hero};
/// use rpg_core::monster::{Condition, Dragon, Move};
/// use rpg_core::{Game, dice::ScriptedDice};
///
/// let hex = Move::new("Hex").with_inflicts(Condition::new("weakened").with_turns(2).with_attack(-5));
/// let mut fight = Fight::new(Hero::default().with_defense(0).with_skill(hex), Dragon)?;
/// let events = fight.apply(Action::Use(0), &mut ScriptedDice::new([20]))?;
/// assert_eq!(events[1].to_string(), "The Dragon is weakened for 2 turns.");
/// assert_eq!(events[2].to_string(), "The Dragon hits you for 15.");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(deny_unknown_fields))]
#[must_use]
pub struct Condition {
    pub(crate) nature: Arc<Trait>,
    /// 1 for one that does not fade.
    pub(crate) turns: u32,
    pub(crate) chance: Chance,
}

/// Something that holds for a fighter: Pack Tactics, Uncanny Dodge, an aura of fire. The engine knows none by name.
///
/// A [`Profile`](super::Profile) has it for good, and a [`Condition`](super::Condition) for a while. One with a price is
/// paid for only when it changes something.
///
/// ```
/// use rpg_core::monster::{Timing, Trait};
///
/// let parry = Trait::new("Parry").with_armor(2).with_takes(Timing::Reaction).with_when(["melee"]);
/// assert_eq!(parry.summary(), "+2 armor, when melee, a reaction");
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(default, deny_unknown_fields)
)]
#[must_use]
pub struct Trait {
    #[cfg_attr(feature = "serde", serde(skip_serializing_if = "is_usual"))]
    pub(crate) name: String,
    #[cfg_attr(feature = "serde", serde(skip_serializing_if = "is_usual"))]
    pub(crate) when: Vec<Test>,
    #[cfg_attr(feature = "serde", serde(skip_serializing_if = "is_usual"))]
    pub(crate) attack: i32,
    #[cfg_attr(feature = "serde", serde(skip_serializing_if = "is_usual"))]
    pub(crate) defense: i32,
    #[cfg_attr(feature = "serde", serde(skip_serializing_if = "is_usual"))]
    pub(crate) armor: i32,
    #[cfg_attr(feature = "serde", serde(skip_serializing_if = "is_usual"))]
    pub(crate) to_hit: i32,
    #[cfg_attr(feature = "serde", serde(skip_serializing_if = "is_usual"))]
    pub(crate) saves: i32,
    #[cfg_attr(feature = "serde", serde(skip_serializing_if = "is_usual"))]
    pub(crate) hurt: Option<Roll>,
    #[cfg_attr(feature = "serde", serde(skip_serializing_if = "is_usual"))]
    pub(crate) hurt_type: Option<DamageType>,
    #[cfg_attr(feature = "serde", serde(skip_serializing_if = "is_usual"))]
    pub(crate) heal: Option<Roll>,
    #[cfg_attr(feature = "serde", serde(skip_serializing_if = "is_usual"))]
    pub(crate) skips: bool,
    #[cfg_attr(feature = "serde", serde(skip_serializing_if = "is_usual"))]
    pub(crate) advantage: Vec<Rolls>,
    #[cfg_attr(feature = "serde", serde(skip_serializing_if = "is_usual"))]
    pub(crate) disadvantage: Vec<Rolls>,
    #[cfg_attr(feature = "serde", serde(skip_serializing_if = "is_usual"))]
    pub(crate) criticals: Vec<Rolls>,
    #[cfg_attr(feature = "serde", serde(skip_serializing_if = "is_usual"))]
    pub(crate) critical_on: Option<u32>,
    #[cfg_attr(feature = "serde", serde(skip_serializing_if = "is_usual"))]
    pub(crate) bonus_die: Option<Roll>,
    #[cfg_attr(feature = "serde", serde(skip_serializing_if = "is_usual"))]
    pub(crate) penalty_die: Option<Roll>,
    #[cfg_attr(feature = "serde", serde(skip_serializing_if = "is_usual"))]
    pub(crate) extra: Option<Harm>,
    #[cfg_attr(feature = "serde", serde(skip_serializing_if = "is_usual"))]
    pub(crate) resist: Vec<String>,
    #[cfg_attr(feature = "serde", serde(skip_serializing_if = "is_usual"))]
    pub(crate) immune: Vec<String>,
    #[cfg_attr(feature = "serde", serde(skip_serializing_if = "is_usual"))]
    pub(crate) vulnerable: Vec<String>,
    #[cfg_attr(feature = "serde", serde(skip_serializing_if = "is_usual"))]
    pub(crate) absorb: Vec<String>,
    #[cfg_attr(feature = "serde", serde(skip_serializing_if = "is_usual"))]
    pub(crate) halves: bool,
    #[cfg_attr(feature = "serde", serde(skip_serializing_if = "is_usual"))]
    pub(crate) evades: bool,
    #[cfg_attr(feature = "serde", serde(skip_serializing_if = "is_usual"))]
    pub(crate) fails: bool,
    #[cfg_attr(feature = "serde", serde(skip_serializing_if = "is_usual"))]
    pub(crate) passes: bool,
    #[cfg_attr(feature = "serde", serde(skip_serializing_if = "is_usual"))]
    pub(crate) rerolls: bool,
    #[cfg_attr(feature = "serde", serde(skip_serializing_if = "is_usual"))]
    pub(crate) endures: Option<Endurance>,
    #[cfg_attr(feature = "serde", serde(skip_serializing_if = "is_usual"))]
    pub(crate) forbids: Vec<String>,
    #[cfg_attr(feature = "serde", serde(skip_serializing_if = "is_usual"))]
    pub(crate) on: Option<Trigger>,
    #[cfg_attr(feature = "serde", serde(skip_serializing_if = "is_usual"))]
    pub(crate) does: Option<Box<Move>>,
    #[cfg_attr(feature = "serde", serde(skip_serializing_if = "is_usual"))]
    pub(crate) takes: Option<Timing>,
    #[cfg_attr(feature = "serde", serde(skip_serializing_if = "is_usual"))]
    pub(crate) cost: Option<Cost>,
    #[cfg_attr(feature = "serde", serde(skip_serializing_if = "is_usual"))]
    pub(crate) slot: Option<u32>,
    #[cfg_attr(feature = "serde", serde(skip_serializing_if = "is_usual"))]
    pub(crate) uses: Option<u32>,
    #[cfg_attr(feature = "serde", serde(skip_serializing_if = "is_usual"))]
    pub(crate) traits: Vec<Trait>,
    /// This and the rest are only for a condition. Conditions that are equal in all this share a counter.
    #[cfg_attr(feature = "serde", serde(skip_serializing_if = "is_usual"))]
    pub(crate) fades: bool,
    #[cfg_attr(feature = "serde", serde(skip_serializing_if = "is_usual"))]
    pub(crate) save: Option<Save>,
    #[cfg_attr(feature = "serde", serde(skip_serializing_if = "is_usual"))]
    pub(crate) until: Vec<Until>,
    #[cfg_attr(feature = "serde", serde(skip_serializing_if = "is_usual"))]
    pub(crate) tags: Vec<String>,
}

/// When damage that would drop a fighter leaves it at 1 health.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(rename_all = "snake_case"))]
#[non_exhaustive]
pub enum Endurance {
    /// Whatever the damage.
    Always,
    /// If the damage is no more than this.
    UpTo(u32),
    /// On this saving throw, to whose DC the damage is added.
    Save(Save),
}
