//! What each skill, item or action is worth: "Without Guard, 61%".

use rpg_core::arena::Position;
use rpg_core::dungeon::Dungeon;
use rpg_core::encounter::Encounter;
use rpg_core::odds::{Ability, Policy, Solvable, Solver};
use rpg_core::simulation::{ActionReport, Answer};
use rpg_core::solve::SolveError;
use serde::Serialize;

use super::estimate::Estimate;
use super::question::{BadQuestion, Question};
use crate::chart::{percent, table};
use crate::rows::{Rows, list};
use crate::text::{FAINT, Medium, Text, paint};
use crate::watch::Watch;

/// The work that rows may take on a screen, and for a script, if nobody asked for them.
const UNASKED_WORK: u64 = 400_000_000;
const UNASKED_SCRIPT_WORK: u64 = 10_000_000;
/// More rows than this are not cheap to read, however cheap they are to solve.
const MOST_UNASKED: usize = 24;
/// Best play gives up about this much of a win to keep a member on their feet, so less is no cost.
const LEAST_COST: f64 = 1e-5;

/// When the rows are worked out. Each takes about as long as the odds themselves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Wanted {
    Always,
    /// If they are exact, and keep nobody waiting.
    IfQuick,
    /// If they are exact, and take next to no time.
    IfInstant,
}

/// One of the `without` of `odds --json`.
#[derive(Debug, Serialize)]
pub struct Row {
    pub fighter: String,
    pub name: String,
    /// In a game, on average. `None` for an item that only boosts. It may be infinite.
    pub uses: Option<f64>,
    /// The games that `uses` is of, unless it is exact.
    pub simulated_games: Option<u64>,
    /// `None`, like `cost`, where there is an `estimate`.
    pub win: Option<f64>,
    pub cost: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub estimate: Option<RowEstimate>,
}

#[derive(Debug, Serialize)]
pub struct RowEstimate {
    #[serde(flatten)]
    pub without: Estimate,
    pub cost: f64,
    pub cost_interval: [f64; 2],
}

/// Which rows are wanted, of an answer that has been given.
pub struct Request<'a> {
    pub question: &'a Question,
    /// What that answer took, if it was exact.
    pub exact_work: Option<u64>,
    pub wanted: Wanted,
    pub watch: &'a dyn Watch,
    /// Is told of each row as work on it begins.
    pub announce: &'a dyn Fn(&str),
}

impl Request<'_> {
    /// The dearest first. `None` if they were not wanted at their price.
    pub fn dungeon(&self, dungeon: &Dungeon) -> Result<Option<Vec<Row>>, BadQuestion> {
        let solver = |question: &Question| super::dungeon::solver(dungeon, question, "", self.watch);
        self.rows(dungeon, dungeon.abilities(), solver, |mut solver| solver.each_ability(dungeon))
    }

    /// Likewise.
    pub fn encounter(&self, encounter: &Encounter) -> Result<Option<Vec<Row>>, BadQuestion> {
        let solver =
            |question: &Question| Ok(question.solver::<Encounter>(Policy::careful(), "", self.watch)?);
        self.rows(encounter, encounter.abilities(), solver, |mut solver| solver.each_ability(encounter))
    }

    fn rows<G: Solvable, I: Iterator<Item = Result<ActionReport<Ability>, SolveError>>>(
        &self,
        game: &G,
        abilities: Vec<Ability>,
        solver: impl FnOnce(&Question) -> Result<Solver<G::State, G::Action>, BadQuestion>,
        reports: impl FnOnce(Solver<G::State, G::Action>) -> Result<I, SolveError>,
    ) -> Result<Option<Vec<Row>>, BadQuestion> {
        if abilities.is_empty() {
            return Ok(Some(Vec::new()));
        }
        let work = match self.wanted {
            Wanted::Always => u64::MAX,
            Wanted::IfQuick => UNASKED_WORK,
            Wanted::IfInstant => UNASKED_SCRIPT_WORK,
        };
        // Besides the rows, the game is solved once more, and its uses are counted.
        let share = (work / (abilities.len() as u64 + 2)).min(self.question.budget.work());
        let is_cheap = abilities.len() <= MOST_UNASKED && self.exact_work.is_some_and(|work| work <= share);
        if self.wanted != Wanted::Always && !is_cheap {
            return Ok(None);
        }
        // What was past the budget once is not tried again.
        let mut solver =
            solver(&Question { skips_exact: self.exact_work.is_none(), ..self.question.clone() })?;
        if self.wanted != Wanted::Always {
            // Only the solver knows how much slower the tabletop's steps are than the work that they count for.
            solver = solver.with_budget(self.question.budget.clone().with_work(share));
            if solver.odds(game).is_err() {
                return Ok(None);
            }
            solver = solver.with_budget(self.watch.watching("", self.question.budget.clone()));
        }
        (self.announce)("Counting how often each is used");
        let (mut reports, mut rows) = (reports(solver).map_err(BadQuestion::Without)?, Vec::new());
        for (number, ability) in (1..).zip(&abilities) {
            (self.announce)(&format!("Without {} ({number} of {})", ability.name(), abilities.len()));
            let report = reports.next().transpose().map_err(BadQuestion::Without)?;
            rows.extend(
                report.map(|report| Row::of(ability.owner(), ability.name(), ability.can_be_used(), &report)),
            );
        }
        Ok(Some(sorted(rows)))
    }
}

/// With best play.
pub fn arena(
    solver: &mut Solver<Position, rpg_core::arena::Action>,
    position: &Position,
) -> Result<Vec<Row>, SolveError> {
    let reports = solver.each_action(position)?;
    Ok(sorted(reports.iter().map(|report| Row::of("Hero", &report.key.to_string(), true, report)).collect()))
}

fn sorted(mut rows: Vec<Row>) -> Vec<Row> {
    rows.sort_by(|one, other| other.any_cost().total_cmp(&one.any_cost()));
    rows
}

impl Row {
    fn of<K>(fighter: &str, name: &str, can_be_used: bool, report: &ActionReport<K>) -> Self {
        let cost_interval = report.cost.interval().into_inner().into();
        let estimate = report.without.tally().map(|tally| RowEstimate {
            without: Estimate::of(tally),
            cost: report.cost.mean(),
            cost_interval,
        });
        Self {
            fighter: fighter.into(),
            name: name.into(),
            uses: can_be_used.then(|| report.uses.mean()),
            simulated_games: match &report.uses {
                Answer::About(sample) if can_be_used => Some(sample.games()),
                _ => None,
            },
            win: estimate.is_none().then(|| report.without.win()),
            cost: estimate.is_none().then(|| report.cost.mean()),
            estimate,
        }
    }

    fn any_cost(&self) -> f64 {
        self.estimate.as_ref().map(|estimate| estimate.cost).or(self.cost).unwrap_or(0.0)
    }

    fn is_idle(&self) -> bool {
        self.uses == Some(0.0) && self.any_cost().abs() < LEAST_COST
    }

    fn cells(&self, has_party: bool) -> [String; 4] {
        let whose = if has_party { format!("{}'s ", self.fighter) } else { String::new() };
        let [win, cost] = match &self.estimate {
            Some(RowEstimate { without, cost, cost_interval: [low, high] }) => {
                let [least, most] = without.ends().map(|end| end.replace('%', ""));
                let [cost, low, high] = [cost, low, high].map(|share| 100.0 * share);
                // Careful play may do better with less by luck alone, in its games or in its practice.
                let cost =
                    if low > 0.5 { format!("{cost:.0} ({low:.0}-{high:.0})") } else { "unclear".into() };
                [format!("{:.1}% ({least}-{most})", 100.0 * without.win.min(0.999)), cost]
            }
            None => [percent(self.win.unwrap_or(0.0)), points(self.any_cost())],
        };
        let uses = match self.uses {
            None => String::new(),
            Some(f64::INFINITY) => "endless".into(),
            Some(uses) if uses > 0.0 && uses < 0.005 => "<0.01".into(),
            Some(uses) => format!("{uses:.2}"),
        };
        [format!("Without {whose}{}", self.name), win, cost, uses]
    }
}

/// An exact cost. It is a gain only where a move was one more way to make a mistake.
fn points(cost: f64) -> String {
    let size = percent(cost.abs()).replace('%', "");
    if cost < 0.0 { format!("gains {size}") } else { size }
}

/// A table of the rows, or else a line that tells how to get them. It begins with an empty line.
pub fn report(rows: Option<&[Row]>, has_party: bool, medium: Medium) -> Text {
    let Some(rows) = rows else {
        let what = if has_party { "of the party's moves" } else { "skill and item" };
        return Text::from("\n")
            + medium.wrapped(paint(FAINT, format!("Add --each-move to see what each {what} is worth.")))
            + "\n";
    };
    let (idle, rows): (Vec<_>, Vec<_>) = rows.iter().partition(|row| row.is_idle());
    let mut text = Text::default();
    text.extend((!rows.is_empty()).then(|| Text::from("\n") + figures(&rows, has_party)));

    let (mut unused, mut label) = (Rows::new(medium), "Unused");
    for rows in idle.chunk_by(|one, next| one.fighter == next.fighter) {
        let whose = if has_party { format!("{}: ", rows[0].fighter) } else { String::new() };
        let names = list(rows.iter().map(|row| row.name.as_str()), ", ", medium);
        unused.add(std::mem::take(&mut label), Text::from(whose) + names);
    }
    text.extend((!idle.is_empty()).then(|| Text::from("\n") + unused.text));

    let all = || rows.iter().chain(&idle);
    let note = if all().any(|row| row.estimate.is_some()) {
        "Each estimate is of careful play that has practised without that one thing. In brackets is its 95% \
         interval. A cost is unclear where luck could explain it."
    } else if all().any(|row| row.simulated_games.is_some()) {
        "The chances are exact. The uses are of simulated games."
    } else {
        return text;
    };
    text + "\n" + medium.wrapped(note) + "\n"
}

fn figures(rows: &[&Row], has_party: bool) -> Text {
    let wins = if rows.iter().any(|row| row.estimate.is_some()) { "Wins, about" } else { "Wins" };
    let mut cells = vec![["", wins, "Points lost", "Uses/game"].map(String::from)];
    cells.extend(rows.iter().map(|row| row.cells(has_party)));
    for column in 1..4 {
        let width = cells.iter().map(|row| row[column].len()).max().unwrap_or(0);
        cells.iter_mut().for_each(|row| row[column] = format!("{:>width$}", row[column]));
    }
    let rows = Vec::from_iter(cells[1..].iter().map(|row| row.clone().map(Text::from).into()));
    table(&cells[0].each_ref().map(String::as_str), &rows)
}
