//! What a monster means to do. The engine works out the result.

use core::num::NonZeroU8;

/// A monster's move: a hit, a miss or no blow at all, with whatever else it does.
///
/// A hit deals `max(1, points × multipliers − the hero's defense)`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[must_use]
pub struct Strike {
    pub(crate) points: Option<u64>,
    pub(crate) healing: u32,
    pub(crate) drains: bool,
    pub(crate) critical: bool,
    pub(crate) misses: bool,
    pub(crate) poison: u32,
    pub(crate) stuns: bool,
    /// Whether the conditions of its move take hold.
    pub(crate) inflicts: bool,
    pub(crate) gains: bool,
    /// The points that are halved if it misses or is dodged.
    pub(crate) glancing: Option<u32>,
    /// The damage that its move has rolled once for all its targets.
    pub(crate) shared: Option<u32>,
    pub(crate) patient: Patient,
    /// The place of a monster's move: one to roll or, once rolled, one that has more to it than this.
    pub(crate) using: Option<MovePlace>,
}

/// Counted from 1, which leaves a strike without padding. To copy padding stalls a processor.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct MovePlace(NonZeroU8);

impl MovePlace {
    #[inline]
    pub(crate) fn get(self) -> usize {
        usize::from(self.0.get() - 1)
    }
}

/// Whom a move may heal.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Patient {
    User,
    Standing,
    StandingOrFallen,
}

impl Strike {
    /// A blow of so many points, usually [`Turn::roll_attack`](super::Turn::roll_attack).
    #[inline]
    pub const fn hit(points: u32) -> Self {
        Self { points: Some(points as u64), ..Self::no_blow() }
    }

    /// A blow that fails: the hero loses nothing, and is neither poisoned nor stunned.
    #[inline]
    pub const fn miss() -> Self {
        Self { misses: true, ..Self::no_blow() }
    }

    /// A move that is no blow, and so no miss either: winding up, say, or a spell that only poisons.
    #[inline]
    pub const fn no_blow() -> Self {
        Self {
            points: None,
            healing: 0,
            drains: false,
            critical: false,
            misses: false,
            poison: 0,
            stuns: false,
            inflicts: false,
            gains: false,
            glancing: None,
            shared: None,
            patient: Patient::User,
            using: None,
        }
    }

    /// The move at a place in [`Monster::moves`](super::Monster::moves), which the engine tells, rolls and carries
    /// out. Its weight and `then` play no part. The methods below do not change it. With no such move, nothing happens.
    #[inline]
    pub fn using(place: usize) -> Self {
        let place = u8::try_from(place).ok().and_then(|place| NonZeroU8::MIN.checked_add(place));
        Self { using: place.map(MovePlace), ..Self::no_blow() }
    }

    /// Multiplies the points, before defense.
    #[inline]
    pub fn times(self, multiplier: u32) -> Self {
        Self { points: self.points.map(|points| points.saturating_mul(multiplier.into())), ..self }
    }

    /// Doubles the points, and tells the player that the blow was critical.
    #[inline]
    pub fn critical(self) -> Self {
        Self { critical: true, ..self.times(2) }
    }

    /// Also heals the monster by so much, up to its full health.
    #[inline]
    pub const fn healing(self, health: u32) -> Self {
        Self { healing: self.healing.saturating_add(health), ..self }
    }

    /// Also heals the monster by the health that the hero loses to the blow.
    #[inline]
    pub const fn draining(self) -> Self {
        Self { drains: true, ..self }
    }

    /// Also raises the hero's poison to this, if it is lower.
    #[inline]
    pub const fn poisoning(self, poison: u32) -> Self {
        Self { poison: if self.misses { 0 } else { poison }, ..self }
    }

    /// Also stuns the hero. Once a whole party is stunned, the monsters make a second move each, which cannot stun.
    #[inline]
    pub const fn stunning(self) -> Self {
        Self { stuns: !self.misses, ..self }
    }
}

/// A monster's answer to the hero's blow.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Guard {
    /// The blow lands, less the monster's defense.
    #[default]
    Take,
    /// The blow deals 0.
    Dodge,
    /// The blow lands against this much extra defense, and still deals at least 1.
    Block(u32),
}
