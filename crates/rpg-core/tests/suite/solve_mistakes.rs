//! Players who make mistakes, against games that have the mistakes in their rules.

use rpg_core::arena::Arena;
use rpg_core::combat::{Action, Fight, Hero};
use rpg_core::dice::SeededDice;
use rpg_core::monster::Dragon;
use rpg_core::odds::Solver;
use rpg_core::simulation::Simulation;
use rpg_core::solve::{Analysis, Policy, Side};

use crate::board::{Board, Faces, START, WON};
use crate::reference::near;

/// The board on which a side's every action is, one time in four, any of them.
fn slippery(board: &Board, side: Side) -> Board {
    let stretched = |faces: &Faces, to: usize| faces.iter().copied().cycle().take(to).collect::<Faces>();
    Board::new(board.squares[START..].iter().map(|(mover, actions)| {
        let any: Faces = actions.iter().flat_map(|faces| stretched(faces, 6)).collect();
        let mixed = |faces| [stretched(faces, 3 * any.len()), any.clone()].concat();
        (*mover, if *mover == side { actions.iter().map(mixed).collect() } else { actions.clone() })
    }))
}

#[test]
fn best_play_knows_that_mistakes_will_come() {
    for seed in 0..1500 {
        let (board, side) = (Board::random(seed), [Side::Player, Side::Opponent][seed as usize % 3 / 2]);
        let (plain, policy) = (slippery(&board, side), Policy::best().with_mistakes(0.25).unwrap());
        let (mut got, mut wanted) =
            (Analysis::new(&board).with_policy(side, policy.clone()), Analysis::new(&plain));
        let cost = |&from: &usize, _: &usize, &to: &usize| ((from + to) % 3) as f64;
        let mut got_total = Analysis::lowest(&board, cost).with_policy(side, policy);
        for state in START..board.len() {
            let (odds, exact) = (got.odds(&state).unwrap(), wanted.odds(&state).unwrap());
            assert!(near(odds.win(), exact.win()) && near(odds.draw(), exact.draw()), "{seed}");
            assert!(near(got.endings(&state).unwrap().chance(&WON), exact.win()), "{seed}");
            if let Ok(total) = Analysis::lowest(&plain, cost).total(&state) {
                assert!(near(got_total.total(&state).unwrap(), total), "{seed}");
            }
        }
    }
}

#[test]
fn a_simulation_slips_as_often_as_the_odds_say() {
    for seed in 0..60 {
        let board = Board::random(seed);
        let policy =
            [Policy::best(), Policy::always(0)][seed as usize % 2].clone().with_mistakes(0.3).unwrap();
        let mut analysis = Analysis::new(&board).with_policy(Side::Player, policy);
        let exact = analysis.odds(&START).unwrap().win();
        let tally = Simulation::new(&START, analysis).unwrap().with_turn_limit(300).run(1, 0..2000).unwrap();
        assert!((tally.rate() - exact).abs() < 0.045, "{seed}: {tally}, not {exact}");
    }
}

#[test]
fn our_own_games_slip_too() {
    let fight = Fight::new(Hero::default(), Dragon).unwrap();
    let win = |policy| Solver::new(policy).odds(&fight).unwrap().win();
    assert!(near(win(Policy::best().with_mistakes(1.0).unwrap()), win(Policy::random())));
    for policy in [Policy::best(), Policy::always(Action::Attack)] {
        let exact = win(policy.clone().with_mistakes(0.4).unwrap());
        assert!(!near(exact, win(policy.clone())));
        let tally =
            Simulation::new(&fight, policy.with_mistakes(0.4).unwrap()).unwrap().run(1, 0..20_000).unwrap();
        assert!((tally.rate() - exact).abs() < 0.012, "{tally}, not {exact}");
    }

    let (arena, policy) = (Arena::classic().opening(), Policy::best().with_mistakes(0.1).unwrap());
    let mut solver = Solver::new(policy);
    let exact = solver.odds(&arena).unwrap().win();
    let tally = Simulation::new(&arena, solver).unwrap().run(1, 0..20_000).unwrap();
    assert!((tally.rate() - exact).abs() < 0.012, "{tally}, not {exact}");
}

#[test]
fn only_a_policy_with_mistakes_rolls_for_them() {
    let board = Board::new([(Side::Player, vec![vec![(WON, 0.0)]; 2])]);
    for (mistakes, rolls) in [(0.0, false), (0.5, true)] {
        let mut dice = SeededDice::new(1);
        let mut analysis =
            Analysis::new(&board).with_policy(Side::Player, Policy::best().with_mistakes(mistakes).unwrap());
        analysis.chosen_action(&START, &mut dice).unwrap();
        assert_eq!(dice.position() > 0, rolls);
    }
}

#[test]
fn a_chance_of_mistakes_that_is_no_chance_is_refused() {
    for chance in [10.0, -0.1, f64::NAN] {
        let policy = Policy::<u8, u8>::best().with_mistakes(chance);
        assert_eq!(policy.err(), Some(rpg_core::solve::SolveError::BadMistakes));
    }
}
