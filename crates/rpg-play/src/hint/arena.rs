//! Hints in the arena.

use rpg_core::Game;
use rpg_core::arena::{Action, ArenaGame, Position};
use rpg_core::odds::Solver;

use super::adviser::{Advice, Advised, Adviser, ask};
use super::ranking;
use crate::odds::WinChance;
use crate::text::Medium;
use crate::watch::Watch;

pub struct ArenaAdviser(Solver<Position, Action>);

impl Advised for ArenaGame {
    type Adviser = ArenaAdviser;
}

impl Adviser<ArenaGame> for ArenaAdviser {
    fn new(_: &ArenaGame, _: bool) -> Self {
        Self(Solver::best())
    }

    fn hint(&mut self, game: &ArenaGame, medium: Medium, watch: &dyn Watch) -> Advice {
        Advice::after_the_end(game.status(), medium).unwrap_or_else(|| {
            let advice = ask(&mut self.0, game.position(), watch);
            let mut advice = Advice::of(advice, medium, ToString::to_string, |advice| {
                ranking::of_actions("the whole game", &advice.actions)
            });
            advice.hint.iter_mut().for_each(|hint| hint.actions = Some(hint.commands.clone()));
            advice
        })
    }

    fn win(&mut self, game: &ArenaGame, watch: &dyn Watch) -> Option<WinChance> {
        Some(WinChance::of(&ask(&mut self.0, game.position(), watch).ok()?.answer))
    }
}
