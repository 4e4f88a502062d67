//! `generate`, and the menu's new dungeon.

use crate::{Folder, assert_has};

#[test]
fn a_file_passes_check_and_names_the_command_that_makes_it_again() {
    let folder = Folder::new();
    let ran = folder.run("generate --rooms 6 --win 0.7 --seed 5 -o new.toml", "", 0);
    assert_has(&ran.err, &["Wrote new.toml", "Best play wins"]);
    assert_has(&folder.run("check new.toml", "", 0).out, &["6 rooms", ": ok"]);
    let text = folder.read("new.toml");
    let command = text.lines().next().unwrap().strip_prefix("# Made by: rpg-cli ").unwrap();
    assert_eq!(folder.run(command, "", 0).out, text);
}

#[test]
fn a_request_out_of_range_is_bad_usage() {
    assert_has(&Folder::new().run("generate --rooms 31", "", 2).err, &["4 to 30 rooms"]);
    for win in ["80", "0", "-1", "nan"] {
        assert_has(&Folder::new().run(&format!("generate --win {win}"), "", 2).err, &["from 0.01 to 1"]);
    }
}

#[test]
fn a_save_is_replaced_only_by_force() {
    let folder = Folder::new();
    folder.run("arena --seed 1", "save game.json\n", 0);
    let command = "generate --rooms 4 --seed 1 -o game.json";
    assert_has(&folder.run(command, "", 1).err, &["is a saved game", "--force"]);
    folder.run(&format!("{command} --force"), "", 0);
    folder.run(command, "", 0);
}

#[test]
fn the_menu_says_how_to_keep_its_dungeon() {
    let ran = Folder::new().run("", "new\n", 0);
    assert_has(&ran.out, &["You are "]);
    assert_has(&ran.err, &["rpg-cli generate --seed "]);
}
