//! The tree search, against exact best play.

use rpg_core::combat::{Fight, Hero};
use rpg_core::dice::Dice;
use rpg_core::monster::Dragon;
use rpg_core::roll;
use rpg_core::simulation::{Answer, Simulation};
use rpg_core::solve::{Analysis, Budget, Ending, GameRules, Policy, Rules, Side, SolveError, TreeSearch};

use crate::board::{Board, LOST, START, WON};

/// What the search's first move costs on random boards, added up: in wins, and in a total.
fn regrets(steps: u64) -> [f64; 2] {
    let mut regrets = [0.0; 2];
    for seed in 0..300 {
        let board = &Board::random(seed);
        let chosen = TreeSearch::new(board).with_steps(steps).best_action(&START).unwrap();
        let values = Analysis::new(board).actions(&START).unwrap();
        let own = values.iter().find(|each| Some(each.action) == chosen).unwrap();
        regrets[0] += (values[0].value.win() - own.value.win()).abs();

        let cost = |&from: &usize, &action: &usize, &to: &usize| 1.0 + board.reward(from, action, to).abs();
        let values = Analysis::lowest(board, cost).actions(&START).unwrap_or_default();
        if !values.is_empty() && values.iter().all(|each| each.value.is_finite()) {
            let chosen = TreeSearch::lowest(board, cost).with_steps(steps).best_action(&START).unwrap();
            let own = values.iter().find(|each| Some(each.action) == chosen).unwrap();
            regrets[1] += (values[0].value - own.value).abs();
        }
    }
    regrets
}

#[test]
fn its_choice_approaches_the_best_as_its_work_grows() {
    let [little, some, much] = [4, 100, 20_000].map(regrets);
    for aim in 0..2 {
        assert!(little[aim] > some[aim] && some[aim] >= much[aim], "{little:?} {some:?} {much:?}");
        assert!(much[aim] < little[aim] / 50.0, "{little:?} {some:?} {much:?}");
    }
}

#[test]
fn it_does_not_stall_where_it_can_win() {
    let board = &Board::new([(Side::Player, vec![vec![(START, 0.0)], vec![(WON, 0.0), (LOST, 0.0)]])]);
    let mut search = TreeSearch::new(board).with_steps(2000);
    assert!((0..5).all(|_| search.best_action(&START) == Ok(Some(1))));
}

/// Ten throws, each of one die or another, to come to 900. There are too many outcomes to list.
#[derive(Clone, Copy)]
struct Throws;

impl Rules for Throws {
    type State = (u32, u32);
    type Action = u32;

    fn ending(&self, &(throws, total): &(u32, u32)) -> Option<Ending> {
        (throws == 10).then_some(if total >= 900 { Ending::Won } else { Ending::Lost })
    }

    fn actions(&self, _: &(u32, u32)) -> impl IntoIterator<Item = u32> {
        0..3
    }

    fn step(&self, (throws, total): &mut (u32, u32), &die: &u32, dice: &mut impl Dice) {
        *throws += 1;
        *total += dice.roll([roll!("1d100"), roll!("1d200"), roll!("1d60+60")][die as usize]);
    }
}

#[test]
fn slices_learn_what_one_call_does() {
    for seed in 0..30 {
        let [mut whole, mut sliced] =
            [(); 2].map(|()| TreeSearch::new(Throws).with_seed(seed).with_capacity(0));
        assert_eq!(whole.best_so_far(&(0, 0)), None);
        whole.think(&(0, 0), 6000).unwrap();
        (0..2000).for_each(|_| sliced.think(&(0, 0), 3).unwrap());
        let choices = |search: &TreeSearch<Throws>| {
            Vec::from_iter((0..200).flat_map(|total| search.actions(&(1, total))))
        };
        assert_eq!(choices(&whole), choices(&sliced));
        assert!(!choices(&whole).is_empty(), "it has learnt about the next move too");
    }
}

#[test]
fn a_guess_is_used_and_must_be_finite() {
    let search = || TreeSearch::new(Throws).with_steps(400);
    assert_eq!(
        search()
            .with_guess(|&(throws, total)| 0.5 - f64::from(total) / f64::from(400 * throws + 1))
            .best_action(&(0, 0)),
        Ok(Some(0))
    );
    for guess in [f64::NAN, f64::INFINITY] {
        assert_eq!(search().with_guess(move |_| guess).best_action(&(0, 0)), Err(SolveError::GuessNotFinite));
    }
}

#[test]
fn one_call_answers_at_any_size() {
    let search = || TreeSearch::new(Throws).with_steps(3000);
    let exact = Analysis::new(Throws).odds(&(0, 0)).unwrap();
    assert_eq!(Analysis::new(Throws).odds_or_estimate(&(0, 0), search(), 1), Ok(Answer::Exact(exact)));

    let mut cramped = Analysis::new(Throws).with_budget(Budget::default().with_work(100));
    let answer = cramped.odds_or_estimate(&(0, 0), search(), 150).unwrap();
    assert!(answer.to_string().starts_with("at least "));
    assert!(
        matches!(&answer, Answer::AtLeast(tally) if (tally.rate() - exact.win()).abs() < 0.15),
        "{answer}, {exact}"
    );

    let board = &Board::new([(Side::Opponent, vec![vec![(WON, 0.0)], vec![(LOST, 0.0)]])]);
    let mut opposed = Analysis::new(board).with_budget(Budget::default().with_work(0));
    let answer = opposed.odds_or_estimate(&START, TreeSearch::new(board).with_steps(100), 5);
    assert!(matches!(answer, Ok(Answer::About(tally)) if tally.losses() == 5));
}

#[test]
fn it_plays_our_games_alike_however_they_are_split() {
    let policy =
        Policy::search(TreeSearch::new(GameRules::new()).with_steps(300)).with_mistakes(0.1).unwrap();
    let simulation = Simulation::new(&Fight::new(Hero::default(), Dragon).unwrap(), policy).unwrap();
    let run = |games| simulation.run(1, games).unwrap();
    assert_eq!(run(0..4).merge(run(4..10)), run(0..10));
}
