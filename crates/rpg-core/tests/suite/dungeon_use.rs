//! `use`, drops and stable ids in a dungeon.

use rpg_core::Game;
use rpg_core::dungeon::Dungeon;

use crate::script::{play, played};
use crate::support::dungeon;

fn den(skills: &str, items: &str, monsters: &str) -> Dungeon {
    dungeon(&format!(
        "hero = {{ health = 30, starting_health = 20, attack = 5, defense = 0, skills = [{skills}] }}
        monsters.Rat = {{ health = 5, attack = 1 }}
        rooms = {{ a = {{ items = [{items}], monsters = [{monsters}], exits.north = 'z' }}, z = {{}} }}"
    ))
}

#[test]
fn outside_a_battle_a_heal_is_free_an_aimed_move_begins_one_and_the_rest_are_refused() {
    let skills = "{ name = 'Mend', heal = 2 }, { name = 'Jab', damage = 1 }, { name = 'Guard', block = 1 }";
    played(
        &den(skills, "", "'rat', { kind = 'rat', description = 'Lame.' }"),
        &[
            ("use mend", "", "You use Mend. You regain 2 HP."),
            ("use guard", "", "Guard is of use only in a battle."),
            ("use mend on rat", "", "Mend is not aimed at anyone."),
            ("use gaurd", "", "You have no `gaurd` to use; did you mean `guard`?"),
            ("use jab", "", "Which one? Say `use jab on rat 1` or `use jab on rat 2`."),
            ("use jab on rat 2", "", "You use Jab. You hit the Rat for 1. The Rat hits you for 1."),
            ("use jab on rat 1", "", "You are in battle with the Rat until one of you falls."),
            ("use mend", "", "You use Mend. You regain 2 HP. The Rat hits you for 1."),
        ],
    );
}

#[test]
fn a_used_item_keeps_its_boost_and_opens_its_door() {
    let dungeon = dungeon(
        "hero.starting_health = 50\nrooms.z = {}\n[rooms.a]\nexits.north = { to = 'z', key = 'Tonic' }
        items = [{ name = 'Tonic', defense = 1, use = { heal = '1d4' } }, 'Rope']",
    );
    let game = played(
        &dungeon,
        &[
            ("take all", "", "You take the Tonic (+1 defense, use: heals 1d4). You take the Rope."),
            ("use rope", "", "The Rope works by itself, from the moment that you take it."),
            ("use tonic", "3", "You use Tonic. You regain 3 HP."),
            ("north", "", "The Tonic opens the door. You are in: z. You win!"),
        ],
    );
    assert_eq!((game.inventory().len(), game.moves().len(), game.hero().defense()), (1, 0, 3));
}

#[test]
fn boosts_add_to_the_heros_attack_but_not_to_a_roll() {
    let skills = "{ name = 'Cut', damage = 'attack' }, { name = 'Zap', damage = 2 }";
    played(
        &den(skills, "{ name = 'Axe', attack = 3 }", "'rat'"),
        &[
            ("take", "", "You take the Axe (+3 attack)."),
            ("use zap", "", "You use Zap. You hit the Rat for 2. The Rat hits you for 1."),
            ("use cut", "", "You use Cut. You hit the Rat for 8. You have defeated the Rat!"),
        ],
    );
}

#[test]
fn names_may_have_on_in_them() {
    let skills = "{ name = 'Frog', damage = 1 }, { name = 'Frog on a Stick', damage = 2 }, { name = '#1 on #2', damage = 3 }";
    let dungeon = den(skills, "", "'rat', { kind = 'rat', name = 'Rat on Stilts' }");
    for (line, skill, damage) in [
        ("use frog on rat on stilts", "Frog", 1),
        ("use frog on a stick on rat on stilts", "Frog on a Stick", 2),
        ("use #1 on #2", "Frog", 1),
        ("use #3 on stilts", "#1 on #2", 3),
    ] {
        let told = format!(
            "You use {skill}. You hit the Rat on Stilts for {damage}. The Rat on Stilts hits you for 1."
        );
        played(&dungeon, &[(line, "", &told)]);
    }
}

#[test]
fn a_target_with_on_in_its_name_is_offered_by_that_name() {
    let skills =
        "{ name = 'Jab', damage = 1 }, { name = 'Hold On', damage = 2 }, { name = 'Hold', damage = 3 }";
    let game = played(&den(skills, "", "{ kind = 'rat', name = 'Rat on Stilts' }"), &[]);
    let legal = Vec::from_iter(game.legal().iter().map(ToString::to_string));
    assert_eq!(
        legal[2..],
        ["use jab on rat on stilts", "use #2 on rat on stilts", "use #3 on rat on stilts"]
    );
}

#[test]
fn each_of_a_count_drops_its_own_and_ids_stay() {
    let slain = "You hit the Rat for 5. You have defeated the Rat! The Rat drops something: Tail.";
    let mut game = played(
        &den("", "'Rope'", "{ kind = 'rat', count = 3, drops = ['Tail'] }"),
        &[("attack rat 2", "", slain)],
    );
    let room = game.view().room;
    assert!(room.monsters.iter().map(|monster| monster.id).eq([0, 2]));
    assert!(room.items.iter().map(|item| item.id).eq([0, 3]));
    play(&mut game, &[("attack rat 1", "", slain), ("take rope", "", "You take the Rope.")]);
    let room = game.view().room;
    assert!(room.monsters.iter().map(|monster| monster.id).eq([2]));
    assert!(room.items.iter().map(|item| item.id).eq([2, 3]));
}

#[test]
fn a_dungeon_without_the_additions_refuses_them_with_the_reason() {
    played(
        &Dungeon::classic(),
        &[
            (
                "use",
                "",
                "You have no skill or item to use. Other items work by themselves, once you take them.",
            ),
            ("flee", "", "There is no fleeing in this dungeon: a battle lasts until one side falls."),
            ("search", "", "This dungeon has no secret exits to search for."),
        ],
    );
}
