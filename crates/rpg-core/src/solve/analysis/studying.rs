//! The exact parts of a [`Study`](crate::simulation::Study).

use alloc::sync::Arc;

use super::Analysis;
use super::questions::expected;
use crate::solve::budget::Meter;
use crate::solve::exact::ExactSolver;
use crate::solve::table::{Guarantees, Table};
use crate::solve::ties::Ties;
use crate::solve::total::Total;
use crate::solve::transitions::{Reward, Transitions};
use crate::solve::{
    Budget, ExhaustiveDice, Forbidding, Measure, Rules, Side, SolveError, Totals, TreeSearch, total_flow,
};

impl<'a, R: Rules, M: Measure> Analysis<'a, R, M> {
    /// The odds or the total, which may be infinite.
    pub(crate) fn value(&mut self, state: &R::State) -> Result<M, SolveError> {
        let sum = self.ask(|solver| solver.solve(state))?;
        M::defined(sum, self.negated)
    }

    /// How many of a side's actions in a game pass a test, on average. It may be infinite.
    pub(crate) fn mean_count(
        &mut self,
        state: &R::State,
        side: Side,
        test: &dyn Fn(&R::State, &R::Action) -> bool,
    ) -> Result<f64, SolveError> {
        self.follow(state, |game, dice, _| {
            let count = |state: &R::State, action: &R::Action, _: &R::State| {
                f64::from(game.rules.mover(state) == side && test(state, action))
            };
            expected(game, state, &count, dice).map(Total::net)
        })
    }

    pub(crate) fn totals(
        &mut self,
        state: &R::State,
        reward: &Reward<'_, R::State, R::Action>,
    ) -> Result<Totals, SolveError> {
        let mean = self.follow(state, |game, dice, _| expected(game, state, reward, dice))?.net();
        self.follow(state, |game, dice, _| {
            total_flow::totals(Transitions { reward: Some(reward), ..game }, state, mean, dice)
        })
    }

    /// Shows every action that best play weighs, in all that can follow a state. Some come many times.
    pub(crate) fn survey(
        &self,
        state: &R::State,
        visit: &dyn Fn(&R::State, &R::Action),
    ) -> Result<(), SolveError> {
        let nothing = |state: &R::State, action: &R::Action, _: &R::State| {
            visit(state, action);
            0.0
        };
        let mut dice = ExhaustiveDice::new(Meter::new(&self.budget));
        let mut table = Table::<_, Total>::new(&self.rules, &mut dice.meter)?;
        table.forgets = self.forgets;
        let game = Transitions { reward: Some(&nothing), ..self.transitions() };
        ExactSolver::new(game, &mut table, &mut dice).solve(state).map(drop)
    }

    /// A copy with nothing solved, of the game without some actions.
    pub(crate) fn forbidding<'s>(
        &'s self,
        is_forbidden: &'s (dyn Fn(&R::State, &R::Action) -> bool + Sync),
    ) -> Analysis<'a, Forbidding<'s, R>, M> {
        // The test sees the whole state, so it may tell one turn from another.
        let guarantees = Guarantees { turns_are_alike: false, ..self.guarantees };
        Analysis { guarantees, ..self.for_rules(Forbidding { rules: &self.rules, is_forbidden }) }
    }

    /// The same analysis with a trifle charged for each step. Best play for a total then keeps away from where the game
    /// cannot end, and changes in nothing else.
    pub(crate) fn charging_steps(self) -> Self
    where
        R::State: 'a,
        R::Action: 'a,
    {
        let Some(reward) = self.reward.clone() else { return self };
        let charged = move |before: &R::State, action: &R::Action, after: &R::State| {
            reward(before, action, after) - 1e-100
        };
        Self { reward: Some(Arc::new(charged)), table: None, ties: [Ties::NONE; 2], ..self }
    }

    /// Forgets what it has solved, if as much again would not fit the budget.
    pub(crate) fn make_room(&mut self) {
        if self.bytes() > self.budget.memory() / 2 {
            (self.table, self.ties) = (None, [Ties::NONE; 2]);
        }
    }

    /// A search with the same aim, to stand in for best play.
    pub(crate) fn search(&self) -> TreeSearch<'a, &R>
    where
        R::State: 'a,
        R::Action: 'a,
    {
        let search = match self.reward.clone() {
            Some(reward) => {
                TreeSearch::highest(&self.rules, move |before, action, after| reward(before, action, after))
            }
            None => TreeSearch::new(&self.rules),
        };
        search.for_rules(&self.rules)
    }

    /// What a step adds to the total that is played for, as the user wrote it.
    pub(crate) fn score(&self, before: &R::State, action: &R::Action, after: &R::State) -> f64 {
        let reward = self.reward.as_ref().map_or(0.0, |reward| reward(before, action, after));
        if self.negated { -reward } else { reward }
    }

    /// Whether a side wants the player's chance, or the total, to be high.
    pub(crate) fn wants_more(&self, side: Side) -> bool {
        self.negated == (side == Side::Opponent)
    }

    /// Whether a side would know what to do if one of its actions were gone.
    pub(crate) fn adapts(&self, side: Side) -> bool {
        self.plays_best(side) || self.policies[side as usize].is_random()
    }

    pub(crate) fn budget(&self) -> &Budget {
        &self.budget
    }
}
