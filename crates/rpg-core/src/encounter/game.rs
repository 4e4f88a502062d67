//! An encounter in progress.

use alloc::sync::Arc;
use alloc::vec::Vec;
use core::hash::{Hash, Hasher};
use core::ops::Range;

use super::event::Reporter;
use super::{Command, Encounter, Event, Refusal};
use crate::combat::{Battle, Choice, Narrator, Silence};
use crate::dice::Dice;
use crate::game::Log;
use crate::monster::Fighter;
use crate::uncompared::Uncompared;
use crate::{Game, Setup, Status};

/// An encounter in progress. Start one with [`Setup::start`], and play it through [`Game`].
///
/// Each command is one member's move. After the last of them, the foes move and the round ends.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct EncounterGame {
    pub(super) battle: Battle,
    pub(super) encounter: Encounter,
    /// All that came before the first command, until then.
    ambush: Uncompared<Option<Arc<[Event]>>>,
}

impl EncounterGame {
    /// The encounter being played.
    pub fn encounter(&self) -> &Encounter {
        &self.encounter
    }

    /// The place in the party of the member to move. `None` once the battle is over.
    pub fn turn(&self) -> Option<usize> {
        (self.status() == Status::Playing).then(|| self.actor())
    }

    /// The members as they are now, the fallen too.
    pub fn party(&self) -> impl ExactSizeIterator<Item = Fighter> {
        self.fighters(self.encounter.sides().party())
    }

    /// The foes as they are now, the fallen too.
    pub fn foes(&self) -> impl ExactSizeIterator<Item = Fighter> {
        self.fighters(self.encounter.sides().foes())
    }

    #[inline]
    fn fighters(&self, side: Range<usize>) -> impl ExactSizeIterator<Item = Fighter> {
        side.map(|at| self.encounter.sides().fighter(&self.battle, at))
    }

    /// Whether no member has fallen so far, even to be revived.
    pub fn is_flawless(&self) -> bool {
        !self.encounter.sides().party().any(|at| self.encounter.sides().has_ever_fallen(&self.battle, at))
    }

    pub(super) fn new(encounter: Encounter, battle: Battle) -> Self {
        Self { encounter, battle, ambush: Uncompared(None) }
    }

    /// Before the ambush is rolled.
    pub(super) fn fresh(encounter: &Encounter) -> Self {
        let mut battle = encounter.sides().begin();
        for (at, &health) in encounter.0.written.starting_healths.iter().enumerate() {
            encounter.sides().set_health(&mut battle, at, health);
        }
        Self::new(encounter.clone(), battle)
    }

    #[inline]
    pub(super) fn actor(&self) -> usize {
        self.battle.actor()
    }

    /// For a game that goes on.
    #[inline]
    pub(super) fn choices(&self) -> impl Iterator<Item = Choice> {
        self.encounter.sides().choices(&self.battle)
    }

    /// Plays any choice, which must be legal, and all up to the next. Returns how many rounds began on the way.
    #[inline]
    pub(super) fn play(
        &mut self,
        choice: Option<Choice>,
        dice: &mut impl Dice,
        narrator: &mut impl Narrator,
    ) -> u64 {
        self.encounter.sides().play(&mut self.battle, choice, dice, narrator)
    }

    fn play_and_tell(&mut self, choice: Option<Choice>, mut dice: &mut dyn Dice, log: &mut Log<Event>) {
        let Self { encounter, battle, .. } = self;
        let mut reporter = Reporter { members: encounter.party().len(), labels: &encounter.0.labels, log };
        encounter.sides().play(battle, choice, &mut dice, &mut reporter);
    }

    #[inline]
    fn ending(&self) -> Option<Event> {
        let written = &self.encounter.0.written;
        match self.status() {
            Status::Playing => None,
            Status::Won => {
                Some(Event::Won { message: written.victory.clone(), flawless: self.is_flawless() })
            }
            Status::Lost | Status::Drawn => Some(Event::Lost { message: written.defeat.clone() }),
        }
    }
}

impl Encounter {
    /// Rolls for an ambush and for initiative, and gives the first turn.
    pub(super) fn open(&self, battle: &mut Battle, dice: &mut dyn Dice) {
        self.sides().open(battle, dice.chance(self.ambush()), dice, &mut Silence);
    }
}

impl Setup for Encounter {
    type Game = EncounterGame;

    fn start(&self, dice: &mut dyn Dice) -> EncounterGame {
        let mut game = EncounterGame::fresh(self);
        let is_ambush = dice.chance(self.ambush());
        if is_ambush || self.sides().is_tabletop() {
            let mut log = Log::kept();
            log.push_if(is_ambush, || Event::Ambushed);
            let mut reporter =
                Reporter { members: self.party().len(), labels: &self.0.labels, log: &mut log };
            self.sides().open(&mut game.battle, is_ambush, dice, &mut reporter);
            game.play_and_tell(None, dice, &mut log);
            game.ambush.0 = Some(log.into_events().into());
        }
        game
    }
}

impl Game for EncounterGame {
    type Command = Command;
    type Event = Event;
    type Refusal = Refusal;

    fn apply(&mut self, command: Command, dice: &mut dyn Dice) -> Result<Vec<Event>, Refusal> {
        let choice = self.check(&command)?;
        let is_last = self.actor() + 1 == self.encounter.party().len();
        let mut log = Log::with_room(4 + if is_last { self.encounter.foes().len() } else { 0 });
        self.ambush.0 = None;
        self.play_and_tell(Some(choice), dice, &mut log);
        if let Some(ending) = self.ending() {
            log.push(|| ending);
        }
        Ok(log.into_events())
    }

    fn legal(&self) -> Vec<Command> {
        if self.status() == Status::Playing {
            self.choices().map(self.wording()).collect()
        } else {
            Vec::new()
        }
    }

    #[inline]
    fn status(&self) -> Status {
        self.encounter.sides().status(&self.battle)
    }

    fn scene(&self) -> Vec<Event> {
        self.ambush.iter().flat_map(|events| events.iter().cloned()).chain(self.ending()).collect()
    }

    fn resolved_command(&self, command: &Command) -> Option<Command> {
        command.has_name().then(|| self.check(command).ok().map(|choice| self.by_places(choice)))?
    }
}

impl Hash for EncounterGame {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.battle.hash(state);
    }
}
