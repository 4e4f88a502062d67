//! A map that is cheap to copy, because a game is copied for every undo.

use alloc::collections::BTreeMap;
use alloc::sync::Arc;

const PAGE: usize = 128;

/// An ordered map from small numbers. A copy shares each page of them with the original until either changes it.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct PagedMap<V> {
    /// Never shared, so that a small game pays nothing for sharing.
    first: BTreeMap<usize, V>,
    /// None is empty, or equal maps could differ.
    later: BTreeMap<usize, Arc<BTreeMap<usize, V>>>,
}

impl<V> Default for PagedMap<V> {
    fn default() -> Self {
        Self { first: BTreeMap::new(), later: BTreeMap::new() }
    }
}

impl<V: Clone> PagedMap<V> {
    #[inline]
    pub(crate) fn get(&self, key: usize) -> Option<&V> {
        if key < PAGE { self.first.get(&key) } else { self.later.get(&(key / PAGE))?.get(&key) }
    }

    #[inline]
    pub(crate) fn contains(&self, key: usize) -> bool {
        self.get(key).is_some()
    }

    #[inline]
    pub(crate) fn get_mut(&mut self, key: usize) -> Option<&mut V> {
        if key < PAGE {
            self.first.get_mut(&key)
        } else {
            Arc::make_mut(self.later.get_mut(&(key / PAGE))?).get_mut(&key)
        }
    }

    /// Returns the value that it replaces.
    #[inline]
    pub(crate) fn insert(&mut self, key: usize, value: V) -> Option<V> {
        if key < PAGE {
            self.first.insert(key, value)
        } else {
            Arc::make_mut(self.later.entry(key / PAGE).or_default()).insert(key, value)
        }
    }

    pub(crate) fn remove(&mut self, key: usize) {
        if key < PAGE {
            self.first.remove(&key);
        } else if let Some(page) = self.later.get_mut(&(key / PAGE)).filter(|page| page.contains_key(&key)) {
            Arc::make_mut(page).remove(&key);
            page.is_empty().then(|| self.later.remove(&(key / PAGE)));
        }
    }

    pub(crate) fn len(&self) -> usize {
        self.first.len() + self.later.values().map(|page| page.len()).sum::<usize>()
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = (usize, &V)> {
        let later = self.later.values().flat_map(|page| page.iter());
        self.first.iter().chain(later).map(|(&key, value)| (key, value))
    }

    pub(crate) fn keys(&self) -> impl ExactSizeIterator<Item = usize> {
        let mut entries = self.iter();
        (0..self.len()).map(move |_| entries.next().map_or(0, |(key, _)| key))
    }

    pub(crate) fn iter_mut(&mut self) -> impl Iterator<Item = (usize, &mut V)> {
        let later = self.later.values_mut().flat_map(|page| Arc::make_mut(page).iter_mut());
        self.first.iter_mut().chain(later).map(|(&key, value)| (key, value))
    }

    pub(crate) fn retain(&mut self, keeps: impl Fn(usize, &V) -> bool) {
        self.first.retain(|&key, value| keeps(key, value));
        self.later.retain(|_, page| {
            Arc::make_mut(page).retain(|&key, value| keeps(key, value));
            !page.is_empty()
        });
    }
}

#[cfg(test)]
mod tests {
    use alloc::vec::Vec;

    use super::*;

    fn squares(keys: impl IntoIterator<Item = usize>) -> PagedMap<usize> {
        let mut map = PagedMap::default();
        keys.into_iter().for_each(|key| assert_eq!(map.insert(key, key * key), None));
        map
    }

    #[test]
    fn a_copy_shares_the_pages_that_neither_changes() {
        let original = squares([5, 200, 900, 300]);
        let mut copy = original.clone();
        *copy.get_mut(300).unwrap() = 0;
        assert_eq!((original.get(300), copy.get(300), copy.get(301)), (Some(&90_000), Some(&0), None));
        let shared = original.later.values().map(|page| Arc::strong_count(page) == 2);
        assert_eq!(shared.collect::<Vec<_>>(), [true, false, true]);
        assert_eq!((copy.keys().collect::<Vec<_>>(), copy.len()), ([5, 200, 300, 900].into(), 4));
    }

    #[test]
    fn a_page_that_is_emptied_leaves_no_trace() {
        let mut map = squares([5, 200, 900]);
        map.retain(|key, _| key != 200);
        assert_eq!(map, squares([900, 5]));
        map.remove(900);
        assert_eq!(map, squares([5]));
    }
}
