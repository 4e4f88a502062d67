//! What a monster can do beyond a blow, as data and in Rust.

use rpg_core::arena::{self, Arena};
use rpg_core::combat::{Fight, Hero};
use rpg_core::dungeon::{Dungeon, Room};
use rpg_core::monster::{Monster, Stats, Strike, Turn};
use rpg_core::{Playthrough, roll};

use crate::script::{battle, play, played};
use crate::support::dungeon;

#[test]
fn an_announced_move_comes_next_and_waits_out_a_stun() {
    let moves = "moves = [{ name = 'bite', damage = 'attack', weight = 3 }, { text = 'It rears.', then = 'Crush' }, { name = 'crush', damage = 9, weight = 0 }]";
    battle(
        "{ name = 'Sleep', stun = 1 }",
        moves,
        &[
            ("attack", "1 n", "You hit the Rat for 1. It rears. The Rat prepares crush!"),
            ("use #1", "", "You use Sleep. The Rat is stunned."),
            ("attack", "1", "You hit the Rat for 1. The Rat uses crush. The Rat hits you for 8."),
            ("attack", "1 y 3", "You hit the Rat for 1. The Rat uses bite. The Rat hits you for 2."),
        ],
    );
}

#[test]
fn a_monster_misses_drains_and_strikes_critically() {
    battle(
        "",
        "moves = [{ damage = 2, hit = 0.5, critical = 0.5, drain = true, heal = 1 }]",
        &[
            ("attack", "6 n", "You hit the Rat for 6. The Rat misses you. The Rat regains 1 HP."),
            (
                "attack",
                "6 y y",
                "You hit the Rat for 6. A critical blow! The Rat hits you for 3. The Rat regains 4 HP.",
            ),
        ],
    );
}

#[test]
fn poison_fells_the_monster_first_and_ends_with_the_battle() {
    battle(
        "{ name = 'Hex', poison = 20 }",
        "moves = [{ poison = 99 }]",
        &[(
            "use #1",
            "",
            "You use Hex. The Rat is poisoned (20). You are poisoned (99). Poison costs the Rat 20 HP. You have defeated the Rat!",
        )],
    );
}

#[test]
fn a_defeat_has_its_text_and_a_files_kind_hides_a_standard_one() {
    let dungeon = dungeon(
        "defeat = 'Dark.'\nmonsters.troll = { name = 'Grendel', proper = true, health = 9, attack = 1, moves = [{ poison = 100 }] }
        rooms = { a = { monsters = ['Troll'], exits.north = 'z' }, z = {} }",
    );
    played(
        &dungeon,
        &[
            ("north", "", "Grendel bars the way."),
            (
                "attack",
                "5",
                "You hit Grendel for 5. You are poisoned (100). Poison costs you 100 HP. You have been vanquished by Grendel. Dark. Game Over",
            ),
        ],
    );
}

/// Coils, and then bites.
struct Naga;

impl Monster for Naga {
    fn name(&self) -> &str {
        "Naga"
    }

    fn default_stats(&self) -> Stats {
        Stats::new(40, roll!("5"))
    }

    fn strike(&self, turn: &mut Turn<'_>) -> Strike {
        turn.remember(1 - turn.memory());
        if turn.memory() == 1 { Strike::no_blow().stunning() } else { Strike::hit(5).poisoning(2).stunning() }
    }

    fn regeneration(&self) -> u32 {
        3
    }

    fn announcement(&self, memory: u32) -> Option<&str> {
        (memory == 1).then_some("a bite")
    }
}

#[test]
fn a_rust_monster_poisons_stuns_once_regenerates_and_announces() {
    let round = [(
        "attack",
        "5",
        "You hit the Naga for 5. The Naga prepares a bite! You are stunned! The Naga hits you for 3. You are poisoned (2). The Naga regains 3 HP. Poison costs you 2 HP.",
    )];
    let mut fight = Fight::new(Hero::default(), Naga).unwrap();
    play(&mut fight, &round);
    assert_eq!((fight.hero().health(), fight.hero_poison(), fight.monster().health()), (95, 1, 38));
    let lair = Dungeon::builder("Lair").start("a").goal("a").room(Room::new("a").with_monster(Naga));
    assert_eq!(played(&lair.build().unwrap(), &round).battle(), Some(fight));
}

#[test]
fn an_arena_has_poison_stun_and_regeneration() {
    let mut play = Playthrough::new(&Arena::builder().boss(1, Naga).build().unwrap(), 1);
    let told: Vec<_> = play.apply(arena::Action::Attack).unwrap().iter().map(ToString::to_string).collect();
    let rest =
        ["You are stunned!", "The Naga hits you for 5.", "You are poisoned (2).", "The Naga regains 3 HP."];
    assert_eq!((&told[1..5], &*told[5]), (&rest.map(String::from)[..], "Poison costs you 2 HP."));
    assert_eq!((play.game().hero().health(), play.game().position().hero_poison()), (93, 1));

    let bestiary = rpg_core::monster::Bestiary::standard().with(Naga);
    let loaded = rpg_core::save::SavedGame::from_json(&play.to_json().unwrap(), &bestiary).unwrap();
    assert_eq!(loaded.into_arena().unwrap().game().position(), play.game().position());
}
