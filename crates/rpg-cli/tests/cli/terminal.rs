use test_terminal::Terminal;

use crate::{Folder, PROGRAM};

#[test]
fn a_terminal_has_colour_bars_completion_and_history() {
    let folder = Folder::new();
    let mut game = Terminal::run(folder.0.path(), &[PROGRAM, "dungeon", "--seed", "1"]);
    game.shows("████████████████████ 100/100 HP").prompts("> ");
    assert!(game.has_colour());
    game.send("take h\t").prompts("> take healing potion").send("\r").shows("115/115 HP").prompts("> ");
    game.send("\x1b[A").prompts("> take healing potion").send("\x15\x04");
    game.prompts("[y/n] ").send("n\r");
    assert_eq!(game.ends(), 0);
}

#[test]
fn no_color_is_obeyed_and_the_end_of_input_is_quiet() {
    let folder = Folder::new();
    let mut game = Terminal::run(folder.0.path(), &["env", "NO_COLOR=1", PROGRAM, "arena", "--seed", "1"]);
    assert!(!game.prompts("Your choice > ").has_colour());
    assert_eq!(game.send("\x04").prompts("[y/n] ").send("\x04").ends(), 0);
}

#[test]
fn quit_offers_to_save_until_it_has() {
    let folder = Folder::new();
    folder.write("arena-save.json", "another game");
    let mut game = Terminal::run(folder.0.path(), &[PROGRAM, "arena", "--seed", "1"]);
    game.prompts("Your choice > ")
        .send("quit\r")
        .prompts("[y/n] ")
        .send("y\r")
        .prompts("[arena-save-2.json]: ");
    game.send("no/such\r").shows("Not saved").prompts("[y/n] ").send("y\r").prompts(".json]: ").send("\r");
    assert_eq!(game.ends(), 0);
    folder.run("replay arena-save-2.json", "", 0);
}

#[test]
fn lines_typed_ahead_or_pasted_all_count() {
    let folder = Folder::new();
    let mut game = Terminal::run(folder.0.path(), &[PROGRAM, "arena", "--seed", "7"]);
    game.prompts("Your choice > ").send("m\rm\r").shows("MP: 1").prompts("Your choice > ");
    game.send("\x1b[200~undo\rm\rm\r\x1b[201~\r").shows("MP: 0").prompts("Your choice > ");
    assert_eq!(game.send("\x04").prompts("[y/n] ").send("\x04").ends(), 0);
}

#[test]
fn a_death_can_be_undone() {
    let folder = Folder::with_dungeon("rooms.a.exits.north = 'z'\nrooms.z.effect = -100");
    let mut game = Terminal::run(folder.0.path(), &[PROGRAM, "dungeon", "d.toml"]);
    game.prompts("> ")
        .send("n\r")
        .shows("Game Over")
        .prompts("leave > ")
        .send("undo\r")
        .shows("Undone: north.");
    assert_eq!(game.prompts("> ").send("\x04").prompts("[y/n] ").send("n\r").ends(), 0);
}

#[test]
fn the_name_of_an_exit_is_completed_once_it_is_known() {
    let folder = Folder::with_dungeon(crate::adventures::WELL);
    let mut game = Terminal::run(folder.0.path(), &[PROGRAM, "dungeon", "d.toml"]);
    game.prompts("> ").send("cr\tx").prompts("> crx").send("\x15sea\t").prompts("> search").send("\r");
    game.shows("You find a secret exit").prompts("> ").send("cr\t").prompts("> crawlway");
    assert_eq!(game.send("\x15\x04").prompts("[y/n] ").send("n\r").ends(), 0);
}
