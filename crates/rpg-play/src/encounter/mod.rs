//! How an encounter is shown.

mod front;
mod screen;
