//! The steps of an arena round, as the game and the odds solver both play them.

use super::{Action, Arena, Refusal};
use crate::Status;
use crate::combat::{Blow, Matchup, Vitals};
use crate::dice::{Dice, Roll};
use crate::game::Step;

/// All that the rest of the game depends on: no gold and no tallies.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct State {
    pub vitals: Vitals,
    pub magic: u32,
    /// The monster's row in the spawn table; `None` before an encounter.
    pub foe: Option<u16>,
    /// The monster's half of the round, once the hero has had theirs.
    pub reply: Option<Reply>,
}

/// How the monster's half of a round depends on the hero's.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Reply {
    Plain,
    Doubled,
    Parting,
}

/// Where a round leaves the fight.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Outcome {
    #[default]
    GoesOn,
    Escaped,
    Slain,
    Won,
    Lost,
}

/// What the steps of a round came to, for its events.
#[derive(Default)]
pub(crate) struct Report {
    pub dealt: u32,
    pub blow: Blow,
    pub outcome: Outcome,
}

impl Action {
    #[inline]
    fn reply(self) -> Reply {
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

    /// Whether it is the start of a round, or else the end of the game.
    #[inline]
    pub(crate) fn has_choice(self) -> bool {
        self.foe.is_some() && self.reply.is_none()
    }

    #[inline]
    pub(crate) fn status(self) -> Status {
        match self.vitals {
            Vitals { hero: 0, .. } => Status::Lost,
            // Any other monster that falls is replaced within the round.
            Vitals { monster: 0, .. } if self.has_choice() => Status::Won,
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

    #[inline(always)]
    pub(crate) fn advance(
        &self,
        state: &mut State,
        step: Step<Action>,
        dice: &mut impl Dice,
        report: &mut Report,
    ) {
        match (step, state.reply.take()) {
            (Step::Choose(action), _) => {
                report.dealt = self.act(state, action, dice);
                state.reply = Some(action.reply());
            }
            (Step::Proceed, Some(reply)) => {
                let multiplier = if reply == Reply::Doubled { 2 } else { 1 };
                report.blow = self.matchup(*state).monster_strikes(&mut state.vitals, multiplier, dice);
                report.outcome = self.outcome(*state, reply);
                if matches!(report.outcome, Outcome::Escaped | Outcome::Slain) {
                    *state = state.between();
                }
            }
            (Step::Proceed, None) => self.meet(state, self.encounter(dice)),
        }
    }

    /// Rolls for a row of the spawn table.
    fn encounter(&self, dice: &mut impl Dice) -> usize {
        let spawns = self.spawns();
        let mut face = dice.roll(Roll::below(spawns.iter().map(|spawn| spawn.weight()).sum()));
        let mut row = 0;
        while row + 1 < spawns.len() && face >= spawns[row].weight() {
            face -= spawns[row].weight();
            row += 1;
        }
        row
    }

    #[inline(always)]
    pub(crate) fn meet(&self, state: &mut State, row: usize) {
        state.vitals = Vitals::against(state.vitals.hero, self.spawns()[row].foe());
        state.foe = Some(row as u16);
    }

    /// The hero's half of a round. Returns the damage dealt.
    #[inline(always)]
    fn act(&self, state: &mut State, action: Action, dice: &mut impl Dice) -> u32 {
        match action {
            Action::Attack | Action::Berserk => {
                let multiplier = if action == Action::Berserk { 3 } else { 1 };
                self.matchup(*state).hero_strikes(&mut state.vitals, multiplier, dice)
            }
            Action::Magic => {
                state.magic -= 1;
                state.vitals.hero = self.0.hero.health();
                0
            }
            Action::Run => 0,
        }
    }

    #[inline]
    fn outcome(&self, state: State, reply: Reply) -> Outcome {
        match state.vitals {
            Vitals { hero: 0, .. } => Outcome::Lost,
            Vitals { monster: 0, .. } if self.spawns()[state.row()].is_boss() => Outcome::Won,
            Vitals { monster: 0, .. } => Outcome::Slain,
            _ if reply == Reply::Parting => Outcome::Escaped,
            _ => Outcome::GoesOn,
        }
    }
}
