//! What a theme is made of.

use crate::dungeon::model::Direction;

pub(in crate::dungeon::generate) struct Theme {
    /// North or south: where the goal lies.
    pub onward: Direction,
    /// The name of the exit from one floor to the next.
    pub stairs: Option<&'static str>,
    pub defeat: &'static str,
    pub quests: [Quest; 3],
    pub landings: [Place; 3],
    pub halls: [Place; 16],
    pub traps: [Place; 4],
    pub lairs: [Place; 4],
    pub shrines: [Place; 4],
    pub caches: [Place; 4],
    /// Each warns that there is no way back from the next floor.
    pub gates: [Place; 3],
    pub lesser: [Creature; 8],
    pub greater: [Creature; 7],
    pub keys: [Thing; 4],
    pub weapons: [Thing; 4],
    pub garments: [Thing; 3],
    pub potion: Thing,
}

pub(in crate::dungeon::generate) struct Quest {
    pub title: &'static str,
    pub start: Place,
    pub goal: Place,
    pub boss: Creature,
    pub victory: &'static str,
}

pub(in crate::dungeon::generate) struct Place {
    pub name: &'static str,
    pub description: &'static str,
    /// Tells the room's effect. For a lair or a cache it is a clue for the room before, with `{}` for the direction.
    pub cue: &'static str,
}

pub(in crate::dungeon::generate) struct Creature {
    pub name: &'static str,
    pub description: &'static str,
    /// Its plain blow, and the move of its style.
    pub moves: [&'static str; 2],
    pub style: Style,
}

#[derive(Clone, Copy)]
pub(in crate::dungeon::generate) enum Style {
    /// Gives this warning of a triple blow.
    Heavy(&'static str),
    Venomous,
    Draining,
    Nimble,
    Armoured,
    Wild,
}

/// An item's name and description.
pub(in crate::dungeon::generate) type Thing = (&'static str, &'static str);

pub(super) const fn place(name: &'static str, description: &'static str) -> Place {
    cued(name, description, "")
}

pub(super) const fn cued(name: &'static str, description: &'static str, cue: &'static str) -> Place {
    Place { name, description, cue }
}

pub(super) const fn creature(
    name: &'static str,
    description: &'static str,
    moves: [&'static str; 2],
    style: Style,
) -> Creature {
    Creature { name, description, moves, style }
}
