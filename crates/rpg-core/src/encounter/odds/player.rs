//! Playing an encounter many times, without building commands or events unless someone watches.

use alloc::boxed::Box;
use alloc::vec;
use alloc::vec::Vec;

use super::careful::{Careful, Lookahead};
use super::measure::Measure;
use super::tables::{EncounterPolicy, EncounterTables};
use crate::combat::{Choice, Silence, Tables};
use crate::dice::SeededDice;
use crate::encounter::{Command, Encounter, EncounterGame};
use crate::playout::{Played, Run, Stalemate, TURN_LIMIT, Tally, Watch};
use crate::solve::{Budget, Chooser, Ending, Player, Policy, Progress, Side, SolveError, Stream, Variation};
use crate::{Game, Status};

/// Careful play tries for best play with this part of the budget, and compares what it has learnt with this part.
const BEST_SHARE: u64 = 16;
const TRIAL_SHARE: u64 = 6;

pub(super) struct EncounterPlayer {
    encounter: Encounter,
    /// `None` for the encounter's own start.
    start: Option<EncounterGame>,
    /// The choice that each game begins with, if that is not left to the policy.
    first: Option<Choice>,
    policy: EncounterPolicy,
    play: Play,
    stalemate: Stalemate,
}

pub(super) enum Play {
    Best(Box<EncounterTables>),
    Careful(Box<Careful>),
    /// As the policy says.
    Own,
}

impl EncounterPlayer {
    pub(super) fn new(
        encounter: &Encounter,
        start: Option<&EncounterGame>,
        policy: EncounterPolicy,
        play: Play,
    ) -> Result<Self, SolveError> {
        let (encounter, start) = (encounter.clone(), start.cloned());
        let mut player =
            Self { encounter, start, first: None, policy, play, stalemate: Stalemate::default() };
        if let Play::Best(tables) = &mut player.play {
            tables.prepare(player.start.as_ref())?;
            player.stalemate = player.patience()?;
        }
        Ok(player)
    }

    /// Best play if that is cheap, and otherwise by practice. Learning can go astray, so what it knew earlier is kept if
    /// that proves clearly better.
    pub(super) fn careful(encounter: &Encounter, mistakes: f64, budget: &Budget) -> Result<Self, SolveError> {
        let (best, cheap) =
            (Policy::best().slipping(mistakes), budget.clone().with_work(budget.work() / BEST_SHARE));
        let by = |play| Self::new(encounter, None, best.clone(), play);
        let mut tables = EncounterTables::seeking(encounter, &best, false);
        tables.set_budget(&cheap, None);
        match by(Play::Best(tables.into())) {
            Err(SolveError::PastBudget(_)) => {}
            exact => return exact,
        }
        let (stages, game_work) = Careful::practise(encounter, mistakes, budget)?;
        // A game of careful play tries some five times as many moves as one of practice.
        let games = (budget.work() / TRIAL_SHARE / (5 * game_work * stages.len() as u64)).clamp(2, 2000);
        let mut chosen = None::<(Self, Vec<f64>)>;
        for careful in stages.into_iter().rev() {
            let player = by(Play::Careful(careful.into()))?;
            let worths = player.trial(games, budget)?;
            if chosen.as_ref().is_none_or(|(_, known)| is_clearly_greater(&worths, known)) {
                chosen = Some((player, worths));
            }
        }
        let (player, _) = chosen.ok_or(SolveError::Inconsistent)?;
        Ok(Self { stalemate: player.patience()?, ..player })
    }

    fn patience(&self) -> Result<Stalemate, SolveError> {
        Stalemate::from_trials(self.turn_work(), |stalemate, limit, dice| {
            Ok(self.game(limit, stalemate, dice, &mut None)?.1.turns)
        })
    }

    /// The worth of each of some games, on dice that no estimate uses. Where nearly all are won, the health that is left
    /// tells players apart sooner than the wins do.
    fn trial(&self, games: u64, budget: &Budget) -> Result<Vec<f64>, SolveError> {
        let sides = self.encounter.sides();
        let [party, foes] = [sides.party(), sides.foes()].map(|side| {
            move |game: &EncounterGame| {
                sides.total_health(&game.battle, side.clone()) as f64
                    / sides.total_health(&sides.begin(), side.clone()) as f64
            }
        });
        let worth = |number| {
            let (dice, mut stalemate) = (&mut SeededDice::with_stream(u64::MAX, number), self.stalemate);
            let (game, ..) = self.game(TURN_LIMIT, &mut stalemate, dice, &mut None)?;
            Ok(f64::from(game.status() == Status::Won) + 0.1 * (party(&game) - foes(&game)))
        };
        let mut worths = Vec::new();
        for first in (0..games).step_by(32) {
            budget.report(Progress::default())?;
            worths.extend(budget.map(first..games.min(first + 32), worth));
        }
        worths.into_iter().collect()
    }

    /// One game as it ended, and the rounds that were begun in it.
    fn game(
        &self,
        limit: u64,
        stalemate: &mut Stalemate,
        dice: &mut SeededDice,
        watch: &mut Option<&mut Watch<'_, EncounterGame, Command>>,
    ) -> Result<(EncounterGame, Played, u64), SolveError> {
        let (mut game, mut rounds) = EncounterGame::begin(&self.encounter, self.start.as_ref(), dice);
        let (mut turns, mut lookahead) = (0, Lookahead::default());
        let mut chooser = self.policy.chooser(Stream::of(dice, Side::Player));
        while game.status() == Status::Playing && turns < limit && !stalemate.is_reached() {
            let choice = match self.first {
                Some(first) if turns == 0 => first,
                _ => self.choose(&game, stalemate, &mut lookahead, &mut chooser, dice)?,
            };
            let watched = watch.as_mut().map(|watch| (watch, game.clone()));
            if let begun @ 1.. = game.play(Some(choice), dice, &mut Silence) {
                rounds += begun;
                stalemate.note(game.healths());
            }
            if let Some((watch, before)) = watched {
                watch(&before, &before.wording()(choice), &game);
            }
            turns += 1;
        }
        let ending = Ending::of(game.status()).inspect(|_| stalemate.end_battle());
        Ok((game, Played { ending, turns }, rounds))
    }

    #[inline]
    fn choose(
        &self,
        game: &EncounterGame,
        stalemate: &Stalemate,
        lookahead: &mut Lookahead,
        chooser: &mut Chooser<'_, EncounterGame, Command>,
        dice: &mut SeededDice,
    ) -> Result<Choice, SolveError> {
        match &self.play {
            Play::Own => game.choice_of(chooser, dice),
            _ if self.policy.slips(dice) => game.any_choice(dice),
            Play::Best(tables) => tables.solved_choice(game),
            Play::Careful(careful) => Ok(careful.choose(game, stalemate, lookahead)),
        }
    }
}

/// Whether the first of each pair is the greater on average, by more than luck would often make it.
fn is_clearly_greater(ours: &[f64], theirs: &[f64]) -> bool {
    let (leads, count) = (ours.iter().zip(theirs).map(|(ours, theirs)| ours - theirs), ours.len() as f64);
    let mean = leads.clone().sum::<f64>() / count;
    let variance = leads.map(|lead| (lead - mean) * (lead - mean)).sum::<f64>() / (count - 1.0);
    mean > 1.5 * libm::sqrt(variance / count)
}

impl Player<EncounterGame, Command> for EncounterPlayer {
    fn play(
        &self,
        run: Run,
        mut watch: Option<&mut Watch<'_, EncounterGame, Command>>,
    ) -> Result<Tally, SolveError> {
        let sides = self.encounter.sides();
        let measures = Measure::all(sides);
        let (mut totals, mut flawless, mut all_rounds) = (vec![0; measures.len()], 0, 0);
        let mut tally = Tally::of(&run, |dice| {
            let (game, played, rounds) =
                self.game(run.turn_limit, &mut self.stalemate.clone(), dice, &mut watch)?;
            for (total, measure) in totals.iter_mut().zip(&measures) {
                *total += u64::from(measure.of(sides, &game.battle));
            }
            flawless += u64::from(game.status() == Status::Won && game.is_flawless());
            all_rounds += rounds;
            Ok(played)
        })?;
        let name = |at: usize| self.encounter.party()[at].name().into();
        for (measure, &total) in measures.iter().zip(&totals) {
            match *measure {
                Measure::Falls(at) if total > 0 => tally.deaths.insert(name(at), total),
                Measure::Health(at) => tally.health_left.insert(name(at), total),
                _ => None,
            };
        }
        (tally.measures, tally.flawless, tally.rounds) = (totals, flawless, all_rounds);
        Ok(tally)
    }

    fn varied(
        &self,
        variation: Variation<'_, EncounterGame, Command>,
    ) -> Option<Box<dyn Player<EncounterGame, Command>>> {
        let Play::Careful(careful) = &self.play else { return None };
        let (mut encounter, mut policy, mut start, mut first) =
            (&self.encounter, self.policy.clone(), None, None);
        match variation {
            Variation::Game { state, mistakes } => {
                (encounter, policy) = (state.encounter(), policy.slipping(mistakes))
            }
            Variation::First(command) => {
                (start, first) = (self.start.as_ref(), Some(self.start.as_ref()?.check(command).ok()?))
            }
        }
        let player = Self::new(encounter, start, policy, Play::Careful(careful.clone())).ok()?;
        Some(Box::new(Self { first, stalemate: self.stalemate, ..player }))
    }

    fn follow(&mut self, game: &EncounterGame, _: &Budget) -> Result<Option<Command>, SolveError> {
        self.start = Some(game.clone());
        match &mut self.play {
            Play::Best(tables) => {
                tables.prepare(Some(game))?;
                tables.best_action(game)
            }
            Play::Careful(careful) => Ok(Some(careful.command(game))),
            Play::Own => Ok(None),
        }
    }

    fn turn_work(&self) -> u64 {
        if matches!(self.play, Play::Careful(_)) { 3000 } else { 20 * self.policy.work() }
    }
}
