//! A whole dungeon's odds: exact, or else an estimate.

use rpg_core::dungeon::{Command, Dungeon, DungeonGame, Room};
use rpg_core::odds::{Policy, RoomOdds, Solver};
use rpg_core::simulation::{Answer, Tally};
use rpg_core::solve::SolveError;
use serde::Serialize;

use super::estimate::{Unsolved, WinChance};
use super::left_out::LeftOutRow;
use super::question::{BadQuestion, Question};
use crate::watch::Watch;

/// It serialises as the object of `odds dungeon --json`, less its `fights` and `endings`.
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
    /// How often each of `Dungeon::endings` comes. Empty where there are no rooms.
    #[serde(skip)]
    pub endings: Vec<f64>,
    /// Why there is a `win`, but no rooms and no route.
    #[serde(skip)]
    pub no_table: Option<SolveError>,
    /// The work that `win` took, if there is one.
    #[serde(skip)]
    pub exact_work: Option<u64>,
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
        let mut solver = solver(dungeon, question, "", watch)?;
        let (answer, left_out) = (solver.odds_or_estimate(dungeon), LeftOutRow::all(dungeon.left_out()));
        if let Ok(Answer::Exact(odds)) = answer {
            let budget = watch.watching("Room by room", question.budget.clone());
            let exact_work = Some(solver.last_cost().work());
            return Ok(Self {
                left_out,
                exact_work,
                ..Self::exact(dungeon, odds.win(), solver.with_budget(budget))
            });
        }
        let tally = answer.iter().find_map(Answer::tally);
        let ended = |tally: &Tally| {
            Vec::from_iter(
                dungeon.endings().iter().map(|ending| share(tally, tally.endings().get(ending.id()))),
            )
        };
        Ok(Self {
            rooms: tally.map(|tally| simulated_rooms(dungeon, tally)),
            endings: tally.map(ended).unwrap_or_default(),
            left_out,
            unsolved: Some(Unsolved::of(&answer, solver.why_not_exact())),
            ..Self::default()
        })
    }

    /// Of a win, exact or not. `None` if the estimate was stopped.
    pub fn chance(&self) -> Option<WinChance> {
        let win = self.win.or_else(|| Some(self.unsolved.as_ref()?.estimate.as_ref()?.win))?;
        Some(WinChance { win, is_exact: self.win.is_some() })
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
        Self { rooms: Some(rooms), route: Some(report.route), endings: report.endings, ..winning(win) }
    }
}

pub(super) fn solver(
    dungeon: &Dungeon,
    question: &Question,
    subject: &'static str,
    watch: &dyn Watch,
) -> Result<Solver<DungeonGame, Command>, BadQuestion> {
    let solver = question.solver::<Dungeon>(Policy::careful(), subject, watch)?;
    Ok(solver.avoiding(dungeon, question.avoided.iter().map(String::as_str))?)
}

fn share(tally: &Tally, games: Option<&u64>) -> f64 {
    games.map_or(0.0, |&games| games as f64 / tally.games() as f64)
}

fn simulated_rooms(dungeon: &Dungeon, tally: &Tally) -> Vec<RoomRow> {
    let row = |room: &Room| {
        let [visit, lost] = [tally.visits(), tally.deaths()].map(|games| share(tally, games.get(room.id())));
        RoomRow { room: room.id().into(), visit, lost, health: None }
    };
    dungeon.rooms().iter().map(row).collect()
}
