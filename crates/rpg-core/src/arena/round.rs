//! The steps of an arena round, as the game and the odds solver both play them.

use super::{Action, Arena, Refusal};
use crate::Status;
use crate::combat::{Blow, Matchup, Vitals};
use crate::dice::{Dice, Roll};

/// All that the rest of the game depends on: no gold and no tallies.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct State {
    pub vitals: Vitals,
    pub magic: u32,
    /// The monster's row in the spawn table; `None` before an encounter.
    pub foe: Option<u16>,
}

/// How the monster's half of a round depends on the hero's.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Reply {
    Plain,
    Doubled,
    Parting,
}

/// Where a round leaves the fight.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Outcome {
    GoesOn,
    Escaped,
    Slain,
    Won,
    Lost,
}

impl Action {
    #[inline]
    pub(crate) fn reply(self) -> Reply {
        match self {
            Self::Attack | Self::Magic => Reply::Plain,
            Self::Berserk => Reply::Doubled,
            Self::Run => Reply::Parting,
        }
    }
}

impl State {
    /// The same hero, before the next encounter.
    #[inline]
    pub(crate) fn between(self) -> Self {
        Self { vitals: Vitals { hero: self.vitals.hero, ..Vitals::default() }, foe: None, ..self }
    }

    /// The monster's row, in a state that has one.
    #[inline]
    pub(crate) fn row(self) -> usize {
        debug_assert!(self.foe.is_some());
        self.foe.unwrap_or(0).into()
    }

    #[inline]
    pub(crate) fn status(self) -> Status {
        match self.vitals {
            Vitals { hero: 0, .. } => Status::Lost,
            // Any other monster that falls is replaced within the round.
            Vitals { monster: 0, .. } if self.foe.is_some() => Status::Won,
            _ => Status::Playing,
        }
    }

    #[inline]
    pub(crate) fn check(self, action: Action) -> Result<(), Refusal> {
        match action {
            _ if self.status() != Status::Playing => Err(Refusal::Over),
            Action::Magic if self.magic == 0 => Err(Refusal::NoMagic),
            _ => Ok(()),
        }
    }
}

impl Arena {
    #[inline]
    pub(crate) fn matchup(&self, state: State) -> Matchup<'_> {
        Matchup { hero: &self.0.hero, foe: self.0.spawns[state.row()].foe() }
    }

    pub(crate) fn encounter(&self, state: &mut State, dice: &mut dyn Dice) {
        let spawns = self.spawns();
        let mut face = dice.roll(Roll::below(spawns.iter().map(|spawn| spawn.weight()).sum()));
        let mut row = 0;
        while row + 1 < spawns.len() && face >= spawns[row].weight() {
            face -= spawns[row].weight();
            row += 1;
        }
        self.meet(state, row);
    }

    pub(crate) fn meet(&self, state: &mut State, row: usize) {
        state.vitals = Vitals::against(state.vitals.hero, self.spawns()[row].foe());
        state.foe = Some(row as u16);
    }

    /// The hero's half of a round. Returns the damage dealt.
    #[inline]
    pub(crate) fn act(&self, state: &mut State, action: Action, dice: &mut dyn Dice) -> u32 {
        match action {
            Action::Attack => self.matchup(*state).hero_strikes(&mut state.vitals, 1, dice),
            Action::Berserk => self.matchup(*state).hero_strikes(&mut state.vitals, 3, dice),
            Action::Magic => {
                state.magic -= 1;
                state.vitals.hero = self.0.hero.health();
                0
            }
            Action::Run => 0,
        }
    }

    /// The monster's half of a round.
    #[inline]
    pub(crate) fn answer(&self, state: &mut State, reply: Reply, dice: &mut dyn Dice) -> Blow {
        let multiplier = if reply == Reply::Doubled { 2 } else { 1 };
        self.matchup(*state).monster_strikes(&mut state.vitals, multiplier, dice)
    }

    #[inline]
    pub(crate) fn outcome(&self, state: State, reply: Reply) -> Outcome {
        match state.vitals {
            Vitals { hero: 0, .. } => Outcome::Lost,
            Vitals { monster: 0, .. } if self.spawns()[state.row()].is_boss() => Outcome::Won,
            Vitals { monster: 0, .. } => Outcome::Slain,
            _ if reply == Reply::Parting => Outcome::Escaped,
            _ => Outcome::GoesOn,
        }
    }
}
