use std::collections::{BTreeMap, BTreeSet};

use proptest::prelude::*;
use rpg_core::dice::SeededDice;
use rpg_core::maze::{Algorithm, MazeError, Move, Recipe, Size};

use crate::support::{cells, seeded};

/// A board of 3 × 2 has 15 mazes.
#[test]
fn wilsons_algorithm_is_unbiased() {
    let recipe =
        Recipe::new(Size::new(3, 2).unwrap()).with_algorithm(Algorithm::Wilson).with_treasures(0).unwrap();
    let (mut dice, mut counts) = (SeededDice::new(1), BTreeMap::<String, u32>::new());
    (0..15_000).for_each(|_| *counts.entry(recipe.generate(&mut dice).to_string()).or_default() += 1);
    assert!(
        counts.len() == 15 && counts.values().all(|count| (880..1120).contains(count)),
        "{:?}",
        counts.values()
    );
}

#[test]
fn impossible_recipes_are_refused() {
    let size = Size::new(2, 2).unwrap();
    assert_eq!(Recipe::new(size).with_treasures(5), Err(MazeError::MoreTreasuresThanCells(size)));
    assert_eq!(Recipe::new(size).with_loops(101), Err(MazeError::Loops));
    assert_eq!(
        Recipe::new(Size::new(999, 999).unwrap()).with_treasures(100_001),
        Err(MazeError::TooManyTreasures)
    );
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn a_generated_maze_is_connected_with_exactly_its_loops(
        (columns, rows) in (1..12_u16, 1..12_u16),
        algorithm in prop::sample::select(&[Algorithm::DepthFirst, Algorithm::Wilson][..]),
        loops in prop_oneof![Just(0), 0..=100_u32],
        treasures in 0..200_usize,
        seed: u64,
    ) {
        let (size, area) = (Size::new(columns, rows).unwrap(), usize::from(columns * rows));
        let recipe = Recipe::new(size).with_algorithm(algorithm).with_loops(loops).unwrap();
        let maze = recipe.with_treasures(treasures.min(area)).unwrap().generate(&mut SeededDice::new(seed));

        prop_assert!(cells(size).all(|cell| maze.shortest_path(maze.start_cell(), cell).is_some()));
        let passages = cells(size).flat_map(|cell| [Move::Down, Move::Right].map(|step| maze.is_blocked(cell, step))).filter(|blocked| !blocked);
        let added = (u32::from((columns - 1) * (rows - 1)) * loops).div_ceil(100) as usize;
        prop_assert_eq!(passages.count(), area - 1 + added);

        let taken: BTreeSet<_> = maze.treasures().iter().map(|treasure| size.cell_at(treasure.centre())).collect();
        prop_assert_eq!((taken.len(), taken.contains(&Some(maze.start_cell()))), (treasures.min(area), treasures >= area));
        // Reading works the moves out from the walls, which generating skips.
        prop_assert_eq!(maze.to_string().parse(), Ok(maze));
    }
}
