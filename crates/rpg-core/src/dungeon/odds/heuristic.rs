//! A dungeon's own two policies.

use super::rush;
use super::thumb::Thumb;
use crate::Game;
use crate::dungeon::parse::Command;
use crate::dungeon::play::DungeonGame;
use crate::solve::Policy;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Heuristic {
    Careful,
    Rush,
}

impl Heuristic {
    /// For a game that goes on, with no plan. `None` if it sees no way on.
    pub(crate) fn advise(self, game: &DungeonGame) -> Option<Command> {
        let (plan, state) = (&*game.dungeon.0, &game.state);
        game.command_for(match self {
            Self::Careful => Thumb::default().choose(plan, state),
            Self::Rush => rush::advise(plan, state),
        }?)
    }

    pub(crate) fn policy(&'static self) -> Policy<'static, DungeonGame, Command> {
        let any = |game: &DungeonGame| game.legal().into_iter().next().unwrap_or(Command::Search);
        Policy::custom(move |game| self.advise(game).unwrap_or_else(|| any(game))).tagged(self)
    }
}

impl Policy<'static, DungeonGame, Command> {
    /// Takes the shortest way to the goal, picks up only keys, and never heals.
    pub fn rush() -> Self {
        Heuristic::Rush.policy()
    }
}
