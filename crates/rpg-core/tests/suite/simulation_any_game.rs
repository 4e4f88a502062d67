//! Simulating any `Game` or `Rules`, and counting turns.

use rpg_core::combat::{Action, Fight, Hero};
use rpg_core::dungeon::Dungeon;
use rpg_core::monster::Troll;
use rpg_core::odds::{Policy, Solver};
use rpg_core::simulation::{AnyGame, Simulation};
use rpg_core::solve::Side::{Opponent, Player};
use rpg_core::solve::{Analysis, SolveError};

use crate::board::{Board, DRAWN, LOST, START, WON};
use crate::save_own_game::{Bet, Luck};

#[test]
fn a_closure_plays_the_dungeon_as_the_built_in_policy_does() {
    let dungeon = Dungeon::classic();
    let tally = Simulation::new(&AnyGame(&dungeon), Policy::rush()).unwrap().run(3, 0..100).unwrap();
    let wanted = Simulation::new(&dungeon, Policy::rush()).unwrap().run(3, 0..100).unwrap();
    assert_eq!((tally.games(), tally.wins(), tally.turns()), (100, wanted.wins(), wanted.turns()));
    assert!(tally.mean_turns() > 5.0);
}

#[test]
fn mean_turns_agree_with_the_solvers_rounds() {
    let fight = Fight::new(Hero::default().with_health(25), Troll).unwrap();
    let attack = || Policy::always(Action::Attack);
    for (policy, tally) in [
        (Policy::best(), Simulation::new(&fight, Policy::best()).unwrap().run(1, 0..10_000).unwrap()),
        (attack(), Simulation::new(&AnyGame(&fight), attack()).unwrap().run(1, 0..10_000).unwrap()),
    ] {
        let mut solver = Solver::new(policy);
        assert!((tally.mean_turns() / solver.rounds(&fight).unwrap() - 1.0).abs() < 0.01, "{tally:?}");
        assert!((tally.rate() - solver.odds(&fight).unwrap().win()).abs() < 0.015, "{tally:?}");
    }
}

#[test]
fn a_users_game_is_given_up_at_the_limit_and_refuses_a_bad_command() {
    let betting =
        |bet| Simulation::new(&AnyGame(&Luck(1.0)), Policy::always(Bet(bet))).unwrap().with_turn_limit(7);
    let tally = betting(1).run(1, 0..5).unwrap();
    assert_eq!((tally.unfinished(), tally.turns(), tally.mean_turns()), (5, 35, 7.0));
    let refused = betting(99).run(1, 0..5).unwrap_err().to_string();
    assert!(refused.starts_with("`bet 99` was chosen") && refused.contains("`bet 1`"), "{refused}");
}

/// The opponent can wait, throw a die that ends the game four times in five, or go where there is no action.
fn table(action: usize) -> Simulation<'static, usize, usize> {
    let die = [WON, WON, DRAWN, LOST, START + 1].map(|to| (to, 0.0)).to_vec();
    let choices = vec![vec![(START + 1, 0.0)], die, vec![(START + 2, 0.0)]];
    let board = Board::new([(Player, vec![vec![(START + 1, 0.0)]]), (Opponent, choices), (Player, vec![])]);
    let always =
        |analysis: Analysis<'static, Board>, side| analysis.with_policy(side, Policy::always(action));
    Simulation::new(&START, [Player, Opponent].into_iter().fold(Analysis::new(board), always)).unwrap()
}

#[test]
fn rules_are_tallied_with_their_draws_in_any_split() {
    // Action 1 is illegal at the start, where the policy must not be asked.
    let run = |games| table(1).run(1, games).unwrap();
    let tally = run(0..4000);
    assert!((tally.rate() - 0.5).abs() < 0.025 && tally.draws().abs_diff(1000) < 90, "{tally:?}");
    assert!((tally.mean_turns() - 2.25).abs() < 0.03, "{tally:?}");
    assert_eq!(run(1500..4000).merge(run(0..1500)), tally);
}

#[test]
fn rules_that_stall_or_go_wrong_are_reported() {
    let run = |action| table(action).with_turn_limit(20).run(1, 0..3);
    assert_eq!(run(0).map(|tally| (tally.unfinished(), tally.draws(), tally.turns())), Ok((3, 0, 60)));
    assert!(matches!(run(2), Err(SolveError::NoAction { after: Some(after), .. }) if after == "2"));
    assert!(matches!(run(3), Err(SolveError::IllegalAction { legal, .. }) if legal == ["0", "1", "2"]));
}

#[test]
fn a_tally_counts_losses_and_shows_draws_if_it_has_any() {
    let tally = table(1).run(1, 0..400).unwrap();
    assert!(tally.losses().abs_diff(100) < 30, "{tally:?}");
    assert!(tally.to_string().ends_with(&format!("%), {} drawn", tally.draws())), "{tally}");
    let stalled = table(0).with_turn_limit(5).run(1, 0..3).unwrap();
    assert_eq!((stalled.losses(), stalled.to_string().as_str()), (0, "0 of 3 games won (0.0%)"));
}

#[test]
fn an_analysis_is_simulated_with_its_score() {
    let board = Board::new([(Player, vec![vec![(WON, 1.0)], vec![(START, 2.0), (LOST, 1.0)]])]);
    let reward = |&from: &usize, &action: &usize, &to: &usize| board.reward(from, action, to);
    let (greedy, mut score) = (Simulation::new(&START, Analysis::highest(&board, reward)).unwrap(), 0.0);
    let tally = greedy.run_with(1, 0..4000, |before, action, after| score += reward(before, action, after));
    assert_eq!(tally.unwrap().losses(), 4000);
    assert!((score / 4000.0 - 3.0).abs() < 0.15, "{score}");
}

#[test]
fn an_opponent_who_plays_best_is_solved_when_its_move_comes() {
    let board = Board::new([
        (Player, vec![vec![(START + 1, 0.0)]]),
        (Opponent, vec![vec![(WON, 0.0)], vec![(LOST, 0.0)]]),
    ]);
    let simulation =
        Simulation::new(&START, Analysis::new(board).with_policy(Player, Policy::random())).unwrap();
    assert_eq!(simulation.run(1, 0..20).unwrap().losses(), 20);
    assert!(matches!(Simulation::new(&AnyGame(&Luck(1.0)), Policy::best()), Err(SolveError::Unsupported(_))));
}
