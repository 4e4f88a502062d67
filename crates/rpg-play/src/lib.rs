#![doc = include_str!("../README.md")]

pub mod file;
pub mod maze;
pub mod words;
