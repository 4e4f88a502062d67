//! An expected total, as the solver adds it up.

use super::value::{Margin, Range, Stall, Value};
use super::{Ending, Side};

/// Gains and costs are kept apart. Their sum is the scale of the rounding, and both are infinite if it is undefined.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Total {
    gains: f64,
    costs: f64,
}

impl Total {
    #[inline]
    pub(super) fn net(self) -> f64 {
        self.gains - self.costs
    }
}

impl Value for Total {
    type Stored = [f64; 2];

    const ZERO: Self = Self { gains: 0.0, costs: 0.0 };
    /// A policy is changed only for a gain, so if that makes it go round for ever, it gains for ever.
    const ENDLESS: Self = Self { gains: f64::INFINITY, costs: 0.0 };
    const IS_TOTAL: bool = true;

    #[inline]
    fn store(self) -> [f64; 2] {
        [self.gains, self.costs]
    }

    #[inline]
    fn load([gains, costs]: [f64; 2]) -> Self {
        Self { gains, costs }
    }

    #[inline]
    fn of_ending(_: Ending) -> Self {
        Self::ZERO
    }

    #[inline]
    fn of_reward(reward: f64) -> Self {
        if reward > 0.0 { Self { gains: reward, costs: 0.0 } } else { Self { gains: 0.0, costs: -reward } }
    }

    /// Where the game cannot end and nothing more is scored, the total stands. Any other stall is to be avoided,
    /// but an opponent who merely waits costs the player nothing, so to call that an endless cost would mislead.
    fn of_stall(Stall { rewards, closed, opposed, idle }: Stall<Self>) -> Self {
        let endless = |is: bool| if is { f64::INFINITY } else { 0.0 };
        let gains = rewards.gains > 0.0;
        let costs = rewards.costs > 0.0 || !closed || (gains && opposed);
        Self { gains: endless(gains || (costs && idle)), costs: endless(costs) }
    }

    #[inline]
    fn add(&mut self, weight: f64, other: Self) {
        self.gains += weight * other.gains;
        self.costs += weight * other.costs;
    }

    #[inline]
    fn divided(self, by: f64) -> Self {
        Self::load(self.store().map(|sum| sum / by))
    }

    #[inline]
    fn beats(self, other: Self, margin: Margin) -> bool {
        let size = self.size() + other.size();
        margin.exceeds(self.net(), other.net(), if size.is_finite() { size / 2.0 } else { 0.0 })
    }

    #[inline]
    fn score(self) -> f64 {
        self.net()
    }

    #[inline]
    fn size(self) -> f64 {
        self.gains + self.costs
    }

    #[inline]
    fn range(self) -> Range {
        match self.net() {
            f64::INFINITY => Range::Infinite(Side::Player),
            f64::NEG_INFINITY => Range::Infinite(Side::Opponent),
            net if net.is_nan() => Range::Undefined,
            _ => Range::Finite,
        }
    }
}
