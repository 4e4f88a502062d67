//! An encounter's odds: exact, or else an estimate.

use rpg_core::encounter::{Command, Encounter, EncounterGame};
use rpg_core::monster::Targeting;
use rpg_core::odds::{Area, MemberOdds, Odds, Outlook, Policy, Solver, Spent, Verdict, WhatIf};
use rpg_core::simulation::{Answer, Tally};
use rpg_core::solve::Budget;
use serde::{Serialize, Serializer};

use super::estimate::{Estimate, Unsolved};
use super::left_out::LeftOutRow;
use super::question::{BadQuestion, Question};
use crate::watch::Watch;

/// The share of mistakes that is set beside play without any.
const SLOPPY: f64 = 0.2;

/// It serialises as the object of `odds encounter --json`.
#[derive(Debug, Default, Serialize)]
pub struct EncounterOdds {
    pub win: Option<f64>,
    pub risk: Option<f64>,
    pub flawless: Option<f64>,
    /// `None` if the estimate was stopped.
    pub verdict: Option<Verdict>,
    #[serde(flatten)]
    pub risks: Risks,
    /// The chance that the foes move first.
    pub ambush: f64,
    /// Whether the order of turns is rolled.
    pub initiative: bool,
    /// `None` if the battle may never end.
    pub rounds: Option<f64>,
    pub party: Vec<MemberRow>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub picks: Option<Picks>,
    /// If one choice in five is a mistake.
    #[serde(skip)]
    pub sloppy: Option<Risks>,
    pub areas: Vec<Area>,
    pub left_out: Vec<LeftOutRow>,
    /// The work that `win` took, if there is one.
    #[serde(skip)]
    pub exact_work: Option<u64>,
    /// Where there is no `win`.
    #[serde(flatten)]
    pub unsolved: Option<Unsolved>,
}

/// The three chances that a game master asks for, under one play.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
pub struct Risks {
    pub wipe: f64,
    pub death: f64,
    pub fall: f64,
    /// The games that they are of, unless they are exact.
    pub simulated_games: Option<u64>,
}

/// The range from careless foes to ruthless ones.
#[derive(Debug, Serialize)]
pub struct Picks {
    pub random: Risks,
    pub weakest: Risks,
}

#[derive(Debug, Serialize)]
pub struct MemberRow {
    pub name: String,
    pub falls: f64,
    pub dies: f64,
    /// `None` if the battle may never end, and the odds are exact.
    pub health: Option<f64>,
    #[serde(serialize_with = "by_name")]
    pub spent: Vec<Spent>,
}

/// What is asked beside the encounter as it is written.
#[derive(Clone, Copy, Debug, Default)]
pub struct Comparisons {
    /// Foes who pick at random, and foes who pick the weakest.
    pub picks: bool,
    /// A party that errs.
    pub mistakes: bool,
}

fn by_name<S: Serializer>(spent: &[Spent], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_map(spent.iter().map(|each| (&each.name, each.mean)))
}

impl Risks {
    fn of(outlook: &Outlook) -> Self {
        Self { wipe: outlook.wipe, death: outlook.death, fall: outlook.fall, simulated_games: outlook.games }
    }

    /// Mistakes cannot help best play, so where a sample makes them seem to, they are shown as level.
    fn no_better_than(self, flawless_play: Self) -> Self {
        let wipe = self.wipe.max(flawless_play.wipe);
        Self { wipe, death: self.death.max(wipe), fall: self.fall.max(wipe), ..self }
    }
}

impl EncounterOdds {
    fn blank(encounter: &Encounter) -> Self {
        let ambush = encounter.ambush();
        Self {
            ambush: f64::from(ambush.hits()) / f64::from(ambush.out_of()),
            initiative: encounter.rolls_initiative(),
            areas: encounter.areas(),
            left_out: LeftOutRow::all(encounter.left_out()),
            ..Self::default()
        }
    }

    pub fn solve(
        encounter: &Encounter,
        question: &Question,
        comparisons: Comparisons,
        watch: &dyn Watch,
    ) -> Result<Self, BadQuestion> {
        let mut solver = question.solver::<Encounter>(Policy::careful(), "", watch)?;
        let (mut answer, mut odds) = (solver.odds_or_estimate(encounter), Self::blank(encounter));
        let budget = |subject| watch.watching(subject, question.budget.clone());
        if let Ok(Answer::Exact(exact)) = answer {
            (odds.win, odds.risk) = (Some(win(exact)), Some(exact.risk()));
            odds.exact_work = Some(solver.last_cost().work());
            solver = solver.with_budget(budget("Who falls"));
            let outlook = solver.outlook(encounter);
            solver = solver.with_budget(budget("With nobody down"));
            odds.flawless = solver.flawless(encounter).ok().map(|flawless| win(flawless).min(win(exact)));
            if let Ok(outlook) = outlook {
                odds.take_outlook(encounter, outlook);
            } else {
                let careful = Question { skips_exact: true, ..question.clone() };
                solver = careful.solver::<Encounter>(Policy::careful(), "Who falls", watch)?;
                answer = solver.odds_or_estimate(encounter);
            }
        } else {
            odds.unsolved = Some(Unsolved::of(&answer, solver.why_not_exact()));
        }
        answer.iter().find_map(Answer::tally).inspect(|tally| odds.take_tally(encounter, tally));
        if odds.verdict.is_some() {
            let comparisons =
                Comparisons { mistakes: comparisons.mistakes && question.mistakes == 0.0, ..comparisons };
            odds.compare(encounter, comparisons, solver.with_budget(budget("Other ways to play")));
        }
        Ok(odds)
    }

    /// A rough estimate, to show while the answer is on its way. `None` if it is cancelled.
    pub fn glance(encounter: &Encounter, question: &Question, watch: &dyn Watch) -> Option<Self> {
        // More effort is for the answer, and must not put this off.
        let budget = question.budget.clone().with_work(question.budget.work().min(Budget::default().work()));
        let solver = Question { budget, ..question.clone() }.solver::<Encounter>(
            Policy::careful(),
            "A first look",
            watch,
        );
        let answer = solver.ok()?.first_look(encounter).ok()?;
        let mut odds =
            Self { unsolved: Some(Unsolved { why: None, estimate: None }), ..Self::blank(encounter) };
        odds.take_tally(encounter, answer.tally()?);
        Some(odds)
    }

    /// By the solver that gave the answer, whose player has learnt the encounter.
    fn compare(
        &mut self,
        encounter: &Encounter,
        wanted: Comparisons,
        mut solver: Solver<EncounterGame, Command>,
    ) {
        let written = self.risks;
        let mut risks = |change| match change {
            WhatIf::FoesPick(picks) if all_pick(encounter, picks) => Some(written),
            _ => solver.what_if(encounter, change).ok().as_ref().map(Risks::of),
        };
        if wanted.picks && encounter.party().len() > 1 {
            let [random, weakest] =
                [Targeting::Random, Targeting::Weakest].map(WhatIf::FoesPick).map(&mut risks);
            self.picks = random.zip(weakest).map(|(random, weakest)| Picks { random, weakest });
        }
        if wanted.mistakes {
            self.sloppy = risks(WhatIf::Mistakes(SLOPPY)).map(|sloppy| sloppy.no_better_than(written));
        }
    }

    fn take_outlook(&mut self, encounter: &Encounter, outlook: Outlook) {
        (self.verdict, self.risks, self.rounds) =
            (Some(outlook.verdict()), Risks::of(&outlook), outlook.rounds);
        let row = |(hero, odds): (&rpg_core::combat::Hero, MemberOdds)| {
            let MemberOdds { falls, dies, health, spent, .. } = odds;
            MemberRow { name: hero.name().into(), falls, dies, health, spent }
        };
        self.party = encounter.party().iter().zip(outlook.party).map(row).collect();
    }

    fn take_tally(&mut self, encounter: &Encounter, tally: &Tally) {
        self.take_outlook(encounter, Outlook::of_games(encounter, tally));
        if let Some(unsolved) = &mut self.unsolved {
            let flawless = Some(tally.flawless() as f64 / tally.games() as f64);
            unsolved.estimate = Some(Estimate { flawless, ..Estimate::of(tally) });
        }
    }
}

pub(super) fn all_pick(encounter: &Encounter, picks: Targeting) -> bool {
    encounter.foes().iter().all(|foe| foe.picks() == picks)
}

/// Rounding must neither leave a certain win a hair under 1, nor make another certain.
fn win(odds: Odds) -> f64 {
    if odds.risk() == 0.0 { 1.0 } else { odds.win().min(1.0_f64.next_down()) }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn mistakes_never_seem_to_save_a_party() {
        let risks = |wipe, death, fall| Risks { wipe, death, fall, simulated_games: Some(500) };
        assert_eq!(risks(0.1, 0.11, 0.5).no_better_than(risks(0.12, 0.2, 0.6)), risks(0.12, 0.12, 0.5));
    }
}
