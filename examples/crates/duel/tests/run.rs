#[test]
fn prints_odds_that_its_simulation_bears_out() {
    let output = std::process::Command::new(env!("CARGO_BIN_EXE_duel")).output().unwrap();
    let text = String::from_utf8(output.stdout).unwrap();
    assert!(text.starts_with("Best play wins 0.355643, flees 0.362460 and falls 0.281897\n"), "{text}");
    assert!(
        text.contains("average: 12.672\nOpenings, best first:\n  Attack: 35.6% (draw 36.2%)\n  Sleep: 35.5%"),
        "{text}"
    );

    let simulated = text.lines().last().unwrap().split(' ').filter_map(|word| word.parse().ok());
    let [won, games, fled, rounds] = simulated.collect::<Vec<f64>>()[..] else { panic!("{text}") };
    assert!((won / games - 0.355643).abs() < 0.01 && (fled / games - 0.362460).abs() < 0.01, "{text}");
    assert!((rounds - 12.672).abs() < 0.1, "{text}");
}
