//! How far routes through hundreds of treasures can be from the shortest, by the Held–Karp lower bound.

use std::time::Instant;

use rpg_core::dice::SeededDice;
use rpg_core::maze::{Algorithm, Maze, Recipe, Size};

pub fn run() {
    for (algorithm, loops) in [2, 10, 40, 100]
        .into_iter()
        .flat_map(|loops| [(Algorithm::DepthFirst, loops), (Algorithm::Wilson, loops)])
    {
        let recipe =
            Recipe::new(Size::new(60, 60).unwrap()).with_algorithm(algorithm).with_loops(loops).unwrap();
        let maze = recipe.with_treasures(300).unwrap().generate(&mut SeededDice::new(1));
        let began = Instant::now();
        let moves = maze.solve().moves().len() as f64;
        let (took, bound) = (began.elapsed(), lower_bound(&maze, moves));
        let over = (moves / bound - 1.0) * 100.0;
        println!(
            "300 treasures, {algorithm:?} with {loops}% loops: {moves} moves in {took:.2?}, at most {over:.1}% over the shortest"
        );
    }
}

/// A route is a spanning tree with two leaves. Tolls on the stops push the cheapest tree towards being one, and the
/// cost of any such tree, less the tolls, is a lower bound.
fn lower_bound(maze: &Maze, upper: f64) -> f64 {
    let treasures = maze.treasures().iter().map(|treasure| maze.size().cell_at(treasure.centre()).unwrap());
    let stops: Vec<_> = [maze.start_cell()].into_iter().chain(treasures).collect();
    let count = stops.len();
    let apart: Vec<Vec<f64>> = stops
        .iter()
        .map(|&from| stops.iter().map(|&to| maze.shortest_path(from, to).unwrap().len() as f64).collect())
        .collect();

    let (mut tolls, mut best, mut pace) = (vec![0.0; count], 0.0_f64, 1.0);
    for _ in 0..6000 {
        // Two made-up edges close the route into a ring: one at the start, and one wherever is cheapest.
        let end = (1..count).min_by(|&a, &b| f64::total_cmp(&tolls[a], &tolls[b])).unwrap();
        let mut excess = vec![-2.0; count];
        (excess[0], excess[end]) = (-1.0, -1.0);
        let mut length = 0.0;
        let mut outside: Vec<_> = (1..count).map(|stop| (f64::INFINITY, stop, 0)).collect();
        let mut joined = 0;
        while !outside.is_empty() {
            for (cost, stop, nearest) in &mut outside {
                let through = apart[joined][*stop] + tolls[joined] + tolls[*stop];
                if through < *cost {
                    (*cost, *nearest) = (through, joined);
                }
            }
            let cheapest = (0..outside.len()).min_by(|&a, &b| outside[a].0.total_cmp(&outside[b].0)).unwrap();
            let (_, stop, nearest) = outside.swap_remove(cheapest);
            (length, joined) = (length + apart[nearest][stop], stop);
            excess[stop] += 1.0;
            excess[nearest] += 1.0;
        }
        let bound = length + tolls.iter().zip(&excess).map(|(toll, excess)| toll * excess).sum::<f64>();
        best = best.max(bound);
        let step = pace * (upper - bound) / excess.iter().map(|excess| excess * excess).sum::<f64>().max(1.0);
        tolls.iter_mut().zip(&excess).for_each(|(toll, excess)| *toll += step * excess);
        pace *= 0.999;
    }
    best
}
