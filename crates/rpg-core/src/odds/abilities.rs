//! What each skill and item is worth: the game is answered again without it.

use alloc::vec;
use alloc::vec::Vec;
use core::cell::RefCell;
use core::fmt::Display;

use super::action_report::ActionReport;
use super::answer::Answer;
use super::estimate::SEED;
use super::sample::{Measured, Sample};
use super::solvable::Solvable;
use super::solver::Solver;
use crate::arena::{self, Position};
use crate::combat::{Ability, HasAbilities, Method, Start, Tables};
use crate::game::Step;
use crate::playout::{Run, share_interval};
use crate::solve::{AS_GOOD, Player, Progress, Side, SolveError, Stage};

/// The most games that uses are counted in, and how many threads share between two reports of progress.
const MOST_GAMES: u64 = 1024;
const ROUND: u64 = 128;
const PIECE: u64 = 16;

#[allow(private_bounds, reason = "only a dungeon and an encounter have abilities")]
impl<S: Method<Action = A>, A: Display> Solver<S, A> {
    /// For each of [a dungeon's](crate::dungeon::Dungeon::abilities) or
    /// [an encounter's](crate::encounter::Encounter::abilities) abilities in turn, how often it is used and the chance
    /// without it. It is never refused for size.
    ///
    /// Each report is made as it is asked for, and takes about as long as [the chance itself](Self::odds_or_estimate):
    /// the game is solved afresh, or careful play is prepared afresh, so the player knows what is gone. If careful play
    /// never uses something, its own games stand for those without it.
    ///
    /// In a dungeon with mistakes, the uses are counted in simulated games even where the chances are exact.
    ///
    /// ```
    /// use rpg_core::combat::Hero;
    /// use rpg_core::{encounter::Encounter, monster::Troll, odds::Solver};
    ///
    /// let encounter = Encounter::builder("Troll").member(Hero::default().with_health(20)).foe(Troll).build()?;
    /// for report in Solver::best().each_ability(&encounter)? {
    ///     let report = report?;
    ///     println!("Without {}, {}", report.key.name(), report.without);
    /// }
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn each_ability<G: Solvable<State = S, Action = A> + HasAbilities<S>>(
        &mut self,
        game: &G,
    ) -> Result<
        impl ExactSizeIterator<Item = Result<ActionReport<Ability>, SolveError>> + use<S, A, G>,
        SolveError,
    > {
        let (start, abilities, whole) = (game.to_start(), game.abilities(), self.odds_or_estimate(game)?);
        let uses = self.uses::<G>(&start, &abilities, &whole)?;
        // Each lesser game has the whole budget.
        let state = self.take_tables(&start.state).permitted(&start.state);
        let policy = match whole.tally() {
            Some(_) if self.policy.is_best() => state.stand_in().slipping(self.policy.mistakes),
            _ => self.policy.clone(),
        };
        let budget = self.budget.clone();
        Ok(abilities.into_iter().zip(uses).map(move |(key, uses)| {
            let (without, cost) = match &uses {
                // It can have decided only the games that it was used in.
                Answer::About(games) if games.mean() == 0.0 && !key.boosts && whole.tally().is_some() => {
                    let share = share_interval(0, games.games());
                    (whole.clone(), Answer::About(Sample::of_figure(0.0, share, games.games())))
                }
                _ => {
                    let mut solver = Self::new(policy.clone()).with_budget(budget.clone());
                    let without = solver.odds_or_estimate(&G::without(&state, &key))?;
                    (without.clone(), cost(&whole, &without))
                }
            };
            Ok(ActionReport { key, uses, without, cost, forced: Answer::Exact(0.0), draws_lost: 0.0 })
        }))
    }

    fn uses<G: HasAbilities<S>>(
        &mut self,
        start: &Start<S>,
        abilities: &[Ability],
        whole: &Answer,
    ) -> Result<Vec<Answer<f64>>, SolveError> {
        if whole.tally().is_none() && self.policy.is_best() {
            match self.ask(start, |tables| G::mean_uses(tables, abilities)) {
                Ok(Some(uses)) => return Ok(uses.into_iter().map(Answer::Exact).collect()),
                Ok(None) | Err(SolveError::PastBudget(_)) => {}
                Err(error) => return Err(error),
            }
        }
        let count = whole.tally().map_or(MOST_GAMES, |tally| tally.games().min(MOST_GAMES));
        let games = self.playing(start, |solver, ready| {
            let (player, budget, mut games) = (&*ready.player, &solver.budget, Vec::new());
            for first in (0..count).step_by(ROUND as usize) {
                budget.clone().at_stage(Stage::Simulating { games: first }).report(Progress::default())?;
                let pieces = (first..count.min(first + ROUND)).step_by(PIECE as usize);
                let play = |first| {
                    counted::<S, G>(player, Run::new(SEED, first..count.min(first + PIECE)), abilities)
                };
                for piece in budget.map(pieces, play) {
                    games.extend(piece?);
                }
            }
            Ok(games)
        })?;
        let sample = |at: usize| Answer::About(Sample::of(games.iter().map(|game| game[at])));
        Ok((0..abilities.len()).map(sample).collect())
    }
}

/// For each game, the uses of each ability.
fn counted<S: Method, G: HasAbilities<S>>(
    player: &dyn Player<S, S::Action>,
    run: Run,
    abilities: &[Ability],
) -> Result<Vec<Vec<Measured>>, SolveError> {
    let (counts, games) = (RefCell::new(vec![0.0; abilities.len()]), RefCell::new(Vec::new()));
    let ended = |_, ending: Option<_>| {
        let measured = |value| Measured { value, is_finished: ending.is_some() };
        games
            .borrow_mut()
            .push(counts.replace(vec![0.0; abilities.len()]).into_iter().map(measured).collect());
    };
    let mut watch = |game: &S, command: &S::Action, _: &S| {
        if let Some(at) =
            abilities.iter().position(|ability| ability.can_be_used() && G::is_use(game, command, ability))
        {
            counts.borrow_mut()[at] += 1.0;
        }
    };
    player.play(Run { ended: Some(&ended), ..run }, Some(&mut watch))?;
    Ok(games.into_inner())
}

/// How far the chance falls. An estimate has Newcombe's interval, which is made from those of the two chances.
fn cost(whole: &Answer, without: &Answer) -> Answer<f64> {
    let fall = whole.win() - without.win();
    let Some(games) = without.tally().or(whole.tally()) else {
        return Answer::Exact(if fall.abs() <= AS_GOOD * whole.win() { 0.0 } else { fall });
    };
    let [(below, above), (less, more)] = [whole, without]
        .map(|answer| (answer.win() - answer.interval().start(), answer.interval().end() - answer.win()));
    let interval = fall - libm::hypot(below, more)..=fall + libm::hypot(above, less);
    Answer::About(Sample::of_figure(fall, interval, games.games()))
}

impl Solver<Position, arena::Action> {
    /// For each of the arena's actions, how often best play takes it and the exact chance without it. A solver with
    /// another policy refuses this.
    pub fn each_action(
        &mut self,
        position: &Position,
    ) -> Result<Vec<ActionReport<arena::Action>>, SolveError> {
        if !self.policy.is_best() {
            return Err(SolveError::Unsupported("only best play knows what to do without an action"));
        }
        self.ask(&Start::at(position), |tables| {
            tables.ask(position, |analysis, state| {
                let whole = Answer::Exact(analysis.odds(state)?);
                let report = |key| {
                    let is_it = |_: &_, step: &_| *step == Step::Choose(key);
                    let uses = Answer::Exact(analysis.mean_count(state, Side::Player, &is_it)?);
                    let without = Answer::Exact(analysis.forbidding(&is_it).odds(state)?);
                    Ok(ActionReport {
                        key,
                        uses,
                        cost: cost(&whole, &without),
                        without,
                        forced: Answer::Exact(0.0),
                        draws_lost: 0.0,
                    })
                };
                arena::Action::ALL.into_iter().map(report).collect()
            })
        })
    }
}
