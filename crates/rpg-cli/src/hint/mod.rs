//! What `hint` says.

mod dungeon;
mod ranking;

use rpg_core::arena::{ArenaGame, Position};
use rpg_core::odds::Solver;
use serde_json::json;

pub use dungeon::DungeonAdviser;

use crate::play::Shown;

/// Remembers what it has solved, so that only a game's first hint takes any time.
pub trait Adviser<G> {
    /// `with_data` is whether anyone will read the JSON of its hints.
    fn new(game: &G, with_data: bool) -> Self;

    fn hint(&mut self, game: &G) -> Shown;
}

impl Adviser<ArenaGame> for Solver<Position> {
    fn new(_: &ArenaGame, _: bool) -> Self {
        Self::best()
    }

    fn hint(&mut self, game: &ArenaGame) -> Shown {
        match self.actions(game.position()) {
            Ok(actions) => Shown {
                text: ranking::of_actions("the whole game", &actions, ToString::to_string),
                data: json!({ "hint": {
                    "command": actions.first().map(|best| best.action.to_string()),
                    "actions": ranking::chances(&actions),
                } }),
            },
            Err(error) => format!("There are no exact odds: {error}.").into(),
        }
    }
}
