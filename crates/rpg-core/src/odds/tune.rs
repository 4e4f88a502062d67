//! Finding the health that gives a wanted chance.

use alloc::collections::BTreeMap;
use alloc::string::String;

use super::DungeonSolver;
use crate::dungeon::{Dungeon, Room};
use crate::monster::{Foe, Stats};
use crate::solve::{Budget, SolveError};
use crate::text::{Quoted, bare, did_you_mean, fold, suggestion};

/// A certain win may be summed to a hair under 1.
const ROUNDING: f64 = 1e-13;

/// What [`tune`] found.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Tuning {
    /// The most health at which best play still wins often enough.
    pub health: u32,
    /// The chance with that health.
    pub win: f64,
    /// The chance with each health that was tried. One less and one more are among them, where they are valid.
    pub tried: BTreeMap<u32, f64>,
    /// The dungeon with those monsters at that health.
    pub dungeon: Dungeon,
}

/// Why no health is the answer.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum TuneError {
    /// The wanted chance is not above 0 and at most 1.
    #[error("the wanted chance must be above 0, and at most 1")]
    BadChance,
    /// No monster has that name.
    #[error("no monster is called {}{}", Quoted(name), suggestion(nearest.as_deref()))]
    #[non_exhaustive]
    UnknownMonster {
        /// What was asked for.
        name: String,
        /// The name that was probably meant.
        nearest: Option<String>,
    },
    /// The rest of the dungeon is too hard.
    #[error("no health gives that chance: even with 1, best play wins only {win:.6}")]
    #[non_exhaustive]
    TooHard {
        /// The chance when the monster has 1 health.
        win: f64,
    },
    /// The monster need never be met.
    #[error("any health will do, as the monster can be avoided: without meeting it, best play wins {win:.6}")]
    #[non_exhaustive]
    Avoidable {
        /// The chance without entering its rooms.
        win: f64,
    },
    /// The dungeon could not be solved with one of the healths tried.
    #[error("with a health of {health}, {error}")]
    #[non_exhaustive]
    Unsolved {
        /// That health.
        health: u32,
        /// Why not.
        error: SolveError,
    },
}

/// The most health that the monsters of a name, in any letter case, can have while best play still wins at least so
/// often. The budget is for each health that is tried, which is about ten.
///
/// It takes the chance to fall as the health rises. Where it does not, the answer is a health that is enough, and whose
/// next is not.
///
/// # Errors
/// If no health gives the chance, every health does, or the dungeon cannot be solved.
pub fn tune(dungeon: &Dungeon, monster: &str, win: f64, budget: &Budget) -> Result<Tuning, TuneError> {
    if !(win > 0.0 && win <= 1.0) {
        return Err(TuneError::BadChance);
    }
    let foes = || dungeon.rooms().iter().flat_map(Room::monsters);
    let mut search =
        Search { dungeon, name: fold(monster), wanted: win - ROUNDING, budget, tried: BTreeMap::new() };
    let Some(written) = foes().find(|foe| search.is_tuned(foe)).map(|foe| foe.stats().health()) else {
        let nearest = did_you_mean(monster, foes().map(Foe::name)).map(Into::into);
        return Err(TuneError::UnknownMonster { name: monster.into(), nearest });
    };
    search.check_unavoidable()?;
    let (mut enough, mut too_much) = search.bracket(written)?;
    while too_much - enough > 1 {
        let health = search.between(enough, too_much);
        *(if search.is_enough(health)? { &mut enough } else { &mut too_much }) = health;
    }
    search.is_enough((enough - 1).max(1))?;
    let dungeon = search.with_health(enough);
    Ok(Tuning { health: enough, win: search.tried[&enough], tried: search.tried, dungeon })
}

struct Search<'a> {
    dungeon: &'a Dungeon,
    name: String,
    wanted: f64,
    budget: &'a Budget,
    tried: BTreeMap<u32, f64>,
}

impl Search<'_> {
    fn is_tuned(&self, foe: &Foe) -> bool {
        bare(&fold(foe.name())) == bare(&self.name)
    }

    /// With 1 health, so that a monster which is written too large does not keep this from being solved.
    fn check_unavoidable(&self) -> Result<(), TuneError> {
        let has_one = |room: &Room| room.monsters().iter().any(|foe| self.is_tuned(foe));
        if has_one(self.dungeon.start_room()) || has_one(self.dungeon.goal_room()) {
            return Ok(());
        }
        let mut lairs = self.dungeon.rooms().iter().filter(|room| has_one(room));
        let solver = lairs.try_fold(self.solver(1), |solver, room| solver.avoiding(room.id()));
        match solver.map_or(Ok(0.0), |mut solver| solver.win()) {
            Ok(win) if win >= self.wanted => Err(TuneError::Avoidable { win }),
            Ok(_) => Ok(()),
            Err(error) => Err(TuneError::Unsolved { health: 1, error }),
        }
    }

    /// A health that is enough, and a greater one that is not. It steps away from the written one by more and more.
    fn bracket(&mut self, written: u32) -> Result<(u32, u32), TuneError> {
        let (start, is_enough) = match self.is_enough(written) {
            Err(TuneError::Unsolved { error: SolveError::PastBudget(_), .. }) if written > 1 => {
                (1, self.is_enough(1)?)
            }
            result => (written, result?),
        };
        let (mut last, mut step) = (start, start / 8 + 1);
        loop {
            let next = match last {
                Stats::LIMIT if is_enough => return Ok((last, last + 1)),
                1 if !is_enough => return Err(TuneError::TooHard { win: self.tried[&1] }),
                _ if is_enough => (last + step).min(Stats::LIMIT),
                _ => last.saturating_sub(step).max(1),
            };
            if self.is_enough(next)? != is_enough {
                return Ok((last.min(next), last.max(next)));
            }
            (last, step) = (next, step * 2);
        }
    }

    /// Where a straight line would cross the wanted chance. Every third try is the middle, in case it is far from one.
    fn between(&self, enough: u32, too_much: u32) -> u32 {
        let [high, low] = [enough, too_much].map(|health| self.tried[&health]);
        let share =
            if self.tried.len().is_multiple_of(3) { 0.5 } else { (high - self.wanted) / (high - low) };
        (enough + (share * f64::from(too_much - enough)) as u32).clamp(enough + 1, too_much - 1)
    }

    fn is_enough(&mut self, health: u32) -> Result<bool, TuneError> {
        if !self.tried.contains_key(&health) {
            let win = self.solver(health).win().map_err(|error| TuneError::Unsolved { health, error })?;
            self.tried.insert(health, win);
        }
        Ok(self.tried[&health] >= self.wanted)
    }

    fn solver(&self, health: u32) -> DungeonSolver {
        DungeonSolver::new(&self.with_health(health)).with_budget(self.budget.clone())
    }

    fn with_health(&self, health: u32) -> Dungeon {
        let tuned = |foe: Foe| if self.is_tuned(&foe) { foe.with_health(health) } else { foe };
        let built = self.dungeon.to_builder().map_rooms(|room| room.map_monsters(tuned)).build();
        built.expect("only a health has changed, to a valid one")
    }
}
