use proptest::prelude::*;
use rpg_core::geometry::{Point, Segment};
use rpg_core::maze::{Cell, Colour, Maze, MazeError, MazeGame, Move, Refusal, Size, Treasure};
use rpg_core::{Game, Status};

use crate::support::{any_maze, cells, seeded, segment};

#[test]
fn segments_that_share_any_point_intersect() {
    let (min, max) = (i32::MIN, i32::MAX);
    for (a, b, touch) in [
        ([0, 0, 4, 4], [0, 4, 4, 0], true),
        ([0, 0, 4, 0], [4, 0, 9, 9], true),
        ([0, 0, 4, 0], [3, 0, 9, 0], true),
        ([0, 0, 4, 0], [5, 0, 9, 0], false),
        ([0, 0, 4, 4], [2, 2, 2, 2], true),
        ([0, 0, 4, 4], [2, 3, 2, 3], false),
        ([min, min, max, max], [min, max, max, min], true),
        ([min, min, max, max], [0, 1, 0, 1], false),
    ] {
        assert_eq!(
            [segment(a).intersects(segment(b)), segment(b).intersects(segment(a))],
            [touch; 2],
            "{a:?} {b:?}"
        );
    }
}

#[test]
fn a_game_counts_its_score_and_only_real_moves() {
    // The last two treasures have their centres on the left edge of the second cell.
    let maze: Maze = "1\n0 40 40 40\n3\n5 5 blue\n25 5 red\n25 -15 green".parse().unwrap();
    let mut game = MazeGame::new(&maze);
    assert_eq!((game.score(), game.treasures_left()), (10, 2));
    assert_eq!([game.step(Move::Up), game.step(Move::Down)], [Err(Refusal::Edge), Err(Refusal::Wall)]);
    assert_eq!(game.step(Move::Right).unwrap().last().unwrap().to_string(), "You win! 150 points in 1 move.");
    assert_eq!((game.status(), game.step(Move::Right)), (Status::Won, Err(Refusal::Over)));
}

#[test]
fn impossible_mazes_are_refused() {
    let size = Size::new(2, 2).unwrap();
    let maze = || Maze::builder(size);
    assert_eq!(maze().start(Cell::new(2, 0)).build(), Err(MazeError::StartOffBoard(size)));
    let far = Point::new(i32::MAX, 0);
    assert_eq!(
        maze().treasure(Treasure::new(far, Colour::Red)).build(),
        Err(MazeError::TreasureOffBoard(far, size))
    );
    assert_eq!(maze().wall(Segment::new(far, far)).build(), Err(MazeError::Coordinate(far)));
    assert_eq!(["0x5", "2049x1", "99999999999x1"].map(str::parse::<Size>), [Err(MazeError::Size); 3]);
}

proptest! {
    #![proptest_config(seeded(1500))]

    #[test]
    fn fast_moves_agree_with_exact_intersection(maze in any_maze()) {
        for (cell, step) in cells(maze.size()).flat_map(|cell| Move::ALL.map(|step| (cell, step))) {
            let blocked = maze.size().neighbour(cell, step).is_none_or(|next| {
                maze.walls().iter().any(|wall| wall.intersects(Segment::new(cell.centre(), next.centre())))
            });
            prop_assert_eq!(maze.is_blocked(cell, step), blocked, "{:?} {}", cell, step);
        }
    }
}
