//! Stored data from every released format opens, and plays on. A released fixture is never edited.

use rpg_core::arena::{Action, Arena};
use rpg_core::dungeon::Dungeon;
use rpg_core::maze::Maze;
use rpg_core::monster::Bestiary;
use rpg_core::save::SavedGame;
use rpg_core::{Game, Playthrough, Status};

fn load(text: &str) -> SavedGame {
    SavedGame::from_json(text, &Bestiary::standard()).unwrap()
}

#[test]
fn a_version_1_arena_save() {
    let mut play = load(include_str!("../fixtures/v1/saves/arena.json")).into_arena().unwrap();
    let mut unbroken = Playthrough::new(&Arena::classic(), u64::MAX);
    play.commands().iter().for_each(|&action| drop(unbroken.apply(action).unwrap()));
    assert_eq!(play, unbroken);
    assert_eq!(
        [play.game().hero().health(), play.game().magic(), play.game().monster().health()],
        [85, 2, 26]
    );
    assert_eq!(play.apply(Action::Berserk), unbroken.apply(Action::Berserk));
}

#[test]
fn a_version_1_dungeon_file_and_its_save_in_mid_battle() {
    let file = Dungeon::from_toml(include_str!("../fixtures/v1/dungeons/crypt.toml"), &Bestiary::standard())
        .unwrap();
    let mut play = load(include_str!("../fixtures/v1/saves/dungeon.json")).into_dungeon().unwrap();
    assert_eq!(play.game().dungeon(), &file);
    let battle = play.game().battle().unwrap();
    assert_eq!(
        (battle.hero().health(), battle.foe().name(), battle.monster().health()),
        (103, "Bridge Troll", 27)
    );
    for line in ["attack", "east"].iter().cycle().take(40) {
        let _ = play.apply(line.parse().unwrap());
    }
    assert_eq!(play.game().status(), Status::Won);
}

#[test]
fn version_1_mazes() {
    let txt: Maze = include_str!("../fixtures/v1/mazes/maze.txt").parse().unwrap();
    let clean = "3\n80 0 80 80\n160 40 40 160\n120 120 120 120\n3\n5 45 red\n125 5 green\n170 130 blue\nboard 240 200\nstart 60 20\n";
    assert_eq!((txt.to_string().as_str(), txt.solve().score()), (clean, 150));
    let drawing: Maze = include_str!("../fixtures/v1/mazes/drawing.txt").parse().unwrap();
    assert_eq!((drawing.solve().to_string().as_str(), drawing.points()), ("RDLRRU", 150));
}
