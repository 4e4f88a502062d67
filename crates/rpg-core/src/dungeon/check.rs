//! Deciding whether a command may be played. Nothing here changes the game or rolls.

use alloc::string::ToString;
use alloc::vec::Vec;

use super::execute::Deed;
use super::pick::Names;
use super::{Command, Direction, DungeonGame, Item, Pick, Refusal};
use crate::combat::may_heal;
use crate::monster::Foe;
use crate::text::did_you_mean;
use crate::{Game, Status};

/// The two kinds of thing that a pick chooses among.
#[derive(Clone, Copy)]
enum Things {
    Items,
    Monsters,
}

impl DungeonGame {
    pub(crate) fn check(&self, command: Command) -> Result<Deed, Refusal> {
        if self.status() != Status::Playing {
            return Err(Refusal::Over);
        }
        let state = &self.state;
        match (command.normal(), state.opponent) {
            (Command::Heal, _) => {
                Ok(may_heal(state.health, state.stats.health(), state.heals).map(|()| Deed::Heal)?)
            }
            (Command::Attack(Pick::Only), Some(opponent)) => Ok(Deed::Attack(opponent.at)),
            (Command::Attack(pick), Some(opponent))
                if self.fitting(Things::Monsters, &pick)?.contains(&opponent.at) =>
            {
                Ok(Deed::Attack(opponent.at))
            }
            (_, Some(opponent)) => {
                Err(Refusal::InBattle { monster: state.foe(&self.dungeon.0, opponent.at).name().into() })
            }
            (Command::Attack(_), None) if state.monsters.is_empty() => Err(Refusal::NothingToAttack),
            (Command::Attack(pick), None) => self.choose(Things::Monsters, &pick).map(Deed::Attack),
            (Command::Take(_) | Command::TakeAll, None) if state.floor().is_empty() => {
                Err(Refusal::NothingToTake)
            }
            (Command::Take(pick), None) => self.choose(Things::Items, &pick).map(Deed::Take),
            (Command::TakeAll, None) => Ok(Deed::TakeAll),
            (Command::Go(direction), None) => self.check_exit(direction),
        }
    }

    fn check_exit(&self, direction: Direction) -> Result<Deed, Refusal> {
        let doors = &self.dungeon.0.doors;
        let door = doors.get(self.state.room, direction).ok_or(Refusal::NoExit(direction))?;
        if let Some(foe) = self.monsters().next() {
            return Err(Refusal::Guarded { monster: foe.name().into() });
        }
        match door.key {
            Some(key) if !self.state.opens(door) => {
                Err(Refusal::Locked { key: doors.locks[key].key.name.clone() })
            }
            _ => Ok(Deed::Go(door)),
        }
    }

    fn choose(&self, things: Things, pick: &Pick) -> Result<usize, Refusal> {
        let found = self.fitting(things, pick)?;
        if let [only] = found[..] {
            return Ok(only);
        }
        let commands = self.commands(things);
        let mut choices: Vec<_> = found.into_iter().map(|at| commands[at].clone()).collect();
        if matches!((things, pick), (Things::Items, Pick::Only)) {
            choices.push(Command::TakeAll);
        }
        Err(Refusal::Ambiguous { choices })
    }

    /// The places of all that a pick could mean: at least one, in a room that has any.
    fn fitting(&self, things: Things, pick: &Pick) -> Result<Vec<usize>, Refusal> {
        let count = match things {
            Things::Items => self.state.floor().len(),
            Things::Monsters => self.state.monsters.len(),
        };
        match pick {
            Pick::Only => Ok((0..count).collect()),
            Pick::Nth(position) if (1..=count).contains(position) => Ok(alloc::vec![position - 1]),
            Pick::Nth(position) => {
                Err(Refusal::NotHere { name: alloc::format!("#{position}"), nearest: None })
            }
            Pick::Name(name) => {
                let names = self.names(things);
                let nearest = || did_you_mean(name, names.iter()).map(str::to_string);
                let found = names.matching(name);
                if found.is_empty() {
                    Err(Refusal::NotHere { name: name.clone(), nearest: nearest() })
                } else {
                    Ok(found)
                }
            }
        }
    }

    fn names(&self, things: Things) -> Names {
        match things {
            Things::Items => Names::new(self.items().map(Item::name), core::iter::empty()),
            Things::Monsters => Names::new(self.monsters().map(Foe::name), self.monsters().map(Foe::kind)),
        }
    }

    /// The command that takes each item, or attacks each monster.
    fn commands(&self, things: Things) -> Vec<Command> {
        let verb = match things {
            Things::Items => Command::Take,
            Things::Monsters => Command::Attack,
        };
        self.names(things).picks().into_iter().map(verb).collect()
    }

    /// The plainest command for a deed.
    pub(crate) fn command_for(&self, deed: Deed) -> Option<Command> {
        match deed {
            Deed::Go(door) => self
                .dungeon
                .0
                .doors
                .of(self.state.room)
                .find(|side| side.1 == door)
                .map(|side| Command::Go(side.0)),
            Deed::Take(at) => self.commands(Things::Items).into_iter().nth(at),
            Deed::TakeAll => Some(Command::TakeAll),
            Deed::Attack(_) if self.in_battle() => Some(Command::Attack(Pick::Only)),
            Deed::Attack(at) => self.commands(Things::Monsters).into_iter().nth(at),
            Deed::Heal => Some(Command::Heal),
        }
    }

    pub(crate) fn legal_commands(&self) -> Vec<Command> {
        let mut commands = Vec::from(Direction::ALL.map(Command::Go));
        if self.in_battle() {
            commands.push(Command::Attack(Pick::Only));
        }
        commands.extend([Command::Heal, Command::TakeAll]);
        commands.retain(|command| self.check(command.clone()).is_ok());
        // These are legal by construction, and checking each by name would take quadratic time.
        if self.status() == Status::Playing && !self.in_battle() {
            commands.extend(self.commands(Things::Items));
            commands.extend(self.commands(Things::Monsters));
        }
        commands
    }
}
