//! Learning by playing: temporal differences, from each move of a member to the next.

use alloc::vec::Vec;
use core::ops::Range;

use super::lookahead::{Lookahead, carry_out};
use super::network::Feature;
use super::{Careful, worth};
use crate::combat::engine::round;
use crate::combat::{Roster, Silence};
use crate::dice::{Dice, Roll, SeededDice, pick};
use crate::encounter::odds::player::Lull;
use crate::encounter::{Encounter, EncounterGame};
use crate::solve::{Budget, Meter, Policy, SolveError};
use crate::{Game, Status, chance};

/// The share of a budget's work that is spent, and the games after which little more is learnt.
const SHARE: u64 = 3;
const MOST_GAMES: u64 = 40_000;
/// The units of work of one blow that is tried.
const BLOW: usize = 6;
/// How much of a later surprise is put down to a move.
const TRACE: f32 = 0.7;
/// A move later, an ending is worth this much of itself, so that stalling never pays.
const DISCOUNT: f32 = 0.9999;
const FIRST_RATE: f32 = 0.2;
const LAST_RATE: f32 = 0.01;
/// The idle rounds after which a game is given up.
const PATIENCE: u64 = 40;

/// The position after one move.
struct Moment {
    features: Range<usize>,
    worth: f32,
    /// What the next choice, or else the ending, turned out to be worth.
    next: f32,
}

#[derive(Default)]
struct Record {
    features: Vec<Feature>,
    moments: Vec<Moment>,
    lookahead: Lookahead,
}

impl Careful {
    /// After practice from a game as it stands, or else from the start. With it come the games that it played.
    pub(crate) fn taught(
        mut self,
        encounter: &Encounter,
        start: Option<&EncounterGame>,
        mistakes: f64,
        budget: &Budget,
    ) -> Result<(Self, u64), SolveError> {
        let (mut meter, mut record, mut games) =
            (Meter::new(&budget.clone().with_work(u64::MAX)), Record::default(), 0);
        let (mut dice, work, mut stalemates) =
            (SeededDice::with_stream(0, u64::MAX), budget.work() / SHARE, 0);
        loop {
            let progress =
                f32::max(meter.used().work() as f32 / work.max(1) as f32, games as f32 / MOST_GAMES as f32);
            // There is nothing to learn from a battle that never ends.
            if progress >= 1.0 || (games >= 10 && stalemates == games) {
                return Ok((self, games));
            }
            let (game, _) = EncounterGame::begin(encounter, start, &mut dice);
            stalemates += u64::from(!self.play(game, mistakes, &mut record, &mut dice, &mut meter)?);
            let (rate, mut surprise) = (FIRST_RATE + (LAST_RATE - FIRST_RATE) * progress, 0.0);
            for Moment { features, worth, next } in record.moments.drain(..).rev() {
                let target = (DISCOUNT * next + TRACE * surprise).clamp(0.01, 0.99);
                self.network.learn(&record.features[features], target, rate);
                surprise = target - worth;
            }
            record.features.clear();
            games += 1;
        }
    }

    /// Returns whether the game ended.
    fn play(
        &self,
        mut game: EncounterGame,
        mistakes: f64,
        record: &mut Record,
        dice: &mut SeededDice,
        meter: &mut Meter,
    ) -> Result<bool, SolveError> {
        const MOST_FEATURES: usize = 1 << 21;
        let (Record { features, moments, lookahead }, mut lull) = (record, Lull::NONE);
        let fallible = Policy::<(), ()>::best().slipping(mistakes);
        while game.status() == Status::Playing && lull.rounds < PATIENCE && features.len() < MOST_FEATURES {
            lookahead.weigh(self, &mut game, lull.is_long(), &[dice.roll(Roll::below(u32::MAX))]);
            let (best, all) = (lookahead.best(), &lookahead.candidates);
            if let Some(last) = moments.last_mut() {
                let counts = all.iter().map(|each| each.count as f32);
                let mean = counts.clone().zip(all).map(|(count, each)| count * each.worth).sum::<f32>()
                    / counts.sum::<f32>();
                last.next = best.worth + mistakes as f32 * (mean - best.worth);
            }
            // Now and then any move, or it would never learn the worth of one that it has not tried.
            let is_any = fallible.slips(dice) || dice.chance(chance!(1 in 16));
            let choice =
                if is_any { pick(dice, all).map_or(best.choice, |each| each.choice) } else { best.choice };
            let (sides, cursor) = (game.encounter.sides(), game.battle.cursor);
            meter.spend(BLOW * (core::mem::take(&mut lookahead.blows) as usize + sides.count()))?;

            game.encounter.pay(cursor, choice, &mut game.left);
            if !carry_out(sides, &mut game.battle, choice, dice) {
                return Ok(true);
            }
            let first = features.len();
            self.features.of_game(&game, |feature| features.push(feature));
            let after = self.network.worth(&self.network.sum(&features[first..]));
            round::pass_turn(sides, &mut game.battle, cursor.actor.into(), &mut Silence);
            if game.battle.cursor.is_a_round_after(cursor) | (game.play(None, dice, &mut Silence) > 0) {
                lull.note(&game);
            }
            moments.push(Moment { features: first..features.len(), worth: after, next: worth(&game) });
        }
        Ok(game.status() != Status::Playing)
    }
}
