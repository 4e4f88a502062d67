//! Whatever parses survives writing and reading again, and rolls within its range.

#![no_main]

use rpg_core::dice::{Dice, Roll, SeededDice};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let Ok(roll) = text.parse::<Roll>() else { return };
    assert_eq!(roll.to_string().parse(), Ok(roll));
    assert!(
        roll.most() <= 1_000_000 && (roll.least()..=roll.most()).contains(&SeededDice::new(0).roll(roll))
    );
});
