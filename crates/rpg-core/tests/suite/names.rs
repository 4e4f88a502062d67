//! Matching names, labels, and `examine`.

use std::collections::BTreeSet;

use proptest::prelude::*;
use rpg_core::dice::SeededDice;
use rpg_core::dungeon::{Command, Direction, Dungeon, DungeonGame, Input, Item, Label, Refusal, Room, Thing};
use rpg_core::monster::{Foe, Goblin, Move};
use rpg_core::{Game, Setup};

use crate::support::{dungeon, seeded};

fn start(room: Room) -> DungeonGame {
    let builder = Dungeon::builder("Trial").start("a").goal("z").room(Room::new("z"));
    builder.room(room.with_exit(Direction::North, "z")).build().unwrap().start(&mut SeededDice::new(1))
}

fn with_items(names: &[&str]) -> DungeonGame {
    start(names.iter().fold(Room::new("a"), |room, &name| room.with_item(Item::new(name))))
}

fn with_monsters(names: &[&str]) -> DungeonGame {
    start(
        names.iter().fold(Room::new("a"), |room, &name| room.with_monster(Foe::new(Goblin).with_name(name))),
    )
}

/// An item and a monster of each name, with a usable item of each already carried.
fn with_all(names: &[&str]) -> DungeonGame {
    let mut game = start(names.iter().zip(1..).fold(Room::new("a"), |room, (&name, poison)| {
        room.with_item(Item::new(name).with_use(Move::new("").with_poison(poison)))
            .with_monster(Foe::new(Goblin).with_name(name))
    }));
    game.apply(Command::TakeAll, &mut SeededDice::new(1)).unwrap();
    game
}

/// The command by places that a line comes to, or `which` or `no`.
fn outcome(game: &DungeonGame, line: &str) -> String {
    let Ok(Input::Command(command)) = game.interpret(line) else { return "no".into() };
    match game.clone().apply(command.clone(), &mut SeededDice::new(1)) {
        Ok(_) => game.resolved_command(&command).unwrap_or(command).to_string(),
        Err(Refusal::Ambiguous { .. }) => "which".into(),
        Err(_) => "no".into(),
    }
}

#[track_caller]
fn check(names: &[&str], typed: &str, wanted: &str) {
    let games = [("take", with_items(names)), ("attack", with_monsters(names))];
    for (verb, game) in games {
        let got = outcome(&game, &format!("{verb} {typed}"));
        assert_eq!(got.trim_start_matches(verb).trim(), wanted, "`{verb} {typed}` among {names:?}");
    }
    let got = outcome(&with_all(names), &format!("use {typed} on #1"));
    assert_eq!(
        got.trim_start_matches("use ").trim_end_matches(" on #1"),
        wanted,
        "`use {typed}` among {names:?}"
    );
}

#[test]
fn a_name_matches_however_it_is_typed() {
    for (name, typed) in [
        ("Miller’s Key", "miller's key"),
        ("Miller's Key", "millers key"),
        ("Half-Orc’s Axe", "half orcs axe"),
        ("“Lucky” Coin", "\"lucky\""),
        ("L’Épée", "epee"),
        ("E\u{301}pe\u{301}e", "épée"),
        ("Straße", "STRASSE"),
        ("ΟΔΌΣ", "οδος"),
        ("İksir", "iksir"),
        ("Ｆｉｎｅ Ⅳ", "ﬁne iv"),
        ("Smørbrød", "smorbrod"),
        ("Tal\u{ad}isman", "talisman"),
        ("Grey Eye", "eye"),
        ("Coin", "a coin"),
        ("An Apple", "the apple"),
        ("The", "the"),
        ("???", "the ？？？"),
        ("The ???", "???"),
        ("🗝\u{fe0f}", "🗝"),
        ("かぎ", "かき\u{3099}"),
        ("Ёж", "еж"),
        ("مِفْتَاح", "مفتاح"),
        ("Frog on a Stick!", "frog on a stick"),
        ("Orb (cracked)", "the cracked orb"),
        ("Potion of Healing", "healing potion"),
    ] {
        check(&["Rope", name], typed, "#2");
    }
}

#[test]
fn another_word_does_not_match() {
    for (name, typed) in [
        ("かぎ", "かき"),
        ("काल", "कल"),
        ("ข้าว", "ขาว"),
        ("Мой", "мои"),
        ("???", "!!!"),
        ("🗝", "💎"),
        ("Key 1.5", "key 15"),
        ("Monkey", "key"),
        ("Coin", "a"),
        ("Orb (cracked)", "orb orb"),
        ("Orb (cracked)", "whole orb"),
    ] {
        check(&["Rope", name], typed, "no");
    }
}

#[test]
fn the_nearest_name_wins_and_equals_are_asked_about() {
    for (names, typed, wanted) in [
        (&["Grib the Bold", "Grib, Son of Grob"][..], "grib", "which"),
        (&["Grib the Bold", "Grib’s Dog"], "grib", "which"),
        (&["Grib the Bold", "Grib, Son of Grob"], "grib 2", "#2"),
        (&["Grib the Bold", "Grib"], "grib", "#2"),
        (&["Key", "The Key"], "the key", "#2"),
        (&["The Key", "Key"], "key", "#2"),
        (&["A Key", "B Key"], "key", "which"),
        (&["Resume", "Résumé"], "re\u{301}sume\u{301}", "#2"),
        (&["Résumé", "Resume"], "resume", "#2"),
        (&["Résumé", "Resumé"], "resume", "which"),
        (&["Potion", "Potion", "Potion 2"], "potion 2", "#3"),
        (&["Potion", "potion", "Potion 2"], "potion", "which"),
        (&["Orb, Cracked", "Old Cracked Orb"], "cracked orb", "#2"),
        (&["Key #2", "Key #1"], "key 2", "#1"),
        (&["+1 Sword", "-1 Sword"], "1 sword", "which"),
        (&["+1 Sword", "-1 Sword"], "-1 sword", "#2"),
    ] {
        check(names, typed, wanted);
    }
}

#[test]
fn nothing_is_asked_among_things_that_are_alike() {
    let text = "rooms.z = {}\nhero.skills = [{ name = 'Jab', damage = 1 }]\n[rooms.a]\nexits.north = 'z'
        items = ['Rope', 'Coin', 'Coin', 'Gem', { name = 'Gem', attack = 1 }]
        monsters = ['goblin', 'goblin', 'troll', { kind = 'troll', drops = ['Gem'] }]";
    let game = dungeon(text).start(&mut SeededDice::new(1));
    for (line, wanted) in [
        ("take coin", "take #2"),
        ("take gem", "which"),
        ("attack goblin", "attack #1"),
        ("use jab on goblin", "use #1 on #1"),
        ("attack troll", "which"),
    ] {
        assert_eq!(outcome(&game, line), wanted, "{line}");
    }
}

#[test]
fn several_things_are_taken_at_once() {
    let game =
        with_items(&["Sword", "Rope", "Salt and Pepper", "Coin", "Coin", "Everything Bagel", "Old Rope"]);
    for (line, wanted) in [
        ("take rope and sword", "take #1 and #2"),
        ("take salt and pepper", "take #3"),
        ("take the sword, salt and pepper, and a coin", "take #1 and #3 and #4"),
        ("take coin and coin", "take #4 and #5"),
        ("take #2 and #1", "take #1 and #2"),
        ("take all except rope and coin", "take #1 and #3 and #6 and #7"),
        ("take everything", "take #1 and #2 and #3 and #4 and #5 and #6 and #7"),
        ("take sword and lamp", "no"),
        ("take all but lamp", "no"),
    ] {
        assert_eq!(outcome(&game, line), wanted, "{line}");
    }
    let refusal = |game: &DungeonGame, line: &str| {
        game.clone().apply(line.parse().unwrap(), &mut SeededDice::new(1)).unwrap_err().to_string()
    };
    assert_eq!(refusal(&game, "take sword and lamp"), "There is no `lamp` here.");
    let keys = with_items(&["Rope", "Red Key", "Old Key"]);
    assert_eq!(
        refusal(&keys, "take rope, key"),
        "Which one? Say `take rope and red key` or `take rope and old key`."
    );
    assert_eq!(refusal(&keys, "take all except key and rope"), "That leaves nothing to take.");
}

#[test]
fn two_commands_on_a_line_are_called_that() {
    let game = with_items(&["Sword", "Map", "Hit and Run"]);
    for (line, first, second) in [
        ("take sword and go north", "take sword", "go north"),
        ("north, then attack", "north", "attack"),
        ("n; e; s", "n", "e; s"),
        ("look and north", "look", "north"),
        ("heal north", "heal", "north"),
    ] {
        let wanted = format!("That is two commands, `{first}` and `{second}`. Give one on each line.");
        assert_eq!(game.interpret(line).unwrap_err().to_string(), wanted);
    }
    for line in ["take sword and map", "take hit and run", "take sword and a lamp", "take torn map"] {
        assert!(game.interpret(line).is_ok(), "{line}");
    }
    assert!("a and b".parse::<rpg_core::arena::Action>().unwrap_err().to_string().contains("two commands"));
}

#[test]
fn a_door_tells_of_the_locks_here() {
    let text = "rooms.z = {}\nrooms.b.items = ['Bone']\nrooms.a.exits = { north = { to = 'z', key = 'Bone' }, east = 'b' }";
    let game = dungeon(text).start(&mut SeededDice::new(1));
    for line in
        ["open door", "unlock the door with bone", "x door", "open", "unlock north", "open north door"]
    {
        assert_eq!(game.interpret(line), Ok(Input::Examine(vec![Thing::Exit(Direction::North)])), "{line}");
    }
    assert_eq!(hall().interpret("open door"), Ok(Input::Exits));
}

#[test]
fn numbers_pass_over_the_names_of_other_things() {
    let game = with_items(&["Potion 2", "Potion", "potion", "Épée", "E\u{301}pe\u{301}e", "Epee", "All"]);
    let labels: Vec<_> = game.item_labels().iter().map(Label::to_string).collect();
    assert_eq!(
        labels,
        ["Potion 2", "Potion 1", "potion 3", "Épée 1", "E\u{301}pe\u{301}e 2", "Epee", "All 1"]
    );
}

#[test]
fn an_answer_names_one_choice_or_none() {
    let choices = ["use jab on grib the bold", "use jab on grib, son of grob", "use jab on jab"];
    let choices: Vec<Command> = choices.iter().map(|line| line.parse().unwrap()).collect();
    for (answer, wanted) in
        [("grib", None), ("Grib Son", Some(1)), ("jab", Some(2)), ("north", None), ("", None)]
    {
        assert_eq!(Command::named_by(&choices, answer), wanted.map(|at| &choices[at]), "{answer}");
    }
}

fn hall() -> DungeonGame {
    let text = "hero = { name = 'Ysolde', skills = [{ name = 'Sleep', stun = 0.5 }] }
        rooms.z = {}\n[rooms.a]\nname = 'Troll Hall'\nmonsters = ['troll', 'goblin', 'goblin']
        items = [{ name = 'Tonic', use = { heal = 1 } }, { name = 'Tonic', use = { heal = 1 } }, 'Rope']
        exits.north = { to = 'z', name = 'The Old Gate' }\nexits.east = { to = 'z', name = 'Gate, Côté Est' }
        exits.west = { to = 'z', name = 'Crack', secret = true }";
    dungeon(text).start(&mut SeededDice::new(1))
}

#[test]
fn exits_go_by_their_names_in_the_same_way() {
    let game = hall();
    for (line, side) in [("old gate", Direction::North), ("go to the gate cote est", Direction::East)] {
        assert_eq!(game.interpret(line), Ok(Input::Command(Command::Go(side))));
    }
    let question = game.interpret("go gate").unwrap_err().to_string();
    assert_eq!(question, "Which one? Say `the old gate` or `gate, côté est`.");
}

#[test]
fn examine_finds_what_is_in_sight() {
    let mut game = hall();
    for line in ["take tonic 1", "take tonic"] {
        game.apply(line.parse().unwrap(), &mut SeededDice::new(1)).unwrap();
    }
    for (line, things) in [
        ("examine troll", &[Thing::Monster(0)][..]),
        ("x goblin 2", &[Thing::Monster(2)]),
        ("x goblin", &[Thing::Monster(1), Thing::Monster(2)]),
        ("look at the rope", &[Thing::Item(0)]),
        ("l tonic", &[Thing::Carried(0)]),
        ("x sleep", &[Thing::Move(0)]),
        ("x old gate", &[Thing::Exit(Direction::North)]),
        ("look e", &[Thing::Exit(Direction::East)]),
        ("x me", &[Thing::Hero]),
        ("X Ysolde", &[Thing::Hero]),
    ] {
        assert_eq!(game.interpret(line), Ok(Input::Examine(things.into())), "{line}");
    }
    for line in ["x", "look", "look around", "examine room", "look at troll hall"] {
        assert_eq!(game.interpret(line), Ok(Input::Look), "{line}");
    }
    assert_eq!(["inv", "exits"].map(|line| game.interpret(line)), [Ok(Input::Inventory), Ok(Input::Exits)]);
    for hidden in ["crack", "west"] {
        let error = game.interpret(&format!("x {hidden}")).unwrap_err();
        assert_eq!(error.to_string(), format!("There is no `{hidden}` here."));
    }
}

#[test]
fn shortcuts_are_the_keys_that_work_now() {
    let mut game = hall();
    let keys = |game: &DungeonGame| game.shortcuts().iter().map(|each| each.key).collect::<String>();
    assert_eq!(keys(&game), "5689");
    game.apply("attack troll".parse().unwrap(), &mut SeededDice::new(1)).unwrap();
    assert_eq!(keys(&game), "1289");
}

fn awkward_name() -> impl Strategy<Value = String> {
    let words =
        ["Rat", "rat", "Rät", "Ra\u{308}t", "The", "1", "2", "#2", "all", "and", "on", "?", "\u{200b}"];
    prop::collection::vec(prop::sample::select(words.to_vec()), 1..3).prop_map(|words| words.join(" "))
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn each_label_and_each_legal_line_picks_its_own_thing(names in prop::collection::vec(awkward_name(), 1..9)) {
        let names: Vec<_> = names.iter().map(String::as_str).collect();
        let (floor, armed) = (with_items(&names), with_all(&names));
        let lists = [
            (&floor, "take", "", floor.item_labels()),
            (&armed, "attack", "", armed.monster_labels()),
            (&armed, "use #1 on", "", armed.monster_labels()),
            (&armed, "use", " on #1", armed.move_labels()),
        ];
        for (game, verb, target, labels) in lists {
            for (place, label) in (1..).zip(labels) {
                let line = format!("{verb} {label}{target}");
                prop_assert_eq!(outcome(game, &line), format!("{verb} #{place}{target}"), "{}", line);
            }
        }
        for game in [floor, armed] {
            let outcomes: BTreeSet<_> = game.legal().iter().map(|line| outcome(&game, &line.to_string())).collect();
            prop_assert!(outcomes.len() == game.legal().len() && !outcomes.contains("no") && !outcomes.contains("which"));
        }
    }
}
