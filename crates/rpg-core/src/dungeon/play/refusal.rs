//! Why the dungeon says no.

use alloc::string::String;
use alloc::vec::Vec;

use crate::combat;
use crate::dungeon::model::Direction;
use crate::dungeon::parse::Command;
use crate::monster::Name;
use crate::naming::which_one;
use crate::text::{Quoted, advice, amount, bare};

/// Why a dungeon did not accept a command.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Refusal {
    /// The game has been won or lost.
    #[error("The game is over.")]
    Over,
    /// A battle allows no moving, no taking, and no aiming at another monster.
    #[error("You are in battle with {} until one of you falls{}.", monster.the(), if *can_flee { ", or you flee" } else { "" })]
    InBattle {
        /// The opponent's name.
        monster: Name,
        /// Whether fleeing would be accepted.
        can_flee: bool,
    },
    /// No exit can be used while a monster lives in the room.
    #[error("{} bars the way.", monster.first())]
    Guarded {
        /// The name of the first such monster.
        monster: Name,
    },
    /// The room has no exit on that side.
    #[error("There is no exit {} {_0}.", _0.preposition())]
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
    /// What was named is scenery, or only a word in the room's prose.
    #[error("That is not something that you can take.")]
    Scenery,
    /// Every item in the room was to be left.
    #[error("That leaves nothing to take.")]
    NothingElseToTake,
    /// The room holds no monster.
    #[error("There is nothing here to attack.")]
    NothingToAttack,
    /// In a pack's battle, the monster that was named has fallen.
    #[error("That one has fallen already.")]
    Fallen,
    /// No item or monster in the room fits the pick.
    #[error("There is no {} here{}", Quoted(name), advice(nearest.as_deref()))]
    NotHere {
        /// What was asked for.
        name: String,
        /// The name that was probably meant.
        nearest: Option<String>,
    },
    /// Several items or monsters fit the pick, so a front end should ask.
    #[error("{}", which_one(choices.iter()))]
    Ambiguous {
        /// A command for each.
        choices: Vec<Command>,
    },
    /// As in any fight: there is no heal, use or escape left to spend, or a heal would restore nothing.
    #[error(transparent)]
    Combat(#[from] combat::Refusal),
    /// The hero has no skill, and no item that can be used.
    #[error("You have no skill or item to use. Other items work by themselves, once you take them.")]
    NothingToUse,
    /// No skill or usable item fits the pick.
    #[error("You have no {} to use{}", Quoted(name), advice(nearest.as_deref()))]
    #[non_exhaustive]
    NotUsable {
        /// What was asked for.
        name: String,
        /// The name that was probably meant.
        nearest: Option<String>,
    },
    /// The item is carried, and has no use.
    #[error("The {} works by itself, from the moment that you take it.", bare(item))]
    #[non_exhaustive]
    WorksByItself {
        /// Its name.
        item: String,
    },
    /// A move that neither aims nor only heals needs a battle.
    #[error("{name} is of use only in a battle.")]
    #[non_exhaustive]
    NotInBattle {
        /// The skill's or item's name.
        name: String,
    },
    /// A monster was named for a move that does not aim.
    #[error("{name} is not aimed at anyone.")]
    #[non_exhaustive]
    NeedsNoTarget {
        /// The skill's or item's name.
        name: String,
    },
    /// The dungeon gives its hero no escapes.
    #[error("There is no fleeing in this dungeon: a battle lasts until one side falls.")]
    NoFleeing,
    /// The room holds no monster.
    #[error("There is nothing here to flee from.")]
    NothingToFlee,
    /// The hero started here, or came by a one-way exit.
    #[error("There is no way back to flee by.")]
    NoWayBack,
    /// The dungeon has no secret exit.
    #[error("This dungeon has no secret exits to search for.")]
    NoSecrets,
    /// A room cannot be searched while a monster lives in it.
    #[error("You cannot search while {} lives.", monster.the())]
    #[non_exhaustive]
    CannotSearch {
        /// The name of the first such monster.
        monster: Name,
    },
    /// One of a talk's choices must be picked first.
    #[error("You must choose first.")]
    InTalk,
    /// No choice is open.
    #[error("There is nothing to choose here.")]
    NothingToChoose,
    /// No open choice fits the pick.
    #[error("There is no choice {} here{}", Quoted(name), advice(nearest.as_deref()))]
    #[non_exhaustive]
    NoSuchChoice {
        /// What was asked for.
        name: String,
        /// The label that was probably meant.
        nearest: Option<String>,
    },
    /// A choice costs more than the hero has.
    #[error("That costs {}, and you have {has}.", amount(*cost, counter))]
    #[non_exhaustive]
    CannotPay {
        /// The counter's name.
        counter: String,
        /// What the choice takes from it.
        cost: u32,
        /// What it holds.
        has: u32,
    },
    /// An exit's `when` does not hold.
    #[error("{reason}")]
    #[non_exhaustive]
    Blocked {
        /// In the author's words.
        reason: String,
    },
}
