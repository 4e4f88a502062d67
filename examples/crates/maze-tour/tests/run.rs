#[test]
fn draws_the_maze_and_wins_it() {
    let output = std::process::Command::new(env!("CARGO_BIN_EXE_maze-tour")).output().unwrap();
    let text = String::from_utf8(output.stdout).unwrap();
    assert!(
        text.starts_with("+---+") && text.contains("proven shortest: true") && text.contains("You win!"),
        "{text}"
    );
}
