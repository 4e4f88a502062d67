//! The Rust code in the README and the manual, as doctests.

#[doc = include_str!("../../../../README.md")]
mod readme {}

#[doc = include_str!("../../../../docs/library.md")]
mod library {}

#[doc = include_str!("../../../../docs/your-game.md")]
mod your_game {}

#[doc = include_str!("../../../../docs/cards.md")]
mod cards {}

#[doc = include_str!("../../../../docs/designing.md")]
mod designing {}

#[doc = include_str!("../../../../docs/search.md")]
mod search {}

#[doc = include_str!("../../../../docs/balancing.md")]
mod balancing {}

#[doc = include_str!("../../../../docs/encounters.md")]
mod encounters {}
