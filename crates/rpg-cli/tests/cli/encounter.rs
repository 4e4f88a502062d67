//! Encounters: on the screen, in JSON, and their odds.

use serde_json::json;

use crate::{Folder, assert_has};

/// Nothing in it is left to chance, and only one order of targets wins.
const WOLVES: &str = "
title = 'Wolves'
party = [{ name = 'Ann', health = 7, attack = 5 }, { name = 'Bo', health = 1, attack = 5 }]
foes = [{ kind = 'wolf', count = 2 }, { kind = 'wolf', name = 'Chief', proper = true, attack = 9 }]
monsters.wolf = { name = 'Wolf', health = 10, attack = 2, picks = 'first' }";

fn folder() -> Folder {
    let folder = Folder::new();
    folder.write("e.toml", WOLVES);
    folder
}

#[test]
fn the_screen_shows_both_sides_and_a_label_stays() {
    let out = folder().run("encounter e.toml", "a chief\na chief\na wolf 1\na wolf 1\na wolf 1\n", 0).out;
    for text in
        ["── Bo to move", "attack (5): wolf 1, wolf 2, chief", "Chief falls!", "Wolf 2 hits Ann for 2."]
    {
        assert_has(&out, &[text]);
    }
    assert_has(out.rsplit("Wolf 1 falls!").next().unwrap(), &["Wolf 2  10/10 HP"]);
}

#[test]
fn a_hint_names_the_target_that_wins() {
    assert_has(&folder().run("encounter e.toml", "hint\n", 0).out, &["attack chief"]);
}

#[test]
fn a_save_resumes_where_it_was() {
    let folder = folder();
    let played = folder.json("encounter e.toml", "attack chief\nsave s.json\n");
    assert_eq!(folder.json("resume s.json", "")[0]["view"], played[1]["view"]);
    assert_has(&folder.run("replay s.json", "", 0).out, &["Ann hits Chief for 5."]);
}

#[test]
fn odds_lead_with_what_a_game_master_asks() {
    let odds = &folder().json("odds encounter e.toml", "")[0];
    assert_eq!([&odds["win"], &odds["flawless"], &odds["rounds"]], [&json!(1.0), &json!(1.0), &json!(3.0)]);
    assert_eq!(
        odds["party"][0],
        json!({ "name": "Ann", "falls": 0.0, "dies": 0.0, "health": 1.0, "spent": {} })
    );
    assert_eq!(
        [&odds["death"], &odds["verdict"], &odds["left_out"]],
        [&json!(0.0), &json!("easy"), &json!([])]
    );
    let out = folder().run("odds encounter e.toml", "", 0).out;
    assert!(
        out.starts_with("Wolves\nVerdict: Easy\n  The party is wiped out      0%\n  Somebody dies"),
        "{out}"
    );
    assert_has(&out, &["3.0 rounds", "the foes pick the weakest", "one choice in five is a mistake"]);
}

#[test]
fn an_estimate_is_called_one() {
    let odds = &folder().json("odds encounter e.toml --estimate", "")[0];
    assert_eq!([&odds["win"], &odds["estimate"]["win"]], [&json!(null), &json!(1.0)]);
}

#[test]
fn tune_and_simulate_take_an_encounter() {
    assert_eq!(folder().json("tune e.toml --monster chief --win 1", "")[0]["health"], 10);
    assert_eq!(folder().json("simulate encounter e.toml --policy best --games 9", "")[0]["wins"], 9);
}

#[test]
fn tune_finds_a_count() {
    let tuned = &folder().json("tune e.toml --monster wolf --win 1 --vary count", "")[0];
    assert_eq!([&tuned["count"], &tuned["win"]], [&json!(2), &json!(1.0)]);
    assert_eq!(tuned["tried"][1], json!({ "count": 3, "win": 0.0 }));
    assert_has(
        &folder().run("tune e.toml --monster wolf --win 1 --vary COUNT", "", 0).out,
        &["Give `wolf` count = 2:"],
    );
    assert_has(
        &folder().run("tune e.toml --monster wolf --win 1 --vary armor", "", 2).err,
        &["health, count"],
    );
}

#[test]
fn the_wrong_kind_of_file_is_called_what_it_is() {
    assert_has(&folder().run("dungeon e.toml", "", 1).err, &["encounter"]);
    let dungeon = Folder::with_dungeon("rooms.a.exits.north = 'z'\n[rooms.z]");
    assert_has(&dungeon.run("encounter d.toml", "", 1).err, &["dungeon"]);
}

#[test]
fn odds_say_who_moves_first_and_keep_at_least_for_the_low_end() {
    let folder = folder();
    let estimate = folder.run("odds encounter e.toml --estimate --effort 0.001", "", 0).out;
    let text = estimate.split_whitespace().collect::<Vec<_>>().join(" ");
    let after = |words: &str| text.split_once(words).unwrap().1.split_once('%').unwrap().0.to_owned();
    assert_eq!(after("wins at least "), after("(estimated: "));
    assert!(text.contains("Careful play wins about ") && text.matches("at least").count() == 1, "{text}");
    assert!(text.contains("The party moves first."), "{text}");
}
