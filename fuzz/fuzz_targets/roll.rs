//! Whatever parses survives writing and reading again, and rolls within its range.

#![no_main]

use rpg_core::dice::{Dice, Formula, Roll, SeededDice};

libfuzzer_sys::fuzz_target!(|text: &str| {
    match text.parse::<Formula>() {
        Ok(formula) => {
            assert_eq!(formula.to_string().parse(), Ok(formula));
            let total = SeededDice::new(0).roll_formula(&formula);
            assert!(formula.most() <= 1_000_000 && (formula.least()..=formula.most()).contains(&total));
        }
        Err(error) => rpg_fuzz::assert_printable(error),
    }
    let Ok(roll) = text.parse::<Roll>() else { return };
    assert_eq!(text.parse(), Ok(Formula::from(roll)));
    assert_eq!(roll.to_string().parse(), Ok(roll));
    assert!(
        roll.most() <= 1_000_000 && (roll.least()..=roll.most()).contains(&SeededDice::new(0).roll(roll))
    );
});
