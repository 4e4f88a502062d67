//! Box-drawing characters, and underscores with bars.

use rpg_core::dice::SeededDice;
use rpg_core::maze::{Cell, Format, Maze, MazeFile, Move, Recipe, Size};

const BOXES: &str = "\
┌───────┬───┐
│ S     │ G │
├───╴   ╵   │
│ R         │
└───────────┘
";
const BARS: &str = " _____\n|_  | |\n|_____|\n";

/// By which of up, down, left and right a post has walls on, as bits 0 to 3.
const LIGHT: &str = " ╵╷│╴┘┐┤╶└┌├─┴┬┼";
const HEAVY: &str = " ╹╻┃╸┛┓┫╺┗┏┣━┻┳╋";
const ROUNDED: &str = " ╵╷│╴╯╮┤╶╰╭├─┴┬┼";
const DOUBLE: &str = " ║║║═╝╗╣═╚╔╠═╩╦╬";

/// Mazes with one path to each cell, since only those are sure to show how wide a cell is.
fn mazes() -> impl Iterator<Item = Maze> {
    (0..40).map(|seed| {
        let recipe = Recipe::new(Size::new(2 + seed % 7, 2 + seed % 5).unwrap()).with_treasures(0).unwrap();
        recipe.generate(&mut SeededDice::new(seed.into()))
    })
}

/// Whether there is a wall above, and left of, a cell that may be off the board.
fn walls_at(maze: &Maze, column: i32, row: i32) -> [bool; 2] {
    let (columns, rows) = (i32::from(maze.size().columns()), i32::from(maze.size().rows()));
    let on_grid = (0..=columns).contains(&column) && (0..=rows).contains(&row);
    let blocked = |step| on_grid && maze.is_blocked(Cell::new(column as u16, row as u16), step);
    [blocked(Move::Up) && column < columns, blocked(Move::Left) && row < rows]
}

fn in_boxes(maze: &Maze, posts: &str, width: usize, is_compact: bool) -> String {
    let posts: Vec<_> = posts.chars().collect();
    let mut text = String::new();
    for row in 0..=maze.size().rows().into() {
        let mut cells = String::new();
        for column in 0..=maze.size().columns().into() {
            let [right, down] = walls_at(maze, column, row);
            let arms = [walls_at(maze, column, row - 1)[1], down, walls_at(maze, column - 1, row)[0], right];
            text.push(posts[(0..4).map(|bit| usize::from(arms[bit]) << bit).sum::<usize>()]);
            text.extend(vec![posts[12 * usize::from(right)]; width]);
            cells.push(posts[3 * usize::from(down)]);
            cells += &" ".repeat(width);
        }
        text += &if is_compact { "\n".into() } else { format!("\n{cells}\n") };
    }
    text
}

fn in_bars(maze: &Maze, width: usize, post: char) -> String {
    let mut text = String::new();
    for row in 0..=maze.size().rows().into() {
        for column in 0..=maze.size().columns().into() {
            let (is_floored, is_last) =
                (walls_at(maze, column, row)[0], column == i32::from(maze.size().columns()));
            let gap = if post == '_' && (is_last || !is_floored) { ' ' } else { post };
            text.push(if walls_at(maze, column, row - 1)[1] { '|' } else { gap });
            text += &if is_floored { "_" } else { " " }.repeat(width);
        }
        text.push('\n');
    }
    text
}

#[track_caller]
fn assert_reads_as(text: &str, maze: &Maze, format: Format) {
    let file: MazeFile = text.parse().unwrap_or_else(|fault| panic!("{fault} in\n{text}"));
    assert_eq!(
        (file.maze.drawing().to_string(), file.format),
        (maze.drawing().to_string(), format),
        "\n{text}"
    );
    assert_eq!(file.warnings(), [], "\n{text}");
}

#[test]
fn every_style_and_width_of_boxes_gives_the_maze_that_was_drawn() {
    for maze in mazes() {
        for width in 1..=7 {
            for posts in [LIGHT, HEAVY, ROUNDED, DOUBLE] {
                assert_reads_as(&in_boxes(&maze, posts, width, false), &maze, Format::BoxDrawing);
            }
            assert_reads_as(&in_boxes(&maze, LIGHT, width - 1, true), &maze, Format::BoxDrawing);
        }
    }
}

#[test]
fn every_style_and_width_of_bars_gives_the_maze_that_was_drawn() {
    for maze in mazes() {
        for (width, post) in (1..=4).flat_map(|width| [' ', '_', '.'].map(|post| (width, post))) {
            assert_reads_as(&in_bars(&maze, width, post), &maze, Format::Underscores);
        }
    }
}

#[test]
fn drawings_read_alike_however_they_were_published() {
    for (clean, format) in [(BOXES, Format::BoxDrawing), (BARS, Format::Underscores)] {
        let maze = clean.parse().unwrap();
        for text in [
            clean.replace('\n', " \r\n").replace(' ', "\u{a0}"),
            clean.lines().map(|line| format!("\t {line}  # note\n# comment\n")).collect(),
            clean.replace('\n', "\n\n"),
            format!("My maze\n═══════\nby me\n\n{clean}\n\n"),
            format!("## A maze\n\n~~~\n{clean}~~~\n\nGood luck!"),
        ] {
            assert_reads_as(&text, &maze, format);
        }
    }
}

#[test]
fn marks_and_entrances() {
    for (text, size, route) in [
        (BOXES, "3x2", "RDLRRU"),
        ("╷   ┌───┐\n│ a │ e\n│   ╵   ╷\n        │\n╶───────┘", "2x2", "DRU"),
        ("   ___\n|S _|E|\n ___  |", "3x2", "DRRU"),
        (" __ __\n|S_   |\n|E_ __|", "2x2", "RDL"),
    ] {
        let maze: Maze = text.parse().unwrap_or_else(|fault| panic!("{fault} in\n{text}"));
        assert_eq!(
            (maze.size().to_string(), maze.solve().to_string()),
            (size.into(), route.into()),
            "{text}"
        );
    }
}

#[test]
fn a_corridor_has_the_usual_width_and_a_warning() {
    for text in ["┌───────────┐\n│ S       G │\n└───────────┘", " _____\n|S___G|"]
    {
        let file: MazeFile = text.parse().unwrap();
        assert_eq!(file.maze.solve().to_string(), "RR");
        assert_eq!(file.warnings()[0].message(), "too few walls show how wide a cell is; columns read: 3");
    }
}

#[test]
fn a_title_that_may_be_part_of_the_drawing_gets_a_warning() {
    for title in ["  S", "│   │"] {
        let file: MazeFile = format!("{title}\n{BOXES}").parse().unwrap();
        assert!(file.warnings()[0].to_string().starts_with("line 1: warning: this is above the drawing"));
    }
}

#[test]
fn each_fault_has_its_line_and_cause() {
    for (text, fault) in [
        (BOXES.replace('R', "X"), "line 4: unknown mark `X`"),
        (BOXES.replace('R', "#"), "line 4: unknown mark `#`"),
        (BOXES.replace("S     │", "S    │ "), "line 2: this wall is not in line with the posts"),
        (BOXES.replace("G │", "G │ B"), "line 2: this row goes on past the 3 cells"),
        (BOXES.replace("├───╴", "├─ ─╴"), "line 3: a wall must run all the way"),
        (
            BOXES.replace("┬───", "┬ B "),
            "line 1: expected a wall or a space in a row of posts, not `B`; a mark goes inside",
        ),
        (BOXES.replace("│ R         │\n", ""), "line 4: expected a row of cells"),
        (BOXES.replace("└───────────┘\n", ""), "line 4: the drawing ends here, without its bottom row"),
        (BOXES.replace("───┘", ""), "line 5: this row of posts ends before the top row does"),
        (format!("{BOXES}Good luck"), "line 6: this is below the drawing"),
        ("┌─┬─┐\n├─╴ │\n└───┘".into(), "line 1: the lines do not join up"),
        (
            format!("┌{}─┐\n│\n└{}─┘", "─┬".repeat(2048), "─┴".repeat(2048)),
            "line 1: a board is from 1x1 cells",
        ),
        (
            BARS.replace("|_  | |", "|_ |  |").replace("|_____|", "|_|_|_|"),
            "line 2: this wall is not in line",
        ),
        (BARS.replace("| |", "|x|"), "line 2: unknown mark `x`"),
        (BARS.replace("|\n|", "|\n\n|"), "line 3: a blank line parts the rows"),
        (format!("{BARS}See"), "line 4: expected a row of `|` and `_` here"),
    ] {
        let error = text.parse::<Maze>().unwrap_err().to_string();
        assert!(error.starts_with(fault), "{error}, not {fault}");
    }
}
