//! The steps of an arena round, as the game and the odds solver both play them.

use super::action::{Action, BERSERK, Refusal};
use super::setup::{Arena, Spawn};
use crate::Status;
use crate::combat::{
    Battle, Cursor, Decision, Event, HERO, Happening, Healths, MONSTER, Mark, Silence, Stage,
};
use crate::dice::{Dice, Roll};
use crate::game::{Log, Step};

/// All that the rest of the game depends on: no gold and no tallies.
#[derive(Debug, PartialEq, Eq, Hash)]
pub(crate) struct State {
    /// Before an encounter, it has only the hero's health.
    pub battle: Battle,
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

/// What the steps of a round came to, for its events.
#[derive(Default)]
pub(crate) struct Report {
    pub dealt: u32,
    /// From the monster's first move.
    pub received: u32,
    is_past_first_move: bool,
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
    #[inline]
    fn times(self) -> u32 {
        if self == Self::Doubled { BERSERK[MONSTER] } else { 1 }
    }
}

impl Clone for State {
    #[inline(always)]
    fn clone(&self) -> Self {
        Self { battle: self.battle.clone(), ..*self }
    }
}

impl State {
    /// Before an encounter.
    #[inline(always)]
    pub(crate) fn new(health: u32, magic: u32) -> Self {
        let mut battle = Battle::default();
        battle.set_healths(Healths { hero: health, monster: 0 });
        Self { battle, magic, foe: None, reply: None }
    }

    /// The same hero, before the next encounter.
    #[inline(always)]
    pub(crate) fn between(&self) -> Self {
        Self::new(self.battle.healths().hero, self.magic)
    }

    /// The monster's row, in a state that has one.
    #[inline]
    pub(crate) fn row(&self) -> usize {
        debug_assert!(self.foe.is_some());
        self.foe.unwrap_or(0).into()
    }

    /// Whether it is the start of a round, or else the end of the game.
    #[inline]
    pub(crate) fn has_choice(&self) -> bool {
        self.foe.is_some() && self.reply.is_none()
    }

    #[inline]
    pub(crate) fn status(&self) -> Status {
        match self.battle.healths() {
            Healths { hero: 0, .. } => Status::Lost,
            // Any other monster that falls is replaced within the round.
            Healths { monster: 0, .. } if self.has_choice() => Status::Won,
            _ => Status::Playing,
        }
    }

    #[inline]
    pub(crate) fn check(&self, action: Action) -> Result<(), Refusal> {
        match action {
            _ if self.status() != Status::Playing => Err(Refusal::Over),
            Action::Magic if self.magic == 0 => Err(Refusal::NoMagic),
            _ => Ok(()),
        }
    }
}

impl Arena {
    #[inline(always)]
    pub(crate) fn met(&self, state: &State) -> &Spawn {
        &self.0.spawns[state.row()]
    }

    #[inline(always)]
    pub(crate) fn advance<E: From<Event>>(
        &self,
        state: &mut State,
        step: Step<Action>,
        dice: &mut impl Dice,
        report: &mut Report,
        log: &mut Log<E>,
    ) {
        let (mut healths, is_plain) = (state.battle.healths(), state.battle.plain_actor() == Some(HERO));
        match (step, state.reply) {
            (Step::Choose(action @ (Action::Attack | Action::Berserk)), _) => {
                let (met, times) =
                    (self.met(state), if action == Action::Berserk { BERSERK[HERO] } else { 1 });
                if is_plain && let Some(dealt) = met.plain.hero_strikes(&mut healths, times, dice) {
                    state.battle.set_healths(healths);
                    report.dealt = dealt;
                } else {
                    (state.battle, report.dealt) = met.take_blow(state.battle.take(), times, dice);
                }
                state.reply = Some(action.reply());
            }
            (Step::Choose(action), _) => {
                if action == Action::Magic {
                    state.magic -= 1;
                    state.battle.set_healths(Healths { hero: self.0.hero.health(), ..healths });
                }
                state.reply = Some(action.reply());
            }
            (Step::Proceed, Some(reply)) => {
                let met = self.met(state);
                if is_plain
                    && let Some(received) = met.plain.monster_strikes(&mut healths, reply.times(), dice)
                {
                    state.battle.set_healths(healths);
                    report.received = received;
                } else {
                    state.battle = met.reply(state.battle.take(), reply, dice, report, log);
                    if state.battle.cursor().is_forced(1) {
                        return;
                    }
                }
                state.reply = None;
                let Healths { hero, monster } = state.battle.healths();
                let moves_on = if monster == 0 { !met.is_boss() } else { reply == Reply::Parting };
                if moves_on && hero > 0 {
                    (state.battle, state.foe) = (state.between().battle, None);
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
        let (hero, sides) = (state.battle.healths().hero, self.spawns()[row].sides());
        state.battle = sides.blank().take();
        state.battle.set_healths(Healths { hero, monster: sides.stats(MONSTER).health() });
        state.foe = Some(row as u16);
    }
}

impl Spawn {
    /// The hero's attack and nothing after it, with its damage. The battle is given by value, so that the fast path's can
    /// stay in registers.
    #[inline(never)]
    fn take_blow(&self, mut battle: Battle, times: u32, dice: &mut impl Dice) -> (Battle, u32) {
        let sides = self.sides();
        let mut decision =
            Decision::plain(sides.aim(&battle, HERO, MONSTER).attack(dice).times(times), MONSTER);
        sides.guard(&battle, &mut decision, dice);
        let memory = decision.memory.unwrap_or(sides.memory(&battle, MONSTER));
        let damage = sides.land(&mut battle, None, &decision, &mut Silence).damage;
        // A monster that falls here has one more move to make.
        battle.set(sides.combatant(MONSTER).memory.counter, memory);
        (battle, damage)
    }

    /// One step of all that comes between the hero's action and their next. It logs all but the monster's first move.
    #[inline(never)]
    fn reply<E: From<Event>>(
        &self,
        mut battle: Battle,
        reply: Reply,
        dice: &mut impl Dice,
        report: &mut Report,
        log: &mut Log<E>,
    ) -> Battle {
        let sides = self.sides();
        let is_last = reply == Reply::Parting || !sides.stands(&battle, MONSTER);
        let narrator = &mut log.is_kept().then_some(|happening: Happening<'_>| match happening {
            Happening::Hit { damage, .. } if !report.is_past_first_move => {
                report.received = report.received.saturating_add(damage);
            }
            Happening::Missed { .. } | Happening::Dodged { .. } if !report.is_past_first_move => {}
            Happening::Marked { mark, .. } if is_last && *mark != Mark::Stun => {}
            Happening::Used { .. } | Happening::Announced { .. } | Happening::Fell { .. } => {}
            _ => {
                report.is_past_first_move |= matches!(
                    happening,
                    Happening::Marked { mark: Mark::Stun, .. } | Happening::LostTurn { at: HERO, .. }
                );
                let event = Event::of(happening, |_| self.foe().told_name());
                event.into_iter().for_each(|event| log.push(|| event.into()));
            }
        });
        if !battle.cursor().is_forced(1) {
            sides.set_level(&mut battle, HERO, &Mark::Exposed, reply.times());
            if sides.stands(&battle, MONSTER) {
                battle.set_cursor(Cursor::at(if is_last { Stage::Parting } else { Stage::Usual }, HERO));
                sides.pass_turn(&mut battle, narrator);
            } else {
                // A monster that is dying strikes, but neither stuns nor poisons, and no round ends.
                battle.set_cursor(Cursor::at(Stage::PartingAgain, MONSTER));
            }
        }
        sides.step(&mut battle, None, dice, narrator);
        if battle.cursor().stage == Stage::Fled {
            battle.set_cursor(Cursor::default());
        }
        battle
    }
}
