//! What the solver needs of each of our games.

use alloc::vec::Vec;
use core::fmt::Debug;

use super::solver::{HasTables, Solver};
use crate::dice::Dice;
use crate::solve::{ActionValue, Distribution, Odds, Policy, Prepared, SolveError};

/// What a [`Solver`] can be asked about, and a [`Simulation`](crate::simulation::Simulation) can start from: a
/// [`Fight`](crate::combat::Fight), an arena [`Position`](crate::arena::Position), a
/// [`Dungeon`](crate::dungeon::Dungeon) or an [`Encounter`](crate::encounter::Encounter) from its start, or a game in
/// one as it stands.
///
/// It is sealed. For a game of your own, see [`Analysis`](crate::solve::Analysis).
#[allow(private_bounds, reason = "this is what seals it")]
pub trait Solvable: Method<Self::State, Self::Action> {
    /// What a policy is shown.
    type State: HasTables + Clone + Send + Sync + 'static;
    /// What a policy chooses.
    type Action: Clone + PartialEq + Debug + Send + Sync + 'static;
}

macro_rules! solvable {
    ($($game:ty),* => $state:ty, $action:ty) => {$(
        impl super::method::Solvable for $game {
            type State = $state;
            type Action = $action;
        }
    )*};
}
pub(super) use solvable;

/// How far a game has got.
pub(crate) enum Standing<'a, S> {
    /// Its opening has yet to be rolled.
    Unopened,
    Playing(&'a S),
    Over,
}

/// How a game answers each of the solver's exact questions, and who plays it.
pub(crate) trait Method<S: HasTables, A> {
    /// Whether an estimate may be wide, because what stands in for best play is too slow for thousands of games.
    const MAY_BE_ROUGH: bool = false;

    fn odds(&self, solver: &mut Solver<S, A>) -> Result<Odds, SolveError>;
    fn actions(&self, solver: &mut Solver<S, A>) -> Result<Vec<ActionValue<A>>, SolveError>;
    /// For a policy with no player of its own.
    fn chosen_action(&self, solver: &mut Solver<S, A>, dice: &mut dyn Dice) -> Result<Option<A>, SolveError>;
    fn rounds(&self, solver: &mut Solver<S, A>) -> Result<f64, SolveError>;
    fn health_left(&self, solver: &mut Solver<S, A>) -> Result<Distribution, SolveError>;

    fn standing(&self) -> Standing<'_, S>;

    /// Falls as the game gets easier to solve.
    fn size(&self) -> usize {
        0
    }

    /// Makes the solver one for this game. With `afresh`, it also frees what has been solved.
    fn adopt(&self, solver: &mut Solver<S, A>, afresh: bool);

    /// What plays in place of best play, past the budget.
    fn stand_in(&self) -> Policy<'static, S, A>;

    /// Any state of the game, for a policy to prepare its own player from.
    fn any_state(&self, solver: &mut Solver<S, A>) -> Result<S, SolveError>;

    /// For a policy with no player of its own. Best play takes the solver's tables.
    fn player(&self, solver: &mut Solver<S, A>, policy: Policy<'static, S, A>) -> Prepared<S, A>;

    /// The mistake, if there is one, of a policy that has a player of its own.
    fn mistake(&self, _policy: &Policy<'static, S, A>, _dice: &mut dyn Dice) -> Option<A> {
        None
    }
}
