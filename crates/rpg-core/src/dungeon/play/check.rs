//! Deciding whether a command may be played. Nothing here changes the game or rolls.

use alloc::vec::Vec;

use super::check_take::by_places;
use super::execute::ResolvedCommand;
use super::game::DungeonGame;
use super::lists::List;
use super::refusal::Refusal;
use crate::combat::Action;
use crate::dungeon::model::Direction;
use crate::dungeon::parse::Command;
use crate::naming::Pick;
use crate::{Game, Status};

impl DungeonGame {
    pub(crate) fn check(&self, command: Command) -> Result<ResolvedCommand, Refusal> {
        if self.status() != Status::Playing {
            return Err(Refusal::Over);
        }
        let state = &self.state;
        match (command.normal(), state.opponent()) {
            (Command::Heal, opponent) => self.check_act(Action::Heal).map(|()| {
                opponent.map_or(ResolvedCommand::Rest(Action::Heal), |at| {
                    ResolvedCommand::Fight(Action::Heal, at)
                })
            }),
            (Command::Use { what, on }, _) => self.check_use(what, on),
            (Command::Flee, opponent) => {
                self.check_flee().map(|()| ResolvedCommand::Fight(Action::Flee, opponent.unwrap_or(0)))
            }
            (Command::Search, _) => self.check_search(),
            (Command::Attack(pick), Some(at)) => self
                .check_target(&pick, at, Command::Attack)
                .map(|at| ResolvedCommand::Fight(Action::Attack, at)),
            (_, Some(at)) => Err(self.in_battle_with(at)),
            (Command::Attack(_), None) if state.monsters.is_empty() => Err(Refusal::NothingToAttack),
            (Command::Attack(pick), None) => {
                self.choose(List::Monsters, &pick).map(|at| ResolvedCommand::Fight(Action::Attack, at))
            }
            (Command::Take(_) | Command::TakeAll, None) if state.floor().is_empty() => {
                Err(Refusal::NothingToTake)
            }
            (Command::Take(pick), None) => self.check_take(&pick).map(ResolvedCommand::Take),
            (Command::TakeAll, None) => Ok(ResolvedCommand::TakeAll),
            (Command::Go(direction), None) => self.check_exit(direction),
        }
    }

    pub(crate) fn check_act(&self, act: Action) -> Result<(), Refusal> {
        Ok(self.state.allows(&self.dungeon.0, act)?)
    }

    /// What a pick means in a battle: the opponent if it can, and otherwise another of a pack. `aimed` makes the commands
    /// to choose from.
    pub(crate) fn check_target(
        &self,
        pick: &Pick,
        opponent: usize,
        aimed: impl Fn(Pick) -> Command,
    ) -> Result<usize, Refusal> {
        let mut found = self.fitting(List::Monsters, pick)?;
        if found.contains(&opponent) {
            return Ok(opponent);
        }
        let Some(pack) = self.state.pack() else { return Err(self.in_battle_with(opponent)) };
        found.retain(|&at| self.state.stands(at));
        let &first = found.first().ok_or(Refusal::Fallen)?;
        if self.are_alike(List::Monsters, &found)
            && found.iter().all(|&at| self.state.sides(pack).stand_alike(&pack.battle, 1 + at, 1 + first))
        {
            return Ok(first);
        }
        let picks = self.use_picks(List::Monsters);
        Err(Refusal::Ambiguous { choices: found.into_iter().map(|at| aimed(picks[at].clone())).collect() })
    }

    /// Whether a command for an action has to name its monster.
    pub(crate) fn names_target(&self, action: Action) -> bool {
        (!self.in_battle() || self.state.pack().is_some()) && self.state.needs_target(&self.dungeon.0, action)
    }

    fn in_battle_with(&self, at: usize) -> Refusal {
        Refusal::InBattle {
            monster: self.state.foe(&self.dungeon.0, at).told_name(),
            can_flee: self.check_flee().is_ok(),
        }
    }

    fn check_flee(&self) -> Result<(), Refusal> {
        match self.state.way_back {
            _ if self.dungeon.hero().escapes() == 0 => Err(Refusal::NoFleeing),
            _ if self.state.monsters.is_empty() => Err(Refusal::NothingToFlee),
            _ if self.state.supplies.escapes == 0 => Err(Refusal::NoEscapes),
            None => Err(Refusal::NoWayBack),
            Some(_) => Ok(()),
        }
    }

    fn check_search(&self) -> Result<ResolvedCommand, Refusal> {
        match self.monsters().next() {
            _ if !self.dungeon.0.has_secrets => Err(Refusal::NoSecrets),
            Some(foe) => Err(Refusal::CannotSearch { monster: foe.told_name() }),
            None => Ok(ResolvedCommand::Search),
        }
    }

    fn check_exit(&self, direction: Direction) -> Result<ResolvedCommand, Refusal> {
        let plan = &*self.dungeon.0;
        let door = self.state.known_door(plan, direction).ok_or(Refusal::NoExit(direction))?;
        if let Some(foe) = self.monsters().next() {
            return Err(Refusal::Guarded { monster: foe.told_name() });
        }
        match door.key {
            Some(key) if !self.state.opens(door) => {
                Err(Refusal::Locked { key: plan.doors.locks[key].key.name.clone() })
            }
            _ => Ok(ResolvedCommand::Go(direction)),
        }
    }

    pub(crate) fn choose(&self, list: List, pick: &Pick) -> Result<usize, Refusal> {
        let found = self.fitting(list, pick)?;
        // Programs that drive a game count on a bare `attack` to ask.
        let is_bare_attack = matches!((list, pick), (List::Monsters, Pick::Only));
        if found.len() == 1 || (!is_bare_attack && self.are_alike(list, &found)) {
            return Ok(found[0]);
        }
        let commands = self.commands(list);
        let mut choices: Vec<_> = found.into_iter().map(|at| commands[at].clone()).collect();
        if matches!((list, pick), (List::Items, Pick::Only)) {
            choices.push(Command::TakeAll);
        }
        Err(Refusal::Ambiguous { choices })
    }

    /// The command that takes each item, or attacks each monster.
    fn commands(&self, list: List) -> Vec<Command> {
        let verb = if matches!(list, List::Items) { Command::Take } else { Command::Attack };
        self.names(list).picks().into_iter().map(verb).collect()
    }

    /// The plainest command that resolves to one.
    pub(crate) fn command_for(&self, resolved: ResolvedCommand) -> Option<Command> {
        match resolved {
            ResolvedCommand::Take(places) if places.len() == 1 => {
                self.commands(List::Items).into_iter().nth(places[0])
            }
            ResolvedCommand::Fight(Action::Attack, _) if !self.names_target(Action::Attack) => {
                Some(Command::Attack(Pick::Only))
            }
            ResolvedCommand::Fight(Action::Attack, at) => self.commands(List::Monsters).into_iter().nth(at),
            ResolvedCommand::Fight(Action::Use(id), at) => {
                self.use_command(id, self.names_target(Action::Use(id)).then_some(at))
            }
            ResolvedCommand::Rest(Action::Use(id)) => self.use_command(id, None),
            other => self.numbered_command(other),
        }
    }

    /// The command that resolves to one by places alone.
    pub(crate) fn numbered_command(&self, resolved: ResolvedCommand) -> Option<Command> {
        let plan = &*self.dungeon.0;
        let (act, on) = match resolved {
            ResolvedCommand::Go(direction) => return Some(Command::Go(direction)),
            ResolvedCommand::Take(places) => return Some(Command::Take(by_places(&places))),
            ResolvedCommand::TakeAll => return Some(Command::TakeAll),
            ResolvedCommand::Search => return Some(Command::Search),
            ResolvedCommand::Fight(act, at)
                if !self.in_battle() || self.state.pack().is_some() && act.aims(&plan.moves) =>
            {
                (act, Pick::Nth(at + 1))
            }
            ResolvedCommand::Fight(act, _) | ResolvedCommand::Rest(act) => (act, Pick::Only),
        };
        Some(match act {
            Action::Attack => Command::Attack(on),
            Action::Heal => Command::Heal,
            Action::Flee => Command::Flee,
            Action::Use(id) => {
                Command::Use { what: Pick::Nth(self.state.usable(plan).position(|each| each == id)? + 1), on }
            }
        })
    }

    pub(crate) fn legal_commands(&self) -> Vec<Command> {
        let mut commands = Vec::from(Direction::ALL.map(Command::Go));
        if !self.names_target(Action::Attack) {
            commands.push(Command::Attack(Pick::Only));
        }
        commands.extend([Command::Heal, Command::TakeAll]);
        commands.extend((self.state.supplies.escapes > 0).then_some(Command::Flee));
        commands.push(Command::Search);
        commands.retain(|command| self.check(command.clone()).is_ok());
        // These are legal by construction, and checking each by name would take quadratic time.
        if self.status() == Status::Playing && !self.in_battle() {
            commands.extend(self.commands(List::Items));
        }
        if self.status() == Status::Playing && self.names_target(Action::Attack) {
            let attacks = self.commands(List::Monsters).into_iter().enumerate();
            commands.extend(attacks.filter(|&(at, _)| self.state.stands(at)).map(|(_, attack)| attack));
        }
        if self.status() == Status::Playing {
            commands.extend(self.legal_uses());
        }
        commands
    }
}
