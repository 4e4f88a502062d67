//! Lists that are cheap to compare, because a game's state is compared at every step of a simulation.

use core::hash::{Hash, Hasher};
use core::ops::{Deref, DerefMut};

/// A list of a few numbers, or of none, that `==` compares one by one.
///
/// The standard lists call `memcmp` even when they are empty, and on some processors that is its slowest case.
#[derive(Clone, Debug, Default)]
pub(crate) struct Short<L>(pub L);

impl<L> Deref for Short<L> {
    type Target = L;

    fn deref(&self) -> &L {
        &self.0
    }
}

impl<L> DerefMut for Short<L> {
    fn deref_mut(&mut self) -> &mut L {
        &mut self.0
    }
}

impl<L> PartialEq for Short<L>
where
    for<'a> &'a L: IntoIterator<Item: Eq>,
{
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        self.0.into_iter().eq(&other.0)
    }
}

impl<L> Eq for Short<L> where Self: PartialEq {}

impl<L: Hash> Hash for Short<L> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.0.hash(state);
    }
}
