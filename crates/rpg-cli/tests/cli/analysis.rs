use serde_json::json;

use crate::{Folder, assert_has};

#[test]
fn odds_are_given_for_each_legal_action() {
    let odds = &Folder::new().json("odds arena --policy berserk --mp 0 --monster DRAGON", "")[0];
    assert!((odds["win"].as_f64().unwrap() - 0.504278727463).abs() < 1e-12);
    assert_eq!(odds["actions"]["berserk"], odds["win"]);
    assert_eq!(odds["actions"].as_object().unwrap().keys().collect::<Vec<_>>(), ["attack", "berserk", "run"]);
}

#[test]
fn a_risk_too_small_to_print_is_not_shown_as_none() {
    let trap = "rooms.a.exits.north = 'z'\nrooms.z.effect = '-20d6'\nhero.health = 120";
    let text = Folder::with_dungeon(trap).run("odds dungeon d.toml", "", 0).out;
    assert_has(&text, &["wins >99.9% of games (all but under 1 in a trillion)", "<0.1%\n"]);
}

#[test]
fn a_simulation_gives_a_stalemate_up() {
    let ghost = "monsters.ghost = { health = 1, attack = 0, dodge = 1, moves = [{ text = 'Boo.' }] }";
    let folder =
        Folder::with_dungeon(&format!("{ghost}\nrooms.a.exits.north = 'z'\nrooms.z.monsters = ['ghost']"));
    let ran = folder.run("simulate dungeon d.toml --policy rush --games 50 --seed 1", "", 0);
    assert_has(&ran.out, &["50 games did not end: in a stalemate", "302.0 turns on average"]);
}

#[test]
fn a_dungeons_odds_lead_with_best_play() {
    let folder = Folder::with_dungeon(RISKY);
    let text = folder.run("odds dungeon d.toml", "", 0).out;
    assert_has(
        &text,
        &["Best play wins 75.0% of games (0.750000000000)", "route: a > den > a > z.", "25.0%"],
    );
    let odds = &folder.json("odds dungeon d.toml --avoid den", "")[0];
    let figures = [&odds["win"], &odds["risk"], &odds["rooms"][1]["visit"], &odds["rooms"][2]["lost"]];
    for (figure, expected) in figures.into_iter().zip([0.25, 0.75, 0.0, 0.75]) {
        assert!((figure.as_f64().unwrap() - expected).abs() < 1e-12, "{odds}");
    }
    assert_has(
        &folder.run("odds dungeon d.toml --avoid dem", "", 2).err,
        &["--avoid", "did you mean `den`?"],
    );
    let simulated = &folder.json("simulate dungeon d.toml --policy best --games 4000 --seed 1", "")[0];
    assert!((2880..3120).contains(&simulated["wins"].as_u64().unwrap()));
}

/// The hero has one blow: a d4, with 2 more for the axe, that must come to 4.
const RISKY: &str =
    "hero = { health = 1, attack = '1d4', heals = 0 }\nrooms.a.exits = { north = 'z', east = 'den' }
rooms.den.items = [{ name = 'Axe', attack = 2 }]\nrooms.z.monsters = [{ kind = 'dragon', health = 4 }]";

#[test]
fn a_hint_is_for_the_whole_game_and_says_when_no_win_is_left() {
    let replies = Folder::with_dungeon(RISKY).json("dungeon d.toml --seed 1", "hint\n");
    assert_eq!(
        replies[1]["hint"],
        json!({ "command": "east", "win": 0.75, "commands": { "east": 0.75, "north": 0.25 } })
    );
    let doomed = Folder::with_dungeon("rooms.a.exits.north = 'z'\nrooms.z.effect = -100");
    let reply = &doomed.json("dungeon d.toml --seed 1", "hint\n")[1];
    assert_eq!((&reply["hint"]["win"], &reply["hint"]["command"]), (&json!(0.0), &json!(null)));
    assert_has(reply["text"].as_str().unwrap(), &["No win is left"]);
}

#[test]
fn a_hint_does_not_show_equal_odds_and_call_one_best() {
    let folder = Folder::with_dungeon(
        "rooms.a.exits = { north = 'z', east = 'b' }\nrooms.b.items = ['Rope']\n[rooms.z]",
    );
    let text = folder.run("dungeon d.toml --seed 1", "hint\n", 0).out;
    assert_has(&text, &["north  wins >99.9%  <- best", "east   as good, but slower", "quickest"]);
}

#[test]
fn tune_gives_a_health_and_its_neighbours() {
    let folder = Folder::with_dungeon(RISKY);
    let tuned = &folder.json("tune d.toml --monster DRAGON --win 0.5", "")[0];
    assert_eq!((&tuned["health"], &tuned["win"]), (&json!(5), &json!(0.5)));
    assert_has(
        &folder.run("tune d.toml --monster dragon --win 0.5", "", 0).out,
        &["health = 5", "0.750000", "0.250000"],
    );
    assert_has(&folder.run("tune d.toml --monster dragon --win 80", "", 2).err, &["--win"]);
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
        "simulate dungeon --games 5 --policy berserk",
        "arena --seed -1",
    ] {
        assert_has(&Folder::new().run(arguments, "", 2).err, &["error: "]);
    }
}

#[test]
fn a_hint_shows_a_small_risk_and_leaves_the_dice_alone() {
    let folder = Folder::new();
    let (plain, hinted) = (folder.json("arena --seed 7", "b\n"), folder.json("arena --seed 7", "hint\nb\n"));
    let text = hinted[1]["text"].as_str().unwrap();
    assert_has(text, &["wins 99.99", "<- best"]);
    assert!(!text.contains("1 in") && !text.contains("100"), "{text}");
    assert_eq!(plain[1], hinted[2]);
}

#[test]
fn past_the_budget_there_is_an_estimate_and_play_goes_on() {
    let folder = Folder::with_dungeon(
        "hero = { health = 1000000, attack = '1-999999' }\nrooms.a = { exits.north = 'z', monsters = ['dragon'] }\n\
         rooms.z.monsters = [{ kind = 'dragon', health = 1000000, attack = '1-999999' }]",
    );
    let odds = &folder.json("odds dungeon d.toml", "")[0];
    assert!(odds["win"].is_null() && odds["fights"][1]["win"].is_null(), "{odds}");
    assert_eq!(odds["estimate"]["policy"], "careful");
    assert_has(odds["why"].as_str().unwrap(), &["past the solver's budget"]);
    assert!(odds["rooms"][0]["visit"] == 1.0 && odds["rooms"][1]["lost"].is_number(), "{odds}");
    let [report, simulated] =
        ["odds dungeon d.toml", "simulate dungeon d.toml --policy best"].map(|line| folder.run(line, "", 0));
    for (text, told) in [(report.out, "wins at least"), (simulated.err, "careful play stands in")] {
        assert_has(&text.replace('\n', " "), &["large: a hero of 1000000 health against `Dragon`", told]);
    }
    let text = folder.run("dungeon d.toml --seed 1", "hint\nattack\n", 0).out;
    assert_has(&text, &["past the budget", "Careful play says: attack", "You hit the Dragon"]);
}

#[test]
fn a_hint_past_the_budget_is_careful_plays_with_the_odds_of_the_fight() {
    let folder = Folder::with_dungeon(
        "rooms.a = { exits.north = 'z', monsters = ['troll'] }\nrooms.z.monsters = [{ kind = 'dragon', health = 1000000 }]",
    );
    let reply = &folder.json("dungeon d.toml --seed 1", "attack\nhint\n")[2];
    assert!(reply["hint"]["win"].is_null() && reply["hint"]["actions"]["attack"].is_number(), "{reply}");
    assert_has(reply["text"].as_str().unwrap(), &["Careful play says"]);
}

#[test]
fn mistakes_effort_and_memory_change_the_answer() {
    let folder = Folder::new();
    let win = |options: &str| folder.json(&format!("odds dungeon {options}"), "")[0]["win"].as_f64();
    assert!(win("--mistakes 0.5").unwrap() < win("").unwrap());
    assert_eq!([win("--effort 0.001"), win("--memory 1"), win("--estimate")], [None; 3]);
    for option in ["--mistakes 20", "--mistakes nan", "--effort 0", "--memory 0"] {
        assert_has(
            &folder.run(&format!("odds dungeon {option}"), "", 2).err,
            &[option.split(' ').next().unwrap()],
        );
    }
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
