//! Skills, data monsters, escapes and the rarer exits, on the screen and in JSON.

use serde_json::{Value, json};

use crate::{Folder, assert_has};

/// Nothing in it is left to chance.
const LAIR: &str = "
defeat = 'Dark.'
[hero]
health = 30
attack = 5
defense = 0
escapes = 1
skills = [{ name = 'Venom', text = 'You spit.', poison = 3, uses = 2 }]
[monsters.ogre]
health = 20
attack = '1d4+1d6'
moves = [{ name = 'sting', poison = 2, then = 'crush' }, { name = 'crush', damage = 40, weight = 0 }]
[rooms.a]
items = ['Rope', { name = 'Tonic', use = { heal = 9 } }]
exits.north = 'z'
[rooms.z]
monsters = [{ kind = 'ogre', name = 'Grendel', proper = true }]";

const RATS: &str = "
hero.skills = [{ name = 'Zap', damage = 9 }]
monsters.rat = { health = 1, attack = 1 }
rooms.a.monsters = [{ kind = 'rat', count = 3, drops = ['Tail'] }]
rooms.a.exits.north = 'z'
[rooms.z]";

pub const WELL: &str = "
rooms.a.exits.east = { to = 'z', name = 'Crawlway', secret = true }
rooms.a.exits.south = { to = 'pit', name = 'Down', one_way = true }
rooms.pit = { effect = '-1d4+1d6', effect_text = 'Ouch.', exits.south = 'z' }
[rooms.z]
monsters = ['goblin']";

fn play(dungeon: &str, input: &str) -> String {
    Folder::with_dungeon(dungeon).run("dungeon d.toml --seed 1", input, 0).out
}

fn replies(dungeon: &str, input: &str) -> Vec<Value> {
    Folder::with_dungeon(dungeon).json("dungeon d.toml --seed 1", input)
}

#[test]
fn a_battle_shows_moves_poison_and_what_comes_next() {
    assert_has(
        &play(LAIR, "take all\nn\ns\nuse venom\nstats\n1\n"),
        &[
            "Grendel: 20 HP, attack 1d4+1d6",
            "sting (poison 2, then crush); crush (40 damage)",
            "\nGrendel bars the way.",
            "17/20 HP  Grendel  poison 2\n            Next move: crush",
            "28/30 HP  poison 1  attack 5, defense 0, heals 3, escapes 1",
            "Venom (poison 3; 1 left), Tonic (heals 9; 1 left)",
            "use  flee  map",
            "/30 HP\n          poison 1\n",
            "Escapes   1\n",
            "vanquished by Grendel.\nDark.\n\nGame Over",
        ],
    );
}

#[test]
fn json_has_the_whole_battle_and_proper_names() {
    let replies = replies(LAIR, "n\ns\nuse venom\n");
    assert!(replies[2]["error"].as_str().unwrap().starts_with("Grendel bars the way."));
    let (hero, battle) = (&replies[3]["state"]["hero"], &replies[3]["state"]["battle"]);
    let moves = hero["moves"]
        .as_array()
        .unwrap()
        .iter()
        .map(|each| ["name", "label", "summary", "uses"].map(|key| &each[key]));
    assert_eq!(json!(Vec::from_iter(moves)), json!([["Venom", "Venom", "poison 3", 1]]));
    assert_eq!(json!([hero["poison"], hero["escapes"]]), json!([1, 1]));
    let about = ["id", "poison", "announced", "proper", "attack"].map(|key| &battle[key]);
    assert_eq!(json!(about), json!([0, 2, "crush", true, "1d4+1d6"]));
    assert_eq!(replies[3]["events"][1]["text"], "Grendel is poisoned (3).");
}

#[test]
fn an_event_has_one_text() {
    let out = Folder::with_dungeon(LAIR).run("dungeon d.toml --json", "n\nuse venom\n", 0).out;
    let last = out.lines().last().unwrap();
    assert_eq!(last.matches("\"text\":").count(), last.matches("\"type\":").count());
}

#[test]
fn ids_stay_when_others_go() {
    let replies = replies(RATS, "attack rat 1\nattack rat 1\ntake tail 1\n");
    let ids = |at: usize, of: &str| -> Vec<Value> {
        replies[at]["state"]["room"][of].as_array().unwrap().iter().map(|each| each["id"].clone()).collect()
    };
    assert_eq!([ids(1, "monsters"), ids(2, "monsters")], [vec![1, 2], vec![2]]);
    assert_eq!(ids(3, "items"), ids(2, "items")[1..]);
}

#[test]
fn a_target_answers_which_one() {
    let out = play(
        &RATS.replace("count = 3, drops = ['Tail'] }", "count = 2, drops = ['Tail'] }, 'rat'"),
        "use zap\nrat 2\n",
    );
    assert_has(
        &out,
        &["rat 1 to 3: 1 HP", "[2] use zap on rat 2", "The rat drops something: Tail.", "rat 2: 1 HP"],
    );
}

#[test]
fn check_counts_drops() {
    assert_has(&Folder::with_dungeon(RATS).run("check d.toml", "", 0).out, &["3 monsters, 3 items: ok"]);
}

#[test]
fn a_secret_exit_shows_nowhere_until_it_is_found() {
    let input = "look\nmap\nhelp\n3\ncrawlwy\n";
    let json = json!(replies(WELL, input)).to_string();
    for text in [play(WELL, input), json.clone()] {
        assert!(
            !text.to_lowercase().contains("crawlway") && !text.contains("║?") && !text.contains("[3]"),
            "{text}"
        );
    }
    assert!(!json.contains("\"east\""));

    assert_has(&play(WELL, "search\nmap\n"), &["Crawlway (secret)", "[3] crawlway", "Crawlway is east"]);
    let exit = json!({
        "direction": "east", "to": null, "key": null, "locked": false,
        "name": "Crawlway", "one_way": false, "secret": true,
    });
    assert_eq!(replies(WELL, "search\n")[1]["state"]["room"]["exits"][1], exit);
}

#[test]
fn the_map_keeps_a_room_that_was_left_by_a_one_way_exit() {
    assert_has(
        &play(WELL, "xyzzy\ndown\nmap\n"),
        &["Down (one way)", "Try: down,", "Ouch.", "costs 1d4+1d6 HP", "│     a     │", "► one way"],
    );
    let room = &replies(WELL, "down\n")[1]["state"]["room"];
    assert_eq!(json!([room["effect"], room["effect_roll"]]), json!([-10, "1d4+1d6"]));
}

#[test]
fn help_has_only_what_the_dungeon_has() {
    let listed =
        |dungeon| ["\n  use ", "\n  flee ", "\n  search "].map(|word| play(dungeon, "help\n").contains(word));
    assert_eq!(
        [LAIR, RATS, WELL].map(listed),
        [[true, true, false], [true, false, false], [false, false, true]]
    );
}

#[test]
fn a_block_is_told_for_a_skill_and_for_an_item_that_is_used_up() {
    let folder = Folder::with_dungeon(
        "hero.skills = [{ name = 'Guard', block = 4 }, { name = 'Jab', damage = 1 }]
        rooms.a.items = [{ name = 'Ward', use = { block = 9, text = 'It glows.' } }]
        rooms.a.monsters = [{ kind = 'troll', health = 99 }]\nrooms.a.exits.north = 'z'\n[rooms.z]",
    );
    let out = folder.run("dungeon d.toml --seed 1", "take ward\nuse jab\nuse guard\nuse ward\n", 0).out;
    assert_has(
        &out,
        &["You use Guard.\nYour defense is up by 4 for", "It glows.\nYour defense is up by 9 for"],
    );
    assert_eq!(out.matches("Your defense is up").count(), 2);
}
