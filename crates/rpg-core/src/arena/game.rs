//! An arena game: rounds, with the gold and the tallies that they add up to.

use alloc::vec::Vec;

use super::round::Report;
use super::{Action, Arena, Event, Kills, Position, Refusal};
use crate::dice::Dice;
use crate::game::{Log, Step, Unread};
use crate::monster::{Fighter, Foe};
use crate::{Game, Setup, Status};

/// An arena game in progress. Start one with [`Setup::start`], and play it through [`Game`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ArenaGame {
    pub(crate) position: Position,
    pub(crate) hoard: u32,
    pub(crate) gold: u64,
    /// One count for each row of the spawn table.
    pub(crate) kills: Vec<u64>,
}

impl Setup for Arena {
    type Game = ArenaGame;

    fn start(&self, mut dice: &mut dyn Dice) -> ArenaGame {
        let mut game = ArenaGame::at(self.opening());
        game.next_encounter(&mut dice);
        game
    }
}

impl ArenaGame {
    /// The arena being played.
    pub fn arena(&self) -> &Arena {
        &self.position.arena
    }

    /// The hero, as they are now.
    pub fn hero(&self) -> Fighter {
        self.position.hero()
    }

    /// The MP that the hero has left.
    pub fn magic(&self) -> u32 {
        self.position.magic()
    }

    /// The monster, as it is now.
    pub fn monster(&self) -> Fighter {
        Fighter::new(self.position.state.battle.healths().monster, *self.foe().stats())
    }

    /// Who the monster is.
    pub fn foe(&self) -> &Foe {
        self.position.arena.met(&self.position.state).foe()
    }

    /// The gold taken so far.
    pub fn gold(&self) -> u64 {
        self.gold
    }

    /// The monsters defeated so far: one entry for each name, in the order of the spawn table.
    pub fn kills(&self) -> Vec<Kills> {
        let mut all: Vec<Kills> = Vec::new();
        for (spawn, &count) in self.position.arena.spawns().iter().zip(&self.kills) {
            match all.iter_mut().find(|kills| kills.monster == spawn.foe().name()) {
                Some(kills) => kills.count += count,
                None => all.push(Kills { monster: spawn.foe().name().into(), count }),
            }
        }
        all
    }

    /// Where the game stands, to ask the odds solver about.
    pub fn position(&self) -> &Position {
        &self.position
    }

    /// A game with nothing won yet. It needs an encounter, unless the position has one.
    pub(crate) fn at(position: Position) -> Self {
        Self { kills: alloc::vec![0; position.arena.spawns().len()], position, hoard: 0, gold: 0 }
    }

    pub(crate) fn next_encounter(&mut self, dice: &mut impl Dice) {
        let Position { arena, state } = &mut self.position;
        arena.advance(state, Step::Proceed, dice, &mut Report::default(), &mut Log::<Unread>::discarded());
        self.hoard = dice.roll(arena.0.hoard);
    }

    /// The event that says where the game stands.
    fn headline(&self) -> Event {
        match self.status() {
            Status::Playing => Event::Encountered { monster: self.foe().told_name() },
            Status::Won => Event::Won { kills: self.kills(), gold: self.gold },
            Status::Lost | Status::Drawn => Event::Vanquished { monster: self.foe().told_name() },
        }
    }

    #[inline]
    pub(crate) fn play<E: From<Event> + From<crate::combat::Event>>(
        &mut self,
        action: Action,
        dice: &mut impl Dice,
        log: &mut Log<E>,
    ) -> Result<(), Refusal> {
        let Position { arena, state } = &mut self.position;
        state.check(action)?;
        let (row, mut report) = (state.row(), Report::default());
        let mut rest = log.aside();
        arena.advance(state, Step::Choose(action), dice, &mut report, &mut rest);
        while state.reply.is_some() {
            arena.advance(state, Step::Proceed, dice, &mut report, &mut rest);
        }

        let Report { dealt, received, .. } = report;
        let monster = || arena.spawns()[row].foe().told_name();
        log.push(|| {
            E::from(match action {
                Action::Attack | Action::Berserk => Event::Exchanged { dealt, received },
                Action::Magic => Event::Revitalized { received },
                Action::Run => Event::RanAway { received },
            })
        });
        rest.into_events().into_iter().for_each(|event| log.push(|| event));
        match state.status() {
            Status::Playing if state.foe.is_some() => return Ok(()),
            Status::Lost | Status::Drawn => {}
            _ if action == Action::Run => log.push(|| Event::Escaped { monster: monster() }.into()),
            _ => {
                self.kills[row] += 1;
                self.gold += u64::from(self.hoard);
                log.push(|| Event::Defeated { monster: monster() }.into());
                log.push(|| Event::Looted { gold: self.hoard }.into());
            }
        }
        if state.foe.is_none() {
            self.next_encounter(dice);
        }
        log.push(|| self.headline().into());
        Ok(())
    }
}

impl Game for ArenaGame {
    type Command = Action;
    type Event = Event;
    type Refusal = Refusal;

    fn apply(&mut self, action: Action, mut dice: &mut dyn Dice) -> Result<Vec<Event>, Refusal> {
        let mut log = Log::kept();
        self.play(action, &mut dice, &mut log)?;
        Ok(log.into_events())
    }

    fn legal(&self) -> Vec<Action> {
        Action::ALL.into_iter().filter(|&action| self.position.state.check(action).is_ok()).collect()
    }

    #[inline]
    fn status(&self) -> Status {
        self.position.state.status()
    }

    fn scene(&self) -> Vec<Event> {
        alloc::vec![self.headline()]
    }
}
