//! An encounter's odds: exact, or else an estimate.

use rpg_core::encounter::Encounter;
use rpg_core::odds::{Odds, Outlook, Policy};
use rpg_core::simulation::{Answer, Tally};
use serde::Serialize;

use super::estimate::{Estimate, Unsolved, WinChance};
use super::question::{BadQuestion, Question};
use crate::watch::Watch;

/// About how many turns a first look plays.
const GLANCE_TURNS: u64 = 3000;

/// It serialises as the object of `odds encounter --json`.
#[derive(Debug, Default, Serialize)]
pub struct EncounterOdds {
    pub win: Option<f64>,
    pub risk: Option<f64>,
    pub flawless: Option<f64>,
    /// The chance that the foes move first.
    pub ambush: f64,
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

impl EncounterOdds {
    fn blank(encounter: &Encounter) -> Self {
        let ambush = encounter.ambush();
        Self { ambush: f64::from(ambush.hits()) / f64::from(ambush.out_of()), ..Self::default() }
    }

    pub fn solve(encounter: &Encounter, question: &Question, watch: &dyn Watch) -> Result<Self, BadQuestion> {
        let mut solver = question.solver::<Encounter>(Policy::careful(), "", watch)?;
        let (mut answer, mut odds) = (solver.odds_or_estimate(encounter), Self::blank(encounter));
        if let Ok(Answer::Exact(exact)) = answer {
            (odds.win, odds.risk) = (Some(win(exact)), Some(exact.risk()));
            let budget = |subject| watch.watching(subject, question.budget.clone());
            solver = solver.with_budget(budget("Who falls"));
            let outlook = solver.outlook(encounter);
            let flawless = solver.with_budget(budget("With nobody down")).flawless(encounter);
            odds.flawless = flawless.ok().map(|flawless| win(flawless).min(win(exact)));
            if let Ok(outlook) = outlook {
                odds.take_outlook(encounter, outlook);
            } else {
                let careful = Question { skips_exact: true, ..question.clone() };
                answer = careful
                    .solver::<Encounter>(Policy::careful(), "Who falls", watch)?
                    .odds_or_estimate(encounter);
            }
        } else {
            odds.unsolved = Some(Unsolved::of(&answer, solver.why_not_exact()));
        }
        answer.iter().find_map(Answer::tally).inspect(|tally| odds.take_tally(encounter, tally));
        Ok(odds)
    }

    /// A rough estimate, to show while the answer is on its way. `None` if it is cancelled.
    pub fn glance(encounter: &Encounter, question: &Question, watch: &dyn Watch) -> Option<Self> {
        let budget = question.budget.clone().with_work(question.budget.work() / 40);
        let question = Question { budget, skips_exact: true, ..question.clone() };
        let mut solver = question.solver::<Encounter>(Policy::careful(), "A first look", watch).ok()?;
        let first = solver.simulate(encounter, 1, 0..20).ok()?;
        let games = (20 * GLANCE_TURNS / first.turns().max(1)).clamp(20, 1000);
        let mut odds =
            Self { unsolved: Some(Unsolved { why: None, estimate: None }), ..Self::blank(encounter) };
        odds.take_tally(encounter, &first.merge(solver.simulate(encounter, 1, 20..games).ok()?));
        Some(odds)
    }

    /// The chance if one choice in five is a mistake. `None` if it is cancelled.
    ///
    /// Mistakes cannot help best play. So if careful play proves clearly better with them, this answer takes its games.
    /// If it is better only by luck, it is shown as level.
    pub fn add_mistakes(
        &mut self,
        encounter: &Encounter,
        question: &Question,
        watch: &dyn Watch,
    ) -> Option<WinChance> {
        let question = Question { mistakes: 0.2, skips_exact: self.win.is_none(), ..question.clone() };
        let mut solver = question.solver::<Encounter>(Policy::careful(), "With mistakes", watch).ok()?;
        self.weigh_against(encounter, &solver.odds_or_estimate(encounter).ok()?)
    }

    fn weigh_against(&mut self, encounter: &Encounter, with_mistakes: &Answer) -> Option<WinChance> {
        let headline =
            |odds: &Self| odds.win.or_else(|| Some(odds.unsolved.as_ref()?.estimate.as_ref()?.win));
        let proves_more = self.win.is_none() && *with_mistakes.interval().start() > headline(self)?;
        with_mistakes.tally().filter(|_| proves_more).inspect(|tally| self.take_tally(encounter, tally));
        let chance = WinChance::of(with_mistakes);
        let win = if let Answer::Exact(odds) = with_mistakes { win(*odds) } else { chance.win };
        Some(WinChance { win: win.min(headline(self)?), ..chance })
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

#[cfg(test)]
mod tests {
    use rpg_core::simulation::Simulation;

    use super::*;

    #[test]
    fn the_headline_is_never_below_the_figure_with_mistakes() {
        let encounter = Encounter::toll_bridge();
        let games = |policy, count| Simulation::new(&encounter, policy).unwrap().run(1, 0..count).unwrap();
        let first = Policy::custom(|game| rpg_core::Game::legal(game).swap_remove(0));
        let mut tallies = [games(Policy::random(), 2000), games(first, 2000)];
        tallies.sort_by_key(Tally::wins);
        let [weak, strong] = tallies;
        assert!(*strong.interval().start() > weak.rate());

        let mut odds =
            EncounterOdds { unsolved: Some(Unsolved { why: None, estimate: None }), ..Default::default() };
        odds.take_tally(&encounter, &weak);
        let shown = odds.weigh_against(&encounter, &Answer::AtLeast(strong.clone())).unwrap();
        assert_eq!((odds.unsolved.unwrap().estimate.unwrap().win, shown.win), (strong.rate(), strong.rate()));

        let mut exact = EncounterOdds { win: Some(weak.rate()), ..Default::default() };
        assert_eq!(exact.weigh_against(&encounter, &Answer::AtLeast(strong)).unwrap().win, weak.rate());
    }
}
