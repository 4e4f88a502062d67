//! The verdicts on one-way exits, against a search of every room with every set of keys.

use std::collections::BTreeSet;

use proptest::prelude::*;
use rpg_core::dungeon::{Direction, Dungeon, Exit, Item, Room};

use crate::random_dungeon::{KEYS, any_draft};
use crate::support::{dungeon, seeded};

/// A room, and a bit for each key held.
type Place = (usize, u8);

fn bit(name: &str) -> u8 {
    KEYS.iter().position(|&key| key == name).map_or(0, |key| 1 << key)
}

fn reachable(rooms: &[Room], from: Place) -> BTreeSet<Place> {
    let (mut seen, mut open) = (BTreeSet::new(), vec![from]);
    while let Some(place @ (here, keys)) = open.pop() {
        if !seen.insert(place) || here == rooms.len() - 1 {
            continue;
        }
        let drops = (0..rooms[here].monsters().len()).flat_map(|monster| rooms[here].drops(monster));
        open.extend(drops.chain(rooms[here].items()).map(|item| (here, keys | bit(item.name()))));
        for (at, room) in rooms.iter().enumerate() {
            for exit in room.exits().iter().filter(|exit| exit.key().is_none_or(|key| keys & bit(key) != 0)) {
                let to = rooms.iter().position(|room| room.id() == exit.to()).unwrap();
                open.extend((at == here).then_some((to, keys)));
                open.extend((to == here && !exit.is_one_way()).then_some((at, keys)));
            }
        }
    }
    seen
}

#[test]
fn no_trap_is_told_where_either_of_two_keys_gets_the_hero_in_and_out() {
    let dungeon = dungeon(
        "rooms.a.items = ['Gold', 'Iron']
         rooms.a.exits = { north = { to = 'b', key = 'Gold' }, east = { to = 'b', key = 'Iron' } }
         rooms.b.exits.north = { to = 'c', one_way = true }
         rooms.c.exits = { north = { to = 'z', key = 'Gold' }, east = { to = 'z', key = 'Iron' } }\n[rooms.z]",
    );
    assert_eq!(dungeon.warnings(), []);
}

#[test]
fn a_check_that_gives_up_says_so() {
    const ROOMS: usize = 2600;
    let room = |at: usize| {
        let exit = Exit::new(Direction::North, format!("r{}", at + 1)).with_key(format!("k{at}")).one_way();
        Room::new(format!("r{at}")).with_item(Item::new(format!("k{at}"))).with_passage(exit)
    };
    let goal = format!("r{ROOMS}");
    let builder = Dungeon::builder("Chutes").start("r0").goal(&goal).room(Room::new(goal));
    let dungeon = (0..ROOMS).map(room).fold(builder, |builder, room| builder.room(room)).build().unwrap();
    assert!(matches!(dungeon.warnings(), [only] if only.message().contains("gave up")));
}

proptest! {
    #![proptest_config(seeded(4000))]

    #[test]
    fn a_goal_out_of_reach_is_an_error_and_a_trap_is_a_warning((builder, rooms) in any_draft()) {
        let can_win = |from| reachable(&rooms, from).iter().any(|&(room, _)| room == rooms.len() - 1);
        match builder.build() {
            Ok(dungeon) => {
                let warned = dungeon.warnings().iter().any(|fault| fault.message().contains("no way to the goal"));
                let trapped = !reachable(&rooms, (0, 0)).into_iter().all(can_win);
                prop_assert!(can_win((0, 0)) && warned == trapped, "trapped: {trapped}\n{}", dungeon.to_toml().unwrap());
            }
            Err(faults) => prop_assert!(!can_win((0, 0)) && faults.to_string().contains("cannot be reached"), "{faults}"),
        }
    }
}
