#[test]
fn prints_the_odds_and_fights_to_the_end() {
    let output = std::process::Command::new(env!("CARGO_BIN_EXE_custom-monster")).output().unwrap();
    let text = String::from_utf8(output.stdout).unwrap();
    assert!(text.contains("deals 0 to 22") && text.contains("the hero wins 0.880150039264"), "{text}");
    assert!(text.ends_with("You have defeated the Ogre!\n"), "{text}");
}
