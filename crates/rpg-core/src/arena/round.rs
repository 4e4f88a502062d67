//! The steps of an arena round, as the game and the odds solver both play them.

use super::{Action, Arena, Refusal};
use crate::Status;
use crate::combat::{Event, Matchup, Stance, Vitals, restore, suffer};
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
    #[inline(always)]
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

    #[inline(always)]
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

    /// The monster's half of a round. Returns the damage of its first blow, and logs all that follows that.
    #[inline(always)]
    fn reply<E: From<Event>>(
        &self,
        state: &mut State,
        reply: Reply,
        dice: &mut impl Dice,
        log: &mut Log<E>,
    ) -> u32 {
        let matchup = self.matchup(*state);
        let lasting = state.poison | matchup.foe.regeneration();
        if lasting == 0
            && let Some(hit) = matchup.plain_hit(state.vitals, dice)
        {
            return matchup.hit_hero(&mut state.vitals, hit, reply.stance()).damage;
        }
        // A monster that is dying strikes, but neither stuns nor poisons.
        let decision = matchup.monster_move(state.vitals, state.vitals.monster > 0, None, dice);
        let (blow, strike) = (matchup.hit_hero(&mut state.vitals, decision, reply.stance()), decision.strike);
        log.push_if(blow.healed > 0, || {
            Event::Recovered { monster: matchup.foe.told_name(), health: blow.healed }.into()
        });
        if lasting | strike.poison != 0 || strike.stuns {
            *state = afflicted(matchup, *state, reply, strike.poison, strike.stuns, dice, log);
        }
        blow.damage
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

/// The state after the poison and the stun of a strike, and after the end of the round.
#[cold]
fn afflicted<E: From<Event>>(
    matchup: Matchup<'_>,
    mut state: State,
    reply: Reply,
    mut poison: u32,
    stuns: bool,
    dice: &mut impl Dice,
    log: &mut Log<E>,
) -> State {
    let monster = || matchup.foe.told_name();
    for is_first in [true, false] {
        if state.vitals.hero.min(state.vitals.monster) == 0 {
            return State { poison: 0, ..state };
        }
        if poison > state.poison && reply != Reply::Parting {
            state.poison = poison;
            log.push(|| Event::HeroPoisoned { poison }.into());
        }
        if !(is_first && stuns) {
            break;
        }
        log.push(|| Event::HeroStunned.into());
        let decision = matchup.monster_move(state.vitals, false, None, dice);
        let blow = matchup.hit_hero(&mut state.vitals, decision, reply.stance());
        let strike = decision.strike;
        poison = strike.poison;
        log.push_if(strike.misses, || Event::Missed { monster: monster() }.into());
        let (damage, critical) = (blow.damage, strike.critical);
        log.push_if(damage > 0, || Event::Received { monster: monster(), damage, critical }.into());
        log.push_if(blow.healed > 0, || Event::Recovered { monster: monster(), health: blow.healed }.into());
    }
    if reply != Reply::Parting {
        let health =
            restore(&mut state.vitals.monster, matchup.foe.stats().health(), matchup.foe.regeneration());
        log.push_if(health > 0, || Event::Recovered { monster: monster(), health }.into());
        let damage = suffer(&mut state.vitals.hero, &mut state.poison);
        log.push_if(damage > 0, || Event::HeroSickened { damage }.into());
    }
    state
}
