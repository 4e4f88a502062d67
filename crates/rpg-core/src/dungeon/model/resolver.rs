//! Looking up the rooms and keys that a dungeon names.

use alloc::collections::BTreeMap;
use alloc::format;
use alloc::string::{String, ToString};

use super::exit::Exit;
use super::locks::{HeldItem, HeldItems};
use super::room::{Room, RoomId};
use super::source::{Reference, Source};
use crate::fault::Findings;
use crate::text::{Quoted, did_you_mean, suggestion};

/// Looks names up, and reports those that are unknown.
pub(crate) struct Resolver<'a> {
    pub rooms: &'a [Room],
    ids: &'a BTreeMap<String, RoomId>,
    findings: &'a mut Findings,
    /// Letters that may still be compared for suggestions: thousands of faults among thousands of names stay quick.
    effort: usize,
    whole: bool,
}

impl<'a> Resolver<'a> {
    pub(crate) fn new(
        rooms: &'a [Room],
        ids: &'a BTreeMap<String, RoomId>,
        findings: &'a mut Findings,
    ) -> Self {
        Self { rooms, ids, findings, effort: 50_000_000, whole: true }
    }

    /// Whether every exit became a door.
    pub(crate) fn is_whole(&self) -> bool {
        self.whole
    }

    /// A misspelt name is reported and then taken as meant, so that faults behind it are found too.
    pub(crate) fn room(&mut self, id: &Reference, role: impl core::fmt::Display) -> Option<RoomId> {
        if let Some(&room) = self.ids.get(&id.name) {
            return Some(room);
        }
        let names = self.rooms.iter().map(Room::id);
        let nearest = self.unknown(
            id,
            format!("{role} is an unknown room, {}", Quoted(&id.name)),
            names,
            self.rooms.len(),
        );
        self.whole &= nearest.is_some();
        nearest.map(|id| self.ids[id])
    }

    /// The item that a lock asks for.
    pub(crate) fn key<'r>(&mut self, key: &Reference, held: &HeldItems<'r>) -> Option<HeldItem<'r>> {
        let name = Quoted(&key.name);
        match *held.nearest(&key.name) {
            [item] => return Some(item),
            [one, other, ..] => {
                let [one, other] = [one.name, other.name].map(Quoted);
                let message = format!("the key {name} could be {one} or {other}; spell it as the item does");
                self.findings.error(key.source.0, message);
            }
            [] => {
                let message = format!(
                    "no room holds the key {name}, and no monster drops it or outcome gives it (loot does not count)"
                );
                self.unknown(key, message, held.names(), held.names().len());
            }
        }
        None
    }

    /// Reports an exit that cannot become a door.
    pub(crate) fn refuse(&mut self, exit: &Exit, why: String) {
        self.findings.error(exit.to.source.0, why);
        self.whole = false;
    }

    pub(super) fn error(&mut self, source: Source, why: impl ToString) {
        self.findings.error(source.0, why);
    }

    pub(super) fn check<T>(&mut self, source: Source, result: Result<T, impl ToString>) -> Option<T> {
        self.findings.check(source.0, result)
    }

    pub(super) fn unknown<'n>(
        &mut self,
        name: &Reference,
        message: String,
        names: impl Iterator<Item = &'n str>,
        count: usize,
    ) -> Option<&'n str> {
        let worth_it = self.effort > 0;
        self.effort = self.effort.saturating_sub(count.saturating_mul((name.name.len().min(48) + 4).pow(2)));
        let nearest = worth_it.then(|| did_you_mean(&name.name, names)).flatten();
        self.findings.error(name.source.0, message + &suggestion(nearest));
        nearest
    }
}
