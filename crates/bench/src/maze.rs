//! Generating, searching and moving on 1000 × 1000 cells.

use std::hint::black_box;

use geo::{Intersects, Line};
use knossos::maze::{GrowingTree, Method, OrthogonalMazeBuilder};
use rpg_core::dice::{Dice, SeededDice};
use rpg_core::geometry::{Point, Segment};
use rpg_core::maze::{Cell, Maze, Move, Recipe, Size};
use rpg_core::roll;
use rstar::primitives::Line as Wall;
use rstar::{AABB, RTree};

use crate::timing::compare;

const SIDE: u16 = 1000;

pub fn run() {
    let generate = || Recipe::new(Size::new(SIDE, SIDE).unwrap()).generate(&mut SeededDice::new(1));
    let knossos = || {
        let builder = OrthogonalMazeBuilder::new().width(SIDE.into()).height(SIDE.into()).seed(Some(1));
        builder.algorithm(Box::new(GrowingTree::new(Method::Newest))).build()
    };
    compare("Generating a maze", "knossos", || once(generate()), || once(knossos()));

    let maze = generate();
    shortest_path(&maze);
    blocked_moves(&maze);
}

fn once<T>(result: T) -> u64 {
    black_box(result);
    1
}

fn shortest_path(maze: &Maze) {
    let (from, to) = (Cell::new(0, 0), Cell::new(SIDE - 1, SIDE - 1));
    // The peer gets our one-look-up moves too, so only the searches are compared.
    let next = |&cell: &Cell| {
        Move::ALL
            .into_iter()
            .filter(move |&step| !maze.is_blocked(cell, step))
            .filter_map(move |step| maze.size().neighbour(cell, step))
    };
    let ours = || maze.shortest_path(from, to).unwrap().len();
    let theirs = || pathfinding::prelude::bfs(&from, next, |&cell| cell == to).unwrap().len() - 1;
    assert_eq!(ours(), theirs());
    compare("The shortest path, corner to corner", "pathfinding", || once(ours()), || once(theirs()));
}

fn blocked_moves(maze: &Maze) {
    let mut dice = SeededDice::new(2);
    let mut inner = || dice.roll(roll!("1-998")) as u16;
    let moves: Vec<_> =
        (0..200_000).map(|_| (Cell::new(inner(), inner()), Move::ALL[usize::from(inner() % 4)])).collect();

    let pair = |point: Point| [f64::from(point.x), f64::from(point.y)];
    let tree = RTree::bulk_load(
        maze.walls().iter().map(|&Segment { from, to }| Wall::new(pair(from), pair(to))).collect(),
    );
    let touches = |&&(cell, step): &&(Cell, Move)| {
        let (from, to) = (pair(cell.centre()), pair(maze.size().neighbour(cell, step).unwrap().centre()));
        let mut near = tree.locate_in_envelope_intersecting(AABB::from_corners(from, to));
        near.any(|wall| Line::new(wall.from, wall.to).intersects(&Line::new(from, to)))
    };
    let ours = || black_box(&moves).iter().filter(|&&(cell, step)| maze.is_blocked(cell, step)).count();
    let theirs = || black_box(&moves).iter().filter(touches).count();
    assert_eq!(ours(), theirs());
    let each = |blocked: usize| once(blocked) * moves.len() as u64;
    compare("Is this move blocked?", "rstar with geo", || each(ours()), || each(theirs()));
}
