//! A designer's questions, against figures that can be worked out on paper.

use std::ops::ControlFlow;

use rpg_core::arena::Arena;
use rpg_core::dice::Dice;
use rpg_core::simulation::{ActionReport, Answer, Simulation};
use rpg_core::solve::{Analysis, Budget, Ending, Policy, Rules, Side, SolveError, TreeSearch};
use rpg_core::{chance, roll};

/// A game as a list: for each state, who moves, and each action with the two states that a coin may lead to.
#[derive(Clone, Copy)]
struct Listed(&'static [(Side, &'static [Toss])]);

type Toss = (&'static str, [usize; 2]);

const WON: usize = 100;
const LOST: usize = 101;
const DRAWN: usize = 102;

impl Rules for Listed {
    type State = usize;
    type Action = Toss;

    fn ending(&self, &state: &usize) -> Option<Ending> {
        Some([Ending::Won, Ending::Lost, Ending::Drawn][state.checked_sub(WON)?])
    }

    fn actions(&self, &state: &usize) -> impl IntoIterator<Item = Self::Action> {
        self.0[state].1.iter().copied()
    }

    fn step(&self, state: &mut usize, (_, next): &Self::Action, dice: &mut impl Dice) {
        *state = next[usize::from(dice.chance(chance!(1 in 2)))];
    }

    fn mover(&self, &state: &usize) -> Side {
        self.0[state].0
    }
}

fn name(_: &usize, &(name, _): &Toss) -> Option<&'static str> {
    Some(name)
}

/// Throw a die so many times: a d6, or a d4.
#[derive(Clone, Copy)]
struct Throws(u32);

impl Rules for Throws {
    /// The throws made, and the last.
    type State = (u32, u32);
    type Action = u32;

    fn ending(&self, &(made, _): &(u32, u32)) -> Option<Ending> {
        (made == self.0).then_some(Ending::Won)
    }

    fn actions(&self, _: &(u32, u32)) -> impl IntoIterator<Item = u32> {
        [4, 6]
    }

    fn step(&self, state: &mut (u32, u32), &sides: &u32, dice: &mut impl Dice) {
        *state = (state.0 + 1, dice.roll(if sides == 4 { roll!("1d4") } else { roll!("1d6") }));
    }
}

fn pips(_: &(u32, u32), _: &u32, after: &(u32, u32)) -> f64 {
    after.1.into()
}

fn no_work() -> Budget {
    Budget::default().with_work(1)
}

#[track_caller]
fn assert_exact(answer: &Answer<f64>, wanted: f64) {
    assert!(
        matches!(answer, Answer::Exact(got) if (got - wanted).abs() < 1e-11),
        "{answer:?} is not {wanted}"
    );
}

#[test]
fn a_total_has_the_distribution_of_its_dice() {
    let mut best = Analysis::highest(Throws(2), pips);
    let answer = best.study(&(0, 0)).distribution(pips).unwrap();
    assert_eq!(answer.totals().iter().len(), 11);
    for (total, chance) in answer.totals().iter() {
        assert!((chance - (6.0 - (total - 7.0).abs()) / 36.0).abs() < 1e-15);
    }
    assert_exact(&answer.mean(), 7.0);
    assert_exact(&answer.chance_that(|total| total >= 10.0), 1.0 / 6.0);
    assert_eq!((answer.totals().rest(), answer.totals().quantile(1.0)), (0.0, Some(12.0)));
    assert_eq!(answer.to_string(), "7.00 on average; the median is 7, and 9 in 10 lie from 3 to 11");

    let ended = best.study(&(2, 0)).distribution(pips).unwrap();
    assert_eq!(Vec::from_iter(ended.totals().iter()), [(0.0, 1.0)]);
}

#[test]
fn totals_that_differ_only_by_rounding_are_one() {
    let tenths = |before: &_, action: &_, after: &_| 0.1 * pips(before, action, after) - 0.3;
    let answer = Analysis::highest(Throws(5), pips).study(&(0, 0)).distribution(tenths).unwrap();
    assert_eq!(answer.totals().iter().len(), 26);
}

#[test]
fn the_length_of_a_cycle_is_cut_and_says_how_much() {
    let game = Listed(&[(Side::Player, &[("toss", [1, WON])]), (Side::Player, &[("back", [0, 0])])]);
    let answer = Analysis::new(game).study(&0).distribution(|_, _, _| 1.0).unwrap();
    let totals = answer.totals();
    for (laps, (total, chance)) in (0..).zip(totals.iter()) {
        assert_eq!((total, chance), (f64::from(2 * laps + 1), 0.5_f64.powi(laps + 1)));
    }
    assert!(totals.rest() > 0.0 && totals.rest() < 1e-12);
    assert_eq!(totals.chance_that(|_| true) + totals.rest(), 1.0);
    assert_exact(&answer.mean(), 3.0);
}

#[test]
fn a_game_that_never_ends_has_no_length() {
    let game = Listed(&[(Side::Player, &[("toss", [1, WON])]), (Side::Player, &[("wait", [1, 1])])]);
    let answer = Analysis::new(game).study(&0).distribution(|_, _, _| 1.0).unwrap();
    assert_eq!(Vec::from_iter(answer.totals().iter()), [(1.0, 0.5)]);
    assert_eq!((answer.totals().mean(), answer.totals().quantile(0.9)), (f64::INFINITY, None));
    assert!(answer.to_string().ends_with("50.0% of games never end"), "{answer}");

    let mut hurried = Analysis::new(game).with_budget(no_work());
    let rough = hurried.study(&0).with_turn_limit(10).distribution(|_, _, _| 1.0).unwrap();
    assert!(
        (0.4..0.6).contains(&rough.totals().rest()) && rough.to_string().contains("unfinished"),
        "{rough}"
    );
}

#[test]
fn past_the_budget_a_total_is_an_estimate_and_a_bound() {
    let mut lowest = Analysis::lowest(Throws(3), pips).with_budget(no_work());
    let mut study = lowest.study(&(0, 0)).with_search(TreeSearch::lowest(Throws(3), pips).with_steps(300));
    let value = study.value().unwrap();
    assert!(matches!(&value, Answer::AtMost(sample) if sample.games() == 200));
    assert!(value.interval().contains(&7.5) && value.to_string().starts_with("at most 7."), "{value}");

    let answer = study.distribution(pips).unwrap();
    assert!(matches!(answer, Answer::About(_)));
    assert_eq!(answer.mean().mean(), value.mean());
    assert!(answer.chance_that(|total| total <= 7.0).interval().contains(&0.5));
    assert!(*answer.chance_that(|total| total > 18.0).interval().end() > 0.01);

    let mut highest = Analysis::highest(Throws(1), pips).with_budget(no_work());
    assert!(matches!(highest.study(&(0, 0)).with_games(3).value(), Ok(Answer::AtLeast(_))));
}

#[test]
fn best_play_itself_estimates_totals_that_are_too_many() {
    let digits = |before: &(u32, u32), _: &_, after: &(u32, u32)| f64::from(after.1 * 6_u32.pow(before.0));
    let mut best = Analysis::highest(Throws(9), pips).with_budget(Budget::default().with_work(100_000));
    // This search would take the d4.
    let mut study = best.study(&(0, 0)).with_search(TreeSearch::lowest(Throws(9), pips));
    let answer = study.distribution(digits).unwrap();
    assert!(matches!(answer, Answer::About(_)));
    assert!(answer.mean().interval().contains(&(3.5 * (6_f64.powi(9) - 1.0) / 5.0)), "{answer}");
    assert_exact(&study.value().unwrap(), 31.5);
}

const CHOICES: Listed = Listed(&[
    (Side::Player, &[("sure", [1, 1]), ("risk", [1, LOST]), ("quit", [LOST, LOST])]),
    (Side::Player, &[("sure", [2, 2]), ("risk", [2, LOST])]),
    (Side::Player, &[("finish", [WON, WON])]),
]);

#[test]
fn forbidding_finds_the_dominant_and_the_useless() {
    let reports = Analysis::new(CHOICES).study(&0).actions(Side::Player, name).unwrap();
    assert_eq!(
        Vec::from_iter(reports.iter().map(ActionReport::to_string)),
        [
            "\"sure\": used 2.00 times a game; without it 25.0%, a cost of 75.0 points",
            "\"risk\": used 0.00 times a game; without it certain, no cost",
            "\"quit\": used 0.00 times a game; without it certain, no cost",
        ]
    );
}

#[test]
fn a_group_stays_legal_where_nothing_else_is() {
    let moves = |_: &usize, &(name, _): &(&str, _)| (name != "quit").then_some("go");
    let game = Listed(&[
        (Side::Player, &[("sure", [WON, WON]), ("quit", [1, LOST])]),
        (Side::Player, &[("sure", [WON, WON]), ("risk", [WON, LOST])]),
    ]);
    let [report] = &Analysis::new(game).study(&0).actions(Side::Player, moves).unwrap()[..] else { panic!() };
    assert_exact(&report.cost, 0.5);
    assert_exact(&report.forced, 0.5);
    assert!(report.to_string().ends_with("still forced 0.50 times a game"));
}

#[test]
fn a_threat_that_is_never_carried_out_still_has_a_cost() {
    let game = Listed(&[
        (Side::Player, &[("rush", [1, 1]), ("parry", [WON, LOST])]),
        (Side::Opponent, &[("parry", [LOST, LOST]), ("yield", [WON, WON])]),
    ]);
    let reports = Analysis::new(game).study(&0).actions(Side::Opponent, name).unwrap();
    assert_eq!(Vec::from_iter(reports.iter().map(|report| report.key)), ["parry", "yield"]);
    assert_exact(&reports[0].uses, 0.0);
    assert_exact(&reports[0].cost, 0.5);
    assert_eq!(reports[0].without.win(), 1.0);
}

#[test]
fn a_cost_is_positive_whichever_way_a_total_is_played() {
    let sides = |_: &_, &sides: &u32| Some(sides);
    for (mut best, key, without) in
        [(Analysis::highest(Throws(3), pips), 6, 7.5), (Analysis::lowest(Throws(3), pips), 4, 10.5)]
    {
        let reports = best.study(&(0, 0)).actions(Side::Player, sides).unwrap();
        assert_eq!(reports[0].key, key);
        for (answer, wanted) in
            [(&reports[0].uses, 3.0), (&reports[0].without, without), (&reports[0].cost, 3.0)]
        {
            assert_exact(answer, wanted);
        }
        assert_eq!(reports[1].cost, Answer::Exact(0.0));
    }
}

#[test]
fn an_action_that_alone_ends_the_game_costs_without_end() {
    let game = Listed(&[(Side::Player, &[("wait", [0, 0]), ("go", [WON, 0])])]);
    let reports = Analysis::lowest(game, |_, _, _| 1.0).study(&0).actions(Side::Player, name).unwrap();
    assert_eq!((reports[0].key, reports[0].cost.mean()), ("go", f64::INFINITY));

    let mut hurried = Analysis::new(game).with_budget(no_work());
    let search = TreeSearch::new(game).with_steps(20);
    let reports = hurried.study(&0).with_search(search).with_games(4).actions(Side::Player, name).unwrap();
    assert_eq!(reports[0].without.tally().unwrap().unfinished(), 4);
}

#[test]
fn a_total_that_stops_short_of_an_ending_is_no_gain() {
    let game = Listed(&[(Side::Player, &[("block", [0, 0]), ("strike", [WON, 0])])]);
    let wounds = |_: &_, &(name, _): &Toss, _: &_| f64::from(name == "strike");
    let reports = Analysis::lowest(game, wounds).study(&0).actions(Side::Player, name).unwrap();
    assert_eq!(reports[0].key, "strike");
    assert_eq!([reports[0].without.mean(), reports[0].cost.mean()], [f64::INFINITY; 2]);
    assert_exact(&reports[1].cost, 0.0);

    // Nor may best play hide where that has happened, if there is another way.
    let game = Listed(&[
        (Side::Player, &[("near", [1, 1]), ("bribe", [WON, WON])]),
        (Side::Player, &[("block", [1, 1]), ("strike", [WON, WON])]),
    ]);
    let price =
        |_: &_, &(name, _): &Toss, _: &_| f64::from(name == "strike") + 5.0 * f64::from(name == "bribe");
    let reports = Analysis::lowest(game, price).study(&0).actions(Side::Player, name).unwrap();
    assert_exact(&reports.iter().find(|report| report.key == "strike").unwrap().cost, 4.0);
}

#[test]
fn the_only_way_to_the_opponent_can_be_forbidden() {
    let game = Listed(&[
        (Side::Player, &[("fight", [1, 1]), ("sneak", [2, LOST])]),
        (Side::Opponent, &[("stand", [WON, LOST]), ("yield", [WON, WON])]),
        (Side::Player, &[("run", [WON, WON])]),
    ]);
    let mut best = Analysis::new(game).with_policy(Side::Opponent, Policy::random());
    let reports = best.study(&0).actions(Side::Player, name).unwrap();
    assert_eq!(reports[0].key, "fight");
    assert_exact(&reports[0].cost, 0.25);
}

#[test]
fn an_action_that_saves_a_draw_is_not_called_useless() {
    let game = Listed(&[(Side::Player, &[("block", [DRAWN, DRAWN]), ("corner", [DRAWN, LOST])])]);
    let reports = Analysis::new(game).study(&0).actions(Side::Player, name).unwrap();
    let texts = Vec::from_iter(reports.iter().map(ActionReport::to_string));
    assert!(texts[0].ends_with("no cost in wins, but 50.0 points in draws"), "{texts:?}");
    assert!(texts[1].ends_with("no cost"), "{texts:?}");
}

#[test]
fn games_that_are_cut_short_are_told_and_the_limit_is_the_users() {
    /// Walk 300 steps, or leap them all.
    struct Road;

    impl Rules for Road {
        type State = u32;
        type Action = u32;

        fn ending(&self, &at: &u32) -> Option<Ending> {
            (at >= 300).then_some(Ending::Won)
        }

        fn actions(&self, _: &u32) -> impl IntoIterator<Item = u32> {
            [1, 300]
        }

        fn step(&self, at: &mut u32, steps: &u32, _: &mut impl Dice) {
            *at += steps;
        }
    }
    let leap = |_: &u32, &steps: &u32| (steps == 300).then_some("leap");
    let mut random = Analysis::new(Road).with_policy(Side::Player, Policy::random()).with_budget(no_work());
    let patient = random.study(&0).with_games(5).with_turn_limit(300).actions(Side::Player, leap).unwrap();
    assert_eq!(patient[0].without.win(), 1.0);
    let cut = random.study(&0).with_games(5).actions(Side::Player, leap).unwrap()[0].to_string();
    assert!(cut.contains("with 5 of 5 games unfinished"), "{cut}");
}

#[test]
fn games_that_are_all_alike_claim_no_interval_or_bound() {
    let mut hurried = Analysis::lowest(Throws(2), |_, _, _| 0.1).with_budget(no_work());
    let mut value = |games| {
        let search = TreeSearch::new(Throws(2)).with_steps(4);
        hurried.study(&(0, 0)).with_search(search).with_games(games).value().unwrap().to_string()
    };
    assert_eq!(value(30), "about 0.20 (estimated: the same in all 30 games)");
    assert_eq!(value(1), "about 0.20 (estimated: from one game)");
}

#[test]
fn intervals_hold_the_truth_19_times_in_20() {
    let mut random = Analysis::highest(Throws(3), pips).with_policy(Side::Player, Policy::random());
    random = random.with_budget(no_work());
    let mut held = [0; 3];
    for seed in 0..300 {
        let search = TreeSearch::new(Throws(3)).with_seed(seed);
        let mut study = random.study(&(0, 0)).with_search(search).with_games(20);
        let report = &study.actions(Side::Player, |_, &sides| (sides == 6).then_some(())).unwrap()[0];
        let truths = [(&report.uses, 1.5), (&report.without, 7.5), (&report.cost, 1.5)];
        for (held, (answer, truth)) in held.iter_mut().zip(truths) {
            *held += u32::from(answer.interval().contains(&truth));
        }
    }
    assert!(held.iter().all(|held| (274..=295).contains(held)), "{held:?}");
}

#[test]
fn estimated_reports_hold_the_truth_and_claim_no_more() {
    let ask = |budget: Budget| {
        let mut hurried = Analysis::new(CHOICES).with_budget(budget);
        let search = TreeSearch::new(CHOICES).with_steps(200);
        hurried.study(&0).with_search(search).actions(Side::Player, name).unwrap()
    };
    let reports = ask(no_work());
    assert_eq!((reports.len(), reports[0].key, reports[0].uses.mean()), (3, "sure", 2.0));
    assert!(matches!(reports[0].without, Answer::AtLeast(_)));
    assert!(reports[0].cost.interval().contains(&0.75) && reports[0].without.interval().contains(&0.25));
    assert!(*reports[2].cost.interval().end() > 0.0, "no pair differed, but one could");
    assert!(reports[2].to_string().contains("no clear cost"), "{}", reports[2]);
    assert_eq!(reports, ask(no_work().with_threads(|jobs| jobs.iter_mut().rev().for_each(|job| job()))));
}

#[test]
fn a_study_reports_what_it_cannot_do() {
    let mut stubborn = Analysis::new(Throws(1)).with_policy(Side::Player, Policy::always(4));
    let refusal = stubborn.study(&(0, 0)).actions(Side::Player, |_, &sides| Some(sides));
    assert!(matches!(refusal, Err(SolveError::Unsupported(_))));

    for budget in [Budget::default(), no_work()] {
        let mut random =
            Analysis::new(Throws(1)).with_policy(Side::Player, Policy::random()).with_budget(budget);
        let answer = random.study(&(0, 0)).distribution(|_, _, _| f64::NAN);
        assert!(matches!(answer, Err(SolveError::RewardNotFinite { .. })));
    }

    let mut cancelled =
        Analysis::new(CHOICES).with_budget(no_work().with_progress(|_| ControlFlow::Break(())));
    assert_eq!(cancelled.study(&0).value(), Err(SolveError::Cancelled));
}

#[test]
fn each_game_is_shown_as_it_ends() {
    let simulation = Simulation::new(&(0, 0), Analysis::highest(Throws(2), pips)).unwrap();
    let (mut numbers, mut totals, mut watched) = (Vec::new(), 0.0, 0.0);
    let tally = simulation.run_each(7, 5..9, |game| {
        assert_eq!((game.ending(), game.steps().len()), (Some(Ending::Won), 2));
        assert_eq!(game.last_state().unwrap().0, 2);
        numbers.push(game.number());
        totals += game.total(pips);
    });
    assert_eq!(
        tally,
        simulation.run_with(7, 5..9, |before, action, after| watched += pips(before, action, after))
    );
    assert_eq!((numbers, totals), (vec![5, 6, 7, 8], watched));

    let mut endings = Vec::new();
    simulation.with_turn_limit(0).run_each(7, 0..2, |game| endings.push(game.ending())).unwrap();
    assert_eq!(endings, [None, None]);

    let (arena, mut wins) = (Simulation::new(&Arena::classic().opening(), Policy::random()).unwrap(), 0);
    let tally =
        arena.run_each(7, 0..200, |game| wins += u64::from(game.ending() == Some(Ending::Won))).unwrap();
    assert_eq!((wins, &tally), (tally.wins(), &arena.run(7, 0..200).unwrap()));
}
