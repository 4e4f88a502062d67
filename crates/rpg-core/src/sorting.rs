//! A stable sort for code that seldom runs. The standard one is compiled afresh for each use, at 5 kB of the page.

use alloc::vec::Vec;
use core::cmp::Ordering;

pub(crate) fn sort_by<T>(items: &mut [T], order: impl Fn(&T, &T) -> Ordering) {
    if items.len() > 1 {
        let swaps = swaps(items.len(), &|one, other| order(&items[one], &items[other]));
        swaps.into_iter().enumerate().for_each(|(at, with)| items.swap(at, with));
    }
}

pub(crate) fn sort_by_key<T, K: Ord>(items: &mut [T], key: impl Fn(&T) -> K) {
    sort_by(items, |one, other| key(one).cmp(&key(other)));
}

/// What to swap each place with, in turn.
#[inline(never)]
fn swaps(count: usize, order: &dyn Fn(usize, usize) -> Ordering) -> Vec<usize> {
    let mut places = Vec::from_iter(0..count);
    places.sort_by(|&one, &other| order(one, other));
    for at in 0..count {
        // What was at an earlier place has been swapped away.
        while places[at] < at {
            places[at] = places[places[at]];
        }
    }
    places
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_agrees_with_the_standard_stable_sort() {
        for count in 0..40 {
            let mut ours = Vec::from_iter((0..count).map(|at| (at * at * 7 % 11, at)));
            let mut standard = ours.clone();
            sort_by_key(&mut ours, |each| each.0);
            standard.sort_by_key(|each| each.0);
            assert_eq!(ours, standard);
        }
    }
}
