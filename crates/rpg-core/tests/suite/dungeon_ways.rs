//! Escapes, the sorts of exit, and rolled effects.

use rpg_core::dungeon::{Command, Direction, Dungeon, Input};

use crate::script::{play, played};
use crate::support::dungeon;

fn warren(a: &str, b: &str) -> Dungeon {
    dungeon(&format!(
        "hero = {{ attack = 5, defense = 0, escapes = 2 }}
        monsters.Rat = {{ health = 5, attack = 1 }}
        monsters.Asp = {{ health = 9, attack = 2, moves = [{{ damage = 'attack', poison = 3, stun = 0.5 }}] }}
        rooms = {{ a = {{ {a} }}, b = {{ exits.north = 'z', {b} }}, z = {{}} }}"
    ))
}

#[test]
fn a_refusal_in_battle_mentions_fleeing_only_if_that_would_work() {
    let round = "You hit the Asp for 5. The Asp hits you for 2. You are poisoned (3). Poison costs you 3 HP.";
    for (exit, refusal) in [
        ("'b'", "You are in battle with the Asp until one of you falls, or you flee."),
        ("{ to = 'b', one_way = true }", "You are in battle with the Asp until one of you falls."),
    ] {
        played(
            &warren(&format!("exits.north = {exit}"), "monsters = ['asp']"),
            &[("north", "", "You are in: b."), ("attack", "n", round), ("north", "", refusal)],
        );
    }
}

#[test]
fn fleeing_takes_a_move_and_the_last_rooms_effect_and_the_living_recover() {
    let back = "You are in: a. This place hurts you: you lose 1 HP.";
    let mut game = played(
        &warren("effect = -1, exits.north = 'b'", "monsters = ['rat', 'rat', 'asp']"),
        &[
            ("flee", "", "There is nothing here to flee from."),
            ("north", "", "You are in: b."),
            ("attack #1", "", "You hit the Rat for 5. You have defeated the Rat!"),
            (
                "attack asp",
                "n",
                "You hit the Asp for 5. The Asp hits you for 2. You are poisoned (3). Poison costs you 3 HP.",
            ),
            (
                "flee",
                "y",
                &format!(
                    "You turn and run from the Asp. The Asp hits you for 2. You are poisoned (3). You are stunned! The Asp hits you for 2. {back}"
                ),
            ),
            ("north", "", "You are in: b."),
        ],
    );
    assert!(game.view().room.monsters.iter().map(|monster| monster.id).eq([1, 2]));
    assert!(game.fights().map(|fight| (fight.monster().health(), fight.hero_poison())).eq([(5, 0), (9, 0)]));
    play(
        &mut game,
        &[
            ("flee", "", &format!("You turn and run from the Rat. The Rat hits you for 1. {back}")),
            ("north", "", "You are in: b."),
            ("flee", "", "You have no escapes left."),
        ],
    );
}

#[test]
fn a_one_way_exit_leaves_no_way_back_and_its_name_can_be_typed() {
    let dungeon = warren("exits.east = { to = 'b', name = 'Down', one_way = true }", "monsters = ['rat']");
    let mut game = played(&dungeon, &[]);
    for line in ["down", "go DOWN", "east", "3"] {
        assert_eq!(game.interpret(line), Ok(Input::Command(Command::Go(Direction::East))));
    }
    play(
        &mut game,
        &[
            ("east", "", "You are in: b."),
            ("flee", "", "There is no way back to flee by."),
            ("west", "", "There is no exit to the west."),
        ],
    );
}

#[test]
fn a_secret_exit_is_found_by_a_search_of_a_cleared_room() {
    let dungeon = warren("monsters = ['rat'], exits.east = { to = 'b', name = 'crack', secret = true }", "");
    let mut game = played(
        &dungeon,
        &[
            ("east", "", "There is no exit to the east."),
            ("search", "", "You cannot search while the Rat lives."),
            ("attack", "", "You hit the Rat for 5. You have defeated the Rat!"),
        ],
    );
    assert!(game.interpret("crack").is_err() && game.exits_of(game.room()).next().is_none());
    play(
        &mut game,
        &[
            ("search", "", "You find a secret exit: crack."),
            ("search", "", "You search, and find nothing new."),
            ("east", "", "You are in: b."),
            ("search", "", "You search, and find nothing new."),
        ],
    );
}

#[test]
fn a_secret_exit_is_found_by_coming_in_by_it() {
    let dungeon = warren("exits.east = 'b'", "exits.west = { to = 'a', secret = true }");
    played(&dungeon, &[("east", "", "You are in: b."), ("west", "", "You are in: a.")]);
}

#[test]
fn an_effect_is_rolled_and_told_whenever_it_applies() {
    let dungeon = warren(
        "effect = '1d4', once = true, effect_text = 'Warm.', exits.east = 'b'",
        "effect = '-1d6+2', effect_text = 'Darts!'",
    );
    played(
        &dungeon,
        &[
            ("east", "8", "You are in: b. Darts! This place hurts you: you lose 8 HP."),
            ("west", "4", "You are in: a. Warm. This place heals you: you regain 4 HP."),
            ("east", "3", "You are in: b. Darts! This place hurts you: you lose 3 HP."),
            ("west", "", "You are in: a."),
        ],
    );
}
