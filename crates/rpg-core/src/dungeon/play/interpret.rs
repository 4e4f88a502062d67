//! Reading a player's line, in the light of where the game stands.

use alloc::string::ToString;
use alloc::vec::Vec;

use super::game::DungeonGame;
use crate::ParseCommandError;
use crate::dungeon::model::Direction;
use crate::dungeon::parse::{Command, Input, examined, is_command, opened, reworded, word_for_key};
use crate::game::{JOINING_WORDS, JOINS};
use crate::naming::{Names, Pick, named_by, number, which_one};
use crate::text::fold;

impl DungeonGame {
    /// Reads a line as a player means it now: in a battle, keys 1 and 2 attack and heal instead of moving, an exit's name
    /// goes that way, and a choice's label makes it, as `c2` does the second, and `2` in a talk. A `/` before a line
    /// only keeps it from being read as a label.
    ///
    /// # Errors
    /// If the line is neither a key nor a known word, is two commands, fits several exits, or examines something that
    /// is not here.
    pub fn interpret(&self, line: &str) -> Result<Input, ParseCommandError> {
        if let Some(choice) = self.choice_labelled(line) {
            return Ok(Input::Command(choice));
        }
        let line = line.trim_start().strip_prefix('/').unwrap_or(line);
        let read = self.interpret_one(line);
        let is_one =
            |words: &str| is_command(words) || matches!(self.interpret_one(words), Ok(Input::Command(_)));
        // A space alone joins nothing in a line that names a thing: `take old map`.
        let joins = match &read {
            Ok(Input::Command(command)) if command.has_name() && !self.understands(command) => JOINING_WORDS,
            Ok(_) => return read,
            Err(_) if examined(&fold(line)).is_some() || reworded(&fold(line)).is_some() => JOINING_WORDS,
            Err(_) => JOINS,
        };
        ParseCommandError::two_commands(line, joins, is_one).map_or(read, Err)
    }

    fn interpret_one(&self, line: &str) -> Result<Input, ParseCommandError> {
        let folded = fold(line);
        let is_reply = |&place: &usize| self.state.plot.talk.is_some() && place <= self.choices().len();
        let keyed = || folded.strip_prefix('c').and_then(number).filter(|_| !self.choices().is_empty());
        if let Some(place) = number(&folded).filter(is_reply).or_else(keyed) {
            return Ok(Input::Command(Command::Choose(Pick::Nth(place))));
        }
        let words = word_for_key(&folded, self.in_battle());
        if let Some(thing) = examined(words) {
            return self.examine(thing);
        }
        let parsed = Input::parse(if words == folded { line } else { words });
        let by_name = match parsed {
            // Where there are no such stairs, an exit may be named for them.
            Ok(Input::Command(Command::Go(way))) if way.is_vertical() && !self.has_exit(way) => {
                self.named_exit(words).or_else(|| self.named_exit(&way.to_string()))
            }
            Ok(Input::Command(Command::End)) if !self.in_battle() => self.named_exit(words),
            Ok(Input::Command(Command::Choose(_))) if self.choices().is_empty() => self.named_exit(words),
            // No exit is named as any other command is, so one that is only near must not hide it.
            Ok(_) => None,
            Err(_) => self
                .named_exit(words)
                .or_else(|| opened(words).map(|thing| self.examine(thing)))
                .or_else(|| reworded(words).map(|line| self.interpret_one(&line))),
        };
        by_name.unwrap_or(parsed)
    }

    fn has_exit(&self, direction: Direction) -> bool {
        self.exits_of(self.room()).any(|exit| exit.direction == direction)
    }

    /// `None` if no exit's name fits the words, with or without a `go`.
    fn named_exit(&self, words: &str) -> Option<Result<Input, ParseCommandError>> {
        let named = self.exits_of(self.room()).filter_map(|exit| Some((exit.direction, exit.name()?)));
        let (directions, names): (Vec<_>, Vec<_>) = named.unzip();
        let list = Names::unnumbered(names.iter().copied());
        let readings = [Some(words), words.strip_prefix("go "), words.strip_prefix("go to ")];
        let matches = readings.into_iter().flatten().filter_map(|reading| list.nearest(reading));
        Some(match matches.min_by_key(|found| found.nearness)?.places[..] {
            [only] => Ok(Input::Command(Command::Go(directions[only]))),
            ref places => Err(ParseCommandError(which_one(places.iter().map(|&at| fold(names[at]))))),
        })
    }
}

impl Command {
    /// The one of the choices in a [`Refusal::Ambiguous`](super::Refusal::Ambiguous) that an answer names, by its
    /// words without the verb or by its target. `None` if it fits none of them, or several.
    ///
    /// ```
    /// use rpg_core::dungeon::Command;
    ///
    /// let choices: [Command; 2] = ["take iron key".parse()?, "take brass key".parse()?];
    /// assert_eq!(Command::named_by(&choices, "Brass"), Some(&choices[1]));
    /// assert_eq!(Command::named_by(&choices, "key"), None);
    /// # Ok::<(), rpg_core::ParseCommandError>(())
    /// ```
    pub fn named_by<'c>(choices: &'c [Self], answer: &str) -> Option<&'c Self> {
        named_by(choices, answer)
    }
}
