//! The play loop of the arena, a dungeon or an encounter: a line in, a reply or a request out.

mod repeat;
mod reply;
mod state;
#[cfg(test)]
mod tests;
mod typed_name;
mod words;

pub use reply::Reply;
pub use state::{Prompt, Session};
pub use typed_name::TypedName;
pub use words::completions;
