#![doc = include_str!("../README.md")]
#![warn(missing_docs, missing_debug_implementations)]

mod classes;
pub mod spells;
pub use classes::{class, class_names};
