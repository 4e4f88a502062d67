//! A dungeon game, and what can be seen of it.

use alloc::sync::Arc;
use alloc::vec::Vec;
use core::hash::{Hash, Hasher};

use super::event::Event;
use super::refusal::Refusal;
use super::run::Run;
use super::state::{ItemId, State};
use crate::combat::Fight;
use crate::dice::Dice;
use crate::dungeon::model::{Dungeon, Ending, Exit, Item, Room, UnknownEnding, Value};
use crate::dungeon::parse::Command;
use crate::game::Log;
use crate::monster::{Fighter, Foe, Move};
use crate::text::fold;
use crate::uncompared::Uncompared;
use crate::{Game, Setup, Status};

/// A dungeon game in progress. Start one with [`Setup::start`], and play it through [`Game`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct DungeonGame {
    pub(crate) dungeon: Dungeon,
    pub(crate) state: State,
    /// What a story told as it began, until the first command.
    opening: Uncompared<Option<Arc<[Event]>>>,
}

impl DungeonGame {
    pub(crate) fn at(dungeon: Dungeon, state: State) -> Self {
        Self { dungeon, state, opening: Uncompared(None) }
    }

    /// The same game, in its dungeon [played for](Dungeon::played_for) one ending.
    ///
    /// # Errors
    /// If there is no such ending.
    pub fn played_for(&self, ending: &str) -> Result<Self, UnknownEnding> {
        Ok(Self { dungeon: self.dungeon.played_for(ending)?, ..self.clone() })
    }

    /// The ending that the story has come to, if any.
    pub fn ending(&self) -> Option<&Ending> {
        self.state.plot.ending.map(|ending| &self.dungeon.endings()[ending])
    }

    /// The value of the variable with a name.
    pub fn variable(&self, name: &str) -> Option<Value> {
        self.dungeon.0.script.names.get(name).map(|&id| self.state.declared(&self.dungeon.0, id))
    }

    /// The dungeon being played.
    pub fn dungeon(&self) -> &Dungeon {
        &self.dungeon
    }

    /// The room that the hero is in.
    pub fn room(&self) -> &Room {
        &self.dungeon.rooms()[self.state.room]
    }

    /// The hero as they are now, boosts included.
    pub fn hero(&self) -> Fighter {
        Fighter::new(self.state.health, self.state.stats)
    }

    /// The heals that the hero has left.
    pub fn heals(&self) -> u32 {
        self.state.supplies.heals
    }

    /// The escapes that the hero has left.
    pub fn escapes(&self) -> u32 {
        self.state.supplies.escapes
    }

    /// What [`Command::Use`] picks from: the hero's skills, and then each different usable item carried. The
    /// [`uses`](Move::uses) of each are those that are left.
    pub fn moves(&self) -> Vec<Move> {
        let plan = &*self.dungeon.0;
        self.state
            .usable(plan)
            .map(|id| Move { uses: self.state.uses_left(id), ..plan.moves[id].clone() })
            .collect()
    }

    /// What the hero carries, in the order taken. An item that has been used is gone.
    pub fn inventory(&self) -> impl ExactSizeIterator<Item = &Item> {
        self.state.inventory.iter().map(|&id| self.state.item(&self.dungeon.0, id))
    }

    /// The items still lying in this room.
    pub fn items(&self) -> impl ExactSizeIterator<Item = &Item> {
        let room = self.state.room;
        self.state.floor().iter().map(move |&slot| self.state.item(&self.dungeon.0, ItemId { room, slot }))
    }

    /// The monsters still alive in this room. Those of a pack stay, with their labels, until its battle is over.
    pub fn monsters(&self) -> impl ExactSizeIterator<Item = &Foe> {
        (0..self.state.monsters.len()).map(|at| self.state.foe(&self.dungeon.0, at))
    }

    /// The fight with each of the [`monsters`](Self::monsters): the battle in hand, or as it would begin now.
    pub fn fights(&self) -> impl ExactSizeIterator<Item = Fight> {
        let moves = Arc::<[Move]>::from(self.moves());
        (0..self.state.monsters.len()).map(move |at| self.fight(at, moves.clone()))
    }

    /// The battle in hand, if there is one. It is a copy: playing it does not change the game. Of a
    /// [pack](Self::faces_pack) it has only the monster that a bare `attack` goes to.
    pub fn battle(&self) -> Option<Fight> {
        self.state.opponent().map(|at| self.fight(at, self.moves().into()))
    }

    /// Whether a battle here is against several monsters at once.
    pub fn faces_pack(&self) -> bool {
        self.state.faces_pack(&self.dungeon.0)
    }

    /// Whether a battle with the one at a place among the [`monsters`](Self::monsters) begins with a roll for initiative.
    /// The command that begins it then does nothing else.
    pub fn rolls_initiative(&self, monster: usize) -> bool {
        monster < self.state.monsters.len() && self.state.rolls_initiative(&self.dungeon.0, monster)
    }

    /// The rooms seen so far, in the order of [`Dungeon::rooms`].
    pub fn seen(&self) -> impl ExactSizeIterator<Item = &Room> {
        self.state.visits.keys().map(|room| &self.dungeon.rooms()[room])
    }

    /// Whether the hero has been in the room with this [id](Room::id).
    pub fn has_seen(&self, id: &str) -> bool {
        self.dungeon.0.ids.get(id).is_some_and(|&room| self.state.visits.contains(room))
    }

    /// The exits of a room that the player may be shown: all but the secret ones that have not been found, and those that
    /// their `when` hides.
    pub fn exits_of<'r>(&self, room: &'r Room) -> impl Iterator<Item = &'r Exit> {
        let (plan, id) = (&*self.dungeon.0, self.dungeon.0.ids.get(room.id()).copied());
        room.exits.iter().filter(move |exit| id.map_or(!exit.secret, |id| self.state.shows(plan, id, exit)))
    }

    /// Whether an exit needs a key that the hero does not carry.
    pub fn is_locked(&self, exit: &Exit) -> bool {
        let held =
            |key| self.dungeon.0.doors.keys.get(&key).is_some_and(|&key| self.state.variables.contains(key));
        exit.key().is_some_and(|key| !held(fold(key)))
    }

    pub(crate) fn in_battle(&self) -> bool {
        self.state.combat.is_some()
    }

    fn fight(&self, at: usize, moves: Arc<[Move]>) -> Fight {
        let plan = &self.dungeon.0;
        let (state, foe) = (&self.state, self.state.foe(plan, at).clone());
        let profile = Arc::new(plan.hero.profile().clone());
        let fight = Fight::with_profile(state.stats, profile, state.supplies.heals, moves, foe);
        let mut fight = fight.standing_as(state.snapshots(plan, at));
        fight.roster.sides().spend_reserves(&mut fight.battle, &state.supplies.spent);
        if state.combat.as_ref().is_some_and(|combat| combat.at == at || combat.is_pack()) {
            fight.battle.set_unopened(false);
        }
        fight
    }
}

impl Hash for DungeonGame {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.state.hash(state);
    }
}

impl Setup for Dungeon {
    type Game = DungeonGame;

    fn start(&self, dice: &mut dyn Dice) -> DungeonGame {
        let mut log = if self.is_story() { Log::kept() } else { Log::discarded() };
        let state = State::open(&mut Run::new(&self.0, dice, &mut log));
        let opening = Uncompared(log.is_kept().then(|| log.into_events().into()));
        DungeonGame { dungeon: self.clone(), state, opening }
    }
}

impl Game for DungeonGame {
    type Command = Command;
    type Event = Event;
    type Refusal = Refusal;

    fn apply(&mut self, command: Command, mut dice: &mut dyn Dice) -> Result<Vec<Event>, Refusal> {
        let resolved = self.check(command)?;
        let mut log = Log::kept();
        self.opening.0 = None;
        self.state.execute(&self.dungeon.0, resolved, &mut dice, &mut log);
        Ok(log.into_events())
    }

    fn legal(&self) -> Vec<Command> {
        self.legal_resolved().into_iter().filter_map(self.wording()).collect()
    }

    fn status(&self) -> Status {
        self.state.status(&self.dungeon.0)
    }

    fn scene(&self) -> Vec<Event> {
        let mut log = Log::kept();
        let here = || Event::Entered { room: self.room().id().into(), name: self.room().name().into() };
        let (plan, is_playing) = (&*self.dungeon.0, self.status() == Status::Playing);
        log.push_if(is_playing || self.opening.is_some(), here);
        if let Some(opening) = &self.opening.0 {
            opening.iter().for_each(|event| log.push(|| event.clone()));
        } else if is_playing && self.dungeon.is_story() {
            let (state, script) = (&self.state, &plan.script);
            let description = state.prose(plan, &script.rooms[state.room].description);
            log.push_if(!description.is_empty(), || Event::Described { message: description });
            // A talk that is resumed needs what it is an answer to.
            let said =
                state.plot.talk.map(|talk| state.prose(plan, &script.outcome(talk).text)).unwrap_or_default();
            log.push_if(!said.is_empty(), || Event::Narrated { message: said });
        }
        self.state.tell_ending(plan, &mut log);
        log.into_events()
    }

    fn resolved_command(&self, command: &Command) -> Option<Command> {
        command.has_name().then(|| self.by_places(self.check(command.clone()).ok()?))?
    }
}
