use crate::{Folder, assert_has};

#[test]
fn odds_are_given_for_each_legal_action() {
    let odds = &Folder::new().json("odds arena --policy berserk --mp 0 --monster DRAGON", "")[0];
    assert!((odds["win"].as_f64().unwrap() - 0.504278727463).abs() < 1e-12);
    assert_eq!(odds["actions"]["berserk"], odds["win"]);
    assert_eq!(odds["actions"].as_object().unwrap().keys().collect::<Vec<_>>(), ["attack", "berserk", "run"]);
}

#[test]
fn odds_have_a_table_and_a_chart() {
    assert_has(
        &Folder::new().run("odds dungeon", "", 0).out,
        &["Frost Queen", "6-14 (10.0)", "Health left after the Wizard", "██"],
    );
}

#[test]
fn impossible_arguments_are_bad_usage() {
    for arguments in [
        "odds arena --hp 0",
        "odds arena --hp 101",
        "odds arena --mp 4",
        "odds arena --monster wizard",
        "odds arena --monster troll --monster-hp 31",
        "odds arena --monster-hp 5",
        "simulate arena --games 0",
        "simulate arena --games 5 --threads 0",
        "simulate dungeon --games 5 --policy best",
        "arena --seed -1",
    ] {
        assert_has(&Folder::new().run(arguments, "", 2).err, &["error: "]);
    }
}

#[test]
fn a_hint_shows_a_small_risk_and_leaves_the_dice_alone() {
    let folder = Folder::new();
    let (plain, hinted) = (folder.json("arena --seed 7", "b\n"), folder.json("arena --seed 7", "hint\nb\n"));
    assert_has(hinted[1]["text"].as_str().unwrap(), &["risk 1 in ", "<- best"]);
    assert_eq!(plain[1], hinted[2]);
}

#[test]
fn a_fight_past_the_budget_points_to_simulate_and_play_goes_on() {
    let folder = Folder::with_dungeon(
        "hero = { health = 1000000, attack = '1-999999' }\nrooms.a.exits.north = 'z'\n\
         rooms.z.monsters = [{ kind = 'dragon', health = 1000000, attack = '1-999999' }]",
    );
    assert_has(&folder.run("odds dungeon d.toml", "", 1).err, &["budget", "rpg-cli simulate dungeon d.toml"]);
    assert_has(
        &folder.run("dungeon d.toml --seed 1", "n\nhint\nattack\n", 0).out,
        &["budget", "You hit the Dragon"],
    );
}

#[test]
fn a_simulation_is_the_same_on_any_number_of_threads() {
    let folder = Folder::new();
    let [one, three] = [1, 3].map(|threads| {
        folder.json(&format!("simulate dungeon --games 2001 --seed 5 --threads {threads}"), "")
    });
    assert_eq!((&one, one[0]["games"].as_u64()), (&three, Some(2001)));
    assert_has(
        &folder.run("simulate dungeon --games 500 --policy rush", "", 0).out,
        &["95% confidence", "Frozen Crypt"],
    );
}
