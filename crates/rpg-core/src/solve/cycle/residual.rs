//! A cycle's values, less those that have been found for it.
//!
//! A way that is left once in a billion steps gains a billionth of its worth in each, and rounding hides that beside
//! a value of 0.5. So each step is rewarded with only the change that it makes in the values found. What those rewards
//! add up to is what the values still lack, and it keeps its own digits.

use core::cell::OnceCell;

use super::component::Component;
use crate::solve::budget::Meter;
use crate::solve::total::Total;
use crate::solve::value::{Margin, Range, Value};
use crate::solve::{Side, SolveError};

/// A branch that leaves more often than this is taken too few times to gain much.
const RARELY: f64 = 1e-3;

/// Whether a branch that is not taken looks as good as the one that is, and could lead to a better way out.
pub(super) fn may_hide_a_gain<V: Value>(
    component: &Component<V>,
    policy: &[u32],
    values: &[V],
    margin: Margin,
) -> bool {
    let ends = OnceCell::new();
    let ends = || {
        ends.get_or_init(|| {
            let ways_out = component.branches.iter().filter(|branch| branch.leak > 0.0);
            let scores = ways_out.map(|branch| branch.exit.score() / branch.leak);
            scores.fold(f64::MAX..f64::MIN, |ends, score| ends.start.min(score)..ends.end.max(score))
        })
    };
    let mut rare = (0..).zip(&component.branches).filter(|(_, branch)| branch.leak < RARELY);
    let may_gain = rare.any(|(number, branch)| {
        let node = branch.node as usize;
        if policy[node] == number {
            return false;
        }
        let (side, value) = (component.side(node), values[node]);
        let room =
            || if side == Side::Player { ends().end - value.score() } else { value.score() - ends().start };
        !value.is_preferred(component.value(number, values), side, margin) && (V::IS_TOTAL || room() > 1e-11)
    });
    may_gain && values.iter().all(|value| value.range() == Range::Finite)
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
