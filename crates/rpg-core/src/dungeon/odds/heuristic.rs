//! The policies for a dungeon that go by rules of thumb, and so play one of any size.

use super::careful::Careful;
use super::rush;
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
    /// For a game that goes on. `None` if it sees no way on.
    pub(crate) fn advise(self, game: &DungeonGame) -> Option<Command> {
        let (plan, state) = (&*game.dungeon.0, &game.state);
        game.command_for(match self {
            Self::Careful => Careful::default().choose(plan, state),
            Self::Rush => rush::advise(plan, state),
        }?)
    }

    fn policy(&'static self) -> Policy<'static, DungeonGame, Command> {
        let any = |game: &DungeonGame| game.legal().into_iter().next().unwrap_or(Command::Search);
        Policy::custom(move |game| self.advise(game).unwrap_or_else(|| any(game))).tagged(self)
    }
}

impl Policy<'static, DungeonGame, Command> {
    /// Takes the cheapest way to the goal and the side trips that give more than they cost, takes every item, and
    /// rests where a room heals. It uses the move that saves the most health, heals when little is wasted or the next
    /// round could kill, and flees an optional fight that looks lost.
    pub fn careful() -> Self {
        Heuristic::Careful.policy()
    }

    /// Takes the shortest way to the goal, picks up only keys, and never heals.
    pub fn rush() -> Self {
        Heuristic::Rush.policy()
    }
}
