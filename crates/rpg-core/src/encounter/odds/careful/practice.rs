//! Learning by playing: temporal differences, from each move of a member to the next.

use alloc::vec::Vec;

use super::lookahead::Lookahead;
use super::values::{Careful, worth};
use crate::combat::Silence;
use crate::dice::{Dice, Roll, SeededDice, pick};
use crate::encounter::{Encounter, EncounterGame};
use crate::learn::{Record, Spread, best_of};
use crate::playout::Stalemate;
use crate::solve::{Budget, Meter, Policy, SolveError};
use crate::{Game, Status, chance};

/// The share of a budget's work that is spent, and the games after which little more is learnt.
const SHARE: u64 = 3;
const MOST_GAMES: u64 = 40_000;
/// The units of work of one blow that is tried.
const BLOW: u64 = 12;
/// The idle rounds after which a game is given up.
const PATIENCE: u64 = 40;
/// Games that are played at once, before any is learnt from. It is the same on any number of threads.
const BATCH: u64 = 4;

/// What one game of practice came to.
struct Practice {
    record: Record,
    has_ended: bool,
    work: u64,
}

impl Careful {
    /// What it knows at first, after a third of its practice, and after all of it. With them comes the work of one game.
    pub(crate) fn practise(
        encounter: &Encounter,
        mistakes: f64,
        budget: &Budget,
    ) -> Result<(Vec<Self>, u64), SolveError> {
        let (mut meter, work) = (Meter::new(&budget.clone().with_work(u64::MAX)), budget.work() / SHARE);
        let (mut careful, mut stages, mut games, mut ended) = (Self::new(encounter), Vec::new(), 0, 0);
        loop {
            let progress =
                f32::max(meter.used().work() as f32 / work.max(1) as f32, games as f32 / MOST_GAMES as f32);
            // There is nothing to learn from a battle that never ends.
            if progress >= 1.0 || (games >= 10 && ended == 0) {
                stages.push(careful);
                return Ok((stages, 1 + meter.used().work() / games.max(1)));
            } else if stages.len() < 2 && progress >= stages.len() as f32 / 3.0 {
                stages.push(careful.clone());
            }
            let play =
                |game| careful.play(encounter, mistakes, &mut SeededDice::with_stream(u64::MAX - 1, game));
            for Practice { record, has_ended, work } in budget.map(games..games + BATCH, play) {
                record.teach(&mut careful.network, progress);
                (games, ended) = (games + 1, ended + u64::from(has_ended));
                meter.spend(work as usize)?;
            }
        }
    }

    fn play(&self, encounter: &Encounter, mistakes: f64, dice: &mut SeededDice) -> Practice {
        let (mut game, _) = EncounterGame::begin(encounter, None, dice);
        let (mut lookahead, mut stalemate) = (Lookahead::default(), Stalemate::after(PATIENCE));
        let (mut record, mut work) = (Record::default(), 1);
        let fallible = Policy::<(), ()>::best().slipping(mistakes);
        while game.status() == Status::Playing && !stalemate.is_reached() && !record.is_full() {
            let (all, shift) =
                (&mut lookahead.begin(self, &game, &stalemate), dice.roll(Roll::below(u32::MAX)));
            for each in &mut *all {
                each.worth = lookahead.weigh(self, &game, each.choice, Spread::each(Spread::FULL / 2, shift));
            }
            let (best, all) = (best_of(all), &*all);
            let counts = all.iter().map(|each| each.count as f32);
            let mean = counts.clone().zip(all).map(|(count, each)| count * each.worth).sum::<f32>()
                / counts.sum::<f32>();
            record.led_to(best.worth + mistakes as f32 * (mean - best.worth));
            // Now and then any move, or it would never learn the worth of one that it has not tried.
            let is_any = fallible.slips(dice) || dice.chance(chance!(1 in 16));
            let choice =
                if is_any { pick(dice, all).map_or(best.choice, |each| each.choice) } else { best.choice };
            let (sides, cursor) = (game.encounter.sides(), game.battle.cursor());
            work += BLOW * (core::mem::take(&mut lookahead.blows) + sides.count() as u64);

            if !sides.make_move(&mut game.battle, choice, dice) {
                break;
            }
            record.add(&self.network, |all| {
                self.features.of_battle(sides, &game.battle, |each| all.push(each))
            });
            sides.pass_turn(&mut game.battle, &mut Silence);
            if sides.has_begun_round(cursor, game.battle.cursor()) | (game.play(None, dice, &mut Silence) > 0)
            {
                stalemate.note(game.healths());
            }
            record.led_to(worth(game.encounter.sides(), &game.battle));
        }
        Practice { record, has_ended: game.status() != Status::Playing, work }
    }
}
