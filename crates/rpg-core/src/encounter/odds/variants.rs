//! The same encounter with a difference.

use alloc::vec::Vec;

use crate::encounter::{Encounter, EncounterBuilder};
use crate::monster::Foe;
use crate::uncompared::Uncompared;

impl Encounter {
    /// With foes that are still valid.
    pub(crate) fn with_foes(&self, change: impl Fn(Foe) -> Foe) -> Self {
        self.to_builder().map_foes(change).build().expect("the foes are valid")
    }

    /// Each entry of the foes, by its first foe, with its count.
    pub(crate) fn foe_entries(&self) -> impl Iterator<Item = (&Foe, usize)> {
        let mut next = 0;
        self.0.written.entries.iter().map(move |&count| {
            next += count;
            (&self.foes()[next - count], count)
        })
    }

    /// With the count that a function gives each entry. `None` if that is too many.
    pub(crate) fn with_counts(&self, mut count: impl FnMut(&Foe, usize) -> usize) -> Option<Self> {
        let empty =
            EncounterBuilder { foes: Vec::new(), entries: Uncompared::default(), ..self.to_builder() };
        let add =
            |builder: EncounterBuilder, (foe, written)| builder.foes(count(foe, written), Foe::clone(foe));
        self.foe_entries().fold(empty, add).build().ok()
    }
}
