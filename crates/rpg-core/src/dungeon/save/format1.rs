//! Format 1 holds a dungeon's commands as they were typed. This is how the release that wrote it matched their names,
//! so none of it may follow a change to how a game matches them.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use crate::dice::SeededDice;
use crate::dungeon::model::{Dungeon, Item};
use crate::dungeon::parse::Command;
use crate::dungeon::play::DungeonGame;
use crate::monster::Foe;
use crate::naming::{Pick, nth, number, numbered};
use crate::playthrough::History;
use crate::text::{bare, fold, same_kind};
use crate::{Game, Setup};

/// Resolves each command that still has a name. What a name meant depends on the game so far, so that is
/// played again; if it goes astray, the rest is left for a replay to report.
pub(crate) fn resolve_names(dungeon: &Dungeon, history: &mut History<Command>) {
    let History { dice, commands, resolved, .. } = history;
    let is_unresolved = |place: &usize| commands[*place].has_name() && !resolved.contains_key(place);
    let Some(last) = (0..commands.len()).rfind(is_unresolved) else { return };
    let mut dice = SeededDice::new(dice.seed());
    let mut game = dungeon.start(&mut dice);
    for (place, command) in commands[..=last].iter().enumerate() {
        if !resolved.contains_key(&place) {
            resolved.extend(by_place(&game, command).map(|command| (place, command)));
        }
        if game.apply(resolved.get(&place).unwrap_or(command).clone(), &mut dice).is_err() {
            return;
        }
    }
}

fn by_place(game: &DungeonGame, command: &Command) -> Option<Command> {
    match command {
        Command::Take(Pick::Name(text)) => {
            let names = game.items().map(Item::name).map(fold).collect();
            List { names, kinds: Vec::new() }.only(text).map(Command::Take)
        }
        Command::Attack(Pick::Name(text)) => {
            let names = game.monsters().map(Foe::name).map(fold).collect();
            let list = List { names, kinds: game.monsters().map(Foe::kind).collect() };
            match game.state.opponent() {
                Some(opponent) => list.matching(text).contains(&opponent).then_some(Pick::Only),
                None => list.only(text),
            }
            .map(Command::Attack)
        }
        _ => None,
    }
}

struct List {
    names: Vec<String>,
    kinds: Vec<String>,
}

impl List {
    fn only(&self, text: &str) -> Option<Pick> {
        if let [at] = self.matching(text)[..] { Some(Pick::Nth(at + 1)) } else { None }
    }

    fn matching(&self, text: &str) -> Vec<usize> {
        let repeated = |(name, n)| nth(&Some(self.exact(name)).filter(|all| all.len() > 1)?, n);
        if let Some(at) = numbered(text).and_then(repeated) {
            return Vec::from([at]);
        }
        let exact = self.exact(text);
        if !exact.is_empty() {
            return exact;
        }
        let by_number = match (number(text), numbered(text)) {
            (Some(n), _) => n.checked_sub(1).filter(|&at| at < self.names.len()),
            (_, Some((name, n))) => nth(&self.exact(name), n).or_else(|| nth(&self.loose(name), n)),
            _ => None,
        };
        by_number.map_or_else(|| self.loose(text), |at| Vec::from([at]))
    }

    fn exact(&self, text: &str) -> Vec<usize> {
        (0..self.names.len()).filter(|&at| self.names[at] == text).collect()
    }

    fn loose(&self, text: &str) -> Vec<usize> {
        let text = bare(text);
        let words = format!(" {text} ");
        let fits = |at: usize| {
            format!(" {} ", self.names[at]).contains(&words)
                || self.kinds.get(at).is_some_and(|kind| same_kind(kind, text))
        };
        (0..self.names.len()).filter(|&at| fits(at)).collect()
    }
}
