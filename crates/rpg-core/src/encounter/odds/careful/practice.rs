//! Learning by playing: temporal differences, from each move of a member to the next.

use super::lookahead::Lookahead;
use super::{Careful, worth};
use crate::combat::Silence;
use crate::dice::{Dice, Roll, SeededDice, pick};
use crate::encounter::odds::player::Lull;
use crate::encounter::{Encounter, EncounterGame};
use crate::learn::{Record, best_of};
use crate::solve::{Budget, Meter, Policy, SolveError};
use crate::{Game, Status, chance};

/// The share of a budget's work that is spent, and the games after which little more is learnt.
const SHARE: u64 = 3;
const MOST_GAMES: u64 = 40_000;
/// The units of work of one blow that is tried.
const BLOW: usize = 6;
/// The idle rounds after which a game is given up.
const PATIENCE: u64 = 40;

impl Careful {
    /// After practice from a game as it stands, or else from the start. With it come the games that it played.
    pub(crate) fn taught(
        mut self,
        encounter: &Encounter,
        start: Option<&EncounterGame>,
        mistakes: f64,
        budget: &Budget,
    ) -> Result<(Self, u64), SolveError> {
        let (mut meter, mut games) = (Meter::new(&budget.clone().with_work(u64::MAX)), 0);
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
            let mut record = Record::default();
            stalemates += u64::from(!self.play(game, mistakes, &mut record, &mut dice, &mut meter)?);
            record.teach(&mut self.network, progress);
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
        let (mut lookahead, mut lull) = (Lookahead::default(), Lull::NONE);
        let fallible = Policy::<(), ()>::best().slipping(mistakes);
        while game.status() == Status::Playing && lull.rounds < PATIENCE && !record.is_full() {
            lookahead.weigh(self, &game, lull.is_long(), &[dice.roll(Roll::below(u32::MAX))]);
            let (best, all) = (best_of(&lookahead.candidates), &lookahead.candidates);
            let counts = all.iter().map(|each| each.count as f32);
            let mean = counts.clone().zip(all).map(|(count, each)| count * each.worth).sum::<f32>()
                / counts.sum::<f32>();
            record.led_to(best.worth + mistakes as f32 * (mean - best.worth));
            // Now and then any move, or it would never learn the worth of one that it has not tried.
            let is_any = fallible.slips(dice) || dice.chance(chance!(1 in 16));
            let choice =
                if is_any { pick(dice, all).map_or(best.choice, |each| each.choice) } else { best.choice };
            let (sides, cursor) = (game.encounter.sides(), game.battle.cursor());
            meter.spend(BLOW * (core::mem::take(&mut lookahead.blows) as usize + sides.count()))?;

            if !sides.make_move(&mut game.battle, choice, dice) {
                return Ok(true);
            }
            record.add(&self.network, |all| {
                self.features.of_battle(sides, &game.battle, |each| all.push(each))
            });
            sides.pass_turn(&mut game.battle, &mut Silence);
            if game.battle.cursor().is_a_round_after(cursor) | (game.play(None, dice, &mut Silence) > 0) {
                lull.note(&game);
            }
            record.led_to(worth(game.encounter.sides(), &game.battle));
        }
        Ok(game.status() != Status::Playing)
    }
}
