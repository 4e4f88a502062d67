//! Up and down.

use rpg_core::Playthrough;
use rpg_core::dungeon::{Command, Direction, Dungeon, DungeonGame, Input};
use rpg_core::monster::Bestiary;

use crate::support::dungeon;

const TOWER: &str = "rooms.a.exits = { up = 'loft', east = 'yard', down = { to = 'pit', secret = true } }
    rooms.loft.exits.east = 'z'\nrooms.yard = {}\nrooms.pit = {}\nrooms.z = {}";

fn way(game: &DungeonGame, line: &str) -> Direction {
    match game.interpret(line) {
        Ok(Input::Command(Command::Go(direction))) => direction,
        other => panic!("{line}: {other:?}"),
    }
}

#[test]
fn each_is_the_way_back_of_the_other_and_is_kept_in_files_and_saves() {
    let tower = dungeon(TOWER);
    assert_eq!(Dungeon::from_toml(&tower.to_toml().unwrap(), &Bestiary::default()).unwrap(), tower);
    let mut play = Playthrough::new(&tower, 1);
    let refusal = play.apply(Command::Go(Direction::Down)).unwrap_err();
    assert_eq!(refusal.to_string(), "There is no exit leading down.");
    for (line, room) in [("u", "loft"), ("go down", "a"), ("search", "a"), ("D", "pit"), ("up", "a")] {
        play.apply(line.parse().unwrap()).unwrap();
        assert_eq!(play.game().room().id(), room, "{line}");
    }
    let loaded = Playthrough::<DungeonGame>::from_json(&play.to_json().unwrap());
    assert_eq!(loaded.unwrap(), play);
}

#[test]
fn an_exit_that_is_only_named_for_stairs_answers_to_their_words() {
    for (up, down) in [("up", "Down"), ("Up the Ladder", "go down")] {
        let text = format!(
            "rooms.a.exits = {{ north = {{ to = 'z', name = '{up}' }}, west = {{ to = 'z', name = '{down}' }} }}
            rooms.z = {{}}"
        );
        let play = Playthrough::new(&dungeon(&text), 1);
        assert_eq!(["u", "up", "go up"].map(|line| way(play.game(), line)), [Direction::North; 3]);
        assert_eq!(["d", "down", "go d"].map(|line| way(play.game(), line)), [Direction::West; 3]);
    }
}

#[test]
fn a_name_may_not_hide_real_stairs_even_if_they_are_implied() {
    let text = "title = 'T'\nstart = 'a'\ngoal = 'z'
        rooms.a.exits.north = { to = 'z', name = 'up' }\nrooms.z.exits.down = 'a'";
    assert!(
        Dungeon::from_toml(text, &Bestiary::default())
            .unwrap_err()
            .to_string()
            .contains("is a command already")
    );
}

#[test]
fn each_floor_has_a_sheet_of_its_own() {
    let places: Vec<_> = dungeon(TOWER).map().iter().map(|room| room.position).collect();
    let places: Vec<_> = places.iter().map(|at| (at.floor, at.sheet, at.column)).collect();
    assert_eq!(places, [(0, 0, 0), (1, 1, 0), (0, 0, 1), (-1, 2, 0), (1, 1, 1)]);
}
