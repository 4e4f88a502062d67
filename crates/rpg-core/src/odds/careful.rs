//! The policy for games that are too large to solve.

use crate::Game;
use crate::dungeon::odds::Heuristic;
use crate::dungeon::{self, DungeonGame};
use crate::encounter::odds::Careful;
use crate::encounter::{self, EncounterGame};
use crate::solve::Policy;

/// What an encounter's careful play is known by.
pub(super) struct ByPractice;

pub(crate) trait HasCarefulPlay: Game {
    fn careful() -> Policy<'static, Self, Self::Command>;
}

impl HasCarefulPlay for DungeonGame {
    fn careful() -> Policy<'static, Self, dungeon::Command> {
        Heuristic::Careful.policy()
    }
}

impl HasCarefulPlay for EncounterGame {
    fn careful() -> Policy<'static, Self, encounter::Command> {
        Policy::custom(|game: &Self| Careful::new(game.encounter()).command(game)).tagged(&ByPractice)
    }
}

#[allow(private_bounds, reason = "only our own games have it")]
impl<G: HasCarefulPlay<Command = C>, C> Policy<'static, G, C> {
    /// Nearly the best play, in a dungeon or an encounter of any size. What it wins is a floor under the best chance.
    ///
    /// It prepares within the budget: in a dungeon by solving a simpler one, and in an encounter by practice. So give it to
    /// [`Simulation::new`](crate::simulation::Simulation::new), or ask a [`Solver`](super::Solver) for its
    /// [`chosen_action`](super::Solver::chosen_action). It has no exact odds. Anywhere else it cannot prepare, and goes by
    /// rules of thumb.
    pub fn careful() -> Self {
        G::careful()
    }
}
