//! A good order of many stops: nearest neighbour first, then 3-opt local search, kicked out of each local optimum.

use alloc::collections::VecDeque;
use alloc::vec;
use alloc::vec::Vec;

use super::distances::Distances;
use super::stops::Stops;
use crate::dice::{Dice, Roll, SeededDice};
use crate::maze::search::Search;

/// Work is counted in changes weighed, not in time, so that every machine finds the same route.
const WORK: i64 = 12_000_000;
const KICKS_PER_STOP: usize = 60;
const LONGEST_KICKED: usize = 50;
const TRIED: usize = 8;

pub(super) fn order(stops: &Stops, distances: &mut Distances, search: &mut Search) -> Vec<usize> {
    let (mut order, mut legs) = nearest_first(stops, distances, search);
    // A made-up last stop lets the route end anywhere: the leg to it is the saving that is given up.
    let best_saving = (0..stops.len()).map(|stop| stops.saving(stop)).max().unwrap_or(0);
    let to_end: Vec<_> = (0..stops.len()).map(|stop| best_saving - stops.saving(stop)).collect();
    legs.push(to_end[order[order.len() - 1]]);
    order.push(stops.len());
    let mut place = vec![0; order.len()];
    order.iter().enumerate().for_each(|(at, &stop)| place[stop] = at);

    let (waiting, is_waiting) = ((0..stops.len()).collect(), vec![true; order.len()]);
    let journal = Vec::new();
    let mut tour = Tour { distances, to_end, order, place, legs, waiting, is_waiting, journal, work: WORK };
    tour.settle();
    let mut dice = SeededDice::new(0);
    for _ in 0..KICKS_PER_STOP * stops.len() {
        if tour.work > 0 {
            tour.kick(&mut dice);
        }
    }
    tour.order[1..stops.len()].to_vec()
}

/// The stops, each the nearest not yet visited, and the legs between them.
fn nearest_first(stops: &Stops, distances: &mut Distances, search: &mut Search) -> (Vec<usize>, Vec<u32>) {
    let (mut order, mut legs) = (vec![0], Vec::new());
    let (mut from, mut leg) = (0, 0);
    while let Some(cell) = search.run(stops.cells[from], |_, distance| {
        leg = distance;
        true
    }) {
        search.set_target(cell, false);
        let to = distances.by_cell[&cell];
        distances.learn(from, to, leg);
        order.push(to);
        legs.push(leg);
        from = to;
    }
    (order, legs)
}

/// Gap `g` is the leg between places `g` and `g + 1`. Cutting three gaps leaves two middle pieces, B and C.
#[derive(Clone, Copy)]
struct Change {
    gaps: [usize; 3],
    swap: bool,
    /// Whether the piece that now comes first, and the one that now comes second, is turned round.
    turn: [bool; 2],
    legs: [u32; 3],
}

struct Tour<'a> {
    distances: &'a Distances,
    to_end: Vec<u32>,
    order: Vec<usize>,
    place: Vec<usize>,
    legs: Vec<u32>,
    /// Stops whose legs have changed since they were last looked at.
    waiting: VecDeque<usize>,
    is_waiting: Vec<bool>,
    /// The changes that would undo those since the last kick.
    journal: Vec<Change>,
    work: i64,
}

impl Tour<'_> {
    #[inline]
    fn leg(&self, from: usize, to: usize) -> u32 {
        let (from, to) = (self.order[from], self.order[to]);
        if to == self.to_end.len() { self.to_end[from] } else { self.distances.between(from, to) }
    }

    /// Improves until no waiting stop can, and returns the moves saved.
    fn settle(&mut self) -> i64 {
        let mut saved = 0;
        while let Some(stop) = self.waiting.pop_front() {
            self.is_waiting[stop] = false;
            if let Some(change) = (self.work > 0).then(|| self.improvement(stop)).flatten() {
                saved += self.make(change);
            }
        }
        saved
    }

    /// Swaps two short neighbouring pieces, settles, and keeps the result unless it is longer.
    fn kick(&mut self, dice: &mut SeededDice) {
        let last = self.legs.len() - 1;
        let mut pick = |count: usize| dice.roll(Roll::below(count as u32)) as usize;
        let first = pick(last - 1);
        let second = first + 1 + pick((last - 1 - first).min(LONGEST_KICKED));
        let third = second + 1 + pick((last - second).min(LONGEST_KICKED));
        self.journal.clear();
        let change = self.change([first, second, third], true, [false; 2]);
        if self.make(change) + self.settle() < 0 {
            while let Some(undo) = self.journal.pop() {
                self.rearrange(undo);
            }
        }
    }

    /// Both gaps beside a stop, each with the stop at its other end.
    fn gaps(&self, stop: usize) -> impl Iterator<Item = (usize, usize)> + '_ {
        let at = self.place[stop];
        let before = at.checked_sub(1).map(|gap| (gap, self.order[gap]));
        before.into_iter().chain(self.order.get(at + 1).map(|&next| (at, next)))
    }

    /// Any gain must begin with a new leg that is shorter than the one it replaces, which prunes nearly everything.
    fn improvement(&mut self, stop: usize) -> Option<Change> {
        let end = self.to_end.len();
        let nearer = |stop: usize, than: i64| {
            let listed =
                self.distances.near(stop).iter().take(TRIED).map(|near| (near.stop as usize, near.distance));
            let all = listed.chain(self.to_end.get(stop).map(|&leg| (end, leg)));
            all.map(move |(near, leg)| (near, than - i64::from(leg))).filter(|&(_, gain)| gain > 0)
        };
        let mut weighed = 1;
        let mut better = |gaps: [usize; 3]| {
            weighed += 1;
            self.best_for(gaps)
        };
        let found = self.gaps(stop).find_map(|(first, _)| {
            nearer(stop, self.legs[first].into()).find_map(|(near, gain)| {
                self.gaps(near).filter(|&(second, _)| second != first).find_map(|(second, loose)| {
                    let thirds = nearer(loose, gain + i64::from(self.legs[second]))
                        .flat_map(|(far, _)| self.gaps(far));
                    let thirds =
                        thirds.map(|(third, _)| third).filter(|&third| third != first && third != second);
                    [second].into_iter().chain(thirds).find_map(|third| better([first, second, third]))
                })
            })
        });
        self.work -= weighed;
        found
    }

    /// The way of joining up after these cuts that saves most, if any saves. Two equal cuts make a 2-opt change.
    fn best_for(&self, mut gaps: [usize; 3]) -> Option<Change> {
        gaps.sort_unstable();
        let [first, second, third] = gaps;
        let best = if first == second || second == third {
            let legs = [self.leg(first, third), self.leg(first + 1, third + 1), 0];
            Change { gaps: [first, third, third], swap: false, turn: [true, false], legs }
        } else {
            let ways =
                [(false, [true, true]), (true, [false, false]), (true, [true, false]), (true, [false, true])];
            ways.map(|(swap, turn)| self.change(gaps, swap, turn))
                .into_iter()
                .max_by_key(|way| self.gain(way))?
        };
        (self.gain(&best) > 0).then_some(best)
    }

    #[inline]
    fn change(&self, gaps: [usize; 3], swap: bool, turn: [bool; 2]) -> Change {
        let (b, c) = ([gaps[0] + 1, gaps[1]], [gaps[1] + 1, gaps[2]]);
        let turned = |[from, to]: [usize; 2], turn: bool| if turn { [to, from] } else { [from, to] };
        let (one, two) = if swap { (c, b) } else { (b, c) };
        let (one, two) = (turned(one, turn[0]), turned(two, turn[1]));
        let legs = [self.leg(gaps[0], one[0]), self.leg(one[1], two[0]), self.leg(two[1], gaps[2] + 1)];
        Change { gaps, swap, turn, legs }
    }

    #[inline]
    fn old_legs(&self, [first, second, third]: [usize; 3]) -> [u32; 3] {
        [self.legs[first], self.legs[second], if second == third { 0 } else { self.legs[third] }]
    }

    #[inline]
    fn gain(&self, change: &Change) -> i64 {
        let total = |legs: [u32; 3]| legs.into_iter().map(i64::from).sum::<i64>();
        total(self.old_legs(change.gaps)) - total(change.legs)
    }

    fn make(&mut self, change: Change) -> i64 {
        for stop in change.gaps.into_iter().flat_map(|gap| [self.order[gap], self.order[gap + 1]]) {
            if !core::mem::replace(&mut self.is_waiting[stop], true) {
                self.waiting.push_back(stop);
            }
        }
        let gain = self.gain(&change);
        let undo = self.rearrange(change);
        self.journal.push(undo);
        gain
    }

    /// Returns the change that undoes it.
    fn rearrange(&mut self, change: Change) -> Change {
        let Change { gaps: [first, second, third], swap, turn, legs } = change;
        let old_legs = self.old_legs(change.gaps);
        let middle = if swap { first + third - second } else { second };
        // Turning both pieces round as one swaps them, and leaves each turned.
        if swap {
            self.reverse(first, third);
        }
        for (from, to, turn) in [(first, middle, turn[0]), (middle, third, turn[1])] {
            if turn != swap {
                self.reverse(from, to);
            }
        }
        self.legs[third] = legs[2];
        (self.legs[first], self.legs[middle]) = (legs[0], legs[1]);
        (first + 1..=third).for_each(|at| self.place[self.order[at]] = at);
        self.work -= (third - first) as i64 / 256;
        Change {
            gaps: [first, middle, third],
            swap,
            turn: if swap { [turn[1], turn[0]] } else { turn },
            legs: old_legs,
        }
    }

    /// Turns round the piece between two gaps, with the legs inside it.
    fn reverse(&mut self, from: usize, to: usize) {
        self.order[from + 1..=to].reverse();
        self.legs[from + 1..to].reverse();
    }
}
