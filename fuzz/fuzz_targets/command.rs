//! A line is a command that survives writing and reading again, or an error that is safe to print.

#![no_main]

use std::fmt::{Debug, Display};
use std::str::FromStr;

use rpg_core::{ParseCommandError, arena, combat, dungeon, maze};

fn check<C: FromStr<Err = ParseCommandError> + Display + Debug + PartialEq>(line: &str) {
    match line.parse::<C>() {
        Ok(command) => assert_eq!(command.to_string().parse(), Ok(command)),
        Err(error) => rpg_fuzz::assert_printable(error),
    }
}

libfuzzer_sys::fuzz_target!(|line: &str| {
    check::<arena::Action>(line);
    check::<combat::Action>(line);
    check::<dungeon::Command>(line);
    check::<maze::Move>(line);
});
