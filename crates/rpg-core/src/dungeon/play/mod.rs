//! From commands to events, and the state that they change.

mod check;
mod check_action;
mod check_take;
mod combat;
mod event;
mod examine;
mod execute;
mod game;
mod interpret;
mod lists;
mod refusal;
mod shortcut;
mod state;
mod tabletop;
mod wording;

pub use event::Event;
pub(crate) use execute::ResolvedCommand;
pub use game::DungeonGame;
pub use refusal::Refusal;
pub use shortcut::Shortcut;
#[cfg(feature = "serde")]
pub(crate) use state::Visit;
pub(crate) use state::{Combat, ItemId, State};
