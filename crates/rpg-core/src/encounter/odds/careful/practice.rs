//! Learning by playing: temporal differences, from each move of a member to the next.

use alloc::vec::Vec;

use super::lessons::Lessons;
use super::lookahead::{Lookahead, best_of};
use super::values::{Careful, worth};
use crate::combat::Silence;
use crate::dice::{Dice, Roll, SeededDice, pick};
use crate::encounter::{Encounter, EncounterGame};
use crate::learn::{Candidate, Record, Spread};
use crate::playout::Stalemate;
use crate::solve::{Budget, Meter, Policy, SolveError};
use crate::{Game, Status};

/// The share of a budget's work that is spent, and the games after which little more is learnt.
const SHARE: u64 = 3;
const MOST_GAMES: u64 = 40_000;
/// The units of work of one blow that is tried.
const BLOW: u64 = 12;
/// The idle rounds after which a game is given up.
const PATIENCE: u64 = 40;
/// Games that are played at once, before any is learnt from. It is the same on any number of threads.
const BATCH: u64 = 4;

/// Each choice tries so many of the likeliest moves and one other, each on so many dice.
const LIKELIEST: usize = 3;
const SAMPLES: u32 = 4;
/// The percentage of moves that are made at random, at first and at last. It could not otherwise learn the worth of a
/// spell that pays only later.
const STRAYS: [f32; 2] = [35.0, 8.0];

/// What one game of practice came to.
struct Practice {
    record: Record,
    lessons: Lessons,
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
            let play = |game| {
                careful.play(encounter, mistakes, progress, &mut SeededDice::with_stream(u64::MAX - 1, game))
            };
            for Practice { record, lessons, has_ended, work } in budget.map(games..games + BATCH, play) {
                record.teach(&mut careful.network, progress);
                lessons.teach(&mut careful.habits);
                (games, ended) = (games + 1, ended + u64::from(has_ended));
                meter.spend(work as usize)?;
            }
        }
    }

    fn play(&self, encounter: &Encounter, mistakes: f64, progress: f32, dice: &mut SeededDice) -> Practice {
        let (mut game, _) = EncounterGame::begin(encounter, None, dice);
        let (mut lookahead, mut stalemate) = (Lookahead::default(), Stalemate::after(PATIENCE));
        let (mut record, mut lessons, mut work) = (Record::default(), Lessons::default(), 1);
        let fallible = Policy::<(), ()>::best().slipping(mistakes);
        while game.status() == Status::Playing && !stalemate.is_reached() && !record.is_full() {
            let mut all = lookahead.begin(self, &game, &stalemate);
            let stray = pick(dice, &all).map(|each| each.choice);
            if let others @ 1.. = all.len().saturating_sub(LIKELIEST) {
                all.swap(LIKELIEST, LIKELIEST + dice.roll(Roll::below(others as u32)) as usize);
            }
            let shift = dice.roll(Roll::below(u32::MAX));
            let weigh = |each| lookahead.weigh(self, &game, each, Spread::each(SAMPLES, shift));
            let trials = Vec::from_iter(all.iter().take(LIKELIEST + 1).map(weigh));
            let best = best_of(&trials, 1.0);
            if trials.len() > 1 {
                lessons.add(&lookahead, game.actor(), &trials);
            }
            // The last that was tried stands for all the rest.
            let worth_of =
                |(place, each): (usize, &Candidate)| each.count as f32 * trials[place.min(LIKELIEST)].worth;
            let mean = all.iter().enumerate().map(worth_of).sum::<f32>()
                / all.iter().map(|each| each.count).sum::<u32>() as f32;
            record.led_to(best.worth + mistakes as f32 * (mean - best.worth));
            let strays = STRAYS[0] + (STRAYS[1] - STRAYS[0]) * progress;
            let is_any = fallible.slips(dice) || (dice.roll(Roll::below(100)) as f32) < strays;
            let choice = stray.filter(|_| is_any).unwrap_or(best.choice);
            let (sides, cursor) = (game.encounter.sides(), game.battle.cursor());
            work += BLOW * (core::mem::take(&mut lookahead.blows) + sides.count() as u64);

            if !sides.make_move(&mut game.battle, choice, dice) {
                break;
            }
            record.add(&self.network, |all| {
                (0..sides.count())
                    .for_each(|at| self.layout.of_fighter(&game.battle, at, |each| all.push(each)));
                all.push(self.features.of_mover(&game.battle));
            });
            sides.pass_turn(&mut game.battle, &mut Silence);
            if sides.has_begun_round(cursor, game.battle.cursor()) | (game.play(None, dice, &mut Silence) > 0)
            {
                stalemate.note(game.healths());
            }
            record.led_to(worth(game.encounter.sides(), &game.battle));
        }
        Practice { record, lessons, has_ended: game.status() != Status::Playing, work }
    }
}
