//! Trying the likeliest moves of a member on a spread of dice.

use alloc::vec::Vec;
use core::ops::Range;

use super::values::{Careful, worth};
use crate::combat::{Action, Battle, Choice};
use crate::encounter::{Command, EncounterGame};
use crate::learn::{Candidate, Feature, Spread, Sum, add_candidates};
use crate::playout::Stalemate;

/// Of a move's different targets, only so many are considered: those that hit hardest for their health.
const MOST_TARGETS: usize = 8;
/// The idle rounds after which it only strikes.
const LONGEST_WAIT: u64 = 20;
/// In play, so many choices are tried, if habit puts them within so much of the best.
const SHORTLIST: usize = 6;
const MARGIN: f32 = 1.0;
/// What habit counts for in play, beside the dice.
const HABIT: f32 = 0.5;
/// The values are a little wrong everywhere, so ending a turn with a free blow unstruck can look better than it is.
const PRICE_OF_IDLING: f32 = 0.3;

/// Kept for its allocations.
#[derive(Default)]
pub(crate) struct Lookahead {
    /// The features of the game as it stands, and where each fighter's end.
    pub(super) position: Vec<Feature>,
    ends: Vec<usize>,
    /// The network's sum for those, but for whose turn it is.
    sum: Sum,
    guesses: Vec<f32>,
    has_free_blow: bool,
    outcomes: [Battle; 2],
    /// The moves that have been tried, each once more for every counter that it changed.
    pub(super) blows: u64,
}

/// A choice that has been tried.
#[derive(Clone, Copy)]
pub(super) struct Trial {
    pub choice: Choice,
    pub guess: f32,
    pub worth: f32,
}

/// An action's place among a member's habits.
pub(super) fn column(action: Action) -> usize {
    action.place().map_or(0, |place| place + 1)
}

/// What a guess of 1 stands for near some worth. So one habit serves a close fight and a nearly settled one.
pub(super) fn unit(worth: f32) -> f32 {
    worth * (1.0 - worth)
}

/// The first of equals, with the guesses counting for so much. There must be one.
pub(super) fn best_of(trials: &[Trial], habit: f32) -> Trial {
    let score = |trial: &Trial| trial.worth + habit * unit(trials[0].worth) * trial.guess;
    trials.iter().fold(trials[0], |best, other| if score(other) > score(&best) { *other } else { best })
}

impl Lookahead {
    /// The different choices of a game, the likeliest first, each with habit's guess as its worth.
    pub(super) fn begin(
        &mut self,
        careful: &Careful,
        game: &EncounterGame,
        stalemate: &Stalemate,
    ) -> Vec<Candidate> {
        let (sides, battle, mut candidates) = (game.encounter.sides(), &game.battle, Vec::with_capacity(32));
        for action in sides.actions(battle) {
            let is_last_resort = action == Action::End && candidates.is_empty();
            if stalemate.idle_rounds() < LONGEST_WAIT
                || action.aims(sides.moves(game.actor()))
                || is_last_resort
            {
                let are_of_a_sort = |a, b| careful.features.are_of_a_sort(a, b);
                add_candidates(&mut candidates, (sides, battle), action, MOST_TARGETS, are_of_a_sort);
            }
        }
        self.has_free_blow = candidates.iter().any(|each| sides.is_free_blow(battle, each.choice.action));
        self.position.clear();
        self.ends.clear();
        for at in 0..sides.count() {
            careful.layout.of_fighter(battle, at, |feature| self.position.push(feature));
            self.ends.push(self.position.len());
        }
        self.sum = careful.network.sum(&self.position);
        self.position.push(careful.features.of_mover(battle));

        let habits = &careful.habits[game.actor()];
        habits.of_position(&self.position, &mut self.guesses);
        for Candidate { choice: Choice { action, target }, worth, .. } in &mut candidates {
            *worth = self.guesses[column(*action)]
                + habits.of_target(&self.position[self.span(*target)], column(*action));
        }
        candidates.sort_by(|one, other| other.worth.total_cmp(&one.worth));
        self.blows += candidates.len() as u64 / 4 + 8;
        candidates
    }

    /// Of a fighter's features, in the position.
    pub(super) fn span(&self, at: usize) -> Range<usize> {
        at.checked_sub(1).map_or(0, |before| self.ends[before])..self.ends[at]
    }

    /// Finds the mean worth of a candidate.
    pub(super) fn weigh(
        &mut self,
        careful: &Careful,
        game: &EncounterGame,
        &Candidate { choice, worth: guess, .. }: &Candidate,
        dice: impl Iterator<Item = Spread>,
    ) -> Trial {
        let (sides, [after, last]) = (game.encounter.sides(), &mut self.outcomes);
        let (mut total, mut count, mut last_worth) = (0.0, 0.0, 0.0);
        for mut dice in dice {
            after.clone_from(&game.battle);
            let goes_on = sides.make_move(after, choice, &mut dice);
            self.blows += if sides.is_tabletop() { 3 } else { 1 };
            // Neighbouring samples often come out alike, as misses do.
            if count == 0.0 || after != last {
                let mut sum = self.sum;
                careful.network.add(&mut sum, careful.features.of_mover(after));
                self.blows += careful
                    .layout
                    .between(&game.battle, after, |feature| careful.network.add(&mut sum, feature));
                last_worth = if goes_on { careful.network.worth(&sum) } else { worth(sides, after) };
                core::mem::swap(after, last);
            }
            (total, count) = (total + last_worth, count + 1.0);
            if !dice.has_rolled() {
                break;
            }
        }
        let price = if choice.action == Action::End && self.has_free_blow { PRICE_OF_IDLING } else { 0.0 };
        Trial { choice, guess, worth: total / count - price * unit(total / count) }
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
        let all = lookahead.begin(self, game, stalemate);
        match &all[..all.partition_point(|each| each.worth >= all[0].worth - MARGIN).clamp(1, SHORTLIST)] {
            [only] => only.choice,
            likely => {
                let weigh =
                    |each| lookahead.weigh(self, game, each, Spread::each(Spread::FULL, Spread::SHIFTS[0]));
                best_of(&Vec::from_iter(likely.iter().map(weigh)), HABIT).choice
            }
        }
    }

    pub(crate) fn command(&self, game: &EncounterGame) -> Command {
        game.wording()(self.choose(game, &Stalemate::default(), &mut Lookahead::default()))
    }
}
