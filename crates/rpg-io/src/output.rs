//! Printing without panics, and without passing on control characters.

use std::borrow::Cow;
use std::fmt::Display;
use std::io::{self, Write};

use anstream::{AutoStream, ColorChoice};

use crate::Failure;

/// Standard output. Colours are dropped unless it is a terminal that wants them.
pub fn stdout() -> impl Write {
    AutoStream::new(io::stdout(), colours(&io::stdout()))
}

/// Prints a line on standard error. If even that fails, there is nobody left to tell.
pub fn note(message: impl Display) {
    let _ =
        AutoStream::new(io::stderr(), colours(&io::stderr())).write_all(format!("{message}\n").as_bytes());
}

/// Stricter than `anstream` alone, which lets `CLICOLOR_FORCE` colour a pipe.
fn colours(stream: &(impl anstream::stream::RawStream + io::IsTerminal)) -> ColorChoice {
    if io::IsTerminal::is_terminal(stream) { AutoStream::choice(stream) } else { ColorChoice::Never }
}

/// Prints a value as one line of JSON.
///
/// # Errors
/// If standard output cannot be written.
pub fn print_json(value: &impl serde::Serialize) -> io::Result<()> {
    let mut line = serde_json::to_vec(value)?;
    line.push(b'\n');
    let mut out = io::stdout().lock();
    out.write_all(&line)?;
    out.flush()
}

/// Text from outside, on one line, with its control characters spelt out.
pub fn printable(text: &str) -> Cow<'_, str> {
    if !text.contains(is_control) {
        return text.into();
    }
    text.chars().map(|c| if is_control(c) { c.escape_default().to_string() } else { c.to_string() }).collect()
}

pub(crate) fn is_control(c: char) -> bool {
    c.is_control() || matches!(c, '\u{2028}' | '\u{2029}' | '\u{202a}'..='\u{202e}')
}

/// A number with a noun that agrees: "1 wall", "20,000 walls".
pub fn count(number: impl TryInto<u64>, noun: &str) -> String {
    let number = number.try_into().unwrap_or(u64::MAX);
    let mut digits = number.to_string();
    for at in (1..digits.len()).rev().skip(2).step_by(3) {
        digits.insert(at, ',');
    }
    format!("{digits} {noun}{}", if number == 1 { "" } else { "s" })
}

/// The seed that was asked for, or a fresh one, which is then shown so that the game can be had again.
///
/// # Errors
/// If the system has no randomness to give.
pub fn seed_or_random(seed: Option<u64>) -> Result<u64, Failure> {
    if let Some(seed) = seed {
        return Ok(seed);
    }
    let seed = getrandom::u64()
        .map_err(|error| Failure::new(format_args!("cannot draw a seed ({error}); give --seed")))?;
    note(format_args!("Seed: {seed}"));
    Ok(seed)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn counts_are_grouped_and_agree() {
        let shown = [0, 1, 999, 1000, 1_234_567].map(|number| count(number, "wall"));
        assert_eq!(shown, ["0 walls", "1 wall", "999 walls", "1,000 walls", "1,234,567 walls"]);
    }
}
