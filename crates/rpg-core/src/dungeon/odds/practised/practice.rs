//! Learning by playing: temporal differences, from each move of the hero to the next, through the whole dungeon.

use alloc::vec::Vec;

use super::lookahead::{candidates, weigh};
use super::play::{LONGEST_WAIT, Practised};
use super::route::Route;
use super::sight::{Sight, View};
use super::tolls::Tolls;
use crate::combat::{Battle, Silence};
use crate::dice::{Dice, Roll, SeededDice, pick};
use crate::dungeon::model::{Dungeon, Plan};
use crate::dungeon::odds::slip::slips;
use crate::dungeon::play::Run;
use crate::dungeon::play::{Combat, State};
use crate::game::Log;
use crate::learn::{Record, Spread, best_of};
use crate::playout::Stalemate;
use crate::solve::{Budget, Meter, SolveError};
use crate::{Status, chance};

/// The shares of a budget's work that are spent on all the practice, on planning each route, and on each trial.
const SHARE: u64 = 3;
const ROUTE_SHARE: u64 = 16;
const TRIAL_SHARE: u64 = 24;
/// A hero who has practised takes less than the tolls. Each of these shares of them may give another route.
const TOLL_SHARES: [f32; 3] = [0.65, 1.0, 0.45];
/// How far the practice has got when the route is chosen.
const CHOOSING: f32 = 0.4;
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

/// How far the practice has got.
struct Course<'a> {
    plan: &'a Plan,
    mistakes: f64,
    budget: &'a Budget,
    meter: Meter,
    games: u64,
    turns: u64,
}

impl Course<'_> {
    /// From 0 to 1.
    fn progress(&self) -> f32 {
        let work = self.meter.used().work() as f32 / (self.budget.work() / SHARE).max(1) as f32;
        work.max(self.games as f32 / MOST_GAMES as f32)
    }

    fn teach(&mut self, player: &mut Practised, until: f32) -> Result<(), SolveError> {
        while self.progress() < until {
            let (progress, dice) = (self.progress(), |game| SeededDice::with_stream(u64::MAX - 1, game));
            let play = |game| player.practise(self.plan, self.mistakes, true, &mut dice(game));
            for practice in self.budget.map(self.games..self.games + BATCH, play) {
                practice.record.teach(&mut player.network, progress);
                (self.games, self.turns) = (self.games + 1, self.turns + practice.turns);
                self.meter.spend(practice.work as usize)?;
            }
        }
        Ok(())
    }

    /// The mean worth of some games, on dice that no estimate uses.
    fn trial(&self, player: &Practised) -> Result<f32, SolveError> {
        self.budget.report(self.meter.used())?;
        let games = self.budget.work() / TRIAL_SHARE * self.games / self.meter.used().work().max(1);
        let dice = |game| SeededDice::with_stream(u64::MAX, game);
        let play = |game| player.practise(self.plan, self.mistakes, false, &mut dice(game)).worth;
        let worths = self.budget.map(0..games.clamp(2, MOST_TRIALS), play);
        Ok(worths.iter().sum::<f32>() / worths.len() as f32)
    }
}

impl Practised {
    /// Learning can go astray, so the first guess is kept if that proves better.
    pub(crate) fn new(dungeon: &Dungeon, mistakes: f64, budget: &Budget) -> Result<Self, SolveError> {
        let (plan, tolls) = (&*dungeon.0, Tolls::new(&dungeon.0, budget)?);
        let plan_route =
            |share| Route::new(plan, &tolls, share, &budget.clone().with_work(budget.work() / ROUTE_SHARE));
        let route = plan_route(TOLL_SHARES[0])?;
        let mut tried = Vec::from([route.lairs()]);
        let sight = Sight::new(dungeon, &tolls, &tried[0]);
        let mut first = sight.first_guess(plan, &tolls);
        let mut player = Self { route, sight, network: first.clone(), turn_work: 1 };
        let meter = Meter::new(&budget.clone().with_work(u64::MAX));
        let mut course = Course { plan, mistakes, budget, meter, games: 0, turns: 1 };
        course.teach(&mut player, CHOOSING)?;

        let mut best = None;
        for share in &TOLL_SHARES[1..] {
            let route = plan_route(*share)?;
            let lairs = route.lairs();
            if !tried.contains(&lairs) {
                let sight = Sight::new(dungeon, &tolls, &lairs);
                let rival = Self { route, sight, network: player.network.clone(), turn_work: 1 };
                let (known, worth) = (best.map_or_else(|| course.trial(&player), Ok)?, course.trial(&rival)?);
                (player, best) = if worth > known { (rival, Some(worth)) } else { (player, Some(known)) };
                tried.push(lairs);
            }
        }
        course.teach(&mut player, 1.0)?;
        // Play tries the best few choices again.
        player.turn_work = 1 + 2 * course.meter.used().work() / course.turns;

        let learnt = course.trial(&player)?;
        core::mem::swap(&mut player.network, &mut first);
        if course.trial(&player)? <= learnt {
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
                self.spar(
                    &mut practice,
                    (&state, &mut combat, view),
                    stalemate.idle_rounds() >= LONGEST_WAIT,
                    dice,
                );
                let sides = combat.roster.sides();
                stalemate
                    .note([sides.party(), sides.foes()].map(|side| sides.total_health(&combat.battle, side)));
                state.end_round(combat, &mut Run::new(plan, dice, &mut Log::discarded()));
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
    fn spar(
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
