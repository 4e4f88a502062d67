//! Deciding what `use` means, and whether it may be played.

use alloc::collections::BTreeSet;
use alloc::string::ToString;
use alloc::vec::Vec;

use super::execute::ResolvedCommand;
use super::game::DungeonGame;
use super::lists::List;
use super::refusal::Refusal;
use crate::combat::Action;
use crate::dungeon::model::{Item, MoveId};
use crate::dungeon::parse::Command;
use crate::naming::{Names, Pick};
use crate::text::fold;

/// The places where a line is tried for the end of a name that it does not spell exactly. Each costs a search.
const MOST_SPLITS: usize = 4;

impl DungeonGame {
    pub(crate) fn check_use(&self, what: Pick, on: Pick) -> Result<ResolvedCommand, Refusal> {
        let usable: Vec<_> = self.state.usable(&self.dungeon.0).collect();
        let (what, on) = self.regroup(what, on);
        let found = match self.fitting(List::Moves, &what) {
            Ok(found) if !found.is_empty() => found,
            failed => return Err(self.why_not_usable(&what, usable.is_empty(), failed.err())),
        };
        if !self.are_alike(List::Moves, &found) {
            let picks = self.use_picks(List::Moves);
            let choice = |at: usize| Command::Use { what: picks[at].clone(), on: on.clone() };
            return Err(Refusal::Ambiguous { choices: found.into_iter().map(choice).collect() });
        }
        let at = found[0];
        let (id, act) = (usable[at], Action::Use(usable[at]));
        let used = &self.dungeon.0.moves[id];
        self.check_act(act)?;
        // Naming one of a pack changes nothing of a move that falls on them all.
        let falls_on_all = !self.state.needs_target(&self.dungeon.0, act);
        let fight =
            |target, unnamed| ResolvedCommand::Fight(act, if falls_on_all { unnamed } else { target });
        match self.state.opponent() {
            _ if !used.aims() && on != Pick::Only => Err(Refusal::NeedsNoTarget { name: used.name.clone() }),
            Some(opponent) => {
                let aimed = |on| Command::Use { what: self.use_picks(List::Moves).swap_remove(at), on };
                self.check_target(&on, opponent, aimed).map(|target| fight(target, opponent))
            }
            None if used.only_heals() => Ok(ResolvedCommand::Rest(act)),
            None if !used.aims() => Err(Refusal::NotInBattle { name: used.name.clone() }),
            None if self.state.monsters.is_empty() => Err(Refusal::NothingToAttack),
            None if on == Pick::Only && !self.names_target(act) => Ok(ResolvedCommand::Fight(act, 0)),
            None => match self.fitting(List::Monsters, &on)?[..] {
                ref targets if self.are_alike(List::Monsters, targets) => Ok(fight(targets[0], 0)),
                ref targets => {
                    let (what, picks) = (&self.use_picks(List::Moves)[at], self.use_picks(List::Monsters));
                    let choice = |&at: &usize| Command::Use { what: what.clone(), on: picks[at].clone() };
                    Err(Refusal::Ambiguous { choices: targets.iter().map(choice).collect() })
                }
            },
        }
    }

    /// A line is split at its first "on", which may really be a part of a name: `use frog on a stick on troll`.
    fn regroup(&self, what: Pick, on: Pick) -> (Pick, Pick) {
        let is_by_place = matches!(what, Pick::Nth(_));
        if on == Pick::Only || (is_by_place && matches!(on, Pick::Nth(_))) {
            return (what, on);
        }
        let line = Command::Use { what: what.clone(), on: on.clone() }.to_string();
        let words = &line["use ".len()..];
        let names = self.names(List::Moves);
        let split = |end: usize| {
            let (name, rest) = words.split_at_checked(end)?;
            let target = if rest.is_empty() { rest } else { rest.strip_prefix(" on ")? };
            Some((name, target))
        };
        let begins_line = |name: &&str| words.starts_with(name);
        let exact = names.spellings().filter(begins_line).filter_map(|name| split(name.len()));
        let near = || {
            let ends = words.match_indices(" on ").map(|(end, _)| end).take(MOST_SPLITS).chain([words.len()]);
            ends.filter_map(split).filter(|(name, _)| has_on(name) && names.nearest(name).is_some()).last()
        };
        let longest = exact.max_by_key(|(name, _)| name.len());
        let regrouped =
            if is_by_place { longest } else { longest.or_else(near) }.filter(|(name, _)| has_on(name));
        regrouped.map_or((what, on), |(name, target)| (Pick::Name(name.into()), Pick::from_folded(target)))
    }

    fn why_not_usable(&self, what: &Pick, has_none: bool, refusal: Option<Refusal>) -> Refusal {
        if let Pick::Name(name) = what {
            let carried: Vec<_> =
                self.inventory().filter(|item| item.use_move().is_none()).map(Item::name).collect();
            if let Some(found) = Names::unnumbered(carried.iter().copied()).nearest(name) {
                return Refusal::WorksByItself { item: carried[found.places[0]].into() };
            }
        }
        match refusal {
            Some(Refusal::NotHere { name, nearest }) if !has_none => Refusal::NotUsable { name, nearest },
            _ => Refusal::NothingToUse,
        }
    }

    /// Picks that read back the same in a line with "on" in it.
    pub(crate) fn use_picks(&self, list: List) -> Vec<Pick> {
        let names = self.names(list);
        // Beside a `frog on toast`, `use frog on toast` does not mean the frog.
        let stems: BTreeSet<_> = names.names().filter_map(|name| Some(name.split_once(" on ")?.0)).collect();
        // Beside a move called `#1 on toast`, only `use #1 on #2` is sure to mean the first move.
        let begins_as_place = |name: &str| name.starts_with('#') && has_on(name);
        let needs_places = self.names(List::Moves).names().any(begins_as_place);
        let plain = |(at, pick)| match pick {
            _ if needs_places => Pick::Nth(at + 1),
            Pick::Name(name) if has_on(&name) || stems.contains(name.as_str()) => Pick::Nth(at + 1),
            pick => pick,
        };
        names.picks().into_iter().enumerate().map(plain).collect()
    }

    /// The plainest command that uses a move, on the monster at a place if one has to be named.
    pub(crate) fn use_command(&self, id: MoveId, target: Option<usize>) -> Option<Command> {
        let at = self.state.usable(&self.dungeon.0).position(|usable| usable == id)?;
        let on = target.map_or(Pick::Only, |target| self.use_picks(List::Monsters).swap_remove(target));
        Some(Command::Use { what: self.use_picks(List::Moves).swap_remove(at), on })
    }

    pub(crate) fn legal_uses(&self) -> Vec<Command> {
        let plan = &*self.dungeon.0;
        if plan.moves.is_empty() {
            return Vec::new();
        }
        let targets =
            if self.names_target(Action::Attack) { self.use_picks(List::Monsters) } else { Vec::new() };
        let targets = Vec::from_iter((0..).zip(targets).filter(|&(at, _)| self.state.stands(at)));
        let mut commands = Vec::new();
        for (id, what) in self.state.usable(plan).zip(self.use_picks(List::Moves)) {
            if self.check_act(Action::Use(id)).is_err() {
                continue;
            }
            if self.names_target(Action::Use(id)) {
                commands.extend(
                    targets.iter().map(|(_, on)| Command::Use { what: what.clone(), on: on.clone() }),
                );
            } else if self.in_battle() || plan.moves[id].only_heals() || plan.moves[id].aims() {
                commands.push(Command::Use { what, on: Pick::Only });
            }
        }
        commands
    }
}

fn has_on(name: &str) -> bool {
    fold(name).split(' ').any(|word| word == "on")
}
