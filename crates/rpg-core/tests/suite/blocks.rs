use proptest::prelude::*;
use rpg_core::maze::{Cell, Format, Maze, MazeFile, Move};

use crate::support::{cells, seeded};

const CLEAN: &str = "#######\n#S#   #\n# # # #\n#   #E#\n#######\n";

fn each_line(text: &str, change: impl Fn(&str) -> String) -> String {
    text.lines().map(|line| change(line) + "\n").collect()
}

#[test]
fn solid_cells_are_outlined_by_long_walls() {
    let maze: Maze = "####\n#.E#\n####".parse().unwrap();
    let walls = "0 0 160 0\n40 40 120 40\n40 40 40 80\n40 80 120 80\n\
                 120 40 120 80\n0 0 0 120\n0 120 160 120\n160 0 160 120";
    assert_eq!(maze.to_string(), format!("8\n{walls}\n1\n85 45 green\nboard 160 120\nstart 60 60\n"));
}

#[test]
fn blocks_read_alike_however_they_were_published() {
    let clean: Maze = CLEAN.parse().unwrap();
    assert_eq!(clean.solve().to_string(), "DDRRUURRDD");
    for (text, has_notes) in [
        (CLEAN.replace('#', "█"), false),
        (CLEAN.replace('#', "@").replace(' ', "."), false),
        (CLEAN.replace(' ', "\u{a0}").replace('S', "a").replace('E', "7"), false),
        (CLEAN.replace('#', "*"), false),
        (CLEAN.replace('#', "X").replace('E', "F"), false),
        (CLEAN.replace('#', "x").replace('E', "f"), false),
        (CLEAN.replace('E', "F"), false),
        (format!("Maze 7x5\n{}", CLEAN.replace('#', "X")), true),
        (format!("SAFE\n{CLEAN}"), true),
        (format!("AXE\n7 X 5\n{CLEAN}"), true),
        (format!("{}# FAR", CLEAN.replace('#', "*")), true),
        (CLEAN.replace('S', "@"), false),
        (CLEAN.replace('S', "@").replace('#', "*"), false),
        (format!("Maze\n****\n{}", CLEAN.replace('#', "*")), true),
        (format!("*******\n* Map *\n*******\n{CLEAN}# *****"), true),
        (CLEAN.replace('S', " "), false),
        (CLEAN.replace('\n', "  \r"), false),
        (CLEAN.replace('\n', "\r\r\n"), false),
        (format!("\u{feff}\n\n{CLEAN}\n \n\n"), false),
        (each_line(CLEAN, |line| format!("\t  {line},,")), false),
        (format!("5 7\n{CLEAN}"), false),
        (format!("7\n5\n{CLEAN}"), false),
        (format!("Page 1\n======\nBy me, 7x5\n\n{CLEAN}"), true),
        (format!("# Title\n#\n{CLEAN}\n# S is the start\n"), true),
        (format!("# Pages 2\n{CLEAN}"), true),
        (format!("#12\n{CLEAN}"), true),
        (format!("### A maze ###\n{CLEAN}"), true),
        (format!("# Day 3\n\n1. Find E.\n```text\n{CLEAN}```\nIt takes 10 moves."), true),
    ] {
        let file: MazeFile = text.parse().unwrap_or_else(|fault| panic!("{fault} in\n{text}"));
        assert_eq!((&file.maze, file.format, file.has_notes), (&clean, Format::Blocks, has_notes), "{text}");
        assert_eq!(file.warnings(), []);
    }
}

#[test]
fn open_sides_and_short_rows_are_floor() {
    for (text, route) in [
        ("#######\nS   # #\n### # #\n#     E\n#######", "RRRDDRRR"),
        ("####\n#S#E\n#\n####", "DRRU"),
        ("  S\n## ##\n#E  #\n#####", "DDL"),
        ("S...\n###.\nE...", "RRRDDLLL"),
        ("XSXX\nX...\nXXXF", "DRRD"),
        ("XSXX\nX  X\nXXFX", "DRD"),
        ("#S#\n   \n#E#", "DD"),
        ("RGB\n.#.\nS..", "UURR"),
        ("SE\n.#.\n...", "R"),
        ("S#.\n...\nrgb", "DDRR"),
        ("####\n0  #\n## #\n1  #\n####", "RRDDLL"),
    ] {
        assert_eq!(text.parse::<Maze>().unwrap().solve().to_string(), route, "{text}");
    }
}

#[test]
fn a_pacman_layout_has_dots_and_loses_its_ghosts() {
    let file: MazeFile = "%%%%%%\n%P.oG%\n%G%%.%\n%%%%%%".parse().unwrap();
    assert_eq!((file.format, file.maze.points(), file.maze.solve().moves().len()), (Format::Pacman, 60, 4));
    assert_eq!(
        file.warnings()[0].to_string(),
        "line 2: warning: 2 ghosts are left out, since a maze has none"
    );
}

#[test]
fn a_moving_ai_map_has_its_own_solids_and_size() {
    let file: MazeFile = "type octile\r\nwidth 5\r\nheight 2\r\nmap\r\nTOWS\r\nG...\r\n".parse().unwrap();
    assert_eq!((file.format, file.has_notes), (Format::MovingAi, false));
    assert_eq!((file.maze.size().to_string(), file.maze.solve().to_string()), ("5x2".into(), "DLLL".into()));
}

#[test]
fn a_maps_ground_and_swamp_are_floor_unless_one_s_is_the_start() {
    for (rows, points, start) in
        [("@G.\nGG.", 0, 1), ("TSG\nS.S", 0, 1), ("T.S\nG.G", 80, 2), ("@T.\nT.E", 40, 2)]
    {
        let maze: Maze = format!("type octile\nheight 2\nwidth 3\nmap\n{rows}").parse().unwrap();
        assert_eq!((maze.points(), maze.start_cell()), (points, Cell::new(start, 0)), "{rows}");
    }
}

#[test]
fn an_at_sign_is_the_start_only_alone_and_among_other_walls() {
    for (text, route, warnings) in [
        ("#####\n#E @#\n#####", "LL", 0),
        ("%%%%%\n%. @%\n%%%%%", "LL", 0),
        (".@E\n...", "DRRU", 0),
        ("#####\n#S@E#\n#   #\n#####", "DRRU", 1),
        ("######\n# @@E#\n#    #\n######", "DRRRU", 1),
        ("#####\n#SXE#\n#   #\n#####", "DRRU", 1),
        ("#####\n#S*E#\n#   #\n#####", "DRRU", 1),
    ] {
        let file: MazeFile = text.parse().unwrap();
        assert_eq!(
            (file.maze.solve().to_string().as_str(), file.warnings().len()),
            (route, warnings),
            "{text}"
        );
    }
}

#[test]
fn spaces_between_all_cells_get_a_warning() {
    let file: MazeFile = "# # # #\n# S E #\n# # # #".parse().unwrap();
    assert!(file.warnings()[0].message().starts_with("every second column is spaces"));
}

#[test]
fn comments_that_look_like_blocks_stay_comments() {
    for (text, format) in [("0\n0\n", Format::Txt), ("+--+\n|  |\n+--+\n", Format::Ascii)] {
        let file: MazeFile = format!("{CLEAN}{text}{CLEAN}").parse().unwrap();
        assert_eq!((file.maze, file.format), (text.parse().unwrap(), format));
    }
}

#[test]
fn each_fault_has_its_line_and_cause() {
    const TOO_LARGE: &str = "a board is from 1x1 cells to the limit of 2048x2048";
    let map = |rest| format!("type octile\nheight 2\nwidth 3\n{rest}");
    for (text, fault) in [
        (CLEAN.replace('E', "Z"), "line 4: unknown mark `Z`"),
        (CLEAN.replace('E', "T"), "line 4: unknown mark `T`"),
        (CLEAN.replacen("###", "#in", 1), "line 1: unknown mark `i`"),
        (CLEAN.replace("   #E", "\t#E"), "line 4: unknown mark `\t`; use spaces"),
        (CLEAN.replace('E', "P"), "line 4: there are two starts"),
        (format!("{CLEAN}\n####\n#  #\n####"), "line 6: a blank line parts the rows"),
        (format!("1 1\n{CLEAN}"), "line 1: numbers above the blocks can only be their size"),
        (format!("```\n{CLEAN}```\n```\n{CLEAN}```"), "line 8: this is a second fenced block"),
        (CLEAN.replace('#', "H"), "line 1: unknown mark `H`; the forms that can be read"),
        (CLEAN.replacen("#######", "WWWWWWW", 1), "line 1: unknown mark `W`"),
        (format!("{CLEAN}Page 1"), "line 6: this is below the maze"),
        ("#####\n#S E#\n# $  ".into(), "line 3: unknown mark `$`; a block is a wall"),
        ("###\n###".into(), "line 1: every block is solid"),
        ("####\n####\n1\n0".into(), "line 3: the number of walls is `1`"),
        ("# only\n# comments".into(), "the file is empty"),
        (format!("#\n#.{}", "#".repeat(2047)), &format!("line 2: {TOO_LARGE}")),
        ("#.#\n".repeat(2049), &format!("line 2049: {TOO_LARGE}")),
        (format!("%{}\n", ".".repeat(1000)).repeat(101), "line 101: there are more treasures than the limit"),
        (map("map\n..."), "line 2: the height is 2, but the map has 1"),
        (map("map\n...\n...."), "line 6: this row goes on past the width of 3"),
        (map("...\n..."), "line 2: a Moving AI header has"),
        (map("map").replace('3', "9999999999"), &format!("line 3: {TOO_LARGE}")),
    ] {
        let error = text.parse::<Maze>().unwrap_err().to_string().replace("\\t", "\t");
        assert!(error.starts_with(fault), "{error}, not {fault}");
    }
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn a_move_is_open_exactly_between_floor_cells(rows in prop::collection::vec("#[#. ]{0,6}", 1..6)) {
        let text = format!("#S######\n{}\n########", rows.join("\n"));
        let maze: Maze = text.parse().unwrap();
        let rows: Vec<_> = text.lines().map(str::as_bytes).collect();
        let is_floor = |cell: Cell| rows[usize::from(cell.row)].get(usize::from(cell.column)) != Some(&b'#');
        prop_assert_eq!(usize::from(maze.size().rows()), rows.len());
        for cell in cells(maze.size()).filter(|&cell| is_floor(cell)) {
            for step in Move::ALL {
                let is_open = maze.size().neighbour(cell, step).is_some_and(is_floor);
                prop_assert_eq!(maze.is_blocked(cell, step), !is_open);
            }
        }
    }
}
