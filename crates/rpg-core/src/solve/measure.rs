//! The two things that best play can be for, and how the solver's sums become them.

use core::cmp::Ordering;
use core::fmt::Debug;

use super::total::Total;
use super::value::{Range, Value};
use super::{Odds, SolveError};

/// What an [`Analysis`](super::Analysis) values states in: [`Odds`], or an expected total as an `f64`. It is sealed.
#[allow(private_bounds, reason = "this is what seals it")]
pub trait Measure: Copy + Debug + Summed {}

impl Measure for Odds {}
impl Measure for f64 {}

pub(super) trait Summed: Sized {
    type Sum: Value;

    fn of(sum: Self::Sum, negated: bool) -> Self;
    /// From the worst for the player to the best.
    fn order(a: Self::Sum, b: Self::Sum) -> Ordering;

    fn defined(sum: Self::Sum, negated: bool) -> Result<Self, SolveError> {
        if sum.range() == Range::Undefined {
            Err(SolveError::EndlessTotal)
        } else {
            Ok(Self::of(sum, negated))
        }
    }

    fn finite(sum: Self::Sum, negated: bool) -> Result<Self, SolveError> {
        if sum.range() == Range::Finite { Ok(Self::of(sum, negated)) } else { Err(SolveError::EndlessTotal) }
    }
}

impl Summed for Odds {
    type Sum = Self;

    fn of(sum: Self, _: bool) -> Self {
        sum
    }

    fn order(a: Self, b: Self) -> Ordering {
        a.win().total_cmp(&b.win()).then(b.loss().total_cmp(&a.loss()))
    }
}

impl Summed for f64 {
    type Sum = Total;

    /// Subtracted from 0 and not negated, so that a total of nothing does not print as -0.
    fn of(sum: Total, negated: bool) -> Self {
        if negated { 0.0 - sum.net() } else { sum.net() }
    }

    fn order(a: Total, b: Total) -> Ordering {
        a.net().total_cmp(&b.net())
    }
}
