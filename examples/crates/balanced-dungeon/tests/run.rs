#[test]
fn finds_a_boss_that_care_beats_and_a_rush_does_not() {
    let output = std::process::Command::new(env!("CARGO_BIN_EXE_balanced-dungeon")).output().unwrap();
    let text = String::from_utf8(output.stdout).unwrap();
    assert!(text.contains("Careful play wins 9") && text.contains("Rush play wins 0%"), "{text}");
}
