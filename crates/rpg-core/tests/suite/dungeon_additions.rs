//! Reading and writing the keys that a dungeon may add.

use rpg_core::Playthrough;
use rpg_core::dungeon::{Dungeon, Room};
use rpg_core::monster::{Bestiary, DataMonster, Foe, Goblin, Stats};

use crate::save_additions::barrow;
use crate::support::dungeon_text;

/// The one error in a file that has this on its line 5.
#[track_caller]
fn error(line: &str) -> String {
    let text = dungeon_text(&format!("rooms.z.exits.south = 'a'\n{line}\nrooms.a.name = 'A'"));
    let faults = Dungeon::from_toml(&text, &Bestiary::standard()).unwrap_err();
    assert_eq!(faults.as_slice().iter().map(|fault| fault.line()).collect::<Vec<_>>(), [Some(5)], "{faults}");
    faults.to_string()
}

/// Each of `cases` goes in place of the `@`.
#[track_caller]
fn assert_errors(around: &str, cases: &[(&str, &str)]) {
    for (keys, cause) in cases {
        let error = error(&around.replace('@', keys));
        assert!(error.contains(cause), "{keys}: {error}");
    }
}

#[test]
fn faults_in_a_move() {
    assert_errors(
        "hero.skills = [{ name = 'X', @ }]",
        &[
            ("posion = 1", "did you mean `poison`?"),
            ("damage = 'atack'", "did you mean `attack`?"),
            ("damage = '4d6kh5'", "bad roll"),
            ("heal = '1d0'", "bad roll"),
            ("text = 1", "`text`"),
            ("times = 2", "`times` needs `damage`"),
            ("critical = 0.5", "`critical` needs `damage`"),
            ("drain = true", "`drain` needs `damage`"),
            ("damage = 1, times = 0", "`times` must be"),
            ("poison = -1", "`poison` must be"),
            ("stun = 60", "`stun` must be a chance"),
            ("hit = -0.5", "`hit` must be a chance"),
            ("block = 1000001", "`block` must be"),
            ("exposed = 1.5", "`exposed` must be"),
            ("uses = -1", "`uses` must be"),
            ("weight = 2", "only for a monster"),
            ("then = 'X'", "only for a monster"),
            ("heal = 1 }, { name = 'x'", "two moves called"),
            ("heal = 1 }, { heal = 1", "a skill needs `name`"),
        ],
    );
}

#[test]
fn faults_in_a_kind() {
    assert_errors(
        "monsters.rat = { health = 1, attack = 1, @ }",
        &[
            ("regenrate = 1", "did you mean `regenerate`?"),
            ("regenerate = -1", "`regenerate` must be"),
            ("dodge = 2", "`dodge` must be a chance"),
            ("proper = 1", "`proper` must be true or false"),
            ("moves = 'bite'", "`moves` must be a list"),
            ("moves = [{ name = 'crush', then = 'crsuh' }]", "did you mean `crush`?"),
            ("moves = [{ weight = 0 }]", "`weight` of 0"),
            ("moves = [{ block = 1 }]", "only for the hero"),
            ("moves = [{ exposed = 2 }]", "only for the hero"),
            ("moves = [{ damage = 1, on_hit = { uses = 1 } }]", "only for a skill"),
            (&format!("moves = [{}]", "{},".repeat(65)), "at most 64"),
        ],
    );
}

#[test]
fn faults_elsewhere() {
    assert_errors(
        "@",
        &[
            ("defeat = 1", "`defeat`"),
            ("hero.escaps = 1", "did you mean `escapes`?"),
            ("hero.escapes = -1", "`escapes` must be"),
            ("hero.starting_health = 101", "from 1 to 100"),
            ("monsters.rat = { health = 1 }", "needs `attack`"),
            (
                "monsters = { a-b = { health = 1, attack = 1 }, AB = { health = 1, attack = 1 } }",
                "the same kind",
            ),
            ("rooms.a.effect = '-1d0'", "bad roll"),
            ("rooms.a.effect_text = 1", "`effect_text`"),
            ("rooms.a.items = [{ name = 'X', use = { uses = 2 } }]", "only for a skill"),
            ("rooms.a.monsters = [{ kind = 'troll', count = 101 }]", "from 1 to 100"),
            ("rooms.a.monsters = [{ kind = 'troll', drop = [] }]", "did you mean `drops`?"),
            ("rooms.a.monsters = [{ kind = 'troll', drops = 'Key' }]", "`drops` must be a list"),
            ("rooms.a.exits.east = { to = 'z', oneway = true }", "did you mean `one_way`?"),
            ("rooms.a.exits.east = { to = 'z', secret = 'yes' }", "`secret` must be"),
            ("rooms.a.exits.east = { to = 'z', name = 'heal' }", "is a command already"),
        ],
    );
}

fn one_room(room: Room) -> Dungeon {
    Dungeon::builder("Crowd").start("a").goal("a").room(room).build().unwrap()
}

#[test]
fn a_count_cannot_make_a_small_file_a_large_dungeon() {
    let long = "x".repeat(700_000);
    assert_errors(
        "rooms.a.monsters = [{ kind = 'troll', count = 100, description = '@' }]",
        &[(&long, "64 MiB")],
    );

    let wordy = Foe::new(Goblin).with_description(long);
    let dungeon = one_room(std::iter::repeat_n(wordy, 100).fold(Room::new("a"), Room::with_monster));
    for written in [dungeon.to_toml(), Playthrough::new(&dungeon, 0).to_json()] {
        assert!(written.unwrap_err().message().contains("64 MiB"));
    }
}

#[test]
fn too_many_kinds_are_neither_read_nor_written() {
    let kinds: String = (0..1001).map(|n| format!("k{n} = {{ health = 1, attack = 1 }},")).collect();
    assert_errors("monsters = { @ }", &[(&kinds, "limit of 1,000")]);

    let kind =
        |n| DataMonster::builder(format!("k{n}"), Stats::new(1, rpg_core::roll!("1"))).build().unwrap();
    let dungeon = one_room((0..1001).map(kind).fold(Room::new("a"), Room::with_monster));
    assert!(dungeon.to_toml().unwrap_err().message().contains("limit of 1,000"));
}

#[test]
fn written_files_read_back_equal() {
    for dungeon in [barrow(), Dungeon::classic()] {
        assert_eq!(Dungeon::from_toml(&dungeon.to_toml().unwrap(), &Bestiary::standard()), Ok(dungeon));
    }
}
