use rpg_core::combat::{Fight, Hero};
use rpg_core::{Playthrough, maze::Maze, monster::Troll};

use crate::{Folder, assert_has};

#[test]
fn check_and_play_show_the_same_faults_with_their_lines() {
    let folder = Folder::with_dungeon(
        "rooms.a.exits.north = 'z' # \u{202e}\nrooms.z.monsters = ['dargon']\nrooms.z.efect = 1",
    );
    let err = folder.run("check d.toml", "", 1).err;
    assert_has(
        &err,
        &[
            "d.toml:5:",
            "5 | rooms.z.monsters = ['dargon']",
            "did you mean `dragon`?",
            "did you mean `effect`?",
        ],
    );
    assert_eq!(folder.run("dungeon d.toml", "", 1).err, err);
}

#[test]
fn check_warns_and_goes_on_to_the_next_file() {
    let folder = Folder::with_dungeon(
        "rooms.a.exits.north = 'z'\nrooms.z.monsters = [{ kind = 'troll', health = 99, attack = 500 }]",
    );
    let ran = folder.run("check missing.toml d.toml", "", 1);
    assert_has(&ran.err, &["cannot read missing.toml", "warning: the hero's chance against `Troll`"]);
    assert_eq!(ran.out, "d.toml: 2 rooms, 1 monster, 0 items: playable, with 1 warning\n");
}

#[test]
fn a_raw_control_character_is_not_echoed_with_its_line() {
    assert_has(
        &Folder::with_dungeon("victory = '\u{1b}[2J\u{9b}'").run("check d.toml", "", 1).err,
        &["d.toml:4:"],
    );
}

#[test]
fn a_file_of_the_wrong_kind_is_called_that() {
    let folder = Folder::with_dungeon("[rooms.a]");
    folder.run("arena", "save game.json\n", 0);
    folder.write("maze.txt", "0\n0\n");
    assert_has(
        &folder.run("dungeon game.json", "", 1).err,
        &["game.json is a saved game, not a dungeon file", "rpg-cli resume"],
    );
    assert_has(&folder.run("resume d.toml", "", 1).err, &["d.toml is a dungeon file, not a saved game"]);
    assert_has(&folder.run("check maze.txt", "", 1).err, &["maze.txt is a maze"]);
}

#[test]
fn a_save_keeps_its_name_outlives_its_dungeon_file_and_replays() {
    let folder = Folder::with_dungeon("rooms.a.exits.north = 'z'\nrooms.z.monsters = ['dragon']");
    let whole = folder.json("dungeon d.toml --seed 3", "n\n6\nSAVE My  Game.json\n1\n2\n");
    folder.write("game.json", &folder.read("My  Game.json"));
    folder.write("d.toml", "gone");
    assert_eq!(folder.json("resume game.json", "1\n2\n")[1..], whole[4..]);
    assert_has(&folder.run("replay game.json", "", 0).out, &["> north\n", "You hit the Dragon"]);
}

#[test]
fn a_save_of_a_game_that_is_not_played_here_is_called_what_it_is() {
    let folder = Folder::new();
    let fight = Playthrough::new(&Fight::new(Hero::default(), Troll).unwrap(), 1).to_json().unwrap();
    let maze = Playthrough::new(&"0\n0\n".parse::<Maze>().unwrap(), 1).to_json().unwrap();
    for (save, what) in [
        (fight.replace("\"troll\"", "\"ogre\""), "of a single fight"),
        (fight.replace("\"fight\"", "\"custom\""), "of a program's own game"),
        (fight, "of a single fight"),
        (maze, "of a maze"),
    ] {
        folder.write("game.json", &save);
        assert_has(&folder.run("resume game.json", "", 1).err, &[what]);
        assert_has(&folder.run("replay game.json", "", 1).err, &[what]);
    }
}

#[test]
fn a_replay_that_goes_elsewhere_fails_and_says_if_the_rules_differ() {
    let folder = Folder::new();
    folder.run("arena --seed 7", "a\nsave game.json\n", 0);
    let other_seed = folder.read("game.json").replace("\"7\"", "\"8\"");
    folder.write("game.json", &other_seed);
    assert_has(&folder.run("replay game.json", "", 1).err, &["does not arrive at the saved state"]);
    folder.write("game.json", &other_seed.replace("\"rules_version\": 3", "\"rules_version\": 0"));
    assert_has(&folder.run("replay game.json", "", 1).err, &["rules version 0"]);
    folder.run("resume game.json", "a\n", 0);
}

#[test]
fn a_save_that_fails_destroys_nothing_and_the_game_goes_on() {
    let folder = Folder::new();
    folder.write("notes.json", "{}");
    let replies = folder.run(
        "arena --seed 7 --json",
        "save notes.json\nsave no/game.json\nsave .\nsave\nsave g\nsave g\na\n",
        1,
    );
    let errors: Vec<_> = replies.out.lines().skip(1).map(|reply| reply.contains("\"error\":")).collect();
    assert_eq!(
        (errors, folder.read("notes.json")),
        (vec![true, true, true, true, false, false, false], "{}".into())
    );
}

#[cfg(unix)]
#[test]
fn a_full_disk_leaves_the_old_save_whole() {
    let folder = Folder::new();
    folder.run("arena", "save game.json\n", 0);
    let old = folder.read("game.json");
    let mut limited = assert_cmd::Command::new("sh");
    limited
        .args(["-c", "ulimit -f 1 && exec \"$0\" dungeon --seed 1", crate::PROGRAM])
        .current_dir(folder.0.path());
    let done = limited.write_stdin("save game.json\nnorth\n").assert().code(1);
    assert_has(&String::from_utf8_lossy(&done.get_output().stderr), &["Not saved: cannot write game.json"]);
    assert_has(&String::from_utf8_lossy(&done.get_output().stdout), &["Whispering Corridor"]);
    assert_eq!((folder.read("game.json"), folder.0.path().read_dir().unwrap().count()), (old, 1));
}

#[test]
fn a_save_replaces_no_dungeon_and_no_maze() {
    let folder = Folder::with_dungeon("rooms.a.exits.north = 'z'\n[rooms.z]");
    folder.write("maze.txt", "0\n0\n");
    let read = || ["d.toml", "maze.txt"].map(|name| folder.read(name));
    let before = read();
    let ran = folder.run("dungeon d.toml --seed 1", "save d.toml\nsave \"maze.txt\"\n", 1);
    assert_eq!((ran.err.matches("is not a saved game").count(), read()), (2, before));
}

#[test]
fn a_save_replaces_its_own_game_and_keeps_any_other() {
    let folder = Folder::with_dungeon("rooms.a.exits.north = 'z'\nrooms.z.monsters = ['troll']");
    folder.run("dungeon d.toml --seed 1", "save g\nn\nsave g\n", 0);
    folder.run("resume g", "attack\nsave g\n", 0);
    for (game, backup) in [
        ("dungeon d.toml --seed 2", "g.bak"),
        ("dungeon --seed 2 --json", "g.bak.2"),
        ("arena --seed 2", "g.bak.3"),
        ("arena --seed 3", "g.bak.4"),
    ] {
        let old = folder.read("g");
        let err = folder.run(game, "save g\nattack\nsave g\n", 0).err;
        assert_eq!((err, folder.read(backup)), (format!("The old g is kept as {backup}.\n"), old));
    }
}

#[test]
fn a_released_save_is_of_the_game_that_resumes_it() {
    let folder = Folder::new();
    for save in ["v1/saves/arena", "v1/saves/dungeon", "v2/saves/arena", "v2/saves/barrow"] {
        let fixture = format!("{}/../rpg-core/tests/fixtures/{save}.json", env!("CARGO_MANIFEST_DIR"));
        folder.write("g", &std::fs::read_to_string(fixture).unwrap());
        let ran = folder.run("resume g", "attack\nsave g\n", 0);
        assert_eq!((ran.out.contains("Saved."), ran.err.as_str()), (true, ""), "{save}");
    }
}

#[test]
fn a_map_replaces_a_map_and_keeps_notes() {
    let folder = Folder::with_dungeon("rooms.a.exits.north = 'z'\n[rooms.z]");
    folder.write("m", "Notes\n\n| room | visited |\n| cave | * |\n");
    assert_has(&folder.run("map d.toml -o m", "", 0).err, &["kept as m.bak"]);
    for command in ["map -o m", "map d.toml -o m", "map -o m.svg", "map d.toml -o m.svg"] {
        assert_eq!(folder.run(command, "", 0).err, "", "{command}");
    }
}

#[test]
fn hard_wrapped_prose_is_reflowed_and_stored_as_written() {
    let folder = Folder::with_dungeon(
        r#"victory = "won\nwon"
        hero = { description = "hero\nhero", skills = [{ name = "Zap", damage = 99, text = "zap\nzap" }] }
        rooms.a = { description = "room\nroom\n\nend", exits.north = "z", items = [{ name = "Orb", description = "orb\norb" }] }
        rooms.z = { effect = -1, effect_text = "ouch\nouch", monsters = [{ kind = "goblin", description = "imp\nimp" }] }"#,
    );
    let out = folder.run("dungeon d.toml --seed 1", "save g\ntake orb\nn\nuse zap\n", 0).out;
    assert_has(&out, &["won won", "hero hero", "zap zap", "room room\n\nend", "ouch ouch", "imp imp"]);
    assert_eq!(out.matches("orb orb").count(), out.matches("orb\n").count() - 1);
    assert_has(&folder.read("g"), &[r"room\nroom"]);
    assert_eq!(folder.json("resume g", "")[0]["state"]["room"]["description"], "room\nroom\n\nend");
}
