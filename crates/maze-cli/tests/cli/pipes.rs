use serde_json::{Value, json};
use tempfile::TempDir;

use crate::{PROGRAM, SMALL, folder_with, read};

/// Standard output, and then standard error.
#[track_caller]
pub fn run(folder: &TempDir, arguments: &str, input: &str, status: i32) -> [String; 2] {
    let mut command = assert_cmd::Command::new(PROGRAM);
    let done = command
        .current_dir(folder.path())
        .args(arguments.split_whitespace())
        .write_stdin(input)
        .assert()
        .code(status);
    [&done.get_output().stdout, &done.get_output().stderr]
        .map(|bytes| String::from_utf8(bytes.clone()).unwrap())
}

fn objects(text: &str) -> Vec<Value> {
    text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[test]
fn moves_are_applied_and_blocked_ones_are_not_counted() {
    let [out, _] = run(&folder_with("other", ""), "play - --moves urrdl --json", SMALL, 0);
    assert_eq!(
        objects(&out),
        [json!({ "x": 20, "y": 60, "score": 100, "left": 1, "won": false, "moves": 3 })]
    );
}

#[test]
fn without_a_terminal_the_maze_in_this_folder_is_played_in_words() {
    let folder = folder_with("maze.txt", SMALL);
    let [out, _] = run(&folder, "", "down\njump\nhint\nrdl\nright\nRU\nlook\n", 0);
    for part in [
        "You can go right.",
        "You cannot go down. A wall",
        "`jump` is not a command",
        "Go right.",
        "You take a red",
    ] {
        assert!(out.contains(part), "{out}");
    }
    assert!(out.ends_with("You win! 140 points in 6 moves.\nPerfect: there is no shorter route.\n"), "{out}");
    let replies = objects(&run(&folder, "play --json", "u\nr\n", 0)[0]);
    assert_eq!((replies[1]["error"].is_string(), &replies[2]["legal"]), (true, &json!(["down", "left"])));
}

#[test]
fn the_built_in_maze_can_be_won() {
    let folder = folder_with("other", "");
    let solved = objects(&run(&folder, "solve - --json", rpg_play::maze::BUILT_IN, 0)[0]);
    let [out, _] = run(&folder, &format!("play --moves {}", solved[0]["route"].as_str().unwrap()), "", 0);
    assert!(out.ends_with("You win!\n"), "{out}");
}

#[test]
fn a_folder_is_checked_file_by_file() {
    let folder = folder_with("a.maze", SMALL);
    for (name, text) in
        [("b.txt", "1\n0 60 60 0\n1\n85 85 red"), ("c.txt", "0\n1\n5 5 pink\x1b[2J"), ("notes.md", "?")]
    {
        std::fs::write(folder.path().join(name), text).unwrap();
    }
    let [out, err] = run(&folder, "check . --json", "", 1);
    let reports = objects(&out);
    assert_eq!(
        (reports.len(), &reports[0]["points"], &reports[1]["unreachable"]),
        (3, &json!(140), &json!([[85, 85]]))
    );
    assert!(reports[2]["error"].is_string() && err.contains("c.txt:3:5") && !err.contains('\x1b'), "{err}");
    assert!(run(&folder, "check b.txt", "", 1)[0].contains("the start is walled in"));
}

#[test]
fn every_command_warns_of_a_ghost() {
    let folder = folder_with("small.lay", "%%%%%\n%PG.%\n%%%%%\n");
    for command in [
        "check .",
        "check small.lay --json",
        "solve small.lay",
        "convert small.lay --to txt",
        "play small.lay",
    ] {
        let [out, err] = run(&folder, command, "", 0);
        assert!(err.contains("the ghost is left out") && err.contains("small.lay:2:3"), "{command}: {err}");
        assert!(!out.contains("ghost"), "{command}: {out}");
    }
}

#[test]
fn a_hint_after_a_restart_is_for_the_new_game() {
    let replies =
        objects(&run(&folder_with("maze.txt", SMALL), "play --json", "rdl\nhint\nrestart\nhint\n", 0)[0]);
    assert!(replies[2]["text"].as_str().unwrap().ends_with("you can win in 3 moves."));
    assert!(replies[4]["text"].as_str().unwrap().ends_with("you can win in 6 moves."));
}

#[test]
fn a_generated_maze_is_written_converted_and_solved() {
    let folder = folder_with("other", "");
    let [text, seed] = run(&folder, "generate --size 6x4 --loops 10", "", 0);
    run(
        &folder,
        &format!("generate --size 6x4 --loops 10 -o m.txt --seed {}", &seed["Seed: ".len()..]),
        "",
        0,
    );
    assert_eq!(read(&folder, "m.txt"), text);
    let [drawing, warnings] = run(&folder, "convert m.txt --to ascii", "", 0);
    assert_eq!(
        (run(&folder, "solve -", &drawing, 0), warnings),
        (run(&folder, "solve m.txt", "", 0), String::new())
    );
    assert!(run(&folder, "convert m.txt --to svg --route", "", 0)[0].ends_with("</svg>\n"));
    assert!(
        run(&folder, "convert - --to ascii", "1\n0 0 99 99\n0", 0)[1]
            .contains("a drawing cannot hold walls off the grid")
    );
}

#[test]
fn bad_usage_and_bad_files_have_their_own_statuses() {
    let folder = folder_with("d.toml", "[rooms.gate]\nname = 'Gate'");
    for (arguments, status, cause) in [
        ("generate --size 2049x1", 2, "2048x2048"),
        ("generate --size 2x2 --treasures 5", 2, "more treasures than cells"),
        ("generate --size 2x2 --loops 101", 2, "percentage"),
        ("play --moves RX", 2, "'X' is not a move"),
        ("edit", 2, "needs a terminal"),
        ("generate --size 2x2 -o no/m.txt", 1, "there is no folder"),
        ("play missing.txt", 1, "cannot read missing.txt"),
        ("solve d.toml", 1, "is a dungeon file, not a maze"),
    ] {
        let [_, err] = run(&folder, arguments, "", status);
        assert!(err.contains(cause), "{err}");
    }
}

#[test]
fn a_file_alone_is_played_and_a_misspelt_command_is_not_taken_for_one() {
    let folder = folder_with("small", SMALL);
    std::fs::write(folder.path().join("solve"), SMALL).unwrap();
    for arguments in ["small --moves RDLRRU", "--moves RDLRRU ./solve", "- --moves RDLRRU"] {
        assert!(run(&folder, arguments, SMALL, 0)[0].ends_with("You win!\n"), "{arguments}");
    }
    assert!(run(&folder, "--plain small", "go right\nsouth\nw\ne e\nnorth", 0)[0].contains("You win!"));
    assert!(run(&folder, "missing.txt", "", 1)[1].contains("cannot read missing.txt"));
    assert!(run(&folder, "slove small", "", 2)[1].contains("'solve'"));
    assert!(run(&folder, "solve", "", 2)[1].contains("<FILE>"));
}

#[test]
fn usage_is_not_coloured_in_a_pipe_even_by_force() {
    for arguments in [&["--help"][..], &["solve", "--help"], &["--nonsense"], &["a.txt", "--nonsense"]] {
        let mut command = assert_cmd::Command::new(crate::PROGRAM);
        let output = command.env("CLICOLOR_FORCE", "1").args(arguments).output().unwrap();
        let printed = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
        assert!(printed.contains("Usage:") && !printed.contains('\x1b'), "{printed}");
    }
}

#[test]
fn every_command_says_that_there_is_nothing_to_collect() {
    let folder = folder_with("maze.txt", "####\n#  #\n####\n");
    for command in ["solve maze.txt", "check maze.txt", "check . maze.txt", "play", "play --moves R"] {
        let [out, _] = run(&folder, command, "", 0);
        assert!(out.contains("nothing to collect"), "{command}: {out}");
        assert!(
            !["shortest", "shorter", " win", "2 can be won"].iter().any(|claim| out.contains(claim)),
            "{out}"
        );
        assert!(run(&folder, &format!("{command} --json"), "", 0)[1].contains("nothing to collect"));
    }
    assert!(run(&folder, "solve -", "#####\n#S#E#\n#####", 0)[0].ends_with("no treasure can be reached\n"));
}

#[test]
fn a_game_is_saved_and_resumed_and_a_failed_save_is_a_failure() {
    let folder = folder_with("maze.txt", SMALL);
    let [out, _] = run(&folder, "", "right\nsave Game.json\ndl\nsave Game.json\n", 0);
    assert_eq!(out.matches("To go on from here: maze-cli resume Game.json").count(), 2, "{out}");
    assert_eq!(
        std::fs::read_dir(folder.path()).unwrap().count(),
        2,
        "a save of the same game needs no backup"
    );
    let [resumed, whole] = ["resume Game.json --moves RRU --json", "--moves RDLRRU --json"]
        .map(|line| run(&folder, line, "", 0));
    assert_eq!((&resumed, &objects(&resumed[0])[0]["won"]), (&whole, &json!(true)));
    assert!(run(&folder, "Game.json", "hint\nrestart\n", 0)[0].contains("Go right"));

    assert!(run(&folder, "solve Game.json", "", 1)[1].contains("`maze-cli resume`"));
    assert!(run(&folder, "", "save maze.txt\n", 1)[0].contains("is not a saved game"));
    assert_eq!(read(&folder, "maze.txt"), SMALL);
    std::fs::write(folder.path().join("cut.json"), read(&folder, "Game.json").replace("player", "played"))
        .unwrap();
    assert!(run(&folder, "cut.json", "", 1)[1].contains("played"));
}

#[test]
fn the_digit_that_is_the_wall_is_said_and_can_be_chosen() {
    let folder = folder_with("grid.txt", "S 0 0 0 E\n1 0 0 0 1\n1 1 1 1 1\n");
    let [out, said] = run(&folder, "solve grid.txt --json", "", 0);
    assert_eq!(objects(&out)[0]["route"], "RRRR");
    assert_eq!(said, "grid.txt: 1 is read as a wall and 0 as floor; `--wall 0` swaps them.\n");
    for (arguments, shown) in [
        ("solve grid.txt --wall 0", "DDRRRRUU"),
        ("--wall 0 grid.txt --moves RRRR", "after 0 moves"),
        ("check grid.txt --wall 0", "4 walls"),
        ("convert grid.txt --wall 0", "40 80 160 80"),
    ] {
        let [out, said] = run(&folder, arguments, "", 0);
        assert!(out.contains(shown) && said.is_empty(), "{arguments}: {out}{said}");
    }
    assert!(!run(&folder, "grid.txt", "right\nquit\n", 0)[0].contains("Save the game"));
}
