//! Saving best play, and playing it without solving.

use rpg_core::solve::{Analysis, Policy, Side, SolveError, Strategy};

use crate::board::{Board, LOST, START, WON};
use crate::reference::near;

fn saved(board: &Board, start: usize) -> Strategy<usize> {
    let text = serde_json::to_string(&Analysis::new(board).strategy(&start).unwrap()).unwrap();
    serde_json::from_str(&text).unwrap()
}

#[test]
fn a_loaded_strategy_achieves_its_figure() {
    for seed in 0..600 {
        let board = &Board::random(seed);
        let (exact, policy) =
            (Analysis::new(board).odds(&START).unwrap(), saved(board, START).into_policy(board).unwrap());
        for side in [Side::Player, Side::Opponent] {
            match Analysis::new(board).with_policy(side, policy.clone()).odds(&START) {
                Ok(odds) => {
                    assert!(near(odds.win(), exact.win()) && near(odds.draw(), exact.draw()), "{seed}")
                }
                Err(error) => assert_eq!((side, error), (Side::Opponent, SolveError::NoOpponent)),
            }
        }
    }
}

#[test]
fn other_rules_and_other_states_are_named() {
    let square = |faces: &[usize]| {
        (Side::Player, vec![vec![(LOST, 0.0)], faces.iter().map(|&to| (to, 0.0)).collect()])
    };
    let board = &Board::new([square(&[START + 1]), square(&[WON, LOST])]);
    for other in [&[WON, LOST, LOST][..], &[WON, WON], &[WON, START]] {
        let other = Board::new([square(&[START + 1]), square(other)]);
        assert_eq!(saved(board, START).into_policy(&other).err(), Some(SolveError::OtherRules));
    }
    let smaller = Board::new([square(&[WON])]);
    assert_eq!(saved(board, START).into_policy(&smaller).err(), Some(SolveError::OtherRules));

    let late: Policy<_, _> = saved(board, START + 1).into_policy(board).unwrap();
    assert_eq!(
        Analysis::new(board).with_policy(Side::Player, late).odds(&START),
        Err(SolveError::MissingState)
    );
}
