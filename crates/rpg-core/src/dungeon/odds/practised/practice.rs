//! Learning by playing: temporal differences, from each move of the hero to the next, through the whole dungeon.

use super::lookahead::{candidates, weigh};
use super::play::{LONGEST_WAIT, Practised};
use super::sight::View;
use crate::combat::{Battle, Silence};
use crate::dice::{Dice, Roll, SeededDice, pick};
use crate::dungeon::model::{Dungeon, Plan};
use crate::dungeon::odds::slip::slips;
use crate::dungeon::play::{Combat, State};
use crate::game::Log;
use crate::learn::{Record, Spread, best_of};
use crate::playout::Stalemate;
use crate::solve::{Budget, Meter, SolveError};
use crate::{Status, chance};

/// The shares of a budget's work that are spent on practice, and on each trial of what it has come to.
const SHARE: u64 = 3;
const TRIAL_SHARE: u64 = 16;
const MOST_GAMES: u64 = 20_000;
const MOST_TRIALS: u64 = 1000;
/// The units of work of one move that is tried, and of a command between battles.
const MOVE_WORK: u64 = 50;
const WALK_WORK: u64 = 400;
/// A game is given up after so many idle choices, or so many in all.
const PATIENCE: u64 = 3 * LONGEST_WAIT;
const MOST_TURNS: u64 = 3000;
/// Games that are played at once, before any is learnt from. It is the same on any number of threads.
const BATCH: u64 = 4;

/// One game of practice.
#[derive(Default)]
struct Practice {
    mistakes: f64,
    /// Whether it now and then makes any move, without which it would never learn the worth of one that it has not tried.
    explores: bool,
    record: Record,
    turns: u64,
    work: u64,
    /// Nearly all is for a win. The rest, for how far the hero got, gives a hopeless dungeon something to go by.
    worth: f32,
}

impl Practised {
    /// Learning can go astray, so the first guess is kept if that proves better.
    pub(crate) fn new(dungeon: &Dungeon, mistakes: f64, budget: &Budget) -> Result<Self, SolveError> {
        let (plan, mut player) = (&*dungeon.0, Self::unpractised(dungeon, budget)?);
        let (mut meter, work) = (Meter::new(&budget.clone().with_work(u64::MAX)), budget.work() / SHARE);
        let (mut first, mut games, mut turns, mut progress) = (player.network.clone(), 0, 1, 0.0);
        while progress < 1.0 {
            let play = |game| {
                player.practise(plan, mistakes, true, &mut SeededDice::with_stream(u64::MAX - 1, game))
            };
            for practice in budget.map(games..games + BATCH, play) {
                practice.record.teach(&mut player.network, progress);
                (games, turns) = (games + 1, turns + practice.turns);
                meter.spend(practice.work as usize)?;
            }
            progress =
                f32::max(meter.used().work() as f32 / work.max(1) as f32, games as f32 / MOST_GAMES as f32);
        }
        // Play tries the best few choices again.
        player.turn_work = 1 + 2 * meter.used().work() / turns;

        let trials = (budget.work() / TRIAL_SHARE * games / meter.used().work().max(1)).clamp(2, MOST_TRIALS);
        let trial = |player: &Self| {
            let play = |game| {
                player.practise(plan, mistakes, false, &mut SeededDice::with_stream(u64::MAX, game)).worth
            };
            budget.report(meter.used()).map(|()| budget.map(0..trials, play).into_iter().sum::<f32>())
        };
        let learnt = trial(&player)?;
        core::mem::swap(&mut player.network, &mut first);
        if trial(&player)? <= learnt {
            player.network = first;
        }
        Ok(player)
    }

    fn practise(&self, plan: &Plan, mistakes: f64, explores: bool, dice: &mut SeededDice) -> Practice {
        let (mut state, mut progress) = (State::start(plan, dice), self.start());
        let mut practice = Practice { mistakes, explores, work: WALK_WORK, ..Practice::default() };
        let mut stalemate = Stalemate::after(PATIENCE);
        while state.status(plan) == Status::Playing && !stalemate.is_reached() && practice.turns < MOST_TURNS
        {
            practice.turns += 1;
            if let Some(mut combat) = state.combat.take() {
                let view = self.view(plan, &state, &combat, &mut progress);
                self.fight(
                    &mut practice,
                    (&state, &mut combat, view),
                    stalemate.idle_rounds() >= LONGEST_WAIT,
                    dice,
                );
                let sides = combat.roster.sides();
                stalemate
                    .note([sides.party(), sides.foes()].map(|side| sides.total_health(&combat.battle, side)));
                state.end_round(plan, combat, true, dice, &mut Log::discarded());
            } else {
                let Some(command) = self.command(plan, &state, &mut progress, 0) else { break };
                state.execute(plan, command, dice, &mut Log::discarded());
                stalemate.end_battle();
                practice.work += WALK_WORK;
            }
        }
        let is_won = state.status(plan) == Status::Won;
        practice.worth = if is_won { 0.97 } else { 0.08 - 0.06 * self.sight.share_after(state.room) };
        // A game that was only cut short says nothing of its last position.
        if practice.turns < MOST_TURNS {
            practice.record.led_to(practice.worth);
        }
        practice
    }

    /// One choice, and all up to the next.
    fn fight(
        &self,
        practice: &mut Practice,
        (state, combat, view): (&State, &mut Combat, &View),
        must_strike: bool,
        dice: &mut SeededDice,
    ) {
        let (sides, battle) = (combat.roster.sides_with(&state.stats), &mut combat.battle);
        let (mut all, shift) = (candidates(sides, battle, must_strike), dice.roll(Roll::below(u32::MAX)));
        let worth = |after: &Battle| self.sight.worth(&self.network, view, sides, after);
        for each in &mut all {
            let (mean, tries) =
                weigh((sides, battle), each.choice, Spread::each(Spread::FULL / 2, shift), &worth);
            (each.worth, practice.work) =
                (mean, practice.work + tries * (MOVE_WORK + 4 * sides.count() as u64));
        }
        let (best, mean) = (best_of(&all), all.iter().map(|each| each.worth).sum::<f32>() / all.len() as f32);
        practice.record.led_to(best.worth + practice.mistakes as f32 * (mean - best.worth));
        let is_any = slips(practice.mistakes, dice) || (practice.explores && dice.chance(chance!(1 in 16)));
        let choice = if is_any { pick(dice, &all).unwrap_or(&best).choice } else { best.choice };

        let goes_on = sides.make_move(battle, choice, dice);
        if practice.explores && sides.status(battle) != Status::Lost && !practice.record.is_full() {
            practice
                .record
                .add(&self.network, |all| self.sight.show(view, sides, battle, |each| all.push(each)));
        }
        if goes_on {
            sides.pass_turn(battle, &mut Silence);
            sides.play(battle, None, dice, &mut Silence);
        }
        practice.work += 2 * MOVE_WORK * sides.count() as u64;
    }
}
