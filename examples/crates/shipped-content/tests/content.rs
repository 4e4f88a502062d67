//! How to keep content of your own honest in CI.

use rpg_core::dungeon::Dungeon;
use rpg_core::maze::Maze;
use rpg_core::monster::Bestiary;
use rpg_core::odds::impassable_rooms;
use rpg_core::simulation::{DungeonPolicy, DungeonSimulation};

fn files(folder: &str) -> Vec<String> {
    let entries = std::fs::read_dir(format!("{}/../../{folder}", env!("CARGO_MANIFEST_DIR"))).unwrap();
    let texts: Vec<_> =
        entries.map(|entry| std::fs::read_to_string(entry.unwrap().path()).unwrap()).collect();
    assert!(!texts.is_empty());
    texts
}

#[test]
fn every_dungeon_is_sound_and_rewards_care() {
    for text in files("dungeons") {
        let dungeon = Dungeon::from_toml(&text, &Bestiary::standard()).unwrap();
        assert_eq!([dungeon.warnings(), &impassable_rooms(&dungeon)].concat(), []);
        let rate = |policy| DungeonSimulation::new(&dungeon, policy).run(1, 0..2000).rate();
        assert!((0.85..0.99).contains(&rate(DungeonPolicy::Careful)) && rate(DungeonPolicy::Rush) < 0.3);
    }
}

#[test]
fn every_maze_can_be_won_and_takes_some_walking() {
    for text in files("mazes") {
        let maze: Maze = text.parse().unwrap();
        assert!(maze.unreachable().is_empty() && maze.solve().moves().len() > 20, "{text}");
    }
}
