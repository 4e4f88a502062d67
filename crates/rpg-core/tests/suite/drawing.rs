use proptest::prelude::*;
use rpg_core::maze::{Cell, Format, Loss, Maze, MazeFile, Move};

use crate::support::{any_maze, cells, seeded};

const CLEAN: &str = "\
+---+---+---+
| S     | G |
+---+   +   +
| R         |
+---+---+---+
";

#[test]
fn a_drawing_becomes_walls_and_treasures() {
    let txt = "6\n0 0 120 0\n0 40 40 40\n80 0 80 40\n0 0 0 80\n0 80 120 80\n120 0 120 80\n2\n85 5 green\n5 45 red\nboard 120 80\n";
    assert_eq!(CLEAN.parse::<Maze>().unwrap().to_string(), txt);
}

#[test]
fn drawings_read_alike_however_they_were_typed() {
    for text in [
        CLEAN.replace('+', "o"),
        CLEAN.replace('\n', "  \r\n\r\n"),
        CLEAN.replace('\n', ",,\r"),
        CLEAN.replace(' ', "\u{a0}"),
        CLEAN.lines().map(|line| format!("\t  {line}  # note\n")).collect(),
        format!("\u{feff}# a comment\n+ My maze +\n\n{}", CLEAN.trim_end()),
        "+--+--+--+\n|S    | G|\n+--+  +  +\n|R       |\n+--+--+--+".into(),
    ] {
        let file: MazeFile = text.parse().unwrap();
        assert_eq!(
            (file.maze.drawing().to_string().as_str(), file.format),
            (CLEAN, Format::Ascii),
            "{text:?}"
        );
    }
}

#[test]
fn other_widths_and_marks_read_alike() {
    for text in [
        "+-+-+-+\n|S  |G|\n+-+ + +\n|R    |\n+-+-+-+".into(),
        "+----+----+----+\n| S       | G  |\n+----+    +    +\n|  R           |\n+----+----+----+".into(),
        "+-------+---+\n| S     | G |\n+---+   +   |\n| R         |\n+-----------+".into(),
        CLEAN.to_lowercase(),
        CLEAN.replace('S', "A").replace('G', "E"),
        CLEAN.replace('S', "0").replace('G', "9"),
        CLEAN.replace('S', "P"),
    ] {
        let file: MazeFile = text.parse().unwrap();
        assert_eq!((file.maze.drawing().to_string().as_str(), file.format), (CLEAN, Format::Ascii), "{text}");
    }
}

#[test]
fn a_row_with_nothing_in_it_may_have_been_trimmed_away() {
    let maze: Maze = "+  +  +\n\n+--+  +\n    G\n+  +  +".parse().unwrap();
    assert_eq!((maze.size().to_string(), maze.solve().to_string()), ("2x2".into(), "RD".into()));
}

#[test]
fn each_fault_has_its_line_and_cause() {
    for (text, fault) in [
        (CLEAN.replace('R', "X"), "line 4: unknown mark `X`"),
        (CLEAN.replace('R', "#"), "line 4: unknown mark `#`"),
        (CLEAN.replace('R', "p"), "line 4: there are two starts, `p` here and `S` on line 2"),
        (CLEAN.replace("S     |", "S    | "), "line 2: this wall is not in line with the posts"),
        (CLEAN.replace("G |", "G | B"), "line 2: this row goes on past the 3 cells"),
        (CLEAN.replace("+   +   +", "+ - +   +"), "line 3: a wall must run all the way"),
        (CLEAN.replace("+   +   +", "+   +"), "line 3: expected a post"),
        (CLEAN.replace("+---+   +   +\n", ""), "line 3: expected a row of posts"),
        (CLEAN.replace("| R         |\n", ""), "line 4: expected a row of cells"),
        (format!("{CLEAN}|   |"), "line 6: a drawing must end with a row of posts"),
        ("++\n||\n++".into(), "line 1: cells are at least one character wide"),
        ("+--".repeat(2049) + "+", "line 1: a board is from 1x1 cells to the limit of 2048x2048"),
        ("+--+\n\n".repeat(2050), "line 4099: a board is from 1x1 cells to the limit of 2048x2048"),
    ] {
        let error = text.parse::<Maze>().unwrap_err().to_string();
        assert!(error.starts_with(fault), "{error}");
    }
}

#[test]
fn a_drawing_says_what_it_cannot_hold() {
    let maze: Maze = "2\n0 0 40 40\n40 0 40 40\n4\n5 5 r\n5 5 g\n6 5 b\n45 5 r".parse().unwrap();
    assert_eq!(
        maze.drawing().losses(),
        [Loss::OffGridWalls(1), Loss::OffCentreTreasures(1), Loss::CrowdedTreasures(1)]
    );
    assert_eq!(CLEAN.parse::<Maze>().unwrap().drawing().losses(), []);
}

#[test]
fn a_route_is_drawn() {
    let maze: Maze = CLEAN.parse().unwrap();
    let route = maze.solve();
    let drawn = "+---+---+---+\n| S > . | G |\n+---+ v + ^ +\n| R * . > . |\n+---+---+---+\n";
    assert_eq!(maze.drawing().with_route(&route).to_string(), drawn);
    assert!(maze.svg().with_route(&route).to_string().contains(r#"<path d="M20 20h40v40h-40h40h40v-40"/>"#));
    assert!(
        maze.svg().with_route(&route).to_string().contains(r#"d="M20 20m11-5l5 5-5 5M60 20m-5 11"#),
        "arrowheads"
    );
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn a_drawing_blocks_the_same_moves(maze in any_maze()) {
        let drawn: Maze = maze.drawing().to_string().parse().unwrap();
        let blocked = |maze: &Maze| cells(maze.size()).map(|cell: Cell| Move::ALL.map(|step| maze.is_blocked(cell, step))).collect::<Vec<_>>();
        prop_assert_eq!((blocked(&drawn), drawn.start_cell()), (blocked(&maze), maze.start_cell()));
        let left_out = maze.drawing().losses().iter().map(|loss| if let Loss::CrowdedTreasures(count) = loss { *count } else { 0 }).sum::<usize>();
        prop_assert_eq!(drawn.treasures().len() + left_out, maze.treasures().len());
    }
}

#[test]
fn a_huge_picture_is_scaled_to_what_a_browser_shows() {
    let maze = rpg_core::Maze::builder(rpg_core::maze::Size::new(2048, 1).unwrap()).build().unwrap();
    assert!(maze.svg().to_string().contains(r#"width="16384" height="9" viewBox="-4 -4 81928 48""#));
}
