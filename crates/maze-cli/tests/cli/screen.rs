use test_terminal::Terminal;

use crate::{PROGRAM, SMALL, folder_with};

pub const UP: &str = "\x1b[A";
pub const DOWN: &str = "\x1b[B";
pub const RIGHT: &str = "\x1b[C";
pub const LEFT: &str = "\x1b[D";

pub fn paste(text: &str) -> String {
    format!("\x1b[200~{text}\x1b[201~")
}

#[test]
fn a_paste_moves_nothing() {
    let folder = folder_with("maze.txt", SMALL);
    let mut game = Terminal::run(folder.path(), &[PROGRAM]);
    game.shows("Score").send(&paste("dsq")).shows("Pasted text does nothing").shows("Moves 0");
    assert_eq!(game.send("q").ends(), 0);
}

#[test]
fn a_maze_without_treasure_is_not_called_won() {
    let folder = folder_with("maze.txt", "0\n0\n");
    let mut game = Terminal::run(folder.path(), &[PROGRAM]);
    assert!(
        !game.shows("Nothing to collect").shows("Give it a treasure").screen().contents().contains(" win")
    );
    assert_eq!(game.send("q").ends(), 0);
}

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
    assert_eq!(game.send("qn").ends(), 0);
}

#[test]
fn the_terminal_is_restored_when_the_program_is_killed() {
    let folder = folder_with("maze.txt", SMALL);
    for signal in ["HUP", "INT", "QUIT", "TERM"] {
        let mut game = Terminal::run(folder.path(), &["sh", "-c", "ulimit -c 0; exec \"$0\"", PROGRAM]);
        assert_ne!(game.shows("Score").signal(signal).ends(), 0);
    }
}

#[test]
fn a_closed_terminal_ends_the_game_even_if_no_signal_comes() {
    let folder = folder_with("maze.txt", SMALL);
    for arguments in ["", "--plain"] {
        let script = format!("trap '' HUP; \"$0\" {arguments}; echo $? > status");
        test_terminal::close_after(folder.path(), &["sh", "-c", &script, PROGRAM], &[("Score", "")]);
        assert_eq!(crate::read(&folder, "status"), "0\n", "{arguments}");
    }
}

#[test]
fn ctrl_z_suspends_a_game_and_fg_draws_it_again() {
    let folder = folder_with("maze.txt", SMALL);
    let script = "set -m; \"$0\"; printf 'in the shell> '; read line; fg";
    let mut game = Terminal::run(folder.path(), &["sh", "-c", script, PROGRAM]);
    game.shows("Score").send("D").shows("Moves 1").send("\x1a").prompts("in the shell> ");
    assert!(!game.screen().alternate_screen() && !game.screen().hide_cursor());
    assert!(!game.screen().bracketed_paste());
    assert!(game.send("\r").shows("Moves 1").screen().bracketed_paste());
    assert_eq!(game.send(DOWN).shows("Moves 2").send("qn").ends(), 0);
}

#[test]
fn ctrl_z_with_no_shell_to_go_to_leaves_the_game_running() {
    let folder = folder_with("maze.txt", SMALL);
    let mut game = Terminal::run(folder.path(), &[PROGRAM]);
    assert_eq!(game.shows("Score").send("\x1ad").shows("Moves 1").send("qn").ends(), 0);
}

#[test]
fn a_maze_that_is_piped_in_is_played_from_the_keyboard() {
    let folder = folder_with("small", SMALL);
    for (arguments, first, keys) in [("play -", "Score", "dsaddw"), ("- --plain", "> ", "RDLRRU\r")] {
        let script = format!("cat small | \"$0\" {arguments}");
        let mut game = Terminal::run(folder.path(), &["sh", "-c", &script, PROGRAM]);
        assert_eq!(game.shows(first).send(keys).shows("140 points in 6 moves.").send("q").ends(), 0);
    }
}

#[test]
fn a_terminal_of_no_size_counts_as_the_usual_one() {
    let folder = folder_with("maze.txt", SMALL);
    let script = "stty rows 0 cols 0; unset LINES COLUMNS; exec \"$0\"";
    let mut game = Terminal::run(folder.path(), &["sh", "-c", script, PROGRAM]);
    assert!(game.shows("Collect every").screen().rows(0, 80).nth(23).unwrap().starts_with("Collect every"));
    assert_eq!(game.send("q").ends(), 0);
}

#[test]
fn the_win_box_is_on_the_board_and_guide_points_have_no_colour() {
    let folder = folder_with("maze.txt", "0\n1\n45 5 red");
    let mut game = Terminal::run(folder.path(), &[PROGRAM]);
    game.shows("Collect every").resize(200, 60);
    game.until("a redraw", |screen| screen.rows(0, 200).nth(59).unwrap().starts_with("Collect every"));
    let guide = game.screen().cell(2, 4).unwrap();
    assert!(guide.contents() == "·" && guide.dim() && guide.fgcolor() == Default::default());
    game.send("d").shows("Perfect").shows("┘");
    let board = game.screen().rows(0, 65).take(23).collect::<String>();
    assert!(board.contains("┌ You win!") && board.contains('┘'), "{}", game.screen().contents());
}

#[test]
fn a_game_is_saved_from_the_screen_and_another_game_s_save_is_asked_about() {
    let folder = folder_with("maze.txt", SMALL);
    let mut game = Terminal::run(folder.path(), &[PROGRAM]);
    game.shows("Score").send("d").shows("Moves 1").send("\x13").shows("maze-save.json_").send("\r");
    assert_eq!(game.shows("maze-cli resume maze-save.json").send("q").ends(), 0);

    std::fs::remove_file(folder.path().join("maze.txt")).unwrap();
    let mut other = Terminal::run(folder.path(), &[PROGRAM]);
    other.shows("Score").send("\x13").shows("maze-save-2.json_").send("\x15maze-save.json\r");
    assert_eq!(other.shows("another game's save").send("n").shows("Not saved").send("q").ends(), 0);
    let mut resumed = Terminal::run(folder.path(), &[PROGRAM, "maze-save.json"]);
    assert_eq!(resumed.shows("Moves 1").send("q").ends(), 0);
}

#[test]
fn quitting_a_game_in_progress_offers_to_save_it() {
    let folder = folder_with("maze.txt", SMALL);
    let mut game = Terminal::run(folder.path(), &[PROGRAM]);
    game.shows("Score").send("dq").shows("Save the game first?").send("y").shows("maze-save.json_");
    game.send("\x15maze.txt\r").shows("Not saved").send("sq").shows("Save the game first?");
    game.send("y\x15kept.json\r").shows("maze-cli resume kept.json");
    assert_eq!(game.ends(), 0);

    let mut plain = Terminal::run(folder.path(), &[PROGRAM, "kept.json", "--plain"]);
    plain.prompts("> ").send("left\rquit\r").shows("first? [y/n/back]").send("back\rright\r\x04y\r");
    plain.shows("File [maze-save.json]").send("\r").shows("maze-cli resume maze-save.json");
    assert_eq!(plain.ends(), 0);

    let mut resumed = Terminal::run(folder.path(), &[PROGRAM, "maze-save.json"]);
    assert_eq!(resumed.shows("Moves 4").send("dq").shows("Save the game first?").send("n").ends(), 0);
    assert_eq!(folder.path().read_dir().unwrap().count(), 3);
}
