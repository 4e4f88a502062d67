//! From names, as people type them, to the things that they mean.

mod choose;
mod label;
mod names;
mod pick;
mod spelling;

pub(crate) use choose::{Missing, named_by, which_one};
pub use label::Label;
pub(crate) use names::{Match, Names};
pub use pick::Pick;
pub(crate) use pick::number;
#[cfg(feature = "serde")]
pub(crate) use pick::{nth, numbered};
pub(crate) use spelling::{Nearness, Words, canonical, without_article};
