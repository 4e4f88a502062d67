//! Grids of `1` and `0`, and grids of other digits.

use rpg_core::maze::{Format, Maze, MazeFile, WallDigit};

const BITS: &str = "11101\n10001\n10111\n10001\n11101\n";
const BLOCKS: &str = "###S#\n#   #\n# ###\n#   #\n###E#\n";

/// `BITS` with each row and each cell written as `row` and `cell` write them.
fn written(row: impl Fn(usize, String) -> String, cell: impl Fn(char) -> String, separator: &str) -> String {
    let cells = |line: &str| line.chars().map(&cell).collect::<Vec<_>>().join(separator);
    BITS.lines().enumerate().map(|(at, line)| row(at, cells(line))).collect()
}

fn parted(separator: &str) -> String {
    written(|_, row| row + "\n", String::from, separator)
}

#[test]
fn grids_read_alike_however_they_were_saved() {
    let clean: Maze = BLOCKS.parse().unwrap();
    let line = |_, row| row + "\n";
    for (text, has_notes) in [
        (BITS.into(), false),
        (BITS.replace('\n', "\r\r\n"), false),
        (BITS.replace('0', " ").replacen("111 1", "11101", 1), false),
        (BITS.replacen('0', "@", 1).replace("\n11101", "\n111e1"), false),
        (BITS.replacen('0', "S", 1).replace("\n11101", "\n11131"), false),
        (parted(" "), false),
        (parted("\t").replace('\n', "\t\r\n"), false),
        (parted(", "), false),
        (format!("\u{feff}5,5,,,\n{},,,,\n", parted(",")), false),
        (parted(";").replace('0', ""), false),
        (written(|_, row| format!(",,{row},,\n"), String::from, ","), false),
        (written(line, |c| format!("\"{c}\""), ","), false),
        (written(line, |c| format!("{c}.000000000000000000e+00"), " "), false),
        (written(|_, row| format!("  '{row}',\n"), String::from, ""), false),
        (format!("[{}]", written(|_, row| format!("[{row}],"), String::from, ",")), false),
        (format!("[{}]", written(|_, row| format!("[{row}]\n "), |c| format!("{c}."), " ")), false),
        (
            format!("int m[5][5] = {{\n{}}};", written(|_, row| format!(" {{{row}}},\n"), String::from, ",")),
            false,
        ),
        (format!(",0,1,2,3,4\n{}", written(|at, row| format!("{at},{row}\n"), String::from, ",")), true),
        (format!("0,1,2,3,4\n{}", parted(",")), true),
        (format!("P1\n# by hand\n5 5\n{}", parted(" ")), true),
        (format!("sep=;\nMaze 1 (hard);;\n;;\n{}# end", parted(";")), true),
        (format!("Try this:\n```\n{BITS}```"), true),
    ] {
        let file: MazeFile = text.parse().unwrap_or_else(|fault| panic!("{fault} in\n{text}"));
        assert_eq!(
            (&file.maze, file.format, file.has_notes),
            (&clean, Format::OnesAndZeros, has_notes),
            "{text}"
        );
    }
}

#[test]
fn zero_can_be_the_wall() {
    let swapped = written(|_, row| row + "\n", |c| if c == '0' { "1" } else { "0" }.into(), " ");
    assert_eq!(MazeFile::read(&swapped, WallDigit::Zero).unwrap().maze, BLOCKS.parse().unwrap());
    assert_eq!(MazeFile::read(BLOCKS, WallDigit::Zero), BLOCKS.parse());
}

#[test]
fn a_start_that_a_title_gives_is_not_dropped_in_silence() {
    for grid in [BITS, BLOCKS] {
        let file: MazeFile = format!("Maze 2 of 3\nStart: 4, 3\n{grid}").parse().unwrap();
        assert!(file.warnings()[0].to_string().starts_with("line 2: warning: this seems to give a start"));
    }
}

#[test]
fn a_top_row_with_a_faulty_cell_is_not_dropped_in_silence() {
    for cell in ["NaN", "about 1", "#DIV/0!"] {
        let file: MazeFile = parted(",").replacen('1', cell, 1).parse().unwrap();
        assert!(file.warnings()[0].to_string().starts_with("line 1: warning: this is left out as a note"));
    }
    for title in ["Maze 1,,,,", "0,1,2,3,4", "# 1"] {
        assert_eq!(format!("{title}\n{}", parted(",")).parse::<MazeFile>().unwrap().warnings(), []);
    }
}

#[test]
fn a_size_of_ones_and_zeros_is_no_row() {
    for size in ["10", "10\n10", "10 10"] {
        let maze: Maze = format!("{size}\n{}", "1000000001\n".repeat(10)).parse().unwrap();
        assert_eq!(maze.size().to_string(), "10x10");
    }
}

#[test]
fn a_maze_txt_of_ones_and_zeros_is_still_one() {
    for text in ["0\n0", "000\n000", "1\n0 0 1 1\n0", "1\n1,0,1,0\n1\n1,0,B"] {
        assert_eq!(text.parse::<MazeFile>().unwrap().format, Format::Txt, "{text}");
    }
}

#[test]
fn each_fault_has_its_line_and_cause() {
    for (text, fault) in [
        (BITS.replace("10111", "1011"), "line 3: the top row has 5 cells, but this one has 4"),
        (BITS.replace("10111", "10x11"), "line 3: expected `1` for a wall, `0` for floor, or a mark"),
        (BITS.replace("10111", "12111"), "line 3: `2` has no sure meaning"),
        (BITS.replace("10111", "1SS11"), "line 3: there are two starts"),
        (format!("{BITS}\n{BITS}"), "line 6: a blank line parts the rows"),
        (format!("{}0 3\n4 3", parted(" ")), "line 6: `3` has no sure meaning"),
        (
            format!("5 5\n1 1\n{}", parted(" ")),
            "line 2: the lines above the maze seem to be its size and a start (1, 1)",
        ),
        (
            format!("5 5\n0 3\n4 3\n{}", parted(" ")),
            "line 3: the lines above the maze seem to be its size, a start (0, 3) and an end (4, 3)",
        ),
        (
            format!("1,0\n4,3\n{BITS}"),
            "line 2: the lines above the maze seem to be a start (1, 0) and an end (4, 3)",
        ),
        (format!("5 6\n{BITS}"), "line 1: numbers above the blocks can only be their size"),
        (format!("{}\n", "0".repeat(2048) + "1").repeat(2), "line 1: a board is from 1x1 cells"),
        ("1\n0 0 1 1\n0 0 1 1\n0".into(), "line 3: this is one wall more"),
    ] {
        let error = text.parse::<Maze>().unwrap_err().to_string();
        assert!(error.starts_with(fault), "{error}, not {fault}");
    }
}

#[test]
fn any_other_form_is_told_which_can_be_read() {
    for text in [
        "9553\nAD3A\nC556",
        "9553\n8932\n4556",
        "b953\nae3a\nea5e\n\n0,0\n3,2\nEES",
        "4\n9553\nAD3A\nC556",
        "D53\n956",
        "9 5 5 3\n10 13 3 10\n12 5 5 6",
        "4 3\n9,5,5,3\nA,D,3,A\nC,5,5,6",
        "0x9 0x3\n0xC 0x6",
        "HHHHH\nH   H\nHHHHH",
        "⬛⬛⬛\n⬛⬜⬛\n⬛⬛⬛",
        "Dear Ann,\nhere is no maze.",
    ] {
        let error = text.parse::<Maze>().unwrap_err().to_string();
        assert!(error.contains("the forms that can be read are maze.txt"), "{error} for\n{text}");
    }
}
