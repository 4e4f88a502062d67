#[test]
fn finds_a_boss_that_best_play_beats_nine_times_in_ten() {
    let output = std::process::Command::new(env!("CARGO_BIN_EXE_balanced-dungeon")).output().unwrap();
    let text = String::from_utf8(output.stdout).unwrap();
    assert!(text.contains("Best play then wins 0.90") && text.contains("> forge >"), "{text}");
    assert!(text.contains("goal = \"seam\""), "{text}");
}
