#[test]
fn prints_odds_that_its_simulation_bears_out() {
    let output = std::process::Command::new(env!("CARGO_BIN_EXE_skirmish")).output().unwrap();
    let text = String::from_utf8(output.stdout).unwrap();
    assert!(
        text.contains("the heroes win 0.720687\n") && text.contains("random they win 0.617624\n"),
        "{text}"
    );
    assert!(text.contains("  attack orc: 72.1%\n  attack goblin: 71.0%\n  attack wolf: 67.2%\n"), "{text}");

    let wins = text.split("with best play: ").nth(1).and_then(|tally| tally.split_once(" of 20000 games"));
    assert!((wins.unwrap().0.parse::<f64>().unwrap() / 20_000.0 - 0.720687).abs() < 0.01, "{text}");
}
