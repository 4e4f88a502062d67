//! What a battle does differently on a terminal.

use test_terminal::Terminal;

use crate::{Folder, PROGRAM, assert_has};

/// The rat takes three blows, and hits for 1.
const DEN: &str = "hero = { health = 9, attack = 5, defense = 0 }
    monsters.Rat = { health = 15, attack = 1 }
    rooms.a = { monsters = ['rat'], items = ['Rope'], exits = { north = 'z', south = 'pit' } }
    rooms.pit.name = 'The Pit'\n[rooms.z]";

fn play(folder: &Folder) -> Terminal {
    let mut game = Terminal::run(folder.0.path(), &[PROGRAM, "d.toml", "--seed", "1"]);
    game.prompts("> ");
    game
}

#[test]
fn a_key_too_many_is_held_back_once() {
    let folder = Folder::with_dungeon(DEN);
    for (key, way, beyond) in [("1", "north", "You win"), ("2", "south", "The Pit")] {
        let mut game = play(&folder);
        game.send(&format!("6\r1\r1\r{key}\r")).shows(&format!("{key} now means {way}")).prompts("> ");
        assert!(!game.screen().contents().contains(beyond));
        game.send(&format!("{key}\r")).shows(beyond);
    }
    play(&folder).send("6\r1\r1\rn\r").shows("You win");
}

#[test]
fn enter_attacks_again_until_the_battle_ends_and_a_round_is_short() {
    let folder = Folder::with_dungeon(DEN);
    let mut game = play(&folder);
    game.send("\r6\r").shows("10/15 HP").shows("Press Enter").prompts("> ");
    game.send("\r").shows(" 5/15 HP").prompts("> ");
    let screen = game.screen().contents();
    let round = screen.split_once("attack again.\n").unwrap().1;
    assert_eq!(round.lines().count(), 7, "{round}");
    assert!(!round.contains("Exits") && !round.contains("Rope"), "{round}");
    game.send("\r\r\rundo\r").shows("Undone: attack.");
}

#[test]
fn enter_stops_at_the_arenas_next_monster() {
    let folder = Folder::new();
    let mut game = Terminal::run(folder.0.path(), &[PROGRAM, "arena", "--seed", "1"]);
    game.shows("(A)ttack  (B)erserk").prompts("> ").send(&format!("a{}save game\r\x04", "\r".repeat(20)));
    assert_eq!(game.ends(), 0);
    let replay = folder.run("replay game", "", 0).out;
    assert!(replay.contains("You have defeated the Troll!"));
    assert!(replay.lines().last().unwrap().starts_with("You encounter"));
    assert_eq!(replay.matches("You encounter").count(), 2);
}

#[test]
fn an_enter_too_many_does_not_leave_a_lost_game() {
    let folder = Folder::with_dungeon(&DEN.replace("health = 9", "health = 2"));
    play(&folder).send("6\r\r\r\rundo\r").shows("Game Over").shows("Undone: attack.");
}

#[test]
fn a_pipe_has_none_of_this() {
    let folder = Folder::with_dungeon(DEN);
    let out = folder.run("dungeon d.toml", "6\n\n1\n1\n1\n", 0).out;
    assert_has(&out, &["> \n> 1\n", "You win"]);
    assert_eq!(out.matches("Exits").count(), 4);
    let replies = folder.json("dungeon d.toml", "6\n\n1\n1\n1\n");
    assert!(replies[2]["error"].is_string() && replies[5]["status"] == "won");
}
