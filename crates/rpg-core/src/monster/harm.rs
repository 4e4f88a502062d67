//! Damage, with its type.

use core::fmt;

use super::DamageType;
use crate::dice::Roll;

/// What a [`Move`](super::Move)'s blow rolls.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(rename_all = "snake_case"))]
#[non_exhaustive]
pub enum Damage {
    /// The fighter's own attack, boosts included.
    Attack,
    /// Just this roll, with no boost.
    Roll(Roll),
}

impl From<Roll> for Damage {
    fn from(roll: Roll) -> Self {
        Self::Roll(roll)
    }
}

impl Damage {
    /// For a fighter with some attack.
    #[inline]
    pub(crate) fn roll<'a>(&'a self, attack: &'a Roll) -> &'a Roll {
        if let Self::Roll(roll) = self { roll } else { attack }
    }
}

/// Damage of one type, or of none. It displays as a file writes it: "2d6+3 fire".
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(deny_unknown_fields))]
#[non_exhaustive]
pub struct Harm {
    /// What is rolled.
    pub damage: Damage,
    /// Only a fighter who resists `"all"` resists damage of no type.
    pub kind: Option<DamageType>,
}

impl Harm {
    /// Damage of a type.
    pub fn new(damage: impl Into<Damage>, kind: DamageType) -> Self {
        Self { damage: damage.into(), kind: Some(kind) }
    }

    /// The most that it can come to, where it is a roll of its own.
    pub(crate) fn most(&self) -> u32 {
        self.damage.roll(&Roll::fixed(0)).most()
    }
}

impl<D: Into<Damage>> From<D> for Harm {
    fn from(damage: D) -> Self {
        Self { damage: damage.into(), kind: None }
    }
}

impl fmt::Display for Harm {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.damage {
            Damage::Attack => f.write_str("attack"),
            Damage::Roll(roll) => write!(f, "{roll}"),
        }?;
        self.kind.map_or(Ok(()), |kind| write!(f, " {kind}"))
    }
}
