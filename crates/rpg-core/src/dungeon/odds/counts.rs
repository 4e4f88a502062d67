//! Where a dungeon's games went, and how they ended.

use alloc::collections::BTreeMap;
use alloc::vec;
use alloc::vec::Vec;

use crate::dungeon::model::{EndingId, Plan, RoomId};
use crate::dungeon::play::State;
use crate::playout::{Ending, Played, Tally};

pub(super) struct Counts {
    deaths: BTreeMap<RoomId, u64>,
    endings: BTreeMap<EndingId, u64>,
    visits: Vec<u64>,
}

impl Counts {
    pub(super) fn new(plan: &Plan) -> Self {
        Self { deaths: BTreeMap::new(), endings: BTreeMap::new(), visits: vec![0; plan.rooms.len()] }
    }

    #[inline]
    pub(super) fn add(&mut self, last: &State, played: &Played) {
        if played.ending == Some(Ending::Lost) {
            *self.deaths.entry(last.room).or_default() += 1;
        }
        last.plot.ending.inspect(|&ending| *self.endings.entry(ending).or_default() += 1);
        last.visits.keys().for_each(|room| self.visits[room] += 1);
    }

    pub(super) fn fill(self, mut tally: Tally, plan: &Plan) -> Tally {
        let named = |(room, count): (RoomId, u64)| (plan.rooms[room].id().into(), count);
        tally.deaths = self.deaths.into_iter().map(named).collect();
        tally.visits =
            self.visits.into_iter().enumerate().filter(|&(_, count)| count > 0).map(named).collect();
        for (ending, count) in self.endings {
            tally.endings.insert(plan.endings[ending].id().into(), count);
        }
        tally
    }
}
