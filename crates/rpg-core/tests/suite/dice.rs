use proptest::prelude::*;
use rand::SeedableRng;
use rpg_core::dice::{Chance, Dice, RngDice, Roll, ScriptedDice, SeededDice, pick};
use rpg_core::{chance, roll};

use crate::support::seeded;

#[test]
fn rolls_read_as_people_write_them() {
    for (text, least, most, shown) in [
        ("10", 10, 10, "10"),
        ("0", 0, 0, "0"),
        ("1d15", 1, 15, "1d15"),
        ("d6", 1, 6, "1d6"),
        (" 2D6 + 3 ", 5, 15, "2d6+3"),
        ("2d6-2", 0, 10, "2d6-2"),
        ("8–12", 8, 12, "8-12"),
        ("3d1", 3, 3, "3"),
        ("100d10000", 100, 1_000_000, "100d10000"),
    ] {
        let roll: Roll = text.parse().unwrap();
        assert_eq!((roll.least(), roll.most(), roll.to_string().as_str()), (least, most, shown), "{text}");
    }
}

/// ChaCha8's published keystream for an all-zero key begins 3e 00 ef 2f 89 5f 40 d6.
#[test]
fn seed_zero_is_the_published_keystream() {
    let mut dice = SeededDice::new(0);
    assert_eq!([0; 2].map(|_| dice.roll(roll!("0-65535"))), [0x2fef, 0xd640]);
}

#[test]
fn both_halves_of_a_seed_and_the_stream_matter() {
    let first = |mut dice: SeededDice| dice.roll(roll!("0-999999"));
    let all = [SeededDice::new(1), SeededDice::new(1 + (1 << 32)), SeededDice::with_stream(1, 1)].map(first);
    assert!(all[0] != all[1] && all[0] != all[2]);
}

#[test]
fn any_generator_rolls_evenly() {
    let mut dice = RngDice::new(rand::rngs::StdRng::seed_from_u64(1));
    let mut counts = [0; 6];
    (0..60_000).for_each(|_| counts[dice.roll(roll!("0-5")) as usize] += 1);
    assert!(counts.iter().all(|count| (9600..10_400).contains(count)), "{counts:?}");
    assert!((11_600..12_400).contains(&(0..60_000).filter(|_| dice.chance(chance!(1 in 5))).count()));
}

#[test]
fn foregone_results_use_no_dice() {
    let mut dice = SeededDice::new(1);
    assert_eq!(
        (dice.roll(roll!("7")), dice.chance(chance!(0 in 9)), dice.chance(Chance::percent(250))),
        (7, false, true)
    );
    assert_eq!(dice.position(), 0);
}

#[test]
#[should_panic(expected = "run out where the rules roll 1d6")]
fn a_script_fails_on_a_missing_roll() {
    ScriptedDice::new([]).roll(roll!("1d6"));
}

#[test]
#[should_panic(expected = "Roll(7) where the rules roll 1d6")]
fn a_script_fails_on_an_impossible_roll() {
    ScriptedDice::new([7]).roll(roll!("1d6"));
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn a_roll_survives_writing_and_stays_in_range(count in 1..=100_u32, sides in 1..500_u32, bonus in -1..50, seed: u64) {
        let roll = Roll::dice(count, sides, bonus).unwrap();
        prop_assert_eq!(roll.to_string().parse(), Ok(roll));
        prop_assert!((roll.least()..=roll.most()).contains(&SeededDice::new(seed).roll(roll)));
    }

    #[test]
    fn the_seed_and_the_position_are_the_whole_state(seed: u64, rolls in 0..200) {
        let mut dice = SeededDice::new(seed);
        (0..rolls).for_each(|_| _ = dice.roll(roll!("3d7")));
        let mut copy = SeededDice::new(seed);
        copy.set_position(dice.position());
        prop_assert_eq!(copy.roll(roll!("100d1000")), dice.roll(roll!("100d1000")));
    }
}

#[test]
fn a_pick_is_even_and_rolls_nothing_for_nothing() {
    let picked = rpg_core::solve::outcomes(|dice| pick(dice, &['a', 'b', 'b', 'c']).copied()).unwrap();
    assert_eq!(['a', 'b', 'c'].map(|thing| picked.chance(&Some(thing))), [0.25, 0.5, 0.25]);
    let dice: &mut dyn Dice = &mut ScriptedDice::new([1]);
    assert_eq!((pick(dice, &[0; 0]), pick(dice, &[5, 6])), (None, Some(&6)));
}
