//! The input is a file, a NUL, and choices. Whatever the file parses as is played; if nothing, the arena.

#![no_main]

use rpg_core::dice::SeededDice;
use rpg_core::maze::MazeGame;
use rpg_core::odds::{Policy, Solver};
use rpg_core::simulation::Simulation;
use rpg_core::solve::Budget;
use rpg_core::{Playthrough, arena::Arena, dungeon::Dungeon, monster::Bestiary, save::SavedGame};
use rpg_fuzz::{play, play_and_save, small_maze};

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    // Without a NUL the file is its own choices, so that plain files are good seeds.
    let (file, choices) =
        input.iter().position(|&byte| byte == 0).map_or((input, input), |at| input.split_at(at));
    let (text, seed) = (String::from_utf8_lossy(file), choices.len() as u64);

    if let Ok(dungeon) = Dungeon::from_toml(&text, &Bestiary::standard()) {
        for policy in [Policy::careful(), Policy::rush()] {
            let solver = || Solver::new(policy.clone()).with_budget(Budget::default().with_work(1_000_000));
            Simulation::new(&dungeon, solver()).unwrap().with_turn_limit(300).run(seed, 0..1).unwrap();
            let mut game = Playthrough::new(&dungeon, seed);
            play(&mut game, &choices[..choices.len().min(12)]);
            let advice = solver().chosen_action(game.game(), &mut SeededDice::new(0)).unwrap();
            assert!(advice.is_none_or(|advice| game.apply(advice).is_ok()));
        }
        play_and_save(SavedGame::Dungeon(Playthrough::new(&dungeon, seed)), choices);
    } else if let Some(maze) = small_maze(&text).filter(|maze| maze.treasures().len() <= 10) {
        let mut walk = Playthrough::new(&maze, seed);
        play(&mut walk, choices);
        let (mut game, route): (MazeGame, _) = (walk.game().clone(), walk.game().solve());
        assert!(route.moves().iter().all(|&step| game.step(step).is_ok()));
        assert_eq!((game.score(), game.treasures_left()), (route.score(), maze.unreachable().len()));
    } else {
        let saved = SavedGame::from_json(&text, &Bestiary::standard());
        play_and_save(
            saved.unwrap_or_else(|_| SavedGame::Arena(Playthrough::new(&Arena::classic(), seed))),
            choices,
        );
    }
});
