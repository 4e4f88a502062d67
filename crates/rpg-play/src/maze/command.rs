//! What a typed line means in the game.

use rpg_core::ParseCommandError;
use rpg_core::maze::Move;

use crate::session::TypedName;

#[derive(Debug, PartialEq, Eq)]
pub enum Command {
    Walk(Vec<Move>),
    Look,
    Hint,
    Help,
    Restart,
    /// With the name of a file, which may be empty.
    Save(String),
    Quit,
}

/// In the order of `Move::ALL`, and again by the compass.
const DIRECTIONS: [&str; 8] = ["up", "down", "left", "right", "north", "south", "west", "east"];
/// Words that may stand around the directions.
const FILLERS: [&str; 10] = ["go", "move", "walk", "head", "step", "run", "to", "the", "then", "and"];

impl Command {
    pub fn from_line(line: &str) -> Result<Self, String> {
        let (verb, name) = line.trim().split_once(char::is_whitespace).unwrap_or((line.trim(), ""));
        if verb.eq_ignore_ascii_case("save") {
            return Ok(Self::Save(TypedName::new(name.trim_start()).name.into()));
        }
        let line = line.to_lowercase();
        let words =
            line.trim_end().trim_end_matches(['.', '!']).split(|c: char| c.is_whitespace() || c == ',');
        let words: Vec<_> = words.filter(|word| !word.is_empty()).collect();
        Ok(match words[..] {
            ["quit" | "q" | "exit"] => Self::Quit,
            ["help" | "?"] => Self::Help,
            ["hint" | "h"] => Self::Hint,
            [] | ["look" | "x" | "exits" | "score"] | ["look", "around"] => Self::Look,
            ["restart"] => Self::Restart,
            _ => Self::Walk(walk(words)?),
        })
    }
}

fn walk(mut words: Vec<&str>) -> Result<Vec<Move>, String> {
    words.retain(|word| !FILLERS.contains(word));
    if words.is_empty() {
        return Err("Which way?".into());
    }
    let mut all = Vec::new();
    for (at, word) in words.iter().enumerate() {
        let unknown = || ParseCommandError::unknown(&words[at..].join(" "), &DIRECTIONS).to_string();
        all.extend(moves(word).ok_or_else(unknown)?);
    }
    Ok(all)
}

/// A direction, its first letter, or a run of U, D, L and R. Compass letters make no runs, as they spell words.
fn moves(word: &str) -> Option<Vec<Move>> {
    match DIRECTIONS.iter().position(|&name| word == name || word == &name[..1]) {
        Some(at) => Some(vec![Move::ALL[at % Move::ALL.len()]]),
        None => word.chars().map(Move::from_letter).collect(),
    }
}

#[cfg(test)]
mod tests {
    use Move::{Down, Left, Right, Up};

    use super::*;

    #[test]
    fn a_walk_is_said_in_many_ways() {
        for (line, moves) in [
            ("go right", &[Right][..]),
            ("North", &[Up]),
            (" Walk to the WEST. ", &[Left]),
            ("n e s w", &[Up, Right, Down, Left]),
            ("move down, then east", &[Down, Right]),
            ("go RRd,l", &[Right, Right, Down, Left]),
        ] {
            assert_eq!(Command::from_line(line), Ok(Command::Walk(moves.into())), "{line}");
        }
    }

    #[test]
    fn nothing_is_guessed() {
        for (line, why) in [
            ("go", "Which way?"),
            ("go nort", "did you mean `north`?"),
            ("right jump", "`jump` is not a command"),
            ("news", "`news` is not a command"),
        ] {
            assert!(Command::from_line(line).unwrap_err().contains(why), "{line}");
        }
    }
}
