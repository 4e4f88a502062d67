//! Where a node can lead, and how likely each way is.

use alloc::string::ToString;

use super::model::{Node, Phase};
use super::odometer::Odometer;
use super::policy::Kind;
use super::{OddsError, Policy, Solvable};

pub(super) struct Expander<'a, S: Solvable> {
    /// Supplies the rules, and is moved to each node that a custom policy is asked about.
    pub game: &'a mut S,
    pub policy: &'a Policy<S>,
    pub odometer: &'a mut Odometer,
}

impl<S: Solvable> Expander<'_, S> {
    /// Calls `visit` with each outcome's branch, chance and node.
    ///
    /// With best play a branch is an action's place in the list of actions. Everywhere else there is only branch 0.
    #[inline]
    pub(super) fn expand(
        &mut self,
        node: Node,
        mut visit: impl FnMut(u8, f64, Node) -> Result<(), OddsError>,
    ) -> Result<(), OddsError> {
        match (node.phase, &self.policy.0) {
            (Phase::Won | Phase::Lost, _) => Ok(()),
            (Phase::Choose, Kind::Custom(choose)) => {
                self.game.go_to(node);
                let action = choose(self.game);
                if !self.game.allows(node, action) {
                    return Err(OddsError::IllegalAction(action.to_string()));
                }
                self.odometer
                    .each(|dice| self.game.act(node, action, dice), |chance, next| visit(0, chance, next))
            }
            (Phase::Choose, kind) => {
                let legal = || (0..).zip(S::ACTIONS).filter(|&(_, &action)| self.game.allows(node, action));
                let best = matches!(kind, Kind::Best);
                let share = if best { 1.0 } else { 1.0 / legal().count() as f64 };
                legal().try_for_each(|(branch, &action)| {
                    let branch = if best { branch } else { 0 };
                    let step = |dice: &mut dyn crate::dice::Dice| self.game.act(node, action, dice);
                    self.odometer.each(step, |chance, next| visit(branch, share * chance, next))
                })
            }
            _ => self
                .odometer
                .each(|dice| self.game.proceed(node, dice), |chance, next| visit(0, chance, next)),
        }
    }
}
