//! The policies that can be named on the command line.

use clap::ValueEnum;
use rpg_core::arena::{Action, Position};
use rpg_core::dungeon::DungeonGame;
use rpg_core::encounter::{self, EncounterGame};
use rpg_core::odds::Policy;

#[derive(Clone, Copy, Debug, ValueEnum)]
pub enum ArenaPolicy {
    /// Whatever gives the best chance
    Best,
    /// Always Attack
    Attack,
    /// Always Berserk
    Berserk,
    /// Any legal action, equally likely
    Random,
}

impl ArenaPolicy {
    pub fn policy(self) -> Policy<'static, Position, Action> {
        match self {
            Self::Best => Policy::best(),
            Self::Attack => Policy::always(Action::Attack),
            Self::Berserk => Policy::always(Action::Berserk),
            Self::Random => Policy::random(),
        }
    }

    pub fn describe(self) -> &'static str {
        match self {
            Self::Best => "with best play",
            Self::Attack => "always attacking",
            Self::Berserk => "always going berserk",
            Self::Random => "playing at random",
        }
    }
}

#[derive(Clone, Copy, Debug, ValueEnum)]
pub enum CrawlPolicy {
    /// Whatever gives the best chance; the dungeon is solved first
    Best,
    /// Nearly the best, at any size
    Careful,
    /// The shortest way to a win; takes only keys, never heals
    Rush,
    /// Any legal command, equally likely; shows the choices that a blind reader seldom sees
    Random,
}

impl CrawlPolicy {
    pub fn policy(self) -> Policy<'static, DungeonGame, rpg_core::dungeon::Command> {
        match self {
            Self::Best => Policy::best(),
            Self::Careful => Policy::careful(),
            Self::Rush => Policy::rush(),
            Self::Random => Policy::random(),
        }
    }

    pub fn describe(self) -> &'static str {
        match self {
            Self::Best => "with best play",
            Self::Careful => "played carefully",
            Self::Rush => "rushed",
            Self::Random => "played at random",
        }
    }
}

#[derive(Clone, Copy, Debug, ValueEnum)]
pub enum PartyPolicy {
    /// Whatever gives the best chance; the encounter is solved first
    Best,
    /// Nearly the best, at any size
    Careful,
    /// Any legal move at any target, equally likely
    Random,
}

impl PartyPolicy {
    pub fn policy(self) -> Policy<'static, EncounterGame, encounter::Command> {
        match self {
            Self::Best => Policy::best(),
            Self::Careful => Policy::careful(),
            Self::Random => Policy::random(),
        }
    }

    pub fn describe(self) -> &'static str {
        match self {
            Self::Best => "with best play",
            Self::Careful => "played carefully",
            Self::Random => "played at random",
        }
    }
}
