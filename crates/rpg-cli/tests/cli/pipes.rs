use std::process::{Command, Stdio};

use serde_json::json;

use crate::{Folder, PROGRAM, assert_has};

const MENU: &str = "(A)ttack\n(B)erserk\n(M)agic\n(R)un away\nYour choice > ";

#[test]
fn the_arena_is_its_transcript_line_for_line() {
    let ran = Folder::new().run("arena --seed 7", "B\r\n", 0);
    let transcript = format!(
        "You encounter a Goblin!\nHP: 100 MP: 3\nMonster HP: 10\n{MENU}B\n\
         You dished out 42 points, and you received 6 points.\nYou have defeated the Goblin!\n\
         You have gained 77 gold pieces!\nYou encounter a Goblin!\nHP: 94 MP: 3\nMonster HP: 10\n{MENU}\n"
    );
    assert_eq!((ran.out, ran.err), (transcript, String::new()));
}

#[test]
fn the_menu_starts_a_game_and_shows_its_seed() {
    let ran = Folder::new().run("", "9\ndungeon\n", 0);
    assert_has(&ran.out, &["Which game?", "Type 1 for the arena", "Starting Chamber"]);
    assert!(ran.err.trim().strip_prefix("Seed: ").unwrap().parse::<u64>().is_ok());
}

#[test]
fn a_refusal_says_why_and_what_would_work() {
    let out = Folder::new().run("arena --seed 7", "m\nm\nm\nm\nberzerk\x1b[2J\natack\n", 0).out;
    assert_has(
        &out,
        &["You have no MP left for magic. Try: attack, berserk, run, or help.", "did you mean `attack`?"],
    );
}

#[test]
fn json_has_one_object_for_each_line_and_asks_nothing() {
    let folder = Folder::with_dungeon("rooms.a = { items = ['Rope', 'Lamp'], exits.north = 'z' }\n[rooms.z]");
    let replies = folder.json("dungeon d.toml", "5\n\ntake lamp\ninventory\nmap\nundo\nn\nlook\n");
    assert_eq!(replies.len(), 8);
    assert_eq!(replies[0]["legal"], json!(["north", "take all", "take rope", "take lamp"]));
    assert_eq!(replies[1]["error"], "Which one? Say `take rope` or `take lamp` or `take all`.");
    assert!(replies[2]["error"].is_string());
    let lamp = json!({ "name": "Lamp", "description": "", "health": 0, "attack": 0, "defense": 0 });
    assert_eq!(replies[3]["events"], json!([{ "type": "took", "item": lamp, "text": "You take the Lamp." }]));
    assert_eq!((&replies[4]["inventory"], &replies[5]["map"][0]["id"]), (&json!([lamp]), &json!("a")));
    assert_eq!(replies[6]["state"], replies[0]["state"]);
    assert_eq!((&replies[7]["status"], &replies[7]["legal"]), (&json!("won"), &json!([])));
}

#[test]
fn a_choice_is_asked_for_and_a_stray_number_moves_nobody() {
    let folder =
        Folder::with_dungeon("rooms.a = { items = ['Old Rope', 'Lamp'], exits.west = 'z' }\n[rooms.z]");
    let out = folder.run("dungeon d.toml", "5\n4\nrope\n", 0).out;
    assert_has(&out, &["[3] take all\nWhich one? 4\n  [1] take old rope", "You take the Old Rope."]);
    assert!(!out.contains("You win"));
}

#[test]
fn the_screen_shows_labels_and_examine_describes_one_thing() {
    let folder = Folder::with_dungeon(
        "rooms.z = {}\n[rooms.a]\nexits.north = 'z'
         items = ['Potion 2', 'Potion', { name = 'Potion', description = 'Green.' }]
         monsters = [{ kind = 'troll', count = 4 }, { kind = 'dragon', name = 'Troll 2', description = 'Hot.' }]",
    );
    let out = folder.run("dungeon d.toml", "", 0).out;
    assert_has(&out, &["Potion 2\n          Potion 1\n          Potion 3\n", "Troll 1: ", "Troll 3 to 5: "]);

    let replies = folder.json("dungeon d.toml", "x potion 3\nlook at dragon\nexits\nexamine unicorn\n");
    assert_eq!(replies[0]["state"]["room"]["items"][2]["label"], "Potion 3");
    assert_eq!(replies[1]["text"], "Potion 3\n  Green.");
    assert_eq!(replies[2]["text"], "Troll 2: 100 HP, attack 1-20\n  Hot.");
    assert_eq!(replies[3]["text"], "Exit      north, unexplored");
    assert_has(replies[4]["error"].as_str().unwrap(), &["There is no `unicorn` here."]);
}

#[test]
fn an_answer_that_fits_two_choices_picks_neither() {
    let folder = Folder::with_dungeon(
        "rooms.a = { items = ['Key of Ash', 'Key, Bent'], exits.west = 'z' }\n[rooms.z]",
    );
    let out = folder.run("dungeon d.toml", "take key\nkey\ntake key\nbent\n", 0).out;
    assert!(out.contains("You take the Key, Bent.") && !out.contains("You take the Key of Ash."), "{out}");
}

#[test]
fn the_map_shows_rooms_that_do_not_fit_a_grid() {
    let folder = Folder::with_dungeon(
        "rooms.a.exits = { north = 'b', east = 'z' }\nrooms.b.exits.north = 'a'\n[rooms.z]",
    );
    let out = folder.run("dungeon d.toml", "n\nmap\n", 0).out;
    assert_has(&out, &["╭──────╮\n│╔═══════════╗\n│║     b     ║", "││     a     │?", "╰──────╯"]);
}

#[test]
fn the_example_bot_wins_both_games_on_hints() {
    for game in ["arena", "dungeon"] {
        let mut last = String::new();
        let ending =
            json_bot::play(Command::new(PROGRAM).args([game, "--seed", "1"]), |text| last = text.into());
        assert_eq!(ending.unwrap(), "won");
        assert_has(&last, &[if game == "arena" { "Gold pieces acquired" } else { "the Sword of Light" }]);
    }
}

#[test]
fn a_closed_pipe_ends_the_program_quietly() {
    for arguments in
        [&["arena", "--seed", "1"][..], &["dungeon", "--seed", "1", "--json"], &["odds", "dungeon"]]
    {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let done =
            Command::new(PROGRAM).args(arguments).stdin(Stdio::null()).stdout(writer).output().unwrap();
        assert_eq!((done.status.code(), done.stderr), (Some(0), Vec::new()));
    }
}
