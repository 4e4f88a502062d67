//! Trying each move of a member on a spread of dice.

use alloc::vec::Vec;

use super::values::{Careful, worth};
use crate::combat::Choice;
use crate::encounter::{Command, EncounterGame};
use crate::learn::{Candidate, Feature, Spread, Sum, add_candidates, best_of};
use crate::playout::Stalemate;

/// Of a move's different targets, only so many are tried: those that hit hardest for their health.
const MOST_TARGETS: usize = 8;
/// The idle rounds after which it only strikes.
const LONGEST_WAIT: u64 = 20;

/// Kept for its allocations.
#[derive(Default)]
pub(crate) struct Lookahead {
    pub(super) candidates: Vec<Candidate>,
    /// The moves that have been tried, each once for every blow.
    pub(super) blows: u64,
}

impl Lookahead {
    /// Finds the worth of each different choice, on one spread of dice for each shift.
    pub(super) fn weigh(
        &mut self,
        careful: &Careful,
        game: &EncounterGame,
        stalemate: &Stalemate,
        shifts: &[u32],
    ) {
        self.list(careful, game, stalemate.idle_rounds() >= LONGEST_WAIT);
        let mut before = Sum::default();
        careful.features.of_battle(game.encounter.sides(), &game.battle, |feature| {
            careful.network.add(&mut before, feature)
        });
        for place in 0..self.candidates.len() {
            let choice = self.candidates[place].choice;
            let total: f32 =
                shifts.iter().map(|&shift| self.mean_worth(careful, game, (choice, &before), shift)).sum();
            self.candidates[place].worth = total / shifts.len() as f32;
        }
    }

    fn list(&mut self, careful: &Careful, game: &EncounterGame, only_strikes: bool) {
        let (sides, are_of_a_sort) = (game.encounter.sides(), |a, b| careful.features.are_of_a_sort(a, b));
        self.candidates.clear();
        for action in sides.actions(&game.battle) {
            if !only_strikes || action.aims(sides.moves(game.actor())) {
                add_candidates(
                    &mut self.candidates,
                    (sides, &game.battle),
                    action,
                    MOST_TARGETS,
                    are_of_a_sort,
                );
            }
        }
    }

    /// `before` is the network's sum for the game as it stands.
    fn mean_worth(
        &mut self,
        careful: &Careful,
        game: &EncounterGame,
        (choice, before): (Choice, &Sum),
        shift: u32,
    ) -> f32 {
        let (sides, unchanged, mut total) = (game.encounter.sides(), careful.network.worth(before), 0.0);
        for mut dice in Spread::each(Spread::FULL, shift) {
            let (mut sum, mut after, mut changes) = (*before, game.battle.clone(), 0);
            let won = (!sides.make_move(&mut after, choice, &mut dice)).then(|| worth(sides, &after));
            for at in sides.changed(&game.battle, &after) {
                for (battle, sign) in [(&after, 1.0), (&game.battle, -1.0)] {
                    let shift = |feature| careful.shift(&mut sum, feature, sign);
                    careful.features.of_fighter((sides, battle), [at; 2], sides.health(battle, at), shift);
                }
                changes += 1;
            }
            self.blows += 1 + changes / 2;
            let worth =
                won.unwrap_or_else(|| if changes == 0 { unchanged } else { careful.network.worth(&sum) });
            if !dice.has_rolled() {
                return worth;
            }
            total += worth;
        }
        total / Spread::FULL as f32
    }
}

impl Careful {
    #[inline]
    fn shift(&self, sum: &mut Sum, feature: Feature, sign: f32) {
        self.network.add(sum, Feature { size: sign * feature.size, ..feature });
    }
}

impl Careful {
    /// For a game that goes on.
    pub(crate) fn choose(
        &self,
        game: &EncounterGame,
        stalemate: &Stalemate,
        lookahead: &mut Lookahead,
    ) -> Choice {
        lookahead.weigh(self, game, stalemate, &Spread::SHIFTS);
        best_of(&lookahead.candidates).choice
    }

    pub(crate) fn command(&self, game: &EncounterGame) -> Command {
        game.wording()(self.choose(game, &Stalemate::default(), &mut Lookahead::default()))
    }
}
