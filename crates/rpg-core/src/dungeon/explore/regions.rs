//! The rooms that lead to each other, were every lock and condition open.

use alloc::vec;
use alloc::vec::Vec;

use crate::dungeon::model::{Next, Plan, RoomId};
use crate::solve::{Budget, Components, Meter};

/// A region's number is above that of each region that it leads to.
pub(super) type RegionId = usize;

pub(super) struct Regions {
    /// By room.
    pub of: Vec<RegionId>,
    /// By room: whether it can be entered twice.
    pub can_recur: Vec<bool>,
    /// For each region, the others that lead straight to it.
    pub sources: Vec<Vec<RegionId>>,
}

impl Regions {
    pub(super) fn new(plan: &Plan) -> Self {
        // A goal's exits can be used only to flee.
        let can_leave = |room: RoomId| !plan.is_goal(room) || plan.hero.escapes() > 0;
        let doors =
            |room| plan.doors.of(room).filter(move |_| can_leave(room)).map(|(_, door)| door.to as u32);
        let mut onward = Vec::from_iter((0..plan.rooms.len()).map(|room| Vec::from_iter(doors(room))));
        for step in &plan.script.steps {
            for outcome in &step.outcomes {
                onward[step.room].extend(if let Next::Go(room) = outcome.next {
                    Some(room as u32)
                } else {
                    None
                });
            }
        }
        let (count, mut meter) = (onward.len(), Meter::new(&Budget::default()));
        let components = Components::find(
            count,
            0..count as u32,
            |room| onward[room as usize].iter().copied(),
            &mut meter,
        );
        let components = components.expect("the most rooms that a dungeon may have fit the budget");

        let mut regions = Self { of: vec![0; count], can_recur: vec![false; count], sources: Vec::new() };
        for (region, rooms) in components.each().enumerate() {
            rooms.iter().for_each(|&room| regions.of[room as usize] = region);
            regions.sources.push(Vec::new());
        }
        for (from, to) in
            onward.iter().enumerate().flat_map(|(from, to)| to.iter().map(move |&to| (from, to as usize)))
        {
            match regions.of[from] == regions.of[to] {
                true => regions.can_recur[to] = true,
                false => regions.sources[regions.of[to]].push(regions.of[from]),
            }
        }
        regions
    }
}
