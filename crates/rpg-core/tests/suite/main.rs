//! The library from outside: one module for each concept, in one binary so that it links once.

#![cfg(all(feature = "serde", feature = "toml"))]

mod arena;
mod board;
mod combat;
mod conformance;
mod conformance_rules;
mod dice;
mod drawing;
mod dungeon;
mod dungeon_additions;
mod dungeon_file;
mod dungeon_odds;
mod dungeon_use;
mod dungeon_ways;
mod editor;
mod fixtures;
mod formula;
mod generate;
mod generate_dungeon;
mod maze;
mod maze_file;
mod monster_moves;
mod odds;
mod one_way;
mod random_dungeon;
mod random_play;
mod reference;
mod route;
mod rules_game;
mod save;
mod save_additions;
mod save_fight_maze;
mod save_kinds;
mod save_own_game;
mod script;
mod simulation;
mod simulation_any_game;
mod skills;
mod solve_cycles;
mod solve_errors;
mod solve_games;
mod solve_paper;
mod solve_random;
mod support;
mod undo;
