use rpg_core::dice::ScriptedDice;
use rpg_core::dungeon::{Command, Direction, Dungeon, DungeonGame, Input, Item, Pick, Room};
use rpg_core::monster::{Foe, Goblin};
use rpg_core::{Game, Setup, Status};

use crate::support::dungeon;

/// Plays lines with no dice but `dice`, and checks all that each one says.
#[track_caller]
fn check(rest: &str, mut dice: ScriptedDice, steps: &[(&str, &str)]) -> DungeonGame {
    let mut game = dungeon(rest).start(&mut dice);
    for (line, wanted) in steps {
        let Ok(Input::Command(command)) = game.interpret(line) else { panic!("{line} is not a command") };
        let told = match game.apply(command, &mut dice) {
            Ok(events) => events.iter().map(ToString::to_string).collect::<Vec<_>>().join(" "),
            Err(refusal) => refusal.to_string(),
        };
        assert_eq!(told, *wanted, "after `{line}`");
    }
    assert_eq!(dice.remaining(), 0);
    game
}

#[test]
fn a_lock_needs_its_key_from_either_side() {
    let game = check(
        "rooms.a.items = ['Brass Key']\nrooms.z.exits.south = { to = 'a', key = 'brass  KEY' }",
        ScriptedDice::default(),
        &[
            ("north", "The door is locked. You need the Brass Key."),
            ("2", "There is no exit to the south."),
            ("take kye", "There is no `kye` here."),
            ("take bras key", "There is no `bras key` here; did you mean `brass key`?"),
            ("TAKE key", "You take the Brass Key."),
            ("5", "There is nothing here to take."),
            ("go n", "The Brass Key opens the door. You are in: z. You win!"),
            ("s", "The game is over."),
        ],
    );
    assert_eq!(game.status(), Status::Won);
}

#[test]
fn a_battle_allows_only_its_own_moves() {
    check(
        "hero.attack = 6
         rooms.a.items = ['Rope']
         rooms.a.monsters = [{ kind = 'dragon', health = 7, attack = 9 }, { kind = 'dragon', health = 12, attack = 5 }]
         rooms.a.exits.north = 'z'\n[rooms.z]",
        ScriptedDice::default(),
        &[
            ("1", "The Dragon bars the way."),
            ("6", "Which one? Say `attack dragon 1` or `attack dragon 2`."),
            ("attack dragon 2", "You hit the Dragon for 6. The Dragon hits you for 3."),
            ("3", "You are in battle with the Dragon until one of you falls."),
            ("5", "You are in battle with the Dragon until one of you falls."),
            ("attack dragon 1", "You are in battle with the Dragon until one of you falls."),
            ("2", "You bind your wounds and regain 3 HP. The Dragon hits you for 3."),
            ("1", "You hit the Dragon for 6. You have defeated the Dragon!"),
            ("7", "You bind your wounds and regain 3 HP."),
            ("7", "You are already at full health."),
            ("5", "You take the Rope."),
            ("6", "You hit the Dragon for 6. The Dragon hits you for 7."),
            ("attack dragon", "You hit the Dragon for 6. You have defeated the Dragon!"),
            ("6", "There is nothing here to attack."),
        ],
    );
}

#[test]
fn articles_are_neither_doubled_nor_in_the_way() {
    check(
        "hero.attack = 10\nrooms.a = { items = ['The Crown', 'Rope'], exits.north = 'z' }
         rooms.z.monsters = [{ kind = 'goblin', name = 'The Rat King' }]",
        ScriptedDice::default(),
        &[
            ("pick up the rope", "You take the Rope."),
            ("take the crown", "You take the Crown."),
            ("n", "You are in: z."),
            ("kill the goblin", "You hit the Rat King for 10. You have defeated the Rat King! You win!"),
        ],
    );
}

#[test]
fn effects_ignore_defense_and_can_kill() {
    check(
        "hero.defense = 50
         rooms.a = { effect = 5, once = true, exits = { east = 'pit', north = 'z' } }
         rooms.pit.effect = -40\n[rooms.z]",
        ScriptedDice::default(),
        &[
            ("e", "You are in: pit. This place hurts you: you lose 40 HP."),
            ("w", "You are in: a. This place heals you: you regain 5 HP."),
            ("e", "You are in: pit. This place hurts you: you lose 40 HP."),
            ("w", "You are in: a."),
            ("e", "You are in: pit. This place hurts you: you lose 40 HP. Game Over"),
        ],
    );
}

#[test]
fn loot_is_rolled_once_and_boosts_apply_when_taken() {
    let game = check(
        "loot = ['Stone', { name = 'Relic', health = 9, attack = 2, defense = 1 }]
         rooms.a = { loot = 0.5, exits = { east = 'b', north = 'z' } }
         rooms.b.loot = 0.25\n[rooms.z]",
        ScriptedDice::default().then_chance(false).then_chance(true).then_rolls([1]),
        &[
            ("e", "You are in: b. Something catches your eye: Relic."),
            ("w", "You are in: a."),
            ("e", "You are in: b."),
            ("take all", "You take the Relic (+9 health, +2 attack, +1 defense)."),
        ],
    );
    let hero = game.hero();
    assert_eq!(
        (hero.health(), hero.max_health(), hero.attack().to_string(), hero.defense()),
        (109, 109, "2d6+5".into(), 3)
    );
}

#[test]
fn boosts_stop_short_of_overflow() {
    let relic = Item::new("Relic").with_health(1_000_000).with_attack(1_000_000).with_defense(1_000_000);
    let hoard = (0..5000).fold(Room::new("a").with_monster(Goblin), |room, _| room.with_item(relic.clone()));
    let mut dice = rpg_core::dice::SeededDice::new(1);
    let mut game =
        Dungeon::builder("Hoard").start("a").goal("a").room(hoard).build().unwrap().start(&mut dice);
    game.apply(Command::TakeAll, &mut dice).unwrap();
    assert_eq!([game.hero().health(), game.hero().attack().most(), game.hero().defense()], [u32::MAX; 3]);
    game.apply(Command::Attack(Pick::Only), &mut dice).unwrap();
    assert_eq!(game.status(), Status::Won);
}

#[test]
fn code_and_a_file_build_the_same_dungeon() {
    let text = "rooms.a = { items = ['Key'], exits.north = { to = 'z', key = 'Key' } }\nrooms.z.monsters = ['goblin']";
    let built = Dungeon::builder("Trial")
        .start("a")
        .goal("z")
        .room(Room::new("a").with_item(Item::new("Key")))
        .room(Room::new("z").with_monster(Goblin).with_locked_exit(Direction::South, "a", "Key"));
    assert_eq!(built.build().unwrap(), dungeon(text));
}

#[test]
fn the_builder_lists_every_fault() {
    let room =
        Room::new("a").with_monster(Foe::new(Goblin).with_health(0)).with_exit(Direction::East, "nowhere");
    let faults = Dungeon::builder("Trial").start("a").room(room).room(Room::new("a")).build().unwrap_err();
    assert_eq!(
        faults.to_string(),
        "room `a`: health must be from 1 to 1000000, not 0\nthe dungeon has no goal\n\
         there are two rooms called `a`\neast of `a` is an unknown room, `nowhere`"
    );
}

#[test]
fn the_built_in_dungeon_has_what_the_rules_list() {
    let dungeon = Dungeon::classic();
    let kinds: Vec<_> = dungeon.rooms().iter().flat_map(Room::monsters).map(Foe::kind).collect();
    assert_eq!(kinds, ["goblin", "troll", "frost-queen", "sahur", "wizard"]);
    let items: Vec<_> = dungeon.rooms().iter().flat_map(Room::items).map(Item::name).collect();
    assert!(["Magic Amulet", "Healing Potion", "Iron Sword"].iter().all(|item| items.contains(item)));
    assert_eq!(
        (dungeon.rooms().len(), dungeon.goal_room().monsters().len(), dungeon.warnings()),
        (6, 2, &[][..])
    );
}
