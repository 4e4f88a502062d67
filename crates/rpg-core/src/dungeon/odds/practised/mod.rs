//! Careful play, for a dungeon of any size that uses the tabletop's rules. Whatever it wins, best play wins too.
//!
//! Its way through the rooms is planned on a *sketch*: the same dungeon with plain fighters, who cost the hero what the
//! real ones were seen to. Its battles are fought by a guess at what a position is worth for the whole game, which it
//! learns by playing. So it finds for itself what a slot is worth keeping for. It never flees.

mod lookahead;
mod play;
mod practice;
mod rest;
mod route;
mod sight;
mod tolls;

pub(super) use play::{Practised, Progress};
