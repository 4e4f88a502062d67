use test_terminal::Terminal;

use crate::{PROGRAM, SMALL, folder_with};

pub const UP: &str = "\x1b[A";
pub const DOWN: &str = "\x1b[B";
pub const RIGHT: &str = "\x1b[C";
pub const LEFT: &str = "\x1b[D";

#[test]
fn a_maze_is_played_to_a_win_and_again() {
    let folder = folder_with("maze.txt", SMALL);
    let mut game = Terminal::run(folder.path(), &[PROGRAM]);
    assert!(game.shows("│ ●     │ G │").has_colour());
    game.send(DOWN).shows("A wall is in the way.").send("h").shows("Go right.").shows("│ ●   ↓ │");
    game.send(&[RIGHT, LEFT, RIGHT, DOWN, LEFT, RIGHT, RIGHT, UP].concat());
    game.shows("140 points in 8 moves.").shows("The shortest route takes 6 moves.");
    assert_eq!(game.send("r").shows("Moves 0").send("q").ends(), 0);
}

#[test]
fn the_classic_board_fits_and_needs_no_colour() {
    let folder = folder_with("maze.txt", "1\n0 40 80 120\n1\n605 405 blue");
    let mut game = Terminal::run(folder.path(), &["env", "NO_COLOR=1", PROGRAM]);
    assert!(!game.shows("Collect every treasure").has_colour());
    let treasure = game.screen().cell(21, 62).unwrap();
    assert!(treasure.contents() == "B" && treasure.inverse());
    assert!(
        game.screen().contents().contains(|c| ('\u{2801}'..='\u{28ff}').contains(&c)),
        "no diagonal wall"
    );
    assert_eq!(game.send("\x03").ends(), 0);
}

#[test]
fn a_large_board_scrolls_and_any_resize_redraws() {
    let folder = folder_with("maze.txt", "0\n1\n1565 45 red\nboard 1600 80");
    let mut game = Terminal::run(folder.path(), &[PROGRAM]);
    let at = |row, column, text| {
        move |screen: &test_terminal::Screen| {
            screen.cell(row, column).is_some_and(|cell| cell.contents() == text)
        }
    };
    game.shows("Column 1").send(&RIGHT.repeat(39)).shows("Column 40").until("the treasure", at(3, 62, "R"));
    game.resize(20, 6).until("the player", at(1, 14, "●")).shows("Score 0.");
    game.resize(200, 30).until("the whole board", at(3, 158, "R"));
    assert_eq!(game.send("q").ends(), 0);
}

#[test]
fn the_terminal_is_restored_when_the_program_is_killed() {
    let folder = folder_with("maze.txt", SMALL);
    let mut game = Terminal::run(folder.path(), &[PROGRAM, "edit"]);
    let kill = format!("kill {}", game.shows("WALLS").process_id());
    assert!(std::process::Command::new("sh").args(["-c", &kill]).status().unwrap().success());
    assert_ne!(game.ends(), 0);
}
