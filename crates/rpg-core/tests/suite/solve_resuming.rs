//! Going on from a question that was stopped.

use std::ops::ControlFlow;

use proptest::strategy::{Strategy, ValueTree};
use proptest::test_runner::TestRunner;
use rpg_core::combat::{Fight, Hero};
use rpg_core::monster::Dragon;
use rpg_core::odds::Solver;
use rpg_core::solve::{Analysis, Budget, SolveError};

use crate::board::{Board, START};
use crate::reference::near;

#[test]
fn a_resumed_solve_equals_an_unbroken_one() {
    let mut resumed = 0;
    for seed in 0..2000 {
        let board = Board::random(seed);
        let (exact, mut analysis) = (Analysis::new(&board).odds(&START).unwrap(), Analysis::new(&board));
        for work in (0..).step_by(7) {
            analysis = analysis.with_budget(Budget::default().with_work(work));
            match analysis.odds(&START) {
                Ok(odds) => {
                    assert!(near(odds.win(), exact.win()) && near(odds.draw(), exact.draw()), "{seed}");
                    break;
                }
                Err(error) => assert!(matches!(error, SolveError::PastBudget(_)), "{seed}: {error}"),
            }
            resumed += usize::from(analysis.solved_states() > 0);
        }
    }
    assert!(resumed > 500, "{resumed}");
}

#[test]
fn the_same_small_budget_gets_there_in_the_end() {
    let fight = Fight::new(Hero::default(), Dragon).unwrap();
    let exact = Solver::best().odds(&fight);
    let cancelling = Budget::default().with_progress(|_| ControlFlow::Break(()));
    for budget in [Budget::default().with_work(100_000), cancelling] {
        let mut solver = Solver::best().with_budget(budget);
        assert!(solver.odds(&fight).is_err() && solver.last_cost().states() > 0);
        assert_eq!((0..200).map(|_| solver.odds(&fight)).find(Result::is_ok), Some(exact.clone()));
    }
}

#[test]
fn a_resumed_dungeon_equals_an_unbroken_one() {
    let (mut runner, mut saved) = (TestRunner::deterministic(), 0);
    for seed in 0..40 {
        let dungeon = crate::random_dungeon::any_dungeon().new_tree(&mut runner).unwrap().current();
        let mut unbroken = Solver::best().with_budget(Budget::default().with_work(5_000_000));
        let Ok(exact) = unbroken.odds(&dungeon) else { continue };
        let (whole, mut solver) = (unbroken.last_cost().work(), Solver::best());
        for part in 1..=50 {
            solver = solver.with_budget(Budget::default().with_work(whole * part / 40));
            if let Ok(odds) = solver.odds(&dungeon) {
                assert_eq!(odds, exact, "{seed}");
                saved += usize::from(part < 20);
                break;
            }
            assert!(part < 50, "{seed}");
        }
    }
    assert!(saved > 15, "{saved}");
}
