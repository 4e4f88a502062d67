//! Trying each move of a member on a spread of dice.

use alloc::vec::Vec;

use super::values::{Careful, worth};
use crate::combat::{Battle, Choice, Sides};
use crate::encounter::{Command, EncounterGame};
use crate::learn::{Candidate, Spread, Sum, add_candidates, race};
use crate::playout::Stalemate;

/// Of a move's different targets, only so many are tried: those that hit hardest for their health.
const MOST_TARGETS: usize = 8;
/// The idle rounds after which it only strikes.
const LONGEST_WAIT: u64 = 20;

/// Kept for its allocations.
#[derive(Default)]
pub(crate) struct Lookahead {
    /// The network's sum for the game as it stands, and what each fighter adds to it.
    sum: Sum,
    parts: Vec<Sum>,
    /// The moves that have been tried, each once for every blow.
    pub(super) blows: u64,
}

impl Lookahead {
    /// The different choices of a game, ready to be [weighed](Self::weigh).
    pub(super) fn begin(
        &mut self,
        careful: &Careful,
        game: &EncounterGame,
        stalemate: &Stalemate,
    ) -> Vec<Candidate> {
        let (sides, battle, mut candidates) = (game.encounter.sides(), &game.battle, Vec::with_capacity(16));
        for action in sides.actions(battle) {
            if stalemate.idle_rounds() < LONGEST_WAIT || action.aims(sides.moves(game.actor())) {
                let are_of_a_sort = |a, b| careful.features.are_of_a_sort(a, b);
                add_candidates(&mut candidates, (sides, battle), action, MOST_TARGETS, are_of_a_sort);
            }
        }
        self.parts.clear();
        self.parts.extend((0..sides.count()).map(|at| careful.part(sides, battle, at)));
        self.sum = careful.network.sum(&[careful.features.of_mover(battle)]);
        self.parts.iter().for_each(|part| (0..part.len()).for_each(|lane| self.sum[lane] += part[lane]));
        candidates
    }

    /// The mean worth of a choice.
    pub(super) fn weigh(
        &mut self,
        careful: &Careful,
        game: &EncounterGame,
        choice: Choice,
        dice: impl Iterator<Item = Spread>,
    ) -> f32 {
        let (sides, mut total, mut count) = (game.encounter.sides(), 0.0, 0.0);
        let (mut last, mut last_worth) = (Battle::default(), 0.0);
        for mut dice in dice {
            let mut after = game.battle.clone();
            let goes_on = sides.make_move(&mut after, choice, &mut dice);
            self.blows += 1;
            // Neighbouring samples often come out alike, as misses do.
            if after != last {
                let mut sum = self.sum;
                for at in sides.changed(&game.battle, &after) {
                    let part = careful.part(sides, &after, at);
                    (0..sum.len()).for_each(|lane| sum[lane] += part[lane] - self.parts[at][lane]);
                    self.blows += 1;
                }
                last_worth = if goes_on { careful.network.worth(&sum) } else { worth(sides, &after) };
                last = after;
            }
            (total, count) = (total + last_worth, count + 1.0);
            if !dice.has_rolled() {
                break;
            }
        }
        total / count
    }
}

impl Careful {
    /// What one fighter adds to the network's sum.
    #[inline]
    fn part(&self, sides: Sides<'_>, battle: &Battle, at: usize) -> Sum {
        let mut sum = Sum::default();
        let add = |feature| self.network.add(&mut sum, feature);
        self.features.of_fighter((sides, battle), [at; 2], sides.health(battle, at), add);
        sum
    }

    /// For a game that goes on.
    pub(crate) fn choose(
        &self,
        game: &EncounterGame,
        stalemate: &Stalemate,
        lookahead: &mut Lookahead,
    ) -> Choice {
        let candidates = lookahead.begin(self, game, stalemate);
        let weigh =
            |choice, samples, shift| lookahead.weigh(self, game, choice, Spread::each(samples, shift));
        race(candidates, Spread::FULL, || 2, weigh)
    }

    pub(crate) fn command(&self, game: &EncounterGame) -> Command {
        game.wording()(self.choose(game, &Stalemate::default(), &mut Lookahead::default()))
    }
}
