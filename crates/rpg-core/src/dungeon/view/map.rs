//! Rooms with their places on a map.

use alloc::string::String;
use alloc::vec::Vec;

use super::exit::ExitView;
use super::lead::Lead;
use super::neighbours::Neighbours;
use super::place::{MapPosition, positions};
use crate::dungeon::model::{Dungeon, Room};
use crate::dungeon::play::DungeonGame;

/// A room on a map, from [`DungeonGame::map`] or [`Dungeon::map`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct MapRoom {
    /// Its id.
    pub id: String,
    /// Its name.
    pub name: String,
    /// Its exits; in a game, those that are known.
    pub exits: Vec<ExitView>,
    /// Where its choices and events lead; in a game, only to rooms that have been seen.
    #[cfg_attr(feature = "serde", serde(skip_serializing_if = "Vec::is_empty"))]
    pub leads: Vec<Lead>,
    /// Where to draw it.
    pub position: MapPosition,
}

impl DungeonGame {
    /// The rooms [seen](Self::seen) so far, in the order written. Their positions give away nothing that is unseen, so
    /// they may shift as more is seen.
    pub fn map(&self) -> Vec<MapRoom> {
        map(self.dungeon(), self.seen().collect(), Lead::known(self), |room| ExitView::known(self, room))
    }
}

impl Dungeon {
    /// Every room in the order written, secret exits and all.
    pub fn map(&self) -> Vec<MapRoom> {
        map(self, self.rooms().iter().collect(), Lead::as_written(&self.0), |room| {
            room.exits().iter().map(ExitView::as_written).collect()
        })
    }
}

fn map(
    dungeon: &Dungeon,
    rooms: Vec<&Room>,
    leads: Vec<Vec<Lead>>,
    exits_of: impl Fn(&Room) -> Vec<ExitView>,
) -> Vec<MapRoom> {
    let exits: Vec<_> = rooms.iter().map(|room| exits_of(room)).collect();
    let start = rooms.iter().position(|room| room.id() == dungeon.start_room().id()).unwrap_or(0);
    let positions = positions(Neighbours::new(&rooms, &exits, &leads), start);
    (rooms.into_iter().zip(exits).zip(leads).zip(positions))
        .map(|(((room, exits), leads), position)| MapRoom {
            id: room.id().into(),
            name: room.name().into(),
            exits,
            leads,
            position,
        })
        .collect()
}
