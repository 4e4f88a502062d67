//! An encounter's odds: exact, or else an estimate.

use rpg_core::encounter::{Command, Encounter, EncounterGame};
use rpg_core::odds::{Odds, Outlook, Policy, Solver};
use rpg_core::simulation::{Simulation, Tally};
use rpg_core::solve::SolveError;
use serde::Serialize;

use super::answer::{BadQuestion, Question, Unsolved};
use super::estimate::{Estimate, WinChance, sample, simulate};
use crate::watch::Watch;

/// Each of careful play's turns tries every move, so they cost far more than a dungeon's.
const TURNS: u64 = 30_000;

/// It serialises as the object of `odds encounter --json`.
#[derive(Debug, Default, Serialize)]
pub struct EncounterOdds {
    pub win: Option<f64>,
    pub risk: Option<f64>,
    pub flawless: Option<f64>,
    /// `None` if the battle may never end.
    pub rounds: Option<f64>,
    pub party: Vec<MemberRow>,
    /// The games that `rounds` and `party` are of, if they are simulated.
    pub simulated_games: Option<u64>,
    /// Where there is no `win`.
    #[serde(flatten)]
    pub unsolved: Option<Unsolved>,
}

#[derive(Debug, Serialize)]
pub struct MemberRow {
    pub name: String,
    pub falls: f64,
    /// `None` if the battle may never end, and the odds are exact.
    pub health: Option<f64>,
}

fn solver(
    policy: Policy<'static, EncounterGame, Command>,
    question: &Question,
    watch: &dyn Watch,
) -> Result<Solver<EncounterGame, Command>, SolveError> {
    Ok(Solver::new(policy.with_mistakes(question.mistakes)?)
        .with_budget(watch.watching(question.budget.clone())))
}

impl EncounterOdds {
    pub fn solve(encounter: &Encounter, question: &Question, watch: &dyn Watch) -> Result<Self, BadQuestion> {
        let (mut best, careful) =
            (solver(Policy::best(), question, watch)?, solver(Policy::careful(), question, watch)?);
        let mut answer = Self::default();
        match (!question.skips_exact).then(|| best.odds(encounter)).transpose() {
            Ok(Some(odds)) => {
                (answer.win, answer.risk) = (Some(win(odds)), Some(odds.risk()));
                best.outlook(encounter)
                    .into_iter()
                    .for_each(|outlook| answer.take_outlook(encounter, outlook));
                answer.flawless = best.flawless(encounter).ok().map(win);
            }
            unsolved => answer.unsolved = Some(Unsolved { why: unsolved.err(), estimate: None }),
        }
        drop(best);
        if answer.party.is_empty() && !watch.is_cancelled() {
            simulate(encounter, careful, TURNS, watch).inspect(|tally| answer.take_tally(encounter, tally));
        }
        Ok(answer)
    }

    /// A rough estimate, to show while the answer is on its way. `None` if it is cancelled.
    pub fn glance(encounter: &Encounter, question: &Question, watch: &dyn Watch) -> Option<Self> {
        let budget = question.budget.clone().with_work(question.budget.work() / 40);
        let careful = solver(Policy::careful(), &Question { budget, ..question.clone() }, watch).ok()?;
        let simulation = Simulation::new(encounter, careful).ok()?;
        let mut answer = Self { unsolved: Some(Unsolved { why: None, estimate: None }), ..Self::default() };
        answer.take_tally(encounter, &sample(TURNS / 10, |games| simulation.run(1, games))?);
        Some(answer)
    }

    /// The chance if one choice in five is a mistake, found in the same way as this answer was. `None` if it is cancelled.
    pub fn sloppy(&self, encounter: &Encounter, question: &Question, watch: &dyn Watch) -> Option<WinChance> {
        let question = &Question { mistakes: 0.2, ..question.clone() };
        let exact = self.win.and_then(|_| solver(Policy::best(), question, watch).ok()?.odds(encounter).ok());
        let estimate = || simulate(encounter, solver(Policy::careful(), question, watch).ok()?, TURNS, watch);
        Some(WinChance {
            win: exact.map(win).or_else(|| Some(estimate()?.rate()))?,
            is_exact: exact.is_some(),
        })
    }

    fn take_outlook(&mut self, encounter: &Encounter, outlook: Outlook) {
        let members = encounter.party().iter().zip(outlook.party);
        self.party = members
            .map(|(hero, odds)| MemberRow {
                name: hero.name().into(),
                falls: odds.falls,
                health: odds.health,
            })
            .collect();
        self.rounds = outlook.rounds;
    }

    fn take_tally(&mut self, encounter: &Encounter, tally: &Tally) {
        let mean = |total: u64| total as f64 / tally.games() as f64;
        let row = |name: &str| {
            let [falls, health] = [tally.deaths(), tally.health_left()]
                .map(|totals| mean(totals.get(name).copied().unwrap_or(0)));
            MemberRow { name: name.into(), falls, health: Some(health) }
        };
        self.party = encounter.party().iter().map(|hero| row(hero.name())).collect();
        (self.rounds, self.simulated_games) =
            ((tally.unfinished() == 0).then(|| mean(tally.rounds())), Some(tally.games()));
        if let Some(unsolved) = &mut self.unsolved {
            unsolved.estimate =
                Some(Estimate { flawless: Some(mean(tally.flawless())), ..Estimate::of(tally) });
        }
    }
}

/// Rounding must neither leave a certain win a hair under 1, nor make another certain.
fn win(odds: Odds) -> f64 {
    if odds.risk() == 0.0 { 1.0 } else { odds.win().min(1.0_f64.next_down()) }
}
