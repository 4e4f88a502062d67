//! A whole dungeon's odds: exact, or else an estimate.

use rpg_core::dungeon::{Command, Dungeon, DungeonGame, Room, UnknownRoom};
use rpg_core::odds::{Policy, RoomOdds, Solver};
use rpg_core::simulation::Tally;
use rpg_core::solve::{Budget, SolveError};
use serde::{Serialize, Serializer};

use super::estimate::{Estimate, simulate};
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
    /// The average on arrival, if it is ever visited and the odds are exact.
    pub health: Option<f64>,
}

#[derive(Debug, Serialize)]
pub struct Unsolved {
    /// `None` if no exact answer was wanted.
    #[serde(serialize_with = "in_words")]
    pub why: Option<SolveError>,
    /// `None` if it was cancelled.
    pub estimate: Option<Estimate>,
}

fn in_words<S: Serializer>(why: &Option<SolveError>, serializer: S) -> Result<S::Ok, S::Error> {
    why.as_ref().map(ToString::to_string).serialize(serializer)
}

/// How odds are asked for.
#[derive(Clone, Debug, Default)]
pub struct Question {
    /// The ids of rooms to play as if no exit led to.
    pub avoided: Vec<String>,
    pub mistakes: f64,
    pub budget: Budget,
    /// Whether to answer as if the dungeon were past the budget.
    pub skips_exact: bool,
}

#[derive(Debug, thiserror::Error)]
pub enum BadQuestion {
    #[error("--avoid: {0}")]
    Avoided(#[from] UnknownRoom),
    #[error("--mistakes: {0}")]
    Mistakes(#[from] SolveError),
}

impl DungeonOdds {
    pub fn solve(dungeon: &Dungeon, question: &Question, watch: &dyn Watch) -> Result<Self, BadQuestion> {
        let budget = watch.watching(question.budget.clone());
        let solver = |policy: Policy<'static, _, _>| -> Result<_, BadQuestion> {
            let solver = Solver::new(policy.with_mistakes(question.mistakes)?).with_budget(budget.clone());
            Ok(solver.avoiding(dungeon, question.avoided.iter().map(String::as_str))?)
        };
        let (best, careful) = (solver(Policy::best())?, solver(Policy::careful())?);
        let why = match (!question.skips_exact).then(|| Self::exact(dungeon, best)) {
            Some(Ok(odds)) => return Ok(odds),
            Some(Err(why)) => Some(why),
            None => None,
        };
        let tally = (!watch.is_cancelled()).then(|| simulate(dungeon, careful, 5_000_000, watch)).flatten();
        let (rooms, estimate) =
            tally.map(|tally| (simulated_rooms(dungeon, &tally), Estimate::of(&tally))).unzip();
        Ok(Self { rooms, unsolved: Some(Unsolved { why, estimate }), ..Self::default() })
    }

    pub(crate) fn exact(
        dungeon: &Dungeon,
        mut solver: Solver<DungeonGame, Command>,
    ) -> Result<Self, SolveError> {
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

fn simulated_rooms(dungeon: &Dungeon, tally: &Tally) -> Vec<RoomRow> {
    let share = |count: Option<&u64>| count.map_or(0.0, |&count| count as f64 / tally.games() as f64);
    let row = |room: &Room| {
        let (visit, lost) = (share(tally.visits().get(room.id())), share(tally.deaths().get(room.id())));
        RoomRow { room: room.id().into(), visit, lost, health: None }
    };
    dungeon.rooms().iter().map(row).collect()
}
