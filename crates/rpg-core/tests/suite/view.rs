//! Views, and the places of rooms.

use std::collections::BTreeSet;

use rpg_core::Playthrough;
use rpg_core::dungeon::{Direction, Dungeon, Room};
use rpg_core::monster::Troll;
use rpg_core::view::MapRoom;

fn places(map: &[MapRoom]) -> Vec<(usize, usize, usize)> {
    map.iter().map(|room| (room.position.sheet, room.position.row, room.position.column)).collect()
}

#[test]
fn a_game_s_map_has_only_what_is_seen_and_shifts_as_it_grows() {
    let dungeon = (Dungeon::builder("Bend").start("a").goal("c"))
        .room(Room::new("a").with_exit(Direction::North, "b"))
        .room(Room::new("b").with_exit(Direction::West, "c").with_monster(Troll).with_monster(Troll))
        .room(Room::new("c"));
    let dungeon = dungeon.build().unwrap();
    assert_eq!(places(&dungeon.map()), [(0, 1, 1), (0, 0, 1), (0, 0, 0)]);

    let mut play = Playthrough::new(&dungeon, 7);
    assert_eq!(places(&play.game().map()), [(0, 0, 0)]);
    play.apply("north".parse().unwrap()).unwrap();
    assert_eq!(places(&play.game().map()), [(0, 1, 0), (0, 0, 0)]);

    play.apply("attack troll 2".parse().unwrap()).unwrap();
    let view = play.game().view();
    assert_eq!(view.battle.as_ref(), Some(&view.room.monsters[1]));
    assert_eq!(view.room.monsters[1].label, "Troll 2");
}

#[test]
fn rooms_that_fit_no_plane_still_get_a_position_each() {
    let ways = [Direction::North, Direction::East, Direction::South, Direction::West];
    let room = |at: usize| Room::new(format!("r{at}")).with_exit(ways[at / 2 % 4], format!("r{}", at + 1));
    let spiral = (0..300).map(room).fold(Dungeon::builder("Spiral"), |dungeon, room| dungeon.room(room));
    let map = spiral.room(Room::new("r300")).start("r0").goal("r300").build().unwrap().map();
    assert_eq!(BTreeSet::from_iter(places(&map)).len(), 301);
}
