//! The policy for games that are too large to solve.

use alloc::boxed::Box;
use alloc::sync::Arc;

use crate::Game;
use crate::dungeon::{self, DungeonGame, DungeonPlayer};
use crate::encounter::odds::EncounterPlayer;
use crate::encounter::{self, EncounterGame};
use crate::solve::{Agent, Budget, Decide, Kind, Policy, Prepared, SolveError, Stream};

pub(crate) trait HasCarefulPlay: Game {
    fn prepare(&self, mistakes: f64, budget: &Budget) -> Prepared<Self, Self::Command>;
}

impl HasCarefulPlay for DungeonGame {
    fn prepare(&self, mistakes: f64, budget: &Budget) -> Prepared<Self, dungeon::Command> {
        Ok(Box::new(DungeonPlayer::careful(&self.dungeon, mistakes, budget)?))
    }
}

impl HasCarefulPlay for EncounterGame {
    fn prepare(&self, mistakes: f64, budget: &Budget) -> Prepared<Self, encounter::Command> {
        Ok(Box::new(EncounterPlayer::careful(self.encounter(), mistakes, budget)?))
    }
}

struct Careful;

impl<G: HasCarefulPlay> Agent<G, G::Command> for Careful {
    /// To choose unprepared would be weaker play under the same name.
    fn begin(&self, _: Stream) -> Decide<'_, G, G::Command> {
        Box::new(|_| {
            Err(SolveError::Unsupported(
                "careful play is prepared for a whole dungeon or encounter, and has no exact odds; give that to \
                 `Simulation::new` or `Solver::odds_or_estimate`",
            ))
        })
    }

    fn work(&self) -> Option<u64> {
        None
    }

    fn prepare(&self, game: &G, mistakes: f64, budget: &Budget) -> Option<Prepared<G, G::Command>> {
        Some(game.prepare(mistakes, budget))
    }
}

#[allow(private_bounds, reason = "only our own games have it")]
impl<G: HasCarefulPlay<Command = C>, C> Policy<'static, G, C> {
    /// Nearly the best play, in a dungeon or an encounter of any size. What it wins is a floor under the best chance.
    ///
    /// A [`Solver`](super::Solver) or a [`Simulation`](crate::simulation::Simulation) prepares it for the game, within
    /// the budget's work. It has no exact odds. Where it cannot be prepared, as in an
    /// [`Analysis`](crate::solve::Analysis), it fails with [`SolveError::Unsupported`].
    pub fn careful() -> Self {
        Self::of(Kind::Agent(Arc::new(Careful)))
    }
}
