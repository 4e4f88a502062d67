//! What a question can be about.

use core::fmt::{Debug, Display};

use crate::Setup;
use crate::arena::{self, Position};
use crate::combat::{self, Fight, Method, Start};
use crate::dice::SeededDice;
use crate::dungeon::{self, Dungeon, DungeonGame};
use crate::encounter::{self, Encounter, EncounterGame};

/// What a [`Solver`](super::Solver) can be asked about, and a [`Simulation`](crate::simulation::Simulation) can start
/// from: a [`Fight`], an arena [`Position`], a [`Dungeon`] or an [`Encounter`] from its start, or a game in one as it
/// stands.
///
/// It is sealed. For a game of your own, see [`Analysis`](crate::solve::Analysis).
#[allow(private_bounds, reason = "this is what seals it")]
pub trait Solvable: ToStart<Self::State> {
    /// What a policy is shown.
    type State: Method<Action = Self::Action> + Clone + Send + Sync + 'static;
    /// What a policy chooses.
    type Action: Clone + PartialEq + Debug + Display + Send + Sync + 'static;
}

macro_rules! solvable {
    ($($game:ty),* => $state:ty, $action:ty) => {$(
        impl Solvable for $game {
            type State = $state;
            type Action = $action;
        }
    )*};
}

solvable!(Fight => Fight, combat::Action);
solvable!(Position => Position, arena::Action);
solvable!(Dungeon, DungeonGame => DungeonGame, dungeon::Command);
solvable!(Encounter, EncounterGame => EncounterGame, encounter::Command);

pub(crate) trait ToStart<G> {
    fn to_start(&self) -> Start<G>;
}

impl<G: Method> ToStart<G> for G {
    fn to_start(&self) -> Start<G> {
        Start::at(self)
    }
}

impl ToStart<DungeonGame> for Dungeon {
    fn to_start(&self) -> Start<DungeonGame> {
        Start { state: self.start(&mut SeededDice::new(0)), is_opened: false }
    }
}

impl ToStart<EncounterGame> for Encounter {
    fn to_start(&self) -> Start<EncounterGame> {
        EncounterGame::unopened(self)
    }
}
