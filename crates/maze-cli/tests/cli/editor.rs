use test_terminal::Terminal;

use crate::screen::{DOWN, LEFT, RIGHT, paste};
use crate::{PROGRAM, SMALL, folder_with, read};

const LEFT_BUTTON: u8 = 0;
const RIGHT_BUTTON: u8 = 2;

/// Presses, moves and lets go, between characters counted from 0.
fn drag(button: u8, [x1, y1]: [u16; 2], [x2, y2]: [u16; 2]) -> String {
    let report = |code: u8, x: u16, y: u16, end: char| format!("\x1b[<{code};{};{}{end}", x + 1, y + 1);
    [report(button, x1, y1, 'M'), report(button + 32, x2, y2, 'M'), report(button, x2, y2, 'm')].concat()
}

#[test]
fn a_maze_is_drawn_with_the_mouse_saved_and_won() {
    let folder = folder_with("other", "");
    let mut editor = Terminal::run(folder.path(), &[PROGRAM, "edit", "new.txt"]);
    editor.shows("WALLS").send(&drag(LEFT_BUTTON, [4, 0], [5, 22])).send("pg").send(&drag(
        LEFT_BUTTON,
        [6, 1],
        [6, 1],
    ));
    editor.shows("1 treasure cannot be reached").shows("G!");
    editor.send("p").send(&drag(RIGHT_BUTTON, [4, 2], [4, 4])).shows("Drag between two points");
    editor.send("s").shows("Saved new.txt.");
    assert_eq!(read(&folder, "new.txt"), "2\n40 0 40 40\n40 80 40 440\n1\n45 5 green\n");
    editor.send("t").shows("Score 0").send("sdw").shows("You win!").send("q").shows("WALLS");
    assert_eq!(editor.send("q").ends(), 0);
}

#[test]
fn the_keyboard_alone_will_do_and_odd_walls_survive() {
    let folder = folder_with("maze.txt", "1\n303 207 391 333\n0\n");
    let mut editor = Terminal::run(folder.path(), &[PROGRAM, "edit"]);
    editor
        .shows("WALLS")
        .send(&[RIGHT, " ", DOWN, DOWN, " ", "m", "pb ", LEFT, "r x", "uuy", "z12x9\r"].concat());
    editor.shows("12x9 cells").send("q").shows("Save before quitting?").send("y");
    assert_eq!(editor.ends(), 0);
    assert_eq!(
        read(&folder, "maze.txt"),
        "2\n303 207 391 333\n40 0 40 80\n2\n45 85 blue\n5 85 red\nboard 480 360\nstart 60 100\n"
    );
}

#[test]
fn notes_are_not_lost_unasked_and_a_drawing_stays_a_drawing() {
    let titled = format!("My maze\n{SMALL}");
    let folder = folder_with("maze.txt", &titled);
    let mut editor = Terminal::run(folder.path(), &[PROGRAM, "edit"]);
    editor
        .shows("WALLS")
        .send(&["p", RIGHT, " s"].concat())
        .shows("title and comments would be lost")
        .send("n");
    editor.until("no dialog", |screen| !screen.contents().contains("would be lost"));
    assert_eq!(read(&folder, "maze.txt"), titled);
    editor.send("sy").shows("Saved maze.txt.");
    assert_eq!(read(&folder, "maze.txt"), SMALL.replace("S    ", "S   R"));
    assert_eq!(editor.send("q").ends(), 0);
}

#[test]
fn a_failed_save_keeps_the_drawing_and_ctrl_c_asks() {
    let folder = folder_with("other", "");
    let mut editor = Terminal::run(folder.path(), &[PROGRAM, "edit", "no/maze.txt"]);
    editor.shows("WALLS").send("p \x03").shows("Save before quitting?").send("y").shows("Not saved");
    editor.send("aSafe.txt\r").shows("Saved Safe.txt.");
    assert_eq!((editor.send("q").ends(), read(&folder, "Safe.txt").as_str()), (0, "0\n1\n5 5 red\n"));
}

#[test]
fn a_maze_in_another_form_is_not_saved_over_unasked() {
    let contest = SMALL.replace('+', "o");
    let folder = folder_with("maze.txt", &contest);
    let mut editor = Terminal::run(folder.path(), &[PROGRAM, "edit"]);
    editor.shows("WALLS").send("s").shows("another form").send("aa.svg\r").shows("saves no pictures");
    editor.send("acopy.ascii\r").shows("Saved copy.ascii.");
    assert_eq!((read(&folder, "maze.txt"), read(&folder, "copy.ascii")), (contest, SMALL.into()));
}

#[test]
fn caps_lock_and_either_backspace_work_and_ctrl_z_says_what_it_did() {
    let folder = folder_with("other", "");
    let mut editor = Terminal::run(folder.path(), &[PROGRAM, "edit"]);
    editor
        .shows("WALLS")
        .send("Z5X44\x08\n")
        .shows("5x4 cells")
        .send("AMinxy\x08\x7fE\r")
        .shows("Saved MinE.");
    editor.send("P \x1a").shows("Undid the last change").send("Y").shows("Redid");
    assert_eq!(editor.send("QS").ends(), 0);
    assert_eq!(read(&folder, "MinE"), "0\n1\n5 5 red\nboard 200 160\n");
}

#[test]
fn a_refused_resize_names_the_cell() {
    let folder = folder_with("maze.txt", "0\n1\n85 45 red\n");
    let mut editor = Terminal::run(folder.path(), &[PROGRAM, "edit"]);
    editor
        .shows("WALLS")
        .send("z2x9\r")
        .shows("The treasure in column 3, row 2 would be off a board of 2x9 cells.");
    assert_eq!(editor.send("q").ends(), 0);
}

#[test]
fn a_paste_is_text_in_a_prompt_and_otherwise_does_nothing() {
    let folder = folder_with("maze.txt", SMALL);
    let mut editor = Terminal::run(folder.path(), &[PROGRAM, "edit"]);
    assert!(editor.shows("WALLS").screen().bracketed_paste());
    editor.send(&paste("p saves\rq")).shows("Pasted text does nothing");
    editor.send("a").send(&paste("two\rlines")).shows("Only one line");
    editor.send(&paste("Copy\r")).send(".ascii\r").shows("Saved Copy.ascii.");
    editor.send("p q").shows("Save before quitting?").send(&paste("y")).shows("Pasted text does nothing");
    assert_eq!(editor.send("n").ends(), 0);
    assert_eq!([read(&folder, "maze.txt"), read(&folder, "Copy.ascii")], [SMALL; 2]);
}
