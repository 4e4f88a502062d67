//! A cycle's values, less those that have been found for it.
//!
//! A way that is left once in a billion steps gains a billionth of its worth in each, and rounding hides that beside
//! a value of 0.5. So each step is rewarded with only the change that it makes in the values found. What those rewards
//! add up to is what the values still lack, and it keeps its own digits.

use super::component::Component;
use crate::solve::SolveError;
use crate::solve::budget::Meter;
use crate::solve::total::Total;
use crate::solve::value::{Margin, Range, Value};

/// A branch that leaves more often than this is taken too few times to gain much.
const RARELY: f64 = 1e-3;

/// Whether a branch that is not taken looks as good as the one that is, and could lead to a better way out.
pub(super) fn may_hide_a_gain<V: Value>(
    component: &Component<V>,
    policy: &[u32],
    values: &[V],
    margin: Margin,
) -> bool {
    if values.iter().any(|value| value.range() != Range::Finite) {
        return false;
    }
    let ways_out = component.branches.iter().filter(|branch| branch.leak > 0.0);
    let scores = ways_out.map(|branch| branch.exit.score() / branch.leak);
    let (least, most) =
        scores.fold((f64::MAX, f64::MIN), |(least, most), score| (least.min(score), most.max(score)));
    (0..component.len()).any(|node| {
        let (side, value) = (component.side(node), values[node]);
        let room =
            if side == crate::solve::Side::Player { most - value.score() } else { value.score() - least };
        let is_close = |branch: u32| {
            branch != policy[node]
                && component.branch(branch).leak < RARELY
                && !value.is_preferred(component.value(branch, values), side, margin)
        };
        (V::IS_TOTAL || room > 1e-11) && component.choices(node).any(is_close)
    })
}

/// The same nodes and branches, in the same order.
pub(super) fn component<V: Value>(
    component: &Component<V>,
    values: &[V],
    meter: &mut Meter,
) -> Result<Component<Total>, SolveError> {
    let mut residuals = Component::default();
    for (node, own) in values.iter().map(|value| value.score()).enumerate() {
        for number in component.choices(node) {
            let branch = component.branch(number);
            let mut change = branch.exit.score() - branch.leak * own;
            for link in component.links(number) {
                change += link.chance * (values[link.to as usize].score() - own);
                residuals.add_link(link.chance, link.to, meter)?;
            }
            residuals.end_branch(branch.action, Total::of_reward(change), branch.leak, meter)?;
        }
        residuals.end_node(component.side(node), meter)?;
    }
    // The branch of the stalled nodes, whose value is fixed.
    residuals.end_branch(0, Total::ZERO, 1.0, meter)?;
    Ok(residuals)
}
