//! Unsaved work, when the editor ends without saving it.

use tempfile::TempDir;
use test_terminal::Terminal;

use crate::{PROGRAM, folder_with, read};

const EMPTY: &str = "0\n0\n";
const DRAWN: &str = "0\n1\n5 5 red\n";

/// Both of the folders that it may fall back on are inside `folder`.
fn edit(folder: &TempDir, file: &str) -> Terminal {
    let script = format!("XDG_STATE_HOME=\"$PWD/state\" TMPDIR=\"$PWD\" exec \"$0\" edit {file}");
    Terminal::run(folder.path(), &["sh", "-c", &script, PROGRAM])
}

fn draw(editor: &mut Terminal) -> &mut Terminal {
    editor.shows("WALLS").send("p ").shows("100 points")
}

fn recover(folder: &TempDir, file: &str) -> Terminal {
    let mut editor = edit(folder, file);
    editor.shows("Recover unsaved work?").send("y").shows("100 points");
    editor
}

fn names(folder: &TempDir) -> usize {
    folder.path().read_dir().unwrap().count()
}

#[test]
fn work_outlives_a_second_ctrl_c_a_signal_and_a_closed_terminal() {
    let endings: [fn(&TempDir); 5] = [
        |folder| {
            assert_eq!(draw(&mut edit(folder, "")).send("\x03\x03").shows("maze.txt.recovery").ends(), 0)
        },
        |folder| assert_ne!(draw(&mut edit(folder, "")).signal("TERM").shows("maze.txt.recovery").ends(), 0),
        |folder| assert_ne!(draw(&mut edit(folder, "")).send("t").shows("Score").signal("HUP").ends(), 0),
        |folder| close(folder, "exec \"$0\" edit"),
        |folder| close(folder, "trap '' HUP; \"$0\" edit; true"),
    ];
    for end in endings {
        let folder = folder_with("maze.txt", EMPTY);
        end(&folder);
        assert_eq!(read(&folder, "maze.txt"), EMPTY);
        assert_eq!(recover(&folder, "maze.txt").send("sq").ends(), 0);
        assert_eq!((read(&folder, "maze.txt").as_str(), names(&folder)), (DRAWN, 1));
    }
}

fn close(folder: &TempDir, script: &str) {
    let steps = [("WALLS", "p "), ("100 points", "")];
    test_terminal::close_after(folder.path(), &["sh", "-c", script, PROGRAM], &steps);
}

#[test]
fn work_that_cannot_be_kept_beside_the_maze_is_kept_elsewhere() {
    // A file called `state` leaves only the temporary folder.
    for (other, kept_in) in [("other", "state/maze-cli/"), ("state", "/maze-cli-")] {
        let folder = folder_with(other, "");
        draw(&mut edit(&folder, "no/maze.txt")).send("\x03\x03").shows(kept_in).ends();
        assert_eq!(recover(&folder, "./no/maze.txt").send("asafe\rq").ends(), 0);
        assert_eq!(read(&folder, "safe"), DRAWN);
        assert_eq!(
            edit(&folder, "no/maze.txt").shows("WALLS").send("p").shows("TREASURES").send("q").ends(),
            0
        );
    }
}

#[test]
fn a_recovery_file_goes_only_when_the_user_says_so() {
    let folder = folder_with("maze.txt.recovery", "Not the editor's");
    draw(&mut edit(&folder, "")).send("\x03\x03").ends();
    let mut later = edit(&folder, "");
    later.shows("Recover").send("\x1b").until("no dialog", |screen| !screen.contents().contains("Recover"));
    later.send("pg qn").ends();
    assert_eq!((read(&folder, "maze.txt.2.recovery").ends_with(DRAWN), names(&folder)), (true, 2));
    edit(&folder, "").shows("Recover").send("nq").ends();
    assert_eq!((read(&folder, "maze.txt.recovery").as_str(), names(&folder)), ("Not the editor's", 1));
}

#[test]
fn only_its_owner_may_read_a_recovery_file() {
    use std::os::unix::fs::MetadataExt;

    let folder = folder_with("maze.txt", EMPTY);
    draw(&mut edit(&folder, "")).send("\x03\x03").ends();
    assert_eq!(folder.path().join("maze.txt.recovery").metadata().unwrap().mode() & 0o777, 0o600);
}
