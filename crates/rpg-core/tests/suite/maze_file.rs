use proptest::prelude::*;
use rpg_core::maze::{Maze, MazeFile};

use crate::support::{any_maze, seeded};

const CLEAN: &str = "2\n80 0 80 320\n160 200 480 200\n2\n205 125 red\n365 85 blue\n";

#[test]
fn files_read_alike_however_they_were_saved() {
    for (text, has_notes) in [
        (CLEAN.replace('\n', "\r\n"), false),
        (CLEAN.replace('\n', "\r"), false),
        (format!("\u{feff}{}", CLEAN.trim_end()), false),
        (CLEAN.replace('\n', " \n\n"), false),
        (CLEAN.replace(' ', "\t"), false),
        (CLEAN.replace(' ', "\u{a0}"), false),
        (CLEAN.replace(' ', ",").replace("2\n", "2,,,\n,,,\n"), false),
        (format!("sep=;\n{}", CLEAN.replace(' ', ";")), false),
        (CLEAN.lines().map(|line| format!("\"{}\"\n", line.replace(' ', "\",\""))).collect(), false),
        (CLEAN.replace("80 0", "80.0 0.000").replace("2\n", "2.0\n"), false),
        (CLEAN.replace("80 0", "8.0E+01 0e0"), false),
        (CLEAN.replace("red", "R").replace("blue", "0x0000FFFF"), false),
        (format!("{CLEAN}START 39 0\nBoard 640 440\n"), false),
        (format!("My maze\n{CLEAN}"), true),
        (format!("2024 contest, round 2\n{CLEAN}"), true),
        (CLEAN.replace('\n', " # note\n"), true),
    ] {
        let file: MazeFile = text.parse().unwrap();
        assert_eq!((file.maze.to_string().as_str(), file.has_notes), (CLEAN, has_notes), "{text:?}");
    }
}

#[test]
fn each_fault_has_its_line_and_cause() {
    const TOO_FAR: &str =
        "the board would have to grow to hold this, but a board is from 1x1 cells to the limit of 2048x2048";
    for (text, fault) in [
        (
            CLEAN.replace("red", "purple"),
            "line 5: unknown colour `purple`; the colours are red, green and blue",
        ),
        (CLEAN.replace("blue", "bleu"), "line 6: unknown colour `bleu`; did you mean `blue`?"),
        (CLEAN.replace("320", "320.5"), "line 2: the coordinate `320.5` is not a whole number of pixels"),
        (CLEAN.replace("320", "1e999"), "line 2: the coordinate `1e999` is past the limit of ±1,000,000"),
        (
            CLEAN.replace("red", "#f00"),
            "line 5: a treasure has 3 fields, `x y colour`, but this line has 2 (`#` begins a comment)",
        ),
        (CLEAN.replace("320", "32O"), "line 2: the coordinate `32O` is not a number"),
        (
            CLEAN.replace("320", "-1000001"),
            "line 2: the coordinate `-1000001` is past the limit of ±1,000,000",
        ),
        (CLEAN.replace(" 320", ""), "line 2: a wall has 4 fields, `x1 y1 x2 y2`, but this line has 3"),
        (
            CLEAN.replacen('2', "3", 1),
            "line 1: the number of walls is `3`, but the file has 2 before line 4, which is not one",
        ),
        (CLEAN.replacen('2', "1", 1), "line 3: this is one wall more than the 1 that line 1 counts"),
        (format!("{CLEAN}5 5 red"), "line 7: this is one treasure more than the 2 that line 4 counts"),
        (CLEAN[2..].into(), "line 1: expected the number of walls alone on this line, not `80 0 80 320`"),
        ("0".into(), "line 1: the file ends here, without the number of treasures"),
        (
            "9999999999999".into(),
            "line 1: the number of walls is `9999999999999`, but the file has 0 before it ends",
        ),
        ("0\n100001".into(), "line 2: there are more treasures than the limit of 100,000"),
        (
            "0\n1\n-16 5 red".into(),
            "line 3: the centre of the treasure at (-16, 5) is off the board of 16x11 cells",
        ),
        ("0\n0\nstart 640 0".into(), "line 3: the start is off the board of 16x11 cells"),
        ("0\n0\nboard 50 40".into(), "line 3: a board of 50 by 40 pixels is not whole cells of 40"),
        ("0\n0\nboard 81960 40".into(), "line 3: a board is from 1x1 cells to the limit of 2048x2048"),
        ("3\n0 0 1 1\n\n0 0 0 81921\n641 0 641 0\n0".into(), &format!("line 4: {TOO_FAR}")),
        ("0\n2\n5 5 red\n81905 5 red".into(), &format!("line 4: {TOO_FAR}")),
        ("0\n0\nbaord 40 40".into(), "line 3: unexpected `baord`; did you mean `board`?"),
        ("0\n0\nstart 0 0\nstart 0 0".into(), "line 4: there are two `start` lines"),
        (String::new(), "the file is empty; a maze starts with its number of walls"),
    ] {
        assert_eq!(text.parse::<Maze>().unwrap_err().to_string(), fault);
    }
}

#[test]
fn the_board_grows_only_for_what_lies_wholly_beyond_it() {
    for (text, size) in [
        ("1\n640 440 900 900\n0", "16x11"),
        ("1\n641 0 681 500\n0", "18x13"),
        ("2\n0 441 0 441\n0 0 700 0\n0", "18x12"),
        ("0\n1\n624 424 red", "16x11"),
        ("0\n1\n625 5 red", "17x11"),
        ("1\n900 0 900 40\n0\nboard 80 40", "2x1"),
    ] {
        assert_eq!(text.parse::<Maze>().unwrap().size().to_string(), size, "{text:?}");
    }
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn a_maze_survives_writing_and_reading(maze in any_maze()) {
        prop_assert_eq!(maze.to_string().parse(), Ok(maze));
    }
}
