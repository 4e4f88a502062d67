//! What a room holds, in words.

use std::collections::HashSet;

use rpg_core::dungeon::{Dungeon, Exit, Item, Room};
use rpg_core::view::{Destination, Lead};
use serde::Serialize;

use crate::words::printable;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(rename_all = "snake_case")]
pub enum Sort {
    Monster,
    Key,
    Item,
    Healing,
    Damage,
    Exit,
    Stairs,
    Choice,
    Ending,
}

pub struct Contents<'a> {
    dungeon: &'a Dungeon,
    leads: &'a [Vec<Lead>],
    keys: HashSet<String>,
}

fn on_one_line(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

fn folded(name: &str) -> String {
    on_one_line(name).to_lowercase()
}

/// As in "if gold > 2".
pub fn condition(when: &str) -> String {
    format!("if {}", printable(&on_one_line(when)))
}

impl<'a> Contents<'a> {
    /// `leads` are those of its whole map.
    pub fn new(dungeon: &'a Dungeon, leads: &'a [Vec<Lead>]) -> Self {
        let keys = dungeon.rooms().iter().flat_map(Room::exits).filter_map(Exit::key).map(folded).collect();
        Self { dungeon, leads, keys }
    }

    /// "start", "goal", or "end" for another room that has an ending.
    pub fn role(&self, at: usize) -> Option<&'static str> {
        let is = |room: &Room| room.id() == self.dungeon.rooms()[at].id();
        let roles = [
            ("goal", self.dungeon.has_goal() && is(self.dungeon.goal_room())),
            ("start", is(self.dungeon.start_room())),
            ("end", self.leads[at].iter().any(|lead| matches!(lead.to, Destination::Ending(_)))),
        ];
        roles.into_iter().find(|(_, applies)| *applies).map(|(role, _)| role)
    }

    /// Of the room at a place among the dungeon's.
    pub fn of(&self, at: usize) -> Vec<(Sort, String)> {
        let room = &self.dungeon.rooms()[at];
        let (endings, choices): (Vec<_>, Vec<_>) =
            self.leads[at].iter().map(|lead| self.lead(lead)).partition(|line| line.0 == Sort::Ending);
        let mut lines = Vec::from_iter(endings.into_iter().chain(effect(room)));
        let monsters: Vec<_> = room.monsters().iter().map(|foe| (foe.name(), foe.stats())).collect();
        for alike in monsters.chunk_by(|one, other| one == other) {
            let (name, stats) = alike[0];
            let count = if alike.len() > 1 { format!("{} × ", alike.len()) } else { String::new() };
            lines.push((Sort::Monster, format!("{count}{name} ({} HP, {})", stats.health(), stats.attack())));
        }
        lines.extend(
            (room.is_together() && monsters.len() > 1).then(|| (Sort::Monster, "all together".into())),
        );
        let item = |item: &Item, note: &str| {
            (
                if self.keys.contains(&folded(item.name())) { Sort::Key } else { Sort::Item },
                format!("{item}{note}"),
            )
        };
        lines.extend(room.items().iter().map(|lying| item(lying, "")));
        for (at, foe) in room.monsters().iter().enumerate() {
            lines
                .extend(room.drops(at).map(|dropped| item(dropped, &format!(", dropped by {}", foe.name()))));
        }
        match (room.loot().hits(), room.loot().out_of()) {
            (0, _) => {}
            (_, 1) => lines.push((Sort::Item, "random loot".into())),
            _ => lines.push((Sort::Item, format!("random loot, {}", room.loot()))),
        }
        lines.extend(choices);
        lines
    }

    /// As in `Swim: to Island, if luck > 2, on a pass`.
    fn lead(&self, lead: &Lead) -> (Sort, String) {
        let (sort, to) = match &lead.to {
            Destination::Room(id) => {
                (Sort::Choice, format!("to {}", self.dungeon.room(id).map_or(&id[..], Room::name)))
            }
            Destination::Ending(id) => {
                let wins = self.dungeon.endings().iter().any(|ending| ending.id() == id && ending.wins());
                (Sort::Ending, format!("ending {id} ({})", if wins { "win" } else { "loss" }))
            }
        };
        let mut words = lead.label.as_ref().map(|label| format!("{label}: ")).unwrap_or_default() + &to;
        words.extend(lead.when.as_ref().map(|when| format!(", {}", condition(when))));
        words.extend(lead.on_pass.map(|passes| if passes { ", on a pass" } else { ", on a failure" }));
        (sort, words)
    }

    /// An exit in full: `north (down) to Pit, secret, one way, needs Brass Key`.
    pub fn exit(&self, exit: &Exit) -> String {
        let to = self.dungeon.room(exit.to()).map_or(exit.to(), Room::name);
        let mut text = format!("{} to {to}", exit_name(exit));
        text.extend(exit.traits().map(|each| format!(", {each}")));
        text.extend(exit.key().map(|key| format!(", needs {key}")));
        text.extend(exit.condition().map(|when| format!(", {}", condition(when))));
        text
    }
}

pub fn exit_name(exit: &Exit) -> String {
    let direction = exit.direction();
    exit.name().map_or_else(|| direction.to_string(), |name| format!("{direction} ({name})"))
}

fn effect(room: &Room) -> Option<(Sort, String)> {
    let (sort, verb) = match room.effect().most() {
        0 => return None,
        1.. => (Sort::Healing, "heals"),
        _ => (Sort::Damage, "hurts"),
    };
    let size = room.effect().roll();
    Some((sort, format!("{verb} {size}, {}", if room.is_effect_once() { "once" } else { "every entry" })))
}
