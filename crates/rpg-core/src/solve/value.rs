//! What the solver adds up: odds, or an expected total.

use super::{Ending, Side};

/// How much better a value must be for the difference not to be rounding.
#[derive(Clone, Copy)]
pub(crate) struct Margin {
    /// As a share of the values compared.
    pub share: f64,
    /// And beyond that, as an amount.
    pub floor: f64,
}

impl Margin {
    pub(crate) const NONE: Self = Self { share: 0.0, floor: 0.0 };
    pub(crate) const ROUNDING: Self = Self { share: 1e-13, floor: 0.0 };
    /// Within this, two actions are as good as each other.
    pub(crate) const AS_GOOD: Self = Self { share: 4e-12, floor: 0.0 };

    /// Whether `more` is clearly more than `less`, which are both made of terms that add up to about `size`.
    #[inline]
    pub(super) fn exceeds(self, more: f64, less: f64, size: f64) -> bool {
        more - less > size * self.share + self.floor
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Range {
    Finite,
    /// Infinite, in this side's favour.
    Infinite(Side),
    Undefined,
}

/// What is known of states that the player cannot be sure of leaving.
pub(crate) struct Stall<V> {
    /// The rewards of the actions that stay, added up.
    pub rewards: V,
    /// Whether no action at all leads out.
    pub closed: bool,
    pub opposed: bool,
    /// Whether the opponent can be kept there, or stay, with nothing more scored.
    pub idle: bool,
}

/// A few sums that are never negative. Nothing is subtracted on the way, so each keeps its digits.
///
/// The defaults are those of a chance.
pub(crate) trait Value: Copy {
    /// An array, because a large table of zeroed arrays takes no memory until it is touched.
    type Stored: Copy + Default + Send + Sync;

    /// The start of a sum.
    const ZERO: Self;
    /// What a policy that goes round for ever is worth.
    const ENDLESS: Self;
    /// Whether steps have rewards, so that a value can be infinite.
    const IS_TOTAL: bool = false;

    fn store(self) -> Self::Stored;
    fn load(stored: Self::Stored) -> Self;

    fn of_ending(ending: Ending) -> Self;
    fn add(&mut self, weight: f64, other: Self);
    fn divided(self, by: f64) -> Self;
    /// Whether it is clearly better for the player.
    fn beats(self, other: Self, margin: Margin) -> bool;
    /// What the player chiefly wants more of.
    fn score(self) -> f64;

    /// With the rounding of a finished sum taken out, where that can be done.
    #[inline]
    fn normal(self) -> Self {
        self
    }

    fn of_reward(_: f64) -> Self {
        Self::ZERO
    }

    fn of_stall(_: Stall<Self>) -> Self {
        Self::ENDLESS
    }

    /// Its sums together.
    fn size(self) -> f64 {
        1.0
    }

    #[inline]
    fn range(self) -> Range {
        Range::Finite
    }

    /// Whether a side would rather have it. An undefined value is always taken, so that it spoils the answer.
    #[inline]
    fn is_preferred(self, other: Self, by: Side, margin: Margin) -> bool {
        match by {
            _ if self.range() == Range::Undefined => true,
            Side::Player => self.beats(other, margin),
            Side::Opponent => other.beats(self, margin),
        }
    }
}
