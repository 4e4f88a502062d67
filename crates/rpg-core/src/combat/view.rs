//! What the views of every game with a battle have in common.

use alloc::string::{String, ToString};
use alloc::vec::Vec;
use core::fmt;

use super::effect::{Change, Dose, Mark};
use crate::dice::Roll;
use crate::monster::{Fighter, Foe, Move, Refill, Targeting, Timing};
use crate::naming::Label;

/// The numbers of the hero or a monster, boosts included.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct FighterView {
    /// Health now. A fighter is dead at 0.
    pub health: u32,
    /// Health when unhurt.
    pub max_health: u32,
    /// The roll for a blow.
    pub attack: Roll,
    /// What is taken off each blow received.
    pub defense: u32,
    /// What a roll to hit must reach.
    pub armor: u32,
    /// What the attack adds to its d20, if it needs a roll to hit.
    pub to_hit: Option<i32>,
    /// All that it is under, poison and stuns too. The numbers above are without these.
    pub conditions: Vec<ConditionView>,
    /// The poison in it.
    pub poison: u32,
    /// Whether a stun will cost its next turn.
    pub stunned: bool,
    /// Its extra defense for this round.
    pub block: u32,
    /// What this round's blows against it are multiplied by.
    pub exposed: u32,
    /// Its temporary health, which is lost before any other.
    pub temporary: u32,
    /// Under the tabletop's rules, all that it can run out of.
    #[cfg_attr(feature = "serde", serde(skip_serializing_if = "Vec::is_empty"))]
    pub supplies: Vec<SupplyView>,
    /// For a member with death saves who has fallen.
    #[cfg_attr(feature = "serde", serde(skip_serializing_if = "Option::is_none"))]
    pub fate: Option<Fate>,
}

/// A pool, the spell slots of one level, or the uses of a move.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct SupplyView {
    /// What it is called.
    pub name: String,
    /// For slots, their level.
    pub level: Option<u32>,
    /// How much is left.
    pub left: u32,
    /// How much there is when it is full.
    pub size: u32,
    /// When it is full again.
    pub refills: Refill,
}

/// How a member stands at 0 health. It displays as a player is told it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize), serde(tag = "is", rename_all = "snake_case"))]
#[non_exhaustive]
pub enum Fate {
    /// Making death saves. Any healing raises them.
    Dying {
        /// Three make them stable.
        passed: u32,
        /// Three kill them.
        failed: u32,
    },
    /// Out of danger, unless the battle is lost.
    Stable,
    /// Past raising.
    Dead,
}

impl fmt::Display for Fate {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Dying { passed, failed } => write!(f, "dying ({passed} passed, {failed} failed)"),
            Self::Stable => f.write_str("stable"),
            Self::Dead => f.write_str("dead"),
        }
    }
}

/// What the member to move still has, under the tabletop's rules.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct TurnLeft {
    /// Their actions.
    pub actions: u32,
    /// Their bonus action. `None` if they have no use for one.
    pub bonus: Option<bool>,
    /// Whether they may still spend a spell slot in this turn. `None` if they have no slots.
    pub slot: Option<bool>,
}

/// Something that lasts on a fighter.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct ConditionView {
    /// What to show beside the fighter: "poison 3", "stunned", "weakened for 2 turns".
    pub label: String,
    /// What an author's condition does, in words. Empty for the others.
    pub summary: String,
    /// What it means for the fighter.
    pub bearing: Bearing,
}

/// What a condition means for a fighter, by which to colour it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize), serde(rename_all = "snake_case"))]
pub enum Bearing {
    /// It costs health.
    Hurts,
    /// It has some other drawback.
    Hinders,
    /// It has none.
    Helps,
}

impl ConditionView {
    fn of(Dose { mark, level }: &Dose) -> Option<Self> {
        let summary = if let Mark::Own(nature) = mark { nature.summary() } else { String::new() };
        let effects = mark.effects();
        let bearing = if effects.iter().any(|effect| effect.change == Change::Hurt) {
            Bearing::Hurts
        } else if mark.is_drawback(*level) {
            Bearing::Hinders
        } else {
            Bearing::Helps
        };
        Some(Self { label: mark.label(*level)?, summary, bearing })
    }
}

impl FighterView {
    pub(crate) fn of(fighter: Fighter, marks: &[Dose]) -> Self {
        let level =
            |mark: Mark| marks.iter().find(|dose| dose.mark == mark).map_or(mark.rest(), |dose| dose.level);
        Self {
            conditions: marks.iter().filter_map(ConditionView::of).collect(),
            poison: level(Mark::Poison),
            stunned: level(Mark::Stun) > 0,
            block: level(Mark::Block),
            exposed: level(Mark::Exposed),
            temporary: level(Mark::Temporary),
            supplies: Vec::new(),
            fate: None,
            health: fighter.health(),
            max_health: fighter.max_health(),
            attack: fighter.attack(),
            defense: fighter.defense(),
            armor: fighter.stats().armor(),
            to_hit: fighter.stats().to_hit(),
        }
    }
}

/// The hero of a dungeon, or a member of a party.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct HeroView {
    /// Health and the other stats.
    #[cfg_attr(feature = "serde", serde(flatten))]
    pub fighter: FighterView,
    /// Their name.
    pub name: String,
    /// The heals left.
    pub heals: u32,
    /// How many items they carry; 0 in an encounter.
    pub carried: usize,
    /// The escapes left; 0 in an encounter.
    pub escapes: u32,
    /// Their skills, and then each different usable item carried.
    pub moves: Vec<MoveView>,
}

/// A monster in an arena, a room or an encounter.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct MonsterView {
    /// Health and the other stats.
    #[cfg_attr(feature = "serde", serde(flatten))]
    pub fighter: FighterView,
    /// Its place as written, which stays when others fall: among its room's monsters, the encounter's foes or the arena's
    /// spawns.
    pub id: usize,
    /// Its name.
    pub name: String,
    /// Its [`Label`]: what to show, and to type after `attack`. It stays the same all battle.
    pub label: String,
    /// Whether its name takes no "the".
    pub proper: bool,
    /// Its [kind](Foe::kind), by which to choose a picture.
    pub kind: String,
    /// Its description, which may be empty.
    pub description: String,
    /// What it can do beside striking, in words.
    pub ability: Option<String>,
    /// Whom it aims at in a party.
    pub picks: Targeting,
    /// The name of its next move, if it has announced one.
    pub announced: Option<String>,
}

impl MonsterView {
    pub(crate) fn of(
        foe: &Foe,
        id: usize,
        label: String,
        fighter: FighterView,
        announced: Option<String>,
    ) -> Self {
        Self {
            fighter,
            id,
            name: foe.name().into(),
            label,
            proper: foe.has_proper_name(),
            kind: foe.kind(),
            description: foe.description().into(),
            ability: foe.ability().map(Into::into),
            picks: foe.picks(),
            announced,
        }
    }
}

/// A skill, or a kind of usable item.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct MoveView {
    /// Its name.
    pub name: String,
    /// Its [`Label`]: what to show, and to type after `use`.
    pub label: String,
    /// What it does, in words.
    pub summary: String,
    /// The uses left, or `None` if there is no limit.
    pub uses: Option<u32>,
    /// The part of a turn that it takes.
    pub takes: Timing,
    /// Whether it is what a plain attack makes.
    pub plain: bool,
    /// The level of the spell slot that it needs.
    pub slot: Option<u32>,
    /// For a spell at a higher level, the place of the spell itself among the moves.
    pub base: Option<usize>,
}

impl MoveView {
    pub(crate) fn of(usable: &Move, label: Label<'_>, uses: Option<u32>) -> Self {
        Self {
            name: usable.name().into(),
            label: label.to_string(),
            summary: usable.summary(),
            uses,
            takes: usable.takes(),
            plain: usable.extras.plain,
            slot: usable.extras.slot,
            base: None,
        }
    }
}
