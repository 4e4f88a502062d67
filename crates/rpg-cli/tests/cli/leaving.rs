//! Saving from a terminal, Ctrl-C and signals.

use std::process::Command;

use test_terminal::Terminal;

use crate::{Folder, PROGRAM};

fn arena(folder: &Folder) -> Terminal {
    let home = format!("HOME={}", folder.0.path().join("my home").display());
    let mut game = Terminal::run(folder.0.path(), &["env", &home, PROGRAM, "arena", "--seed", "1"]);
    game.prompts("Your choice > ");
    game
}

fn signal(game: &Terminal, name: &str) {
    let kill = format!("kill -s {name} {}", game.process_id());
    assert!(Command::new("sh").args(["-c", &kill]).status().unwrap().success());
}

#[test]
fn tab_completes_a_file_as_save_reads_it() {
    let folder = Folder::new();
    std::fs::create_dir(folder.0.path().join("my home")).unwrap();
    let mut game = arena(&folder);
    for (typed, completed, file) in [
        ("\"my g", "\"my game.json\"", "my game.json"),
        ("'my g", "'my game.json'", "my game.json"),
        ("my g", "my game.json", "my game.json"),
        ("Bob's ", "Bob's $5 (old).json", "Bob's $5 (old).json"),
        ("my h\tk", "my home/kept one", "my home/kept one"),
        ("~\tkept o", "~/kept one", "my home/kept one"),
        ("\"~/k", "\"~/kept one\"", "my home/kept one"),
    ] {
        folder.write(file, "");
        game.send(&format!("save {typed}\t")).prompts(&format!("> save {completed}"));
        game.send("\r").prompts("Your choice > ");
        assert!(folder.read(file).contains("rules_version"), "{typed}");
    }
}

#[test]
fn ctrl_c_offers_to_save_or_to_play_on() {
    let folder = Folder::new();
    folder.write("old game", "");
    let mut game = arena(&folder);
    game.send("\x03").prompts("[y/n] ").send("back\r").prompts("Your choice > ");
    game.send("m\r").shows("MP: 2").prompts("> ").send("att\x03").prompts("[y/n] ").send("y\r");
    game.prompts(".json]: ").send("old g\t\r").shows("rpg-cli resume 'old game'");
    assert_eq!(game.ends(), 0);
    assert!(folder.read("old game").contains("magic"));

    assert_eq!(arena(&folder).send("\x03").prompts("[y/n] ").send("\x03").ends(), 0);
    assert_eq!(arena(&folder).send("save new\r").shows("Saved").prompts("> ").send("\x03").ends(), 0);
}

#[test]
fn ctrl_c_during_a_hint_offers_to_save_too() {
    let folder = Folder::new();
    let mut game = Terminal::run(folder.0.path(), &[PROGRAM]);
    game.prompts("> ").send("hotel\r").shows("Exits").prompts("> ").send("\x0chint").prompts("> hint");
    let (row, _) = game.screen().cursor_position();
    game.send("\r").until("the next line", |screen| screen.cursor_position().0 != row).send("\x03");
    assert_eq!(game.prompts("[y/n] ").send("n\r").ends(), 0);
}

#[test]
fn a_resize_after_ctrl_v_keeps_the_game_and_the_line() {
    let folder = Folder::new();
    let mut game = arena(&folder);
    game.send("mag\x16").prompts("> mag");
    // A resize counts only once the editor is waiting for the next key, which cannot be seen from here.
    (60..80).for_each(|columns| {
        game.resize(columns, 24);
        signal(&game, "WINCH");
    });
    game.send("ic\r").shows("MP: 2");
}

#[test]
fn a_signal_leaves_the_terminal_as_it_was() {
    let folder = Folder::new();
    for name in ["TERM", "HUP", "QUIT"] {
        let mut game = arena(&folder);
        signal(&game, name);
        assert_ne!(game.ends(), 0);
        assert!(!game.screen().bracketed_paste());
    }
}

#[cfg(target_os = "linux")]
#[test]
fn an_ignored_signal_stays_ignored() {
    let folder = Folder::new();
    let mut game = Terminal::run(folder.0.path(), &["sh", "-c", "trap '' HUP; exec \"$0\" arena", PROGRAM]);
    signal(game.prompts("> "), "HUP");
    assert_eq!(
        game.send("m\r").shows("MP: 2").prompts("> ").send("\x04").prompts("[y/n] ").send("n\r").ends(),
        0
    );
}

#[test]
fn ctrl_d_asks_as_quit_does_and_a_closed_terminal_ends_the_game() {
    let folder = Folder::new();
    let mut game = arena(&folder);
    game.send("\x04").prompts("[y/n] ").send("back\r").prompts("Your choice > ");
    game.send("\x04").prompts("[y/n] ").send("y\r").prompts(".json]: ").send("kept\r");
    assert_eq!((game.ends(), folder.read("kept").contains("rules_version")), (0, true));

    for steps in [&[("Your choice > ", "")][..], &[("Your choice > ", "\x04"), ("[y/n] ", "")]] {
        let command = ["sh", "-c", "trap '' HUP; \"$0\" arena; echo $? >status", PROGRAM];
        test_terminal::close_after(folder.0.path(), &command, steps);
        assert_eq!(folder.read("status"), "0\n");
    }
}

#[test]
fn a_terminal_is_asked_before_another_games_save_is_replaced() {
    let folder = Folder::new();
    folder.run("arena --seed 2", "save g\n", 0);
    let old = folder.read("g");
    let mut game = arena(&folder);
    game.send("save g\r").prompts("Replace g? [y/N] ").send("\r").shows("g was left as it is").prompts("> ");
    assert_eq!(folder.read("g"), old);
    game.send("quit\r").prompts("[y/n] ").send("save g\r").prompts("[y/N] ").send("y\r").shows("Saved");
    assert_eq!((game.ends(), folder.0.path().read_dir().unwrap().count()), (0, 1));
    assert_ne!(folder.read("g"), old);
}
