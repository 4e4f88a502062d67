//! Whatever parses survives writing and reading again, and rolls within its range.

#![no_main]

use rpg_core::dice::{Change, Dice, Roll, SeededDice};

libfuzzer_sys::fuzz_target!(|text: &str| {
    match text.parse::<Roll>() {
        Ok(roll) => {
            assert_eq!(roll.to_string().parse(), Ok(roll));
            let total = SeededDice::new(0).roll(roll);
            assert!(roll.most() <= 1_000_000 && (roll.least()..=roll.most()).contains(&total));
        }
        Err(error) => rpg_fuzz::assert_printable(error),
    }
    if let Ok(change) = text.parse::<Change>() {
        assert_eq!(change.to_string().parse(), Ok(change));
    }
});
