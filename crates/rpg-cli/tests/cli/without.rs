//! What each skill, item and move is worth.

use serde_json::json;

use crate::{Folder, assert_has};

/// The ogre kills at once. Smite always fells it first, and a blow does half the time.
const OGRE: &str = "
hero = { health = 5, attack = '1d2', defense = 0, heals = 0, skills = [{ name = 'Smite', damage = 9, uses = 1 }, { name = 'Tap', damage = 1 }] }
rooms.a = { exits = { north = 'z' }, items = [{ name = 'Cap', health = 1 }] }
rooms.z.monsters = ['ogre']
monsters.ogre = { health = 2, attack = 9 }";

const PARTY: &str = "
title = 'Ogre'
party = [{ name = 'Ann', health = 5, attack = '1d2', skills = [{ name = 'Smite', damage = 9, uses = 1 }] }, { name = 'Bo', health = 5, attack = 1, skills = [{ name = 'Shrug', damage = 0 }] }]
foes = ['ogre']
monsters.ogre = { health = 3, attack = 9, moves = [{ name = 'Stamp', damage = 9, targets = 'all' }] }";

#[test]
fn a_small_dungeon_has_its_rows_unasked() {
    let folder = Folder::with_dungeon(OGRE);
    let out = folder.run("odds dungeon d.toml", "", 0).out;
    assert_has(
        &out,
        &["  Without Smite   50.0%         50.0       1.00\n", "Without Cap", "Unused    Tap\n"],
    );
    assert!(!out.contains("--each-move"));
    let rows = &folder.json("odds dungeon d.toml", "")[0]["without"];
    let smite = json!({ "fighter": "Hero", "name": "Smite", "uses": 1.0, "simulated_games": null, "win": 0.5, "cost": 0.5 });
    assert_eq!(rows[0], smite);
    assert_eq!(
        [&rows[2]["name"], &rows[2]["uses"], &rows[2]["cost"]],
        [&json!("Cap"), &json!(null), &json!(0.0)]
    );
}

#[test]
fn a_party_has_a_row_for_each_members_move() {
    let folder = Folder::new();
    folder.write("e.toml", PARTY);
    assert_has(
        &folder.run("odds encounter e.toml", "", 0).out,
        &["Without Ann's Smite  50.0%", "Unused    Bo: Shrug"],
    );
    assert_eq!(folder.json("odds encounter e.toml", "")[0]["without"][0]["cost"], 0.5);
}

#[test]
fn estimated_rows_wait_to_be_asked_for() {
    let folder = Folder::new();
    folder.write("e.toml", PARTY);
    assert_has(&folder.run("odds encounter e.toml --estimate", "", 0).out, &["Add --each-move"]);
    assert_eq!(folder.json("odds encounter e.toml --estimate", "")[0].get("without"), None);

    let out = folder.run("odds encounter e.toml --estimate --each-move", "", 0).out;
    assert_has(&out, &["Wins, about", "Without Ann's Smite", "95% interval"]);
    let row = &folder.json("odds encounter e.toml --estimate --each-move", "")[0]["without"][0];
    assert!(row["win"].is_null() && row["cost"].is_null() && row["simulated_games"].is_u64());
    for interval in ["interval", "cost_interval"].map(|key| &row["estimate"][key]) {
        assert!(interval[0].as_f64().unwrap() < 0.52 && interval[1].as_f64().unwrap() > 0.48, "{row}");
    }
}

#[test]
fn the_arena_has_rows_for_best_play() {
    let folder = Folder::new();
    assert_has(&folder.run("odds arena --mp 0", "", 0).out, &["Without berserk", "Unused    magic"]);
    assert_eq!(folder.json("odds arena --mp 0", "")[0].get("without"), None);
    assert_eq!(folder.json("odds arena --mp 0 --each-move", "")[0]["without"].as_array().unwrap().len(), 4);
    assert_has(
        &folder.run("odds arena --policy random --each-move", "", 2).err,
        &["--each-move: only best play"],
    );
}
