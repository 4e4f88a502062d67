//! The order in which a story's choices lead through its rooms, leaving out those that lead back.

use alloc::vec;
use alloc::vec::Vec;

pub(super) struct Flow {
    /// Every room, after all that lead on to it. Without choices, that is the order written.
    pub order: Vec<usize>,
    onward: Vec<Vec<usize>>,
    /// For each room, the ways on to it from rooms that have not been passed.
    awaited: Vec<usize>,
}

impl Flow {
    /// From the rooms that each one's choices lead to.
    pub(super) fn new(mut onward: Vec<Vec<usize>>, start: usize) -> Self {
        let count = onward.len();
        let (mut is_met, mut is_done, mut awaited) = (vec![false; count], vec![false; count], vec![0; count]);
        // In a search in depth, a way to a room that is met and not done leads back.
        for first in [start].into_iter().chain(0..count).filter(|&first| first < count) {
            let mut path =
                Vec::from_iter((!core::mem::replace(&mut is_met[first], true)).then_some((first, 0)));
            while let Some((room, tried)) = path.pop() {
                match onward[room].get(tried).copied() {
                    None => is_done[room] = true,
                    Some(next) if is_met[next] && !is_done[next] => {
                        onward[room].swap_remove(tried);
                        path.push((room, tried));
                    }
                    Some(next) => {
                        awaited[next] += 1;
                        path.push((room, tried + 1));
                        path.extend((!core::mem::replace(&mut is_met[next], true)).then_some((next, 0)));
                    }
                }
            }
        }
        let mut order = Vec::from_iter((0..count).filter(|&room| awaited[room] == 0));
        let mut flow = Self { order: Vec::new(), onward, awaited: awaited.clone() };
        for at in 0..count {
            order.extend(flow.pass(order[at]));
        }
        Self { order, awaited, ..flow }
    }

    /// The rooms that waited only for this one.
    pub(super) fn pass(&mut self, room: usize) -> Vec<usize> {
        let is_ready = |&next: &usize| {
            self.awaited[next] -= 1;
            self.awaited[next] == 0
        };
        self.onward[room].iter().copied().filter(is_ready).collect()
    }
}
