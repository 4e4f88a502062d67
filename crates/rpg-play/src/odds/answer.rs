//! A whole dungeon's odds: exact, or else an estimate.

use rpg_core::dungeon::{Command, DungeonGame};
use rpg_core::dungeon::{Dungeon, Room, UnknownRoom};
use rpg_core::odds::Policy;
use rpg_core::odds::RoomOdds;
use rpg_core::odds::Solver;
use rpg_core::simulation::Simulation;
use rpg_core::simulation::Tally;
use rpg_core::solve::{Budget, SolveError};
use serde::{Serialize, Serializer};

use crate::watch::Watch;

/// It serialises as the object of `odds dungeon --json`, less its `fights`.
#[derive(Debug, Default, Serialize)]
pub struct DungeonOdds {
    pub win: Option<f64>,
    pub risk: Option<f64>,
    /// In the order of `Dungeon::rooms`.
    pub rooms: Option<Vec<RoomRow>>,
    /// Room ids in the order walked, with repeats.
    pub route: Option<Vec<String>>,
    /// Why there is a `win`, but no rooms and no route.
    #[serde(skip)]
    pub no_table: Option<SolveError>,
    /// Where there is no `win`.
    #[serde(flatten)]
    pub unsolved: Option<Unsolved>,
}

#[derive(Debug, Serialize)]
pub struct RoomRow {
    /// Its id.
    pub room: String,
    /// A share of all games, as `lost` is.
    pub visit: f64,
    pub lost: f64,
    /// The average on arrival, if it is ever visited.
    pub health: Option<f64>,
}

#[derive(Debug, Serialize)]
pub struct Unsolved {
    #[serde(serialize_with = "in_words")]
    pub why: SolveError,
    /// There is none with rooms to avoid, as the simulated hero would not.
    pub estimate: Option<Estimate>,
}

#[derive(Debug, Serialize)]
pub struct Estimate {
    pub win: f64,
    pub interval: [f64; 2],
    pub policy: &'static str,
    pub games: u64,
}

fn in_words<S: Serializer>(why: &SolveError, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_str(why)
}

impl DungeonOdds {
    /// With best play, as if no exit led to the rooms with the `avoided` ids.
    pub fn solve(dungeon: &Dungeon, avoided: &[String], watch: &dyn Watch) -> Result<Self, UnknownRoom> {
        let solver = Solver::avoiding(dungeon, avoided.iter().map(String::as_str))?;
        Ok(Self::exact(dungeon, solver, watch).unwrap_or_else(|why| {
            let estimate = (avoided.is_empty() && !watch.is_cancelled()).then(|| estimate(dungeon));
            Self { unsolved: Some(Unsolved { why, estimate }), ..Self::default() }
        }))
    }

    pub(crate) fn exact(
        dungeon: &Dungeon,
        solver: Solver<DungeonGame, Command>,
        watch: &dyn Watch,
    ) -> Result<Self, SolveError> {
        let mut solver = solver.with_budget(watch.watching(Budget::default()));
        let winning = |win| Self { win: Some(win), risk: Some(1.0 - win), ..Self::default() };
        let win = solver.odds(dungeon)?.win();
        let report = match solver.report(dungeon) {
            Ok(report) => report,
            Err(why) => return Ok(Self { no_table: Some(why), ..winning(win) }),
        };
        // Rounding must neither leave a certain win a hair under 1, nor make another certain.
        let is_certain = report.rooms.iter().all(|room| room.lost == 0.0);
        let win = if is_certain { 1.0 } else { win.min(1.0_f64.next_down()) };
        let row = |(room, odds): (&Room, &RoomOdds)| RoomRow {
            room: room.id().into(),
            visit: odds.visit,
            lost: odds.lost,
            health: (odds.visit > 0.0).then(|| odds.arrival.mean()),
        };
        let rooms = dungeon.rooms().iter().zip(&report.rooms).map(row).collect();
        Ok(Self { rooms: Some(rooms), route: Some(report.route), ..winning(win) })
    }
}

/// Up to 10,000 games, and fewer if they are long.
fn estimate(dungeon: &Dungeon) -> Estimate {
    let mut tally = Tally::default();
    let simulation = Simulation::new(dungeon, Policy::careful());
    while tally.games() < 10_000 && tally.turns() < 5_000_000 {
        let next = tally.games();
        let games = next..10_000.min(next + next / 4 + 1);
        let Ok(Ok(more)) = simulation.as_ref().map(|simulation| simulation.run(1, games)) else { break };
        tally = tally.merge(more);
    }
    let interval = tally.interval().into_inner().into();
    Estimate { win: tally.rate(), interval, policy: "careful", games: tally.games() }
}
