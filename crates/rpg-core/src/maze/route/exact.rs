//! The best order of a few stops, by dynamic programming over their subsets (Held–Karp).

use alloc::vec;
use alloc::vec::Vec;

use super::distances::{Distances, UNKNOWN};
use super::stops::Stops;

/// 20 stops take a table of 80 MiB, and each one more would double it.
pub(super) const MOST_STOPS: usize = 20;

/// A number for each stop after the start. A fixed length lets the compiler use vector instructions.
type Row = [i32; MOST_STOPS];

pub(super) fn order(stops: &Stops, distances: &Distances) -> Vec<usize> {
    let count = stops.len() - 1;
    let far = UNKNOWN as i32;
    let legs_to = |to: usize| -> Row {
        core::array::from_fn(
            |from| if from < count { distances.between(from + 1, to + 1) as i32 } else { far },
        )
    };
    let legs: Vec<Row> = (0..count).map(legs_to).collect();

    // shortest[set][last]: the fewest moves that visit the set of stops and end at `last`.
    let mut shortest: Vec<Row> = vec![[far; MOST_STOPS]; 1 << count];
    let everything = shortest.len() - 1;
    for set in 0..everything {
        let row = shortest[set];
        let mut missing = everything & !set;
        while missing != 0 {
            let next = missing.trailing_zeros() as usize;
            missing &= missing - 1;
            shortest[set | 1 << next][next] = match set {
                0 => distances.between(0, next + 1) as i32,
                _ => row.iter().zip(&legs[next]).map(|(so_far, leg)| so_far + leg).fold(far, i32::min),
            };
        }
    }

    let mut order = Vec::new();
    let mut set = everything;
    let mut then: Row =
        core::array::from_fn(|last| if last < count { -(stops.saving(last + 1) as i32) } else { far });
    while let Some(last) =
        (0..count).filter(|last| set >> last & 1 == 1).min_by_key(|&last| shortest[set][last] + then[last])
    {
        order.push(last + 1);
        set &= !(1 << last);
        then = legs[last];
    }
    order.reverse();
    order
}
