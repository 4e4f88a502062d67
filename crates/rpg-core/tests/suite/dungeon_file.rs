use rpg_core::dungeon::Dungeon;
use rpg_core::monster::Bestiary;
use rpg_core::odds::impassable_rooms;

use crate::support::{Chimera, dungeon, dungeon_text};

fn read(text: &str) -> Result<Dungeon, String> {
    Dungeon::from_toml(text, &Bestiary::standard()).map_err(|faults| faults.to_string())
}

const JOINED: &str = "rooms.z.exits.south = 'a'\n[rooms.a]\n";

#[test]
fn each_fault_has_its_line_and_cause() {
    for (line, cause) in [
        ("monsters = ['dargon']", "unknown kind of monster `dargon`; did you mean `dragon`?"),
        ("monsters = 'troll'", "`monsters` must be a list, such as [\"goblin\"], not `'troll'`"),
        ("monsters = [{ name = 'Bob' }]", "a monster needs `kind`, or else `srd`, `block` or `class`"),
        (
            "monsters = [{ kind = 'troll', attack = '9-3' }]",
            "bad roll `9-3`: a range starts with its smaller number, as in 3-9; if this is a subtraction, write its result",
        ),
        (
            "monsters = [{ kind = 'troll', health = 0 }]",
            "`health` must be a whole number from 1 to 1000000, not `0`",
        ),
        (
            "items = [{ name = 'X', attack = -1 }]",
            "an `attack` boost must be a whole number from 0 to 1000000, not `-1`",
        ),
        ("efect = 3", "unknown key `efect` in a room; did you mean `effect`?"),
        ("effect = 2.5", "`effect` must be a whole number from -1000000 to 1000000, not `2.5`"),
        ("once = 'yes'", "`once` must be true or false, not `'yes'`"),
        (
            "loot = 50",
            "a room's `loot` must be a chance from 0 to 1, such as 0.5 (to nine places), \"50%\" or \"1 in 3\", not `50`",
        ),
        (
            "loot = nan",
            "a room's `loot` must be a chance from 0 to 1, such as 0.5 (to nine places), \"50%\" or \"1 in 3\", not `nan`",
        ),
        ("name = ' '", "a name cannot be blank"),
        (r#"name = "A\u009b2J""#, r"`A\u{9b}2J` holds the control character U+009B; remove it"),
        (
            "exits.left = 'z'",
            "unknown key `left` in the exits; the keys are north, south, east, west, up, down; for anything else to do, use `choices`",
        ),
        ("exits.east = 'cellar'", "east of `a` is an unknown room, `cellar`"),
        (
            "exits.north = 'a'",
            "exits contradict each other: north of `a` is `a`, but south of `z` is `a` too",
        ),
        (
            "exits.east = { to = 'z', key = 'Whetstone' }",
            "no room holds the key `Whetstone`, and no monster drops it or outcome gives it (loot does not count)",
        ),
    ] {
        assert_eq!(read(&dungeon_text(&format!("{JOINED}{line}"))), Err(format!("line 6: {cause}")));
    }
}

#[test]
fn slips_of_syntax_get_advice() {
    for (line, advice) in [
        ("name = “Hall”", "curly quotes"),
        ("effect = 2d6", "needs quotes"),
        ("[rooms.a]", "`a`"),
        ("```", "code fence"),
    ] {
        let error = read(&dungeon_text(&format!("{JOINED}{line}"))).unwrap_err();
        assert!(error.starts_with("line 6: ") && error.contains(advice), "{error}");
    }
}

#[test]
fn a_value_without_its_quotes_is_called_that() {
    let rolls = ["8-12", "1-5", "10-20", "1000-2000", "2d6+3", "2d6 + 3", "-1d6", "d%", "7 (2d6)"];
    for value in rolls.into_iter().chain(["1 in 3", "troll", "north", "St. John's"]) {
        for line in [
            format!("name = {value} # why"),
            format!("items = [{{ name = {value} }}]"),
            format!("items = [{value}]"),
        ] {
            let error = read(&dungeon_text(&format!("{JOINED}{line}"))).unwrap_err();
            let advice =
                format!("`{value}` is not a number, and a roll or text needs quotes, as in `\"{value}\"`");
            assert_eq!(error, format!("line 6: this is not valid TOML: {advice}"));
        }
    }
    for line in ["once = True", "effect = troll", "name = 'a' b", "[rooms b]"] {
        assert!(
            !read(&dungeon_text(&format!("{JOINED}{line}"))).unwrap_err().contains("needs quotes"),
            "{line}"
        );
    }
}

#[test]
fn faults_are_found_together_and_none_causes_another() {
    let text = dungeon_text(
        "hero.heels = -1\n[rooms.a]\nexit = { nort = 'hal' }\n[rooms.hall]\nmonsters = ['trol']\n[rooms.z]",
    );
    let lines: Vec<_> = read(&text).unwrap_err().lines().map(|line| line[..7].to_owned()).collect();
    assert_eq!(lines, [3, 4, 4, 6, 6, 6, 8].map(|line| format!("line {line}:")));
}

#[test]
fn a_key_behind_its_own_door_is_named() {
    let text = dungeon_text(
        "rooms.a.exits.north = { to = 'b', key = 'Bone' }\nrooms.b.exits = { north = 'z', east = 'c' }\n\
         rooms.c.items = ['Bone']\n[rooms.z]",
    );
    let error = read(&text).unwrap_err();
    assert!(error.starts_with(
        "line 3: the goal `z` cannot be reached from `a`: the key `Bone` lies in `c`, behind its own door"
    ));
    assert!(error.contains("line 4: the key `Bone`"), "{error}");
}

#[test]
fn keys_are_followed_and_other_lost_rooms_are_warnings() {
    let dungeon = dungeon(
        "rooms.a.exits = { north = { to = 'z', key = 'Gold' }, east = { to = 'b', key = 'Iron' }, west = 'c' }
         rooms.b.items = ['Gold']\nrooms.c.items = ['Iron']\nrooms.z.exits.north = 'y'\n[rooms.y]\n[rooms.x]",
    );
    let warnings: Vec<_> = dungeon.warnings().iter().map(ToString::to_string).collect();
    let past = "line 8: warning: room `y` cannot be reached: it lies past the goal, where the game ends";
    assert_eq!(warnings, [past, "line 9: warning: room `x` cannot be reached"]);
}

#[test]
fn files_read_alike_however_they_were_saved() {
    let clean = dungeon_text(&format!(
        "{JOINED}description = '''\none\ntwo'''\neffect = 3\nmonsters = ['frost-queen']"
    ));
    for text in [
        clean.replace('\n', "\r\n"),
        clean.replace('\n', "\r"),
        format!("\u{feff}{clean}"),
        clean.trim_end().into(),
        clean.replace("frost-queen", "Frost_ QUEEN"),
        clean.replace("= 3", "= 3.0"),
    ] {
        assert_eq!(read(&text), Ok(read(&clean).unwrap()), "{text:?}");
    }
}

#[test]
fn a_bestiary_brings_a_users_monster_into_files() {
    let text = dungeon_text(&format!("{JOINED}monsters = ['chimera']"));
    assert!(read(&text).is_err());
    let dungeon = Dungeon::from_toml(&text, &Bestiary::standard().with(Chimera::PLAIN)).unwrap();
    assert_eq!(dungeon.start_room().monsters()[0].name(), "Chimera");
}

#[test]
fn limits_are_errors() {
    let rooms: String = (0..20_001).map(|room| format!("[rooms.r{room}]\n")).collect();
    assert!(read(&dungeon_text(&rooms)).unwrap_err().contains("20,000"));
    assert!(read(&"#".repeat((4 << 20) + 1)).unwrap_err().contains("4 MiB"));
    for deep in [
        format!("a = {}", "[".repeat(50_000)),
        format!("a = {}", "{a=".repeat(50_000)),
        "a.".repeat(50_000) + "a = 1",
    ] {
        assert!(read(&deep).unwrap_err().contains("not valid TOML"));
    }
    assert!(read(&format!("a = [{}]", "{a.a.a.a.a = 1},".repeat(90_001))).unwrap_err().contains("450,000"));
    let faults = read(&dungeon_text(&format!("{JOINED}monsters = [{}]", "1,".repeat(1500)))).unwrap_err();
    assert_eq!((faults.lines().count(), faults.lines().last()), (1001, Some("500 more errors")));
}

#[test]
fn only_a_room_that_cannot_be_avoided_or_survived_is_warned_of() {
    let titan = "monsters = [{ kind = 'dragon', health = 500, attack = 200 }]";
    let warned = |rest: String| {
        impassable_rooms(&dungeon(&rest)).iter().map(|fault| fault.line().unwrap()).collect::<Vec<_>>()
    };
    let fork = "rooms.a.exits = { north = 'b', east = 'c' }\nrooms.b.exits.north = 'z'\nrooms.z.name = 'Z'";

    assert_eq!(warned(format!("{fork}\nrooms.b.{titan}\nrooms.c.{titan}")), [7]);
    assert_eq!(warned(format!("{fork}\nrooms.z.{titan}\n[rooms.c]")), [7]);
    assert_eq!(warned(format!("{fork}\nrooms.b.{titan}\nrooms.c.exits.east = 'z'")), [0; 0]);
    assert_eq!(warned(format!("{fork}\nrooms.b.{titan}\nrooms.c.{titan}\nrooms.c.exits.east = 'z'")), [7, 8]);
    assert_eq!(
        warned(format!("{fork}\nrooms.b.{titan}\nrooms.c.items = [{{ name = 'Lance', attack = 500 }}]")),
        [0; 0]
    );
    assert_eq!(warned(format!("{fork}\nrooms.b.effect = -100\n[rooms.c]")), [5]);
    assert_eq!(warned(format!("{fork}\nrooms.b.effect = -99\nrooms.a.effect = -100\n[rooms.c]")), [0; 0]);
    let duds: String = (0..64).map(|at| format!("{{ name = 'Dud {at}', use = {{}} }}, ")).collect();
    let bomb_last = format!("rooms.c.items = [{duds}{{ name = 'Bomb', use = {{ damage = 500 }} }}]");
    assert_eq!(
        warned(format!("{fork}\nrooms.b.monsters = [{{ kind = 'dragon', attack = 200 }}]\n{bomb_last}")),
        [0; 0]
    );
    let guarded_key = format!(
        "rooms.c.{titan}\nrooms.c.items = ['Key']\nrooms.z.exits.south = {{ to = 'b', key = 'Key' }}"
    );
    assert_eq!(warned(format!("{fork}\n{guarded_key}")), [7]);
}

#[test]
fn a_monster_that_can_be_beaten_is_not_warned_of() {
    use rpg_core::dungeon::{Direction, Dungeon, Item, Room};
    use rpg_core::monster::Strike;

    // It kills only a hero who comes in armour.
    let lair = |is_fatal: fn(u32) -> bool| {
        let strike = move |turn: &mut rpg_core::monster::Turn<'_>| {
            if is_fatal(turn.hero().defense()) { Strike::hit(999) } else { Strike::miss() }
        };
        let hall = Room::new("a").with_exit(Direction::North, "z").with_exit(Direction::East, "b");
        let armoury = Room::new("b").with_item(Item::new("Mail").with_defense(3));
        let den = Room::new("z").with_monster(crate::support::custom(40, strike));
        Dungeon::builder("Lair").start("a").goal("z").room(hall).room(armoury).room(den).build().unwrap()
    };
    assert_eq!(impassable_rooms(&lair(|defense| defense > 2)).len(), 0);
    assert_eq!(impassable_rooms(&lair(|_| true)).len(), 1);

    // One try in ten billion wins, and every escape buys another.
    let long_shot = |escapes| {
        dungeon(&format!(
            "hero = {{ attack = '10d10', escapes = {escapes} }}\nrooms.a.exits.north = 'z'
             monsters.m = {{ health = 100, attack = 1, regenerate = 100, moves = [{{ damage = 200, hit = 0.9 }}] }}
             rooms.z.monsters = ['m']"
        ))
    };
    assert_eq!([0, 100].map(|escapes| impassable_rooms(&long_shot(escapes)).len()), [1, 0]);
}

#[test]
fn a_users_monster_is_not_written_as_a_standard_one() {
    use rpg_core::monster::{Monster, Stats};

    struct Troll;
    impl Monster for Troll {
        fn name(&self) -> &str {
            "Troll"
        }
        fn default_stats(&self) -> Stats {
            Stats::new(500, rpg_core::roll!("50"))
        }
    }
    let lair = rpg_core::Room::new("lair").with_monster(Troll);
    let dungeon = Dungeon::builder("T").room(lair).start("lair").goal("lair").build().unwrap();
    assert!(dungeon.to_toml().unwrap_err().to_string().contains("your `troll` as the standard one"));
}

#[test]
fn a_missing_comma_after_a_wide_character_points_at_all_of_it() {
    let text = dungeon_text("rooms.a.items = [é\n  { name = 'Axe' }]");
    let faults = Dungeon::from_toml(&text, &Bestiary::standard()).unwrap_err();
    assert_eq!(text.get(faults.as_slice()[0].span().unwrap()), Some("é"));
}
