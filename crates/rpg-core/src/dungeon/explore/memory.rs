//! Forgetting each variable that nothing ahead can read. That is why a long book stays small.

use alloc::vec;
use alloc::vec::Vec;

use super::regions::Regions;
use super::relevance::Uses;
use crate::dungeon::model::{Plan, VariableId};
use crate::dungeon::play::State;

/// Of regions and ways between them, for all variables together. Any variable that is left is never forgotten.
const EFFORT: usize = 20_000_000;

pub(super) struct Memory {
    /// For each region, in order: those that may have changed by then, and may still be read.
    live: Vec<Vec<VariableId>>,
    /// From this one on, each that is read anywhere is kept.
    first_kept: VariableId,
}

impl Memory {
    pub(super) fn new(uses: &[Uses], regions: &Regions) -> Self {
        let (mut live, mut effort) = (vec![Vec::new(); regions.sources.len()], 0);
        for (id, uses) in uses.iter().enumerate() {
            if effort > EFFORT {
                return Self { live, first_kept: id };
            }
            let earliest = uses.written_in.iter().map(|&room| regions.of[room]).max();
            let mut open = Vec::from_iter(uses.read_in.iter().map(|&room| regions.of[room]));
            while let Some(region) = open.pop() {
                effort += 1;
                if Some(region) <= earliest && live[region].last() != Some(&id) {
                    live[region].push(id);
                    open.extend(&regions.sources[region]);
                }
            }
        }
        Self { live, first_kept: uses.len() }
    }

    /// Whatever is forgotten is as it began.
    pub(super) fn forget(&self, plan: &Plan, uses: &[Uses], region: usize, state: &mut State) {
        let is_live = |id: VariableId| match id < self.first_kept {
            true => self.live[region].binary_search(&id).is_ok(),
            false => !uses[id].read_in.is_empty(),
        };
        for (id, &value) in core::mem::take(&mut state.variables).iter().filter(|&(id, _)| is_live(id)) {
            state.set(plan, id, value.min(uses[id].ceiling()));
        }
    }
}
