//! Hints in the arena.

use rpg_core::Game;
use rpg_core::arena::{ArenaGame, Position};
use rpg_core::odds::Solver;
use rpg_core::solve::Budget;

use super::adviser::{Advice, Advised, Adviser, Hint, no_win_left};
use super::ranking;
use crate::odds::WinChance;
use crate::text::Medium;
use crate::watch::Watch;

pub struct ArenaAdviser(Option<Solver<Position, rpg_core::arena::Action>>);

impl Advised for ArenaGame {
    type Adviser = ArenaAdviser;
}

impl Adviser<ArenaGame> for ArenaAdviser {
    fn new(_: &ArenaGame, _: bool) -> Self {
        Self(None)
    }

    fn hint(&mut self, game: &ArenaGame, medium: Medium, watch: &dyn Watch) -> Advice {
        if let Some(advice) = Advice::after_the_end(game.status(), medium) {
            return advice;
        }
        match self.solver(watch).actions(game.position()) {
            Ok(actions) => {
                let best = actions.first().filter(|best| best.value.win() > 0.0);
                let ranked = |_| ranking::of_actions("the whole game", &actions, ToString::to_string);
                let hint = Hint {
                    command: best.map(|best| best.action.to_string()),
                    win: Some(best.map_or(0.0, |best| best.value.win())),
                    commands: ranking::chances(&actions),
                    actions: Some(ranking::chances(&actions)),
                };
                Advice { text: best.map_or_else(|| no_win_left(medium), ranked), hint: Some(hint) }
            }
            Err(_) if watch.is_cancelled() => Advice::stopped(),
            Err(error) => Advice { text: format!("There are no exact odds: {error}.").into(), hint: None },
        }
    }

    fn win(&mut self, game: &ArenaGame, watch: &dyn Watch) -> Option<WinChance> {
        self.solver(watch).odds(game.position()).ok().map(|odds| WinChance::exact(odds.win()))
    }
}

impl ArenaAdviser {
    fn solver(&mut self, watch: &dyn Watch) -> &mut Solver<Position, rpg_core::arena::Action> {
        let solver = self.0.take().unwrap_or_else(Solver::best);
        self.0.insert(solver.with_budget(watch.watching(Budget::default())))
    }
}
