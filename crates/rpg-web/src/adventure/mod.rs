//! Playing the arena, a dungeon or an encounter.

mod arena;
mod dungeon;
mod encounter;
mod moves;
mod scene;
mod seat;
mod table;
