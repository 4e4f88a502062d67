//! A whole dungeon's odds: exact, or else an estimate.

use rpg_core::dungeon::{Command, Dungeon, DungeonGame, Room};
use rpg_core::odds::{Policy, RoomOdds, Solver};
use rpg_core::simulation::{Answer, Tally};
use rpg_core::solve::SolveError;
use serde::Serialize;

use super::estimate::Unsolved;
use super::left_out::LeftOutRow;
use super::question::{BadQuestion, Question};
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
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub left_out: Vec<LeftOutRow>,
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

impl DungeonOdds {
    pub fn solve(dungeon: &Dungeon, question: &Question, watch: &dyn Watch) -> Result<Self, BadQuestion> {
        let solver = question.solver::<Dungeon>(Policy::careful(), "", watch)?;
        let mut solver = solver.avoiding(dungeon, question.avoided.iter().map(String::as_str))?;
        let (answer, left_out) = (solver.odds_or_estimate(dungeon), LeftOutRow::all(dungeon.left_out()));
        if let Ok(Answer::Exact(odds)) = answer {
            let budget = watch.watching("Room by room", question.budget.clone());
            return Ok(Self { left_out, ..Self::exact(dungeon, odds.win(), solver.with_budget(budget)) });
        }
        let rooms = answer.iter().find_map(Answer::tally).map(|tally| simulated_rooms(dungeon, tally));
        Ok(Self {
            rooms,
            left_out,
            unsolved: Some(Unsolved::of(&answer, solver.why_not_exact())),
            ..Self::default()
        })
    }

    fn exact(dungeon: &Dungeon, win: f64, mut solver: Solver<DungeonGame, Command>) -> Self {
        let winning = |win| Self { win: Some(win), risk: Some(1.0 - win), ..Self::default() };
        let report = match solver.report(dungeon) {
            Ok(report) => report,
            Err(why) => return Self { no_table: Some(why), ..winning(win) },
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
        Self { rooms: Some(rooms), route: Some(report.route), ..winning(win) }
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
