//! The games that the solver has a method for.

use alloc::sync::Arc;
use alloc::vec::Vec;
use core::fmt::Debug;

use crate::arena::{self, Position};
use crate::combat::{self, Fight};
use crate::dice::Dice;
use crate::dungeon::{Command, Dungeon, DungeonGame};
use crate::encounter::{self, Encounter, EncounterGame};
use crate::playout::{Player, Run, Tally};
use crate::solve::{ActionValue, Distribution, Odds, SolveError};

use super::Solver;

/// What a [`Solver`] can be asked about, and a [`Simulation`](crate::simulation::Simulation) can start from: a
/// [`Fight`], an arena [`Position`], a [`Dungeon`] or an [`Encounter`] from its start, or a game in one as it stands.
///
/// It is sealed. For a game of your own, see [`Analysis`](crate::solve::Analysis).
#[allow(private_bounds, reason = "this is what seals it")]
pub trait Solvable: Method<Self::State, Self::Action> {
    /// What a policy is shown.
    type State: Clone + Send + Sync + 'static;
    /// What a policy chooses.
    type Action: Clone + PartialEq + Debug + Send + Sync + 'static;
}

macro_rules! solvable {
    ($($game:ty => $state:ty, $action:ty;)*) => {$(
        impl Solvable for $game {
            type State = $state;
            type Action = $action;
        }
    )*};
}

solvable! {
    Fight => Fight, combat::Action;
    Position => Position, arena::Action;
    Dungeon => DungeonGame, Command;
    DungeonGame => DungeonGame, Command;
    Encounter => EncounterGame, encounter::Command;
    EncounterGame => EncounterGame, encounter::Command;
}

/// How a game answers each of the solver's questions.
pub(crate) trait Method<S, A> {
    fn odds(&self, solver: &mut Solver<S, A>) -> Result<Odds, SolveError>;
    fn actions(&self, solver: &mut Solver<S, A>) -> Result<Vec<ActionValue<A>>, SolveError>;
    fn chosen_action(&self, solver: &mut Solver<S, A>, dice: &mut dyn Dice) -> Result<Option<A>, SolveError>;
    fn rounds(&self, solver: &mut Solver<S, A>) -> Result<f64, SolveError>;
    fn health_left(&self, solver: &mut Solver<S, A>) -> Result<Distribution, SolveError>;
    fn player(&self, solver: Solver<S, A>) -> Result<Arc<dyn Player<S, A>>, SolveError>;

    /// `None` unless the solver keeps something for careful play.
    fn careful_games(&self, _solver: &mut Solver<S, A>, _run: Run) -> Result<Option<Tally>, SolveError> {
        Ok(None)
    }
}
