//! Which rooms should lie beside which.

use alloc::vec;
use alloc::vec::Vec;

use foldhash::fast::FixedState;
use hashbrown::HashMap;

use super::exit::ExitView;
use super::lead::{Destination, Lead};
use crate::dungeon::model::{Direction, Room};

/// A room that an exit leads to or comes from, and the side that it lies on.
#[derive(Clone, Copy)]
pub(super) struct Neighbour {
    pub room: usize,
    pub side: Direction,
    pub is_one_way: bool,
}

/// For each room, by its place in the map's list.
pub(super) struct Neighbours {
    pub by_exit: Vec<Vec<Neighbour>>,
    /// The rooms that its choices lead to.
    pub by_choice: Vec<Vec<usize>>,
}

impl Neighbours {
    pub(super) fn new(rooms: &[&Room], exits: &[Vec<ExitView>], leads: &[Vec<Lead>]) -> Self {
        let places: HashMap<_, _, FixedState> = rooms.iter().map(|room| room.id()).zip(0..).collect();
        let by_exit = by_exit(&places, exits);
        let target = |lead: &Lead| match &lead.to {
            Destination::Room(id) => places.get(id.as_str()).copied(),
            Destination::Ending(_) => None,
        };
        let by_choice = leads.iter().map(|leads| leads.iter().filter_map(target).collect()).collect();
        Self { by_exit, by_choice }
    }
}

/// An exit and the one that leads straight back count once.
fn by_exit(places: &HashMap<&str, usize, FixedState>, exits: &[Vec<ExitView>]) -> Vec<Vec<Neighbour>> {
    let target = |exit: &ExitView| places.get(exit.to.as_deref()?).copied();
    let mut all = vec![Vec::new(); exits.len()];
    for (from, leaving) in exits.iter().enumerate() {
        for (at, exit) in leaving.iter().enumerate() {
            let Some(to): Option<usize> = target(exit) else { continue };
            let side = exit.direction;
            let back = exits[to]
                .iter()
                .position(|back| back.direction == side.opposite() && target(back) == Some(from));
            if back.is_some_and(|back| (to, back) < (from, at)) {
                continue;
            }
            let is_one_way = exit.one_way && back.is_none();
            all[from].push(Neighbour { room: to, side, is_one_way });
            if to != from {
                all[to].push(Neighbour { room: from, side: side.opposite(), is_one_way });
            }
        }
    }
    all
}
