//! Each key of a hero's move.

use rpg_core::combat::{Fight, Hero};
use rpg_core::monster::{Damage, Foe, Move, Troll};
use rpg_core::{chance, roll};

use crate::script::{battle, play};

#[test]
fn a_blow_is_multiplied_and_doubled_before_defense() {
    battle(
        "{ name = 'Rage', damage = 'attack', times = 3, critical = 0.5, exposed = 2 }",
        "defense = 2",
        &[
            ("use #1", "2 n 3", "You use Rage. You hit the Rat for 4. The Rat hits you for 5."),
            (
                "use #1",
                "1 y 1",
                "You use Rage. A critical blow! You hit the Rat for 4. The Rat hits you for 1.",
            ),
            ("attack", "1 3", "You hit the Rat for 1. The Rat hits you for 2."),
        ],
    );
}

#[test]
fn a_drain_gives_only_what_the_target_loses() {
    battle(
        "{ name = 'Leech', text = 'Slurp.', damage = '1-30', drain = true }",
        "",
        &[
            ("use #1", "18 4", "Slurp. You hit the Rat for 18. You regain 10 HP. The Rat hits you for 3."),
            ("use #1", "30", "Slurp. You hit the Rat for 30. You regain 2 HP. You have defeated the Rat!"),
        ],
    );
}

#[test]
fn a_move_that_misses_only_heals() {
    battle(
        "{ name = 'Wild', damage = 5, poison = 3, stun = 1, hit = 0.5, heal = '1d4' }",
        "",
        &[("use #1", "n 2 2", "You use Wild. You miss the Rat. You regain 2 HP. The Rat hits you for 1.")],
    );
}

#[test]
fn a_dodge_stops_a_blow_with_its_poison_and_stun_but_not_a_spell() {
    battle(
        "{ name = 'Sting', damage = 1, poison = 3, stun = 1 }, { name = 'Sleep', stun = 0.5, uses = 1 }",
        "dodge = 0.5",
        &[
            ("use #1", "y 2", "You use Sting. The Rat dodges your blow. The Rat hits you for 1."),
            ("use #2", "y", "You use Sleep. The Rat is stunned."),
            ("use #2", "", "You have no uses of that left."),
        ],
    );
}

#[test]
fn poison_follows_regeneration_ignores_defense_and_does_not_add_up() {
    battle(
        "{ name = 'Hex', poison = 9 }, { name = 'Itch', poison = 2 }",
        "defense = 50\nregenerate = 1",
        &[
            (
                "use #1",
                "1",
                "You use Hex. The Rat is poisoned (9). The Rat hits you for 1. Poison costs the Rat 9 HP.",
            ),
            (
                "use #2",
                "1",
                "You use Itch. The Rat hits you for 1. The Rat regains 1 HP. Poison costs the Rat 8 HP.",
            ),
            (
                "use #2",
                "1",
                "You use Itch. The Rat hits you for 1. The Rat regains 1 HP. Poison costs the Rat 7 HP. You have defeated the Rat!",
            ),
        ],
    );
}

#[test]
fn a_block_lasts_for_both_moves_of_one_round() {
    battle(
        "{ name = 'Guard', block = 2, damage = 1 }",
        "moves = [{ damage = 6, stun = 0.5 }]",
        &[
            (
                "use #1",
                "y",
                "You use Guard.\nYour defense is up by 2 for this round. You hit the Rat for 1. \
                 The Rat hits you for 3. You are stunned! The Rat hits you for 3.",
            ),
            ("attack", "1 n", "You hit the Rat for 1. The Rat hits you for 5."),
        ],
    );
}

#[test]
fn a_move_that_only_heals_needs_a_wound() {
    battle(
        "{ name = 'Mend', heal = 40 }",
        "moves = [{}]",
        &[
            ("attack", "1", "You hit the Rat for 1."),
            ("use #1", "", "You use Mend. You regain 10 HP."),
            ("use #1", "", "You are already at full health."),
        ],
    );
}

#[test]
fn skills_and_rolls_from_rust() {
    let bash = Move::new("Bash").with_damage(Damage::Attack).with_stun(chance!(1 in 3)).with_uses(2);
    let hero = Hero::default().with_attack(roll!("1d8-1d4+5")).with_skill(bash);
    let mut fight = Fight::new(hero, Foe::new(Troll).with_name("Grendel").with_proper_name(true)).unwrap();
    play(
        &mut fight,
        &[
            ("use 1", "10 y n", "You use Bash. You hit Grendel for 10. Grendel is stunned."),
            ("use 2", "", "You have no such skill or item."),
        ],
    );
    assert_eq!(fight.uses_left(0), Some(1));
}

#[test]
fn an_action_reads_back_from_its_text() {
    use rpg_core::combat::Action;

    for action in
        [Action::Attack, Action::Heal, Action::Flee, Action::Use(0), Action::Use(64), Action::Use(9999)]
    {
        assert_eq!(action.to_string().parse(), Ok(action));
    }
    assert_eq!(Action::Use(0).to_string(), "use #1");
    assert!("use #0".parse::<Action>().is_err());
}
