use std::process::{Command, Output};

fn run(line: &str) -> Output {
    Command::new(env!("CARGO_BIN_EXE_known-games")).args(line.split(' ')).output().unwrap()
}

#[test]
fn gives_the_published_answers() {
    for (line, answer) in [
        ("pig 100", "12.545232351955"),
        ("pig-duel 100", "0.530592725274"),
        ("risk 10 10", "0.567592872135"),
        ("shut-the-box 9", "0.071431622306"),
    ] {
        let text = String::from_utf8(run(line).stdout).unwrap();
        assert_eq!(text.lines().next().and_then(|first| first.rsplit(' ').next()), Some(answer), "{line}");
    }
}

/// A goal of 2 is reached by any roll but a 1; one die beats another 15 times in 36; tiles 1 and 2 need a 3.
#[test]
fn gives_the_answers_worked_out_on_paper() {
    for (line, answer) in [
        ("pig 2", 6.0 / 5.0),
        ("pig-duel 2", 6.0 / 7.0),
        ("risk 1 1", 15.0 / 36.0),
        ("shut-the-box 2", 2.0 / 36.0),
        ("shut-the-box 40", 0.0),
    ] {
        assert!(
            String::from_utf8(run(line).stdout).unwrap().ends_with(&format!(" {answer:.12}\n")),
            "{line}"
        );
    }
}

#[test]
fn a_strategy_takes_under_a_byte_a_state() {
    assert!(String::from_utf8(run("strategies").stdout).unwrap().contains(": 0."));
}

fn figure(line: &str) -> f64 {
    String::from_utf8(run(line).stdout).unwrap().split_whitespace().last().unwrap().parse().unwrap()
}

/// The search is seeded, so these are the same in every run.
#[test]
fn the_search_comes_near_best_play() {
    assert!(figure("cards 30") < 1.3);
    assert!(figure("cant-stop 6") < 11.0);
    assert!(figure("dice-fight 10000 40") < 0.15);
}

/// Who wins depends on the clock, so this asks only that both sides play a game to its end.
#[test]
fn board_games_are_played_out() {
    for game in ["connect-four", "breakthrough", "hex", "othello"] {
        assert!([0.0, 0.5, 1.0].contains(&figure(&format!("{game} 1"))), "{game}");
    }
}

#[test]
#[ignore = "takes minutes"]
fn solves_yahtzee_and_reaches_2048() {
    assert!(String::from_utf8(run("yahtzee").stdout).unwrap().contains(" 254.58960948"));
    assert!(String::from_utf8(run("2048 1").stdout).unwrap().contains(" 1.0"));
}

#[test]
fn refuses_other_arguments() {
    for line in ["", "pig", "pig 0", "pig ten", "risk 3", "chess 8", "yahtzee 1", "2048"] {
        assert_eq!(run(line).status.code(), Some(2), "{line}");
    }
}
