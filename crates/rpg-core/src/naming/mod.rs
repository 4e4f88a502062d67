//! From names, as people type them, to the things that they mean.

mod label;
mod names;
mod pick;
mod spelling;

pub use label::Label;
pub(crate) use names::{Match, Names, which_one};
pub use pick::Pick;
#[cfg(feature = "serde")]
pub(crate) use pick::{nth, number, numbered};
pub(crate) use spelling::{Nearness, Words, canonical, without_article};
