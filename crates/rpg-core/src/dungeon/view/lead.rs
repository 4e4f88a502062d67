//! Where a story's choices and events lead.

use alloc::string::String;
use alloc::vec;
use alloc::vec::Vec;

use crate::dungeon::model::{Next, Plan, RoomId};
use crate::dungeon::play::DungeonGame;

/// A way out of a room by a choice or an event.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct Lead {
    /// Where it leads.
    pub to: Destination,
    /// The choice's label as written. `None` for an event, and in a game.
    pub label: Option<String>,
    /// Its `when` as written. `None` in a game.
    pub when: Option<String>,
    /// If it has a test, whether this is what follows a pass. `None` in a game.
    pub on_pass: Option<bool>,
}

/// Where a [`Lead`] leads.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize), serde(rename_all = "snake_case"))]
pub enum Destination {
    /// To the room with this id.
    Room(String),
    /// To the ending with this id.
    Ending(String),
}

impl Lead {
    /// For each room.
    pub(super) fn as_written(plan: &Plan) -> Vec<Vec<Self>> {
        let mut leads = vec![Vec::new(); plan.rooms.len()];
        for step in &plan.script.steps {
            for (outcome, has_passed) in step.outcomes.iter().zip([true, false]) {
                let to = match outcome.next {
                    Next::Go(room) => Destination::Room(plan.rooms[room].id().into()),
                    Next::End(ending) => Destination::Ending(plan.endings[ending].id().into()),
                    Next::Stay | Next::Talk(_) => continue,
                };
                leads[step.room].push(Self {
                    to,
                    label: Some(step.label.clone()).filter(|label| !label.is_empty()),
                    when: step.when.as_ref().map(|when| when.written.name.clone()),
                    on_pass: step.test.is_some().then_some(has_passed),
                });
            }
        }
        leads
    }

    /// For each room that has been seen, those to another such room that give nothing away.
    ///
    /// A game does not remember its choices. So these are the ones that every visitor is shown and that cannot fail, and
    /// any that the hero must have come by.
    pub(super) fn known(game: &DungeonGame) -> Vec<Vec<Self>> {
        let (plan, visits) = (&*game.dungeon.0, &game.state.visits);
        let mut ways: Vec<(RoomId, RoomId, bool)> = Vec::new();
        for step in plan.script.steps.iter().filter(|step| visits.contains(step.room)) {
            let is_plain = step.parent.is_none() && step.when.is_none() && step.test.is_none();
            let is_shown = is_plain && step.parley != plan.rooms[step.room].monsters.is_empty();
            for outcome in &step.outcomes {
                if let Next::Go(to) = outcome.next
                    && to != step.room
                    && visits.contains(to)
                {
                    ways.push((step.room, to, is_shown));
                }
            }
        }
        let seen = Vec::from_iter(visits.keys());
        let place = |room: RoomId| seen.binary_search(&room).ok();
        let mut sources = vec![Source::None; seen.len()];
        let exits = seen.iter().flat_map(|&room| plan.rooms[room].exits());
        let walked_into = exits.filter_map(|exit| plan.ids.get(exit.to()).copied()).chain([plan.start]);
        walked_into.filter_map(place).for_each(|at| sources[at] = Source::Unsure);
        for (from, at) in ways.iter().filter_map(|&(from, to, _)| Some((from, place(to)?))) {
            let is_only = [Source::None, Source::Only(from)].contains(&sources[at]);
            sources[at] = if is_only { Source::Only(from) } else { Source::Unsure };
        }

        let mut leads = vec![Vec::new(); seen.len()];
        for (from, to, is_shown) in ways {
            let Some((here, there)) = place(from).zip(place(to)) else { continue };
            let to = Destination::Room(plan.rooms[to].id().into());
            let lead = Self { to, label: None, when: None, on_pass: None };
            if (is_shown || sources[there] == Source::Only(from)) && !leads[here].contains(&lead) {
                leads[here].push(lead);
            }
        }
        leads
    }
}

/// Where the hero can first have come to a room from.
#[derive(Clone, Copy, PartialEq)]
enum Source {
    None,
    Only(RoomId),
    Unsure,
}
