use std::collections::{BTreeSet, VecDeque};

use proptest::prelude::*;
use rpg_core::dice::SeededDice;
use rpg_core::maze::{Cell, Colour, Maze, MazeGame, Move, Recipe, Route, Size, Treasure};

use crate::support::{any_maze, cells, seeded};

/// Solves, and replays the route to see that it takes what it claims, and all that can be taken.
#[track_caller]
fn solved(maze: &Maze) -> Route {
    let (route, mut game) = (maze.solve(), MazeGame::new(maze));
    route.moves().iter().for_each(|&step| drop(game.step(step).unwrap()));
    assert_eq!((game.score(), game.treasures_left()), (route.score(), maze.unreachable().len()));
    route
}

/// Breadth first over whole games, with nothing of the solver in it.
fn brute_force(maze: &Maze) -> u64 {
    let (mut open, mut seen, mut best) = (VecDeque::from([MazeGame::new(maze)]), BTreeSet::new(), (0, 0));
    while let Some(game) = open.pop_front() {
        if game.score() > best.0 {
            best = (game.score(), game.move_count());
        }
        for step in Move::ALL {
            let mut next = game.clone();
            if next.step(step).is_ok()
                && seen.insert((next.player(), next.treasures().map(|(cell, _)| cell).collect::<Vec<_>>()))
            {
                open.push_back(next);
            }
        }
    }
    best.1
}

fn generated(side: u16, loops: u32, treasures: usize, seed: u64) -> Maze {
    let recipe = Recipe::new(Size::new(side, side).unwrap()).with_loops(loops).unwrap();
    recipe.with_treasures(treasures).unwrap().generate(&mut SeededDice::new(seed))
}

#[test]
fn mazes_with_nothing_to_do_have_an_empty_route() {
    for (text, score) in
        [("0\n0", 0), ("0\n2\n5 5 r\n5 5 b\nboard 40 40", 110), ("1\n0 60 60 0\n1\n85 85 r", 0)]
    {
        let route = solved(&text.parse().unwrap());
        assert_eq!((route.moves(), route.score(), route.is_optimal()), (&[][..], score, true));
    }
}

#[test]
fn optimal_is_claimed_only_with_proof() {
    assert!(solved(&generated(12, 100, 20, 1)).is_optimal());
    assert!(!solved(&generated(12, 100, 21, 1)).is_optimal());
    assert!(solved(&generated(40, 0, 500, 1)).is_optimal());
}

/// With a treasure at every third column and row, no leg is under 3 moves and a snake needs no more.
#[test]
fn local_search_comes_close_to_a_known_optimum() {
    let size = Size::new(43, 43).unwrap();
    let lattice = cells(size).filter(|cell| cell.column % 3 == 0 && cell.row % 3 == 0);
    let maze =
        lattice.fold(Maze::builder(size), |maze, cell| maze.treasure(Treasure::in_cell(cell, Colour::Blue)));
    let moves = solved(&maze.start(Cell::new(21, 21)).build().unwrap()).moves().len();
    assert!((224 * 3..224 * 3 * 102 / 100).contains(&moves), "{moves}");
}

#[test]
fn more_stops_than_fit_a_table_are_solved_too() {
    let moves = solved(&generated(46, 100, 2100, 1)).moves().len();
    assert!((2100..2100 * 105 / 100).contains(&moves), "{moves}");
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn the_solver_equals_brute_force(awkward in any_maze(), loops in 0..40_u32, seed: u64) {
        for maze in [awkward, generated(5, loops, 5, seed)] {
            let route = solved(&maze);
            prop_assert_eq!((route.moves().len() as u64, route.is_optimal()), (brute_force(&maze), true));
        }
    }
}
