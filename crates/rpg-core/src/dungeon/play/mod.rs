//! From commands to events, and the state that they change.

mod check;
mod check_action;
mod check_take;
mod choose;
mod combat;
mod event;
mod examine;
mod execute;
mod game;
mod interpret;
mod inventory;
mod lists;
mod refusal;
mod run;
mod shortcut;
mod state;
mod story;
mod tabletop;
mod variables;
mod wording;

pub use event::Event;
pub(crate) use execute::ResolvedCommand;
pub use game::DungeonGame;
pub use refusal::Refusal;
pub(crate) use run::{Run, Stroke, Trace};
pub use shortcut::Shortcut;
pub(crate) use state::{Combat, ItemId, State, Visit};
