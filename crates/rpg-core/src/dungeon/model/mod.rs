//! Rooms, exits and items as an author wrote them, and the checked plan that games share.

mod builder;
mod choice;
mod compile;
mod condition;
mod direction;
mod doors;
mod ending;
mod exit;
mod grammar;
#[cfg(any(feature = "serde", feature = "toml"))]
mod groups;
mod item;
mod locks;
mod names;
mod plan;
mod prose;
mod resolver;
mod room;
mod script;
mod source;
mod variable;
mod walk;

pub use builder::DungeonBuilder;
pub use choice::{Choice, Outcome};
pub(crate) use condition::{Comparison, Condition, Logic, Operand, VariableId};
pub use direction::Direction;
pub(crate) use doors::{Door, Doors, KeyId};
pub use ending::Ending;
pub use exit::Exit;
#[cfg(any(feature = "serde", feature = "toml"))]
pub(crate) use groups::{Expansion, Group};
pub use item::Item;
pub(crate) use item::default_loot;
pub use plan::{Dungeon, UnknownEnding, UnknownRoom};
pub(crate) use plan::{MoveId, Plan};
#[cfg(feature = "toml")]
pub(crate) use prose::Part;
pub(crate) use prose::fill;
pub(crate) use resolver::Resolver;
pub use room::Room;
pub(crate) use room::RoomId;
pub(crate) use script::{
    Branch, Consequence, EndingId, Guard, KindId, Next, Price, Script, Stage, Step, StepId, Text, Trial,
    Write,
};
pub use variable::{Value, Variable};
pub(crate) use walk::Walk;
#[cfg(any(feature = "serde", feature = "toml"))]
pub(crate) use {
    choice::Test,
    prose::Prose,
    room::Scenery,
    source::Reference,
    variable::{Changes, Named},
};
