//! From a text to its blocks, their entries and their words.

pub(super) mod layout;
pub(super) mod lines;
pub(super) mod terms;
pub(super) mod words;
