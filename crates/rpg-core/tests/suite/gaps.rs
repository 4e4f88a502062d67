//! A maze with no marks, and gaps in its border.

use rpg_core::maze::{Cell, Colour, Maze, Treasure};

#[test]
fn two_gaps_are_the_way_in_and_the_way_out() {
    for (text, [column, row], way_out) in [
        ("+--+  +\n|     |\n+  +--+\n|     |\n+  +--+", [1, 0], [0, 1]),
        // The top row is read before the left side, and the right side before the bottom row.
        ("+--+  +\n      |\n+--+--+", [1, 0], [0, 0]),
        ("+--+--+\n|\n+  +--+", [1, 0], [0, 0]),
        // One wide gap, one round a corner, and two with a wall between them.
        ("+--+  +  +\n|        |\n+  +--+--+", [1, 0], [0, 0]),
        ("+  +--+\n      |\n+--+  +", [0, 0], [1, 0]),
        ("+  +  +\n|  |  |\n+  +  +\n|     |\n+--+--+", [0, 0], [1, 0]),
        ("+---+   +\n|       |\n|   +---+\n|        \n+-------+", [1, 0], [1, 1]),
        ("┌───┐   ╷\n│   │   │\n╵   ╵   │\n        │\n╶───────┘", [1, 0], [0, 1]),
        ("╷ ╶─┬─┐\n├─╴ ╵ │\n└───╴ ╵", [0, 0], [2, 1]),
        ("   ___\n|_  | |\n|___  |", [0, 0], [2, 1]),
        (" _ _ _\n _  | |\n|_ _ _", [0, 0], [2, 1]),
        ("#####\n#   \n    #\n#####", [4, 1], [0, 2]),
        ("##  ####\n##    ##\n####  ##", [2, 0], [4, 2]),
        ("..###\n....#\n###..", [0, 0], [3, 2]),
        // Corners that are only rounded off are no gaps.
        (" # ##\n#    #\n ## #", [2, 0], [3, 2]),
        ("%%% %\n%   %\n% %%%", [3, 0], [1, 2]),
        ("** **\n*   *\n* ***", [2, 0], [1, 2]),
        ("1111\n0001\n1100\n1111", [0, 1], [3, 2]),
    ] {
        let maze: Maze = text.parse().unwrap_or_else(|fault| panic!("{fault} in\n{text}"));
        let treasure = Treasure::in_cell(Cell::new(way_out[0], way_out[1]), Colour::Green);
        assert_eq!(
            (maze.start_cell(), maze.treasures()),
            (Cell::new(column, row), &[treasure][..]),
            "\n{text}"
        );
        assert_eq!(maze.to_string().parse().as_ref(), Ok(&maze));
        let drawn: Maze = maze.drawing().to_string().parse().unwrap();
        assert_eq!((drawn.start_cell(), drawn.solve()), (maze.start_cell(), maze.solve()), "\n{text}");
    }
}

#[test]
fn other_gaps_and_marked_mazes_get_no_treasure() {
    for text in [
        "# ###\n#   #\n#####",
        "# ###\n    #\n### #",
        "# ###\n# S #\n### #",
        "# ###\n# @ #\n### #",
        "+  +  +\n|     |\n+--+--+",
        "+  +--+\n|     |\n+  +--+",
        "+  +--+\n|S    |\n+--+  +",
    ] {
        assert_eq!(text.parse::<Maze>().unwrap().treasures(), [], "\n{text}");
    }
}
