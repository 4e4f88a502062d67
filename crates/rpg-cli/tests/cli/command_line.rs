//! Commands that say less than they might, and those that the program prints.

use crate::{Folder, assert_has};

#[test]
fn a_file_alone_is_played_resumed_or_sent_to_the_other_program() {
    let folder = Folder::with_dungeon("rooms.a.exits.north = 'z'\n[rooms.z]");
    let played = folder.json("dungeon d.toml --seed 1", "save game\nn\n");
    assert_eq!(folder.json("d.toml --seed 1", "save game\nn\n"), played);
    assert_eq!(folder.json("--seed 1 d.toml", "n\n")[1], played[2]);
    assert_eq!(folder.json("game", "n\n")[1], played[2]);
    assert_has(&folder.run("game --seed 1", "", 2).err, &["its own seed"]);

    folder.write("maze.txt", "0\n0\n");
    assert_has(&folder.run("maze.txt", "", 1).err, &["maze-cli play maze.txt"]);
    folder.write("bad.toml", "titel = 'T'");
    assert_has(&folder.run("bad.toml", "", 1).err, &["bad.toml:1:"]);
    assert_has(&folder.run("gone.toml", "", 1).err, &["cannot read gone.toml"]);
    assert_has(&folder.run("d.toml --sed 1", "", 2).err, &["--seed"]);
}

#[test]
fn a_misspelt_command_is_no_file_and_a_file_hides_no_command() {
    let folder = Folder::with_dungeon("rooms.a.exits.north = 'z'\n[rooms.z]");
    for line in ["dungoen", "dungoen d.toml", "dungoen --seed 1"] {
        assert_has(&folder.run(line, "", 2).err, &["similar subcommand", "'dungeon'"]);
    }
    folder.write("map", &folder.read("d.toml"));
    folder.run("map --json", "", 2);
}

#[test]
fn simulate_needs_no_count() {
    assert_eq!(Folder::new().json("simulate arena --policy attack", "")[0]["games"], 10_000);
}

#[test]
fn the_arena_takes_the_dungeons_words() {
    let folder = Folder::new();
    let [usual, borrowed] =
        ["run\nmagic\n", "Flee\nheal\n"].map(|lines| folder.json("arena --seed 7", lines));
    assert_eq!(borrowed, usual);
}

#[cfg(unix)]
#[test]
fn a_shell_can_run_the_advice_to_resume() {
    let folder = Folder::new();
    for name in ["Bob's Game.json", "\"my game\"", "-x", "-", "$HOME `x` *;!#.json", "a\"b\\c", "~x", "Épée"]
    {
        let replies = folder.json("arena --seed 7", &format!("m\nsave {name}\n"));
        let file = replies[2]["text"].as_str().unwrap().split_once("rpg-cli resume").unwrap().1;
        let mut shell = assert_cmd::Command::new("sh");
        shell.args(["-c", &format!("\"$0\" resume{file}"), crate::PROGRAM]).current_dir(folder.0.path());
        assert_has(&String::from_utf8_lossy(&shell.assert().success().get_output().stdout), &["MP: 2"]);
    }
}

#[test]
fn usage_is_not_coloured_in_a_pipe_even_by_force() {
    for arguments in [&["--help"][..], &["arena", "--help"], &["--nonsense"], &["a.txt", "--nonsense"]] {
        let mut command = assert_cmd::Command::new(crate::PROGRAM);
        let output = command.env("CLICOLOR_FORCE", "1").args(arguments).output().unwrap();
        let printed = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
        assert!(printed.contains("Usage:") && !printed.contains('\x1b'), "{printed}");
    }
}
