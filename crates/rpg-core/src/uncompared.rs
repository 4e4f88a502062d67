//! Fields that say nothing of what a value is.

use core::fmt;
use core::hash::{Hash, Hasher};
use core::ops::Deref;

/// A field that `==`, hashing and `Debug` pass over: a cache, or a note of where something was written.
#[derive(Clone, Copy, Default)]
pub(crate) struct Uncompared<T>(pub T);

impl<T> Deref for Uncompared<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.0
    }
}

impl<T> PartialEq for Uncompared<T> {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl<T> Eq for Uncompared<T> {}

impl<T> Hash for Uncompared<T> {
    fn hash<H: Hasher>(&self, _: &mut H) {}
}

impl<T> fmt::Debug for Uncompared<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("..")
    }
}
