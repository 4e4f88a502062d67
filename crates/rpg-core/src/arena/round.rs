//! The steps of an arena round, as the game and the odds solver both play them.

use super::{Action, Arena, Refusal};
use crate::Status;
use crate::combat::engine::Happening;
use crate::combat::{Duel, Event, Matchup, Poison, Stage, Stance, Vitals};
use crate::dice::{Dice, Roll};
use crate::game::{Log, Step};

/// All that the rest of the game depends on: no gold and no tallies.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct State {
    pub vitals: Vitals,
    pub magic: u32,
    /// The hero's, which ends with the fight.
    pub poison: u32,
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
    pub received: u32,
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

impl Reply {
    #[cfg_attr(not(any(debug_assertions, target_family = "wasm")), inline(always))]
    fn stance(self) -> Stance {
        Stance { block: 0, exposed: if self == Self::Doubled { 2 } else { 1 } }
    }
}

impl State {
    /// The same hero, before the next encounter.
    #[inline]
    pub(crate) fn between(self) -> Self {
        Self { vitals: Vitals { hero: self.vitals.hero, ..Vitals::default() }, poison: 0, foe: None, ..self }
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
        Matchup { hero: &self.0.hero, foe: self.0.spawns[state.row()].foe(), moves: &[] }
    }

    #[cfg_attr(not(any(debug_assertions, target_family = "wasm")), inline(always))]
    pub(crate) fn advance<E: From<Event>>(
        &self,
        state: &mut State,
        step: Step<Action>,
        dice: &mut impl Dice,
        report: &mut Report,
        log: &mut Log<E>,
    ) {
        match (step, state.reply.take()) {
            (Step::Choose(action), _) => {
                report.dealt = self.act(state, action, dice);
                state.reply = Some(action.reply());
            }
            (Step::Proceed, Some(reply)) => {
                report.received = self.reply(state, reply, dice, log);
                report.outcome = self.outcome(*state, reply);
                if matches!(report.outcome, Outcome::Escaped | Outcome::Slain) {
                    *state = state.between();
                }
            }
            (Step::Proceed, None) => self.meet(state, self.encounter(dice)),
        }
    }

    /// The monster's half of a round. Returns the damage of its first move, and logs all that follows that.
    #[cfg_attr(not(any(debug_assertions, target_family = "wasm")), inline(always))]
    fn reply<E: From<Event>>(
        &self,
        state: &mut State,
        reply: Reply,
        dice: &mut impl Dice,
        log: &mut Log<E>,
    ) -> u32 {
        let matchup = self.matchup(*state);
        if state.poison | matchup.foe.regeneration() == 0
            && let Some(damage) = matchup.monster_hits(&mut state.vitals, reply.stance(), dice)
        {
            return damage;
        }
        // A monster that is dying strikes, but neither stuns nor poisons, and no round ends.
        let stage = match reply {
            _ if state.vitals.monster == 0 => Stage::PartingAgain,
            Reply::Parting => Stage::Parting,
            Reply::Plain | Reply::Doubled => Stage::Usual,
        };
        let (mut received, mut is_first_move) = (0_u32, true);
        let narrator = &mut log.is_kept().then_some(|happening: Happening<'_>| match happening {
            Happening::Hit { damage, .. } if is_first_move => received = received.saturating_add(damage),
            Happening::Missed { .. } | Happening::Dodged { .. } if is_first_move => {}
            Happening::Poisoned { .. } if stage != Stage::Usual => {}
            Happening::Used { .. } | Happening::Announced { .. } | Happening::Fell { .. } => {}
            _ => {
                is_first_move &= !matches!(happening, Happening::Stunned { .. });
                let event = Event::of(happening, |_| matchup.foe.told_name());
                event.into_iter().for_each(|event| log.push(|| event.into()));
            }
        });
        let poison = Poison { hero: state.poison, monster: 0 };
        let mut duel = Duel::new(state.vitals, poison).replying(stage, reply.stance());
        while duel.is_mid_round() {
            duel.go_on(matchup, dice, narrator);
        }
        (state.vitals, state.poison) = (duel.vitals, duel.poison.hero);
        received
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

    #[cfg_attr(not(any(debug_assertions, target_family = "wasm")), inline(always))]
    pub(crate) fn meet(&self, state: &mut State, row: usize) {
        state.vitals = Vitals::against(state.vitals.hero, self.spawns()[row].foe());
        state.foe = Some(row as u16);
    }

    /// The hero's half of a round. Returns the damage dealt.
    #[cfg_attr(not(any(debug_assertions, target_family = "wasm")), inline(always))]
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
