//! Generated dungeons.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::ControlFlow;
use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering};

use rpg_core::dice::SeededDice;
use rpg_core::dungeon::{Direction, Dungeon};
use rpg_core::generate::{DungeonRecipe, GenerateError, GeneratedDungeon};
use rpg_core::monster::Bestiary;
use rpg_core::odds::{Solver, impassable_rooms};
use rpg_core::solve::{Budget, SolveError};

fn generate(rooms: usize, win: f64, seed: u64) -> GeneratedDungeon {
    DungeonRecipe::new(rooms).unwrap().with_win(win).unwrap().generate(&mut SeededDice::new(seed)).unwrap()
}

#[test]
fn best_play_wins_as_often_as_asked() {
    for (seed, (rooms, wanted)) in (0..).zip([(4, 0.01), (4, 1.0), (5, 0.3), (6, 0.95), (8, 0.5), (10, 0.8)])
    {
        let made = generate(rooms, wanted, seed);
        let win = Solver::best().odds(&made.dungeon).unwrap().win();
        assert!(win == made.win && win > 0.0 && (win - wanted).abs() <= 0.02, "{win} for {wanted}");
        assert_eq!(made.dungeon.rooms().len(), rooms);
        assert_eq!([made.dungeon.warnings(), &impassable_rooms(&made.dungeon)].concat(), []);
    }
}

#[test]
fn the_file_reads_back_equal() {
    let dungeon = generate(9, 0.9, 1).dungeon;
    assert_eq!(Dungeon::from_toml(&dungeon.to_toml().unwrap(), &Bestiary::standard()).unwrap(), dungeon);
}

#[test]
fn a_seed_gives_one_dungeon() {
    assert_eq!(generate(6, 0.7, 1), generate(6, 0.7, 1));
    assert_ne!(generate(6, 0.7, 1).dungeon, generate(6, 0.7, 2).dungeon);
}

#[test]
fn twelve_rooms_cost_a_few_solves_of_the_abbey() {
    // A report comes after every 500,000 units of work, and the Abbey takes more than 100 million.
    let reports = Arc::new(AtomicU32::new(0));
    let counted = Arc::clone(&reports);
    let budget = Budget::default().with_progress(move |_| {
        counted.fetch_add(1, Ordering::Relaxed);
        ControlFlow::Continue(())
    });
    let recipe = DungeonRecipe::new(12).unwrap().with_win(0.8).unwrap().with_budget(budget);
    recipe.generate(&mut SeededDice::new(3)).unwrap();
    assert!((1..1000).contains(&reports.load(Ordering::Relaxed)));
}

#[test]
fn rooms_lie_on_a_plane() {
    let dungeon = generate(11, 0.9, 4).dungeon;
    let (mut spots, mut doors) = (BTreeMap::from([(dungeon.start_room().id(), (0, 0))]), BTreeSet::new());
    for room in dungeon.rooms() {
        let (x, y) = spots[room.id()];
        for exit in room.exits() {
            let spot = match exit.direction() {
                Direction::North => (x, y - 1),
                Direction::South => (x, y + 1),
                Direction::East => (x + 1, y),
                Direction::West => (x - 1, y),
                Direction::Up | Direction::Down => panic!("a generated dungeon is flat"),
            };
            assert_eq!(*spots.entry(exit.to()).or_insert(spot), spot);
            doors.insert(BTreeSet::from([room.id(), exit.to()]));
        }
    }
    assert_eq!(spots.values().collect::<BTreeSet<_>>().len(), 11);
    assert!(doors.len() >= 11, "a floor has a loop");
}

#[test]
fn what_cannot_be_made_is_an_error() {
    for rooms in [0, 3, 31] {
        assert_eq!(DungeonRecipe::new(rooms).unwrap_err(), GenerateError::Rooms);
    }
    let recipe = DungeonRecipe::new(6).unwrap();
    for win in [0.0, -0.5, 1.01, f64::NAN] {
        assert_eq!(recipe.clone().with_win(win).unwrap_err(), GenerateError::Win);
    }
    let stopped = recipe.with_budget(Budget::default().with_work(1000)).generate(&mut SeededDice::new(1));
    assert!(matches!(stopped, Err(GenerateError::Solve(SolveError::PastBudget(_)))));
}
