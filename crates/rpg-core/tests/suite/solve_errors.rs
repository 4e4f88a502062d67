//! Each fault in some rules or a question, and the error that names it.

use std::ops::ControlFlow;
use std::sync::atomic::{AtomicU32, Ordering};
use std::sync::{Arc, Mutex};

use rpg_core::combat::{Fight, Hero};
use rpg_core::dice::Dice;
use rpg_core::monster::Dragon;
use rpg_core::odds::{Policy, Solver};
use rpg_core::simulation::Simulation;
use rpg_core::solve::Side::Player;
use rpg_core::solve::{
    Analysis, Budget, Distribution, Ending, GameRules, Limit, Rules, SolveError, outcomes,
};
use rpg_core::{Game, Status, roll};

use crate::board::{Board, LOST, START, WON};
use crate::save_own_game::Bet;
use crate::support::Chimera;

/// Counts down by one or two, and wins at 0.
struct Countdown {
    index: fn(u32) -> Option<usize>,
    /// Lets a test make a step depend on something outside the state.
    extra: fn() -> u32,
}

const COUNTDOWN: Countdown = Countdown { index: |_| None, extra: || 0 };

impl Rules for Countdown {
    type State = u32;
    type Action = ();

    fn ending(&self, &left: &u32) -> Option<Ending> {
        (left == 0).then_some(Ending::Won)
    }

    fn actions(&self, _: &u32) -> impl IntoIterator<Item = ()> {
        [()]
    }

    fn step(&self, left: &mut u32, (): &(), dice: &mut impl Dice) {
        *left = left.saturating_sub(dice.roll(roll!("1d2")) + (self.extra)());
    }

    fn index_count(&self) -> usize {
        10
    }

    fn index(&self, &left: &u32) -> Option<usize> {
        (self.index)(left)
    }
}

fn square(actions: &[&[(usize, f64)]]) -> Board {
    Board::new([(Player, actions.iter().map(|faces| faces.to_vec()).collect())])
}

#[track_caller]
fn assert_says<T>(answer: Result<T, SolveError>, wanted: &str) {
    let message = answer.err().expect("it was answered").to_string();
    assert!(message.contains(wanted), "{message}");
}

#[test]
fn a_total_that_is_infinite_or_undefined() {
    let (up, down) = (vec![(START + 1, 1.0)], vec![(START, -1.0)]);
    let seesaw = Board::new([(Player, vec![up]), (Player, vec![down])]);
    for board in [square(&[&[(START, 1.0)], &[(WON, 0.0)]]), square(&[&[(START, -1.0)]]), seesaw] {
        let mut analysis = Analysis::highest(&board, |&from, &action, &to| board.reward(from, action, to));
        assert_says(analysis.total(&START), "infinite or undefined");
        assert_eq!(analysis.best_action(&START), Err(SolveError::EndlessTotal));
        assert_eq!(analysis.average(|_| START), Err(SolveError::EndlessTotal));
    }
    let stalemate = Fight::new(Hero::default(), Chimera { miss: 100, dodge: 100, ..Chimera::PLAIN }).unwrap();
    assert_eq!(Solver::best().rounds(&stalemate), Err(SolveError::EndlessTotal));
}

#[test]
fn a_state_with_no_action_is_traced_to_the_action_before_it() {
    let mut board = Board::new([(Player, vec![vec![(WON, 0.0)], vec![(START + 1, 0.0)]]), (Player, vec![])]);
    for indexed in [0, board.len()] {
        board.indexed = indexed;
        assert_says(Analysis::new(&board).odds(&START), "a state after `1` has not ended and has no action");
        let stuck = Analysis::new(&board).actions(&(START + 1));
        assert!(matches!(stuck, Err(SolveError::NoAction { after: None, .. })));
    }
}

#[test]
fn a_reward_that_is_not_finite() {
    for reward in [f64::NAN, f64::INFINITY, f64::NEG_INFINITY] {
        assert_says(Analysis::lowest(COUNTDOWN, |_, _, _| reward).total(&3), "`()` is not a finite number");
        let expected = Analysis::new(COUNTDOWN).expected(&3, |_, _, _| reward);
        assert!(matches!(expected, Err(SolveError::RewardNotFinite { action, .. }) if action == "()"));
    }
}

#[test]
fn an_index_out_of_range() {
    let mut analysis = Analysis::new(Countdown { index: |left| Some(13 - left as usize), ..COUNTDOWN });
    assert_says(analysis.odds(&1), "the index 12, and `index_count` is 10");
    assert!(matches!(analysis.odds(&4), Err(SolveError::IndexOutOfRange { index: 10, count: 10, .. })));
}

#[test]
fn an_index_that_two_states_share() {
    let indexes: [fn(u32) -> _; 3] =
        [|left| Some(left as usize / 2), |left| Some(left as usize % 4), |_| Some(0)];
    for index in indexes {
        let answer = Analysis::new(Countdown { index, ..COUNTDOWN }).odds(&9);
        assert!(matches!(answer, Err(SolveError::SharedIndex { .. })), "{answer:?}");
    }
}

#[test]
fn a_game_past_its_budget_is_told_which_limit_and_a_smaller_question_is_still_answered() {
    for (budget, limit, words) in [
        (Budget::default().with_memory(1 << 20), Limit::Memory(1 << 20), "1 MiB of memory"),
        (Budget::default().with_work(5000), Limit::Work(5000), "5000 units of work"),
    ] {
        let mut analysis = Analysis::new(COUNTDOWN).with_budget(budget.clone());
        assert_eq!(analysis.odds(&u32::MAX), Err(SolveError::PastBudget(limit.into())));
        assert!(analysis.last_cost().memory() <= budget.memory());
        assert_says(analysis.endings(&u32::MAX), words);
        assert_eq!(analysis.expected(&2, |_, _, _| 1.0), Ok(1.5));

        let many = Distribution::within(&budget, |dice| dice.roll(roll!("1d1000000")));
        assert_eq!(many.err(), Some(SolveError::PastBudget(limit.into())));

        let mut solver = Solver::best().with_budget(budget);
        let long = Fight::new(
            Hero::default().with_health(5000),
            rpg_core::monster::Foe::new(Dragon).with_health(5000),
        );
        assert_eq!(solver.odds(&long.unwrap()), Err(SolveError::PastBudget(limit.into())));
        let short = Fight::new(Hero::default().with_health(2), Chimera::PLAIN).unwrap();
        assert_eq!(solver.odds(&short).unwrap().win(), 1.0);
    }
}

/// Every allocation and every pass is the one that fails under some budget.
#[test]
fn any_budget_gives_the_true_answer_or_its_own_limit() {
    for board in (0..12).map(Board::random) {
        let win =
            |budget| Analysis::new(&board).with_budget(budget).endings(&START).map(|all| all.chance(&WON));
        let wanted = win(Budget::default()).unwrap();
        for size in 0..150 {
            for (budget, limit) in [
                (Budget::default().with_memory(size * 100), Limit::Memory(size * 100)),
                (Budget::default().with_work(size as u64 * 3), Limit::Work(size as u64 * 3)),
            ] {
                match win(budget) {
                    Ok(got) => crate::support::assert_close(got, wanted),
                    Err(error) => assert_eq!(error, SolveError::PastBudget(limit.into())),
                }
            }
        }
    }
}

#[test]
fn progress_is_reported_until_it_cancels() {
    let reports = Arc::new(Mutex::new(Vec::new()));
    let kept = Arc::clone(&reports);
    let budget = Budget::default().with_progress(move |progress| {
        let mut reports = kept.lock().unwrap();
        reports.push(progress);
        if reports.len() < 2 { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    });
    let mut analysis = Analysis::new(COUNTDOWN).with_budget(budget);
    assert_eq!(analysis.odds(&u32::MAX), Err(SolveError::Cancelled));
    let [first, second] = reports.lock().unwrap()[..] else { panic!("it went on after it was cancelled") };
    assert!(first.states() > 0 && first.memory() > 0);
    assert!(second.states() > first.states() && second.work() > first.work());
    assert_eq!(analysis.odds(&5).unwrap().win(), 1.0);
}

#[test]
fn a_game_that_refuses_its_own_legal_command() {
    #[derive(Clone, PartialEq, Eq, Hash)]
    struct Closed;

    impl Game for Closed {
        type Command = Bet;
        type Event = u32;
        type Refusal = std::fmt::Error;

        fn apply(&mut self, _: Bet, _: &mut dyn Dice) -> Result<Vec<u32>, std::fmt::Error> {
            Err(std::fmt::Error)
        }
        fn legal(&self) -> Vec<Bet> {
            vec![Bet(1)]
        }
        fn status(&self) -> Status {
            Status::Playing
        }
        fn scene(&self) -> Vec<u32> {
            Vec::new()
        }
    }
    let wanted = format!("lists `bet 1` as legal, and refuses it: {}", std::fmt::Error);
    assert_says(Analysis::new(GameRules::new()).odds(&Closed), &wanted);
    let simulation =
        Simulation::new(&Closed, Analysis::new(GameRules::new()).with_policy(Player, Policy::always(Bet(1))))
            .unwrap()
            .with_turn_limit(9);
    assert_says(simulation.run(1, 0..1), &wanted);
}

#[test]
fn a_policy_that_chooses_an_illegal_action() {
    let mut analysis =
        Analysis::new(square(&[&[(WON, 0.0)], &[(LOST, 0.0)]])).with_policy(Player, Policy::always(7));
    assert_says(analysis.odds(&START), "`7` was chosen where it is not legal; the state has `0`, `1`");
    assert_eq!(analysis.with_policy(Player, Policy::always(1)).odds(&START).unwrap().loss(), 1.0);
}

#[test]
fn state_that_is_hidden_from_the_solver() {
    static CALLS: AtomicU32 = AtomicU32::new(0);
    let rules = Countdown { extra: || CALLS.fetch_add(1, Ordering::Relaxed) % 2, ..COUNTDOWN };
    assert_eq!(Analysis::new(rules).odds(&9), Err(SolveError::Inconsistent));
}

#[test]
fn rolls_that_have_no_bound() {
    let throws = outcomes(|dice| (1..).find(|_| dice.roll(roll!("1d6")) == 6));
    assert_eq!(throws.err(), Some(SolveError::UnboundedRolls));
}

#[test]
fn a_long_list_of_legal_actions_is_cut_short() {
    let board = Board::new([(Player, vec![vec![(WON, 0.0)]; 20])]);
    assert_says(Analysis::new(board).with_policy(Player, Policy::always(20)).odds(&START), "`11` and 8 more");
}
