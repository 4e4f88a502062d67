//! The questions that can be asked about a whole dungeon.

use alloc::vec;
use alloc::vec::Vec;
use core::fmt;

use super::player::BestPlayer;
use super::report::DungeonReport;
use super::solution::Solution;
use crate::dungeon::{Command, Dungeon, DungeonGame, ResolvedCommand, UnknownRoom};
use crate::solve::{Budget, Meter, Progress, SolveError};
use crate::{Game, Status};

/// The exact chance of winning a whole dungeon with best play, and that play.
///
/// Best play knows the dungeon, secret exits included, and not the dice. It takes every item as soon as it can, and
/// otherwise does whatever gives the greatest chance of winning. Among commands that are as good, to within 4 parts in
/// a trillion, it takes the one that ends the game in the fewest turns, so it never goes round in circles.
///
/// It remembers what it has solved, so keep one for a whole game. Every question can fail with a [`SolveError`]: past
/// the [`Budget`], or for a monster that cannot be counted through.
///
/// ```
/// use rpg_core::combat::Hero;
/// use rpg_core::dungeon::{Direction, Dungeon, Item, Room};
/// use rpg_core::{monster::Troll, odds::DungeonSolver};
///
/// let dungeon = Dungeon::builder("The Crossing")
///     .hero(Hero::default().with_health(12).with_heals(0))
///     .start("bank")
///     .goal("bridge")
///     .room(Room::new("bank").with_exit(Direction::North, "bridge").with_exit(Direction::East, "hut"))
///     .room(Room::new("hut").with_item(Item::new("Axe").with_attack(6)))
///     .room(Room::new("bridge").with_monster(Troll))
///     .build()?;
///
/// let mut solver = DungeonSolver::new(&dungeon);
/// assert!(solver.win()? > DungeonSolver::new(&dungeon).avoiding("hut")?.win()?);
/// assert_eq!(solver.report()?.route, ["bank", "hut", "bank", "bridge"]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct DungeonSolver {
    dungeon: Dungeon,
    avoided: Vec<bool>,
    budget: Budget,
    solution: Option<Solution>,
    cost: Progress,
}

/// The worth of playing a command, and playing best after it.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct CommandOdds {
    /// The command.
    pub command: Command,
    /// The chance of winning the whole dungeon.
    pub win: f64,
    /// About how many commands are left on average, until the game ends or no win is left.
    pub turns: f64,
}

impl DungeonSolver {
    /// A solver for a dungeon, with the default budget for each question.
    pub fn new(dungeon: &Dungeon) -> Self {
        let avoided = vec![false; dungeon.rooms().len()];
        Self {
            dungeon: dungeon.clone(),
            avoided,
            budget: Budget::default(),
            solution: None,
            cost: Progress::default(),
        }
    }

    /// The same solver with another budget for each question.
    #[must_use]
    pub fn with_budget(self, budget: Budget) -> Self {
        Self { budget, ..self }
    }

    /// The same solver, as if no exit led to the room with this [id](crate::dungeon::Room::id).
    ///
    /// # Errors
    /// If there is no such room.
    pub fn avoiding(mut self, room: &str) -> Result<Self, UnknownRoom> {
        self.avoided[self.dungeon.0.room_id(room)?] = true;
        Ok(Self { solution: None, ..self })
    }

    /// What the last question took, answered or not.
    pub fn last_cost(&self) -> Progress {
        self.cost
    }

    /// The chance of winning from the start, before the starting room's loot is rolled.
    pub fn win(&mut self) -> Result<f64, SolveError> {
        self.ask(|solution| {
            let openings = solution.openings()?;
            let win = |position: Option<_>| position.map_or(1.0, |position| solution.prospect(position).win);
            Ok(openings
                .iter()
                .fold(0.0, |sum, opening| sum + opening.chance * win(opening.position))
                .min(1.0))
        })
    }

    /// The chance of winning from where a game stands.
    pub fn win_from(&mut self, game: &DungeonGame) -> Result<f64, SolveError> {
        let won = f64::from(game.status() == Status::Won);
        Ok(self.commands(game)?.iter().map(|each| each.win).fold(won, f64::max))
    }

    /// The commands that are worth weighing in a game, with the one to play first. Empty once the game is over.
    ///
    /// While there is anything to take, that is only `take all`. Of several like monsters only the first is aimed at,
    /// and `search` stands for the best secret exit that has not been found. If the game is of another dungeon, the
    /// solver becomes one for that dungeon, and avoids no room.
    pub fn commands(&mut self, game: &DungeonGame) -> Result<Vec<CommandOdds>, SolveError> {
        if game.status() != Status::Playing {
            return Ok(Vec::new());
        }
        if !self.dungeon.plays_like(game.dungeon()) {
            *self = Self::new(game.dungeon()).with_budget(self.budget.clone());
        }
        let mut commands: Vec<CommandOdds> = Vec::new();
        for (resolved, prospect) in self.ask(|solution| solution.commands(&game.state))? {
            let is_unknown = |way| game.state.known_door(&self.dungeon.0, way).is_none();
            let is_hidden = matches!(resolved, ResolvedCommand::Go(way) if is_unknown(way));
            let command = game.command_for(if is_hidden { ResolvedCommand::Search } else { resolved });
            let is_new =
                |command: &Command| !is_hidden || commands.iter().all(|listed| listed.command != *command);
            if let Some(command) = command.filter(is_new) {
                commands.push(CommandOdds { command, win: prospect.win.min(1.0), turns: prospect.turns });
            }
        }
        Ok(commands)
    }

    /// Where best play goes from the start, and where it loses.
    pub fn report(&mut self) -> Result<DungeonReport, SolveError> {
        self.win()?;
        self.ask(Solution::report)
    }

    pub(crate) fn into_player(mut self) -> Result<(Dungeon, BestPlayer), SolveError> {
        self.win()?;
        Ok((self.dungeon.clone(), BestPlayer::new(self.take_solution()?)?))
    }

    /// Ready for a new question.
    fn take_solution(&mut self) -> Result<Solution, SolveError> {
        let mut meter = Meter::new(&self.budget);
        let Some(mut solution) = self.solution.take() else {
            return Ok(Solution::new(&self.dungeon, self.avoided.clone(), meter));
        };
        meter.hold(solution.dice.meter.used().memory())?;
        solution.dice.meter = meter;
        Ok(solution)
    }

    /// The solution is taken out until the question succeeds, so that an error leaves nothing half solved.
    fn ask<T>(
        &mut self,
        question: impl FnOnce(&mut Solution) -> Result<T, SolveError>,
    ) -> Result<T, SolveError> {
        let mut solution = self.take_solution()?;
        let answer = question(&mut solution);
        self.cost = solution.dice.meter.used();
        self.solution = answer.is_ok().then_some(solution);
        answer
    }
}

impl fmt::Debug for DungeonSolver {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("DungeonSolver")
            .field("dungeon", &self.dungeon.title())
            .field("budget", &self.budget)
            .finish_non_exhaustive()
    }
}
