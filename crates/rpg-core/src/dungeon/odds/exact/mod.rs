//! Solving a whole dungeon, as fights joined by walks.
//!
//! Between fights a game is in a *situation*: a room, the hero's stats, and what has been seen and slain. Each has a
//! table over the hero's health and what is left to spend. A fight turns the tables after it into the table before it,
//! and its own states are then forgotten. Every transition comes from the engine's own steps.

mod engagement;
mod fight_builder;
mod fight_flow;
mod fight_graph;
mod fight_layer;
mod fight_order;
mod fight_step;
mod fight_values;
mod fights;
mod flow;
mod general;
mod general_rules;
mod health;
mod passage;
mod planes;
mod player;
mod report;
mod situations;
mod solution;
mod tables;
mod values;
mod walk;

pub(crate) use player::{BestPlayer, KnownSituation};
pub use report::{DungeonReport, RoomOdds};
pub(crate) use tables::DungeonTables;
