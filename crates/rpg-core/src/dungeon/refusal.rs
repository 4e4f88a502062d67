//! Why the dungeon says no.

use alloc::string::{String, ToString};
use alloc::vec::Vec;

use super::{Command, Direction};
use crate::combat;
use crate::text::{Quoted, bare};

/// Why a dungeon did not accept a command.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Refusal {
    /// The game has been won or lost.
    #[error("The game is over.")]
    Over,
    /// A battle allows only attacking its monster and healing.
    #[error("You are in battle with the {} until one of you falls.", bare(monster))]
    InBattle {
        /// The opponent's name.
        monster: String,
    },
    /// No exit can be used while a monster lives in the room.
    #[error("The {} bars the way.", bare(monster))]
    Guarded {
        /// The name of the first such monster.
        monster: String,
    },
    /// The room has no exit on that side.
    #[error("There is no exit to the {0}.")]
    NoExit(Direction),
    /// The hero does not carry the exit's key.
    #[error("The door is locked. You need the {}.", bare(key))]
    Locked {
        /// The name of the item that opens it.
        key: String,
    },
    /// The room holds no item.
    #[error("There is nothing here to take.")]
    NothingToTake,
    /// The room holds no monster.
    #[error("There is nothing here to attack.")]
    NothingToAttack,
    /// No item or monster in the room fits the pick.
    #[error("There is no {} here{}", Quoted(name), advice(nearest.as_deref()))]
    NotHere {
        /// What was asked for.
        name: String,
        /// The name that was probably meant.
        nearest: Option<String>,
    },
    /// Several items or monsters fit the pick, so a front end should ask.
    #[error("Which one? Say {}.", list(choices))]
    Ambiguous {
        /// A command for each.
        choices: Vec<Command>,
    },
    /// Every heal has been spent.
    #[error("{}", combat::Refusal::NoHeals)]
    NoHeals,
    /// A heal would restore nothing.
    #[error("{}", combat::Refusal::FullHealth)]
    FullHealth,
}

impl From<combat::Refusal> for Refusal {
    fn from(refusal: combat::Refusal) -> Self {
        match refusal {
            combat::Refusal::Over => Self::Over,
            combat::Refusal::NoHeals => Self::NoHeals,
            combat::Refusal::FullHealth => Self::FullHealth,
        }
    }
}

fn advice(nearest: Option<&str>) -> String {
    nearest.map_or_else(|| ".".into(), |nearest| alloc::format!("; did you mean {}?", Quoted(nearest)))
}

fn list(choices: &[Command]) -> String {
    const MOST: usize = 10;
    let shown: Vec<_> =
        choices.iter().take(MOST).map(|choice| Quoted(&choice.to_string()).to_string()).collect();
    shown.join(" or ") + if choices.len() > MOST { ", and so on" } else { "" }
}
