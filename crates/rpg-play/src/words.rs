//! Numbers and other people's text, made fit for a sentence.

use rpg_core::is_control;
use std::borrow::Cow;

/// Text from outside, on one line, with its control characters spelt out.
pub fn printable(text: &str) -> Cow<'_, str> {
    if !text.contains(is_control) {
        return text.into();
    }
    text.chars().map(|c| if is_control(c) { c.escape_default().to_string() } else { c.to_string() }).collect()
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn counts_are_grouped_and_agree() {
        let shown = [0, 1, 999, 1000, 1_234_567].map(|number| count(number, "wall"));
        assert_eq!(shown, ["0 walls", "1 wall", "999 walls", "1,000 walls", "1,234,567 walls"]);
    }
}
