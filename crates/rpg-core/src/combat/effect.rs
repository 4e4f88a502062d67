//! What lasts on a fighter, as data. Each [`Mark`] is a counter, and a list of effects that hold while that is set.

use alloc::format;
use alloc::string::String;
use alloc::sync::Arc;
use alloc::vec::Vec;

use self::Amount::{Level, Number};
use self::Change::{Armor, Attack, Defense, End, Fade, Heal, Hurt, LoseTurn, Multiply, ToHit};
use self::Trigger::{IsStruck, RoundEnds, Strikes, TurnBegins, TurnEnds};
use crate::dice::Roll;
use crate::monster::{Condition, Foe, Move, Timing, Trait};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Trigger {
    /// The only one whose amounts may be rolled.
    TurnBegins,
    TurnEnds,
    RoundEnds,
    Strikes,
    IsStruck,
}

/// On one trigger, changes come in this order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Change {
    Heal,
    Hurt,
    LoseTurn,
    /// The mark's level falls.
    Fade,
    End,
    /// This and the rest modify a blow.
    ToHit,
    Armor,
    Attack,
    Multiply,
    Defense,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Amount {
    /// The mark's own.
    Level,
    Number(i32),
    Roll(Roll),
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Effect {
    pub trigger: Trigger,
    pub change: Change,
    pub amount: Amount,
}

/// Something that a fighter can have a level of.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(rename_all = "snake_case"))]
pub(crate) enum Mark {
    Poison,
    Stun,
    Block,
    Exposed,
    /// An author's condition. Its level is the turns left.
    Own(Arc<Trait>),
    /// By the move of several targets that is under way.
    #[cfg_attr(feature = "serde", serde(skip_deserializing))]
    Struck,
    /// A member who has fallen and been revived. It outlasts the battle.
    Raised,
    /// A member who lost their last turn, and so cannot be made to skip more.
    Idle,
    /// The rest are the tabletop's. This has a bit for each fighter, from the place `first`, that is a source of a
    /// condition, or whose next turn's end will end it.
    Sources {
        nature: Arc<Trait>,
        first: u8,
        is_due: bool,
    },
    Spent(Spent),
    /// Its place in the order of turns, which like foes share.
    Rank,
    Used(Timing),
    /// It has an action to spare.
    Surge,
    /// It has spent a slot in this turn.
    Cast,
    Surprised,
    HasMoved,
    HasAttacked,
    /// Health.
    Temporary,
    /// Off its maximum health.
    Withered,
    /// Death saves.
    Passed,
    Failed,
    Dead,
    /// Nothing raises it.
    Subdued,
}

/// What some of has been spent.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(rename_all = "snake_case"))]
pub(crate) enum Spent {
    /// By its folded name.
    Pool(String),
    /// By their level.
    Slots(u32),
    /// These two are by the move's place. A member's uses are counted apart.
    Uses(usize),
    Charge(usize),
    /// By its place among the traits that have uses.
    Trait(usize),
}

/// A mark at a level.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(deny_unknown_fields))]
pub(crate) struct Dose {
    pub mark: Mark,
    pub level: u32,
}

const fn on(trigger: Trigger, change: Change, amount: Amount) -> Effect {
    Effect { trigger, change, amount }
}

const FADES: Effect = on(TurnEnds, Fade, Number(1));
const SKIPS: Effect = on(TurnBegins, LoseTurn, Number(1));

impl Effect {
    pub(super) fn regeneration(health: u32) -> Option<Self> {
        (health > 0).then_some(on(RoundEnds, Heal, Number(health as i32)))
    }

    /// 1 if it is good for its bearer, -1 if it is bad, and otherwise 0.
    pub(crate) fn sign(self, level: u32) -> i32 {
        match (self.change, self.amount) {
            (Fade | End, _) => 0,
            (Hurt | LoseTurn, _) => -1,
            (Multiply, _) => 1 - level.min(2) as i32,
            (_, Number(number)) => number.signum(),
            (_, Level | Amount::Roll(_)) => 1,
        }
    }
}

impl Mark {
    pub(crate) fn effects(&self) -> Vec<Effect> {
        match self {
            Self::Poison => [on(RoundEnds, Hurt, Level), on(RoundEnds, Fade, Number(1))].into(),
            Self::Stun => [SKIPS, FADES].into(),
            Self::Block => [on(IsStruck, Defense, Level), on(RoundEnds, End, Level)].into(),
            Self::Exposed => [on(IsStruck, Multiply, Level), on(RoundEnds, End, Level)].into(),
            Self::Idle => [FADES].into(),
            Self::Own(nature) => {
                let changes = [
                    (Strikes, Attack, nature.attack),
                    (Strikes, ToHit, nature.to_hit),
                    (IsStruck, Defense, nature.defense),
                    (IsStruck, Armor, nature.armor),
                ];
                let changes = changes.into_iter().filter(|&(.., number)| number != 0);
                changes
                    .map(|(trigger, change, number)| on(trigger, change, Number(number)))
                    .chain(nature.hurt.map(|roll| on(TurnBegins, Hurt, Amount::Roll(roll))))
                    .chain(nature.heal.map(|roll| on(TurnBegins, Heal, Amount::Roll(roll))))
                    .chain(nature.skips.then_some(SKIPS))
                    .chain(nature.fades.then_some(FADES))
                    .collect()
            }
            _ => Vec::new(),
        }
    }

    /// What a player is shown of it, if anything.
    pub(super) fn label(&self, level: u32) -> Option<String> {
        Some(match self {
            Self::Poison => format!("poison {level}"),
            Self::Stun => "stunned".into(),
            Self::Block => format!("blocks {level}"),
            Self::Exposed => format!("takes ×{level}"),
            Self::Own(nature) => Condition::phrase(&nature.name, nature.fades.then_some(level)),
            Self::Surprised => "surprised".into(),
            Self::Temporary => format!("{level} temporary HP"),
            Self::Withered => format!("maximum HP -{level}"),
            _ => return None,
        })
    }

    /// Whether it is bad for its bearer, at some level.
    pub(crate) fn is_drawback(&self, level: u32) -> bool {
        match self {
            Self::Own(nature) => nature.is_drawback(),
            Self::Surprised | Self::Withered => true,
            _ => self.effects().iter().any(|effect| effect.sign(level) < 0),
        }
    }

    /// For a member.
    pub(super) fn outlasts_a_fall(&self) -> bool {
        matches!(
            self,
            Self::Spent(_)
                | Self::Raised
                | Self::Withered
                | Self::HasMoved
                | Self::HasAttacked
                | Self::Used(Timing::Reaction)
        )
    }

    pub(crate) fn outlasts_the_battle(&self) -> bool {
        matches!(self, Self::Spent(_) | Self::Raised | Self::Dead)
    }

    /// The level of a fighter who does not have it.
    #[inline]
    pub(crate) fn rest(&self) -> u32 {
        u32::from(matches!(self, Self::Exposed))
    }

    pub(crate) fn at(self, level: u32) -> Dose {
        Dose { mark: self, level }
    }
}

impl Condition {
    pub(super) fn mark(&self) -> Mark {
        Mark::Own(self.nature.clone())
    }

    /// The turn in which a fighter gives itself a condition is not one of the condition's.
    pub(super) fn level(&self, is_own_turn: bool) -> u32 {
        self.turns + u32::from(is_own_turn && self.nature.fades)
    }
}

impl Move {
    /// The most of each mark that it can leave on an enemy.
    pub(super) fn marks_on_enemies(&self) -> impl Iterator<Item = Dose> {
        let own = self.inflicts.as_ref().map(|condition| condition.mark().at(condition.level(false)));
        let struck = Mark::Struck.at((self.targets > 1).into());
        [Mark::Poison.at(self.poison), Mark::Stun.at(self.stun.hits().min(1)), struck].into_iter().chain(own)
    }

    /// The same for its user or, if it is for an ally, for any of that side.
    pub(super) fn marks_on_friends(&self) -> impl Iterator<Item = Dose> {
        let own = self.gains.as_ref().map(|condition| condition.mark().at(condition.level(true)));
        self.stance().into_iter().chain([Mark::Raised.at(self.revive.into())]).chain(own)
    }

    /// How it leaves its user for the rest of the round.
    pub(super) fn stance(&self) -> [Dose; 2] {
        [Mark::Block.at(self.block), Mark::Exposed.at(self.exposed)]
    }
}

impl Foe {
    /// What its code could leave on an enemy, beside what its moves say.
    pub(super) fn marks_by_code(&self) -> impl Iterator<Item = Dose> {
        [Mark::Poison.at(u32::MAX), Mark::Stun.at(1)].into_iter().filter(|_| !self.has_known_code())
    }
}
