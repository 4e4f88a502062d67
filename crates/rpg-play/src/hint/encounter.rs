//! Hints in an encounter.

use rpg_core::Game;
use rpg_core::encounter::{Command, EncounterGame};
use rpg_core::odds::Solver;

use super::adviser::{Advice, Advised, Adviser, ask};
use super::ranking;
use crate::odds::WinChance;
use crate::text::Medium;
use crate::watch::Watch;

pub struct EncounterAdviser(Solver<EncounterGame, Command>);

impl Advised for EncounterGame {
    type Adviser = EncounterAdviser;
}

impl Adviser<EncounterGame> for EncounterAdviser {
    fn new(_: &EncounterGame, _: bool) -> Self {
        Self(Solver::best())
    }

    fn hint(&mut self, game: &EncounterGame, medium: Medium, watch: &dyn Watch) -> Advice {
        Advice::after_the_end(game.status(), medium).unwrap_or_else(|| {
            Advice::of(ask(&mut self.0, game, watch), medium, ToString::to_string, |advice| {
                ranking::of_actions("this battle", &advice.actions)
            })
        })
    }

    fn win(&mut self, game: &EncounterGame, watch: &dyn Watch) -> Option<WinChance> {
        Some(WinChance::of(&ask(&mut self.0, game, watch).ok()?.answer))
    }
}
