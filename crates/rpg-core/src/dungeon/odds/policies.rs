//! The policy that only a dungeon has.

use alloc::boxed::Box;
use alloc::sync::Arc;

use super::player::DungeonPlayer;
use super::rush;
use crate::Game;
use crate::dungeon::parse::Command;
use crate::dungeon::play::DungeonGame;
use crate::solve::{Agent, Budget, Decide, Kind, Policy, Prepared, Stream};

struct Rush;

impl Agent<DungeonGame, Command> for Rush {
    fn begin(&self, _: Stream) -> Decide<'_, DungeonGame, Command> {
        Box::new(|game| {
            let advice = rush::advise(&game.dungeon.0, &game.state).and_then(|next| game.command_for(next));
            Ok(advice.or_else(|| game.legal().into_iter().next()).unwrap_or(Command::Search))
        })
    }

    fn work(&self) -> Option<u64> {
        Some(1)
    }

    fn prepare(
        &self,
        game: &DungeonGame,
        mistakes: f64,
        _: &Budget,
    ) -> Option<Prepared<DungeonGame, Command>> {
        Some(DungeonPlayer::rushing(&game.dungeon, mistakes).map(|player| Box::new(player) as _))
    }
}

impl Policy<'static, DungeonGame, Command> {
    /// Takes the shortest way to the goal, picks up only keys, and never heals.
    pub fn rush() -> Self {
        Self::of(Kind::Agent(Arc::new(Rush)))
    }
}
