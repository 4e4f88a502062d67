//! Deciding whether a command may be played. Nothing here changes the game or rolls.

use alloc::string::String;
use alloc::vec::Vec;

use super::execute::ResolvedCommand;
use super::game::DungeonGame;
use super::refusal::Refusal;
use crate::combat::{self, Action};
use crate::dungeon::model::{Direction, Exit, RoomId};
use crate::dungeon::parse::Command;
use crate::naming::Pick;
use crate::{Game, Status};

impl DungeonGame {
    pub(crate) fn check(&self, command: Command) -> Result<ResolvedCommand, Refusal> {
        if self.status() != Status::Playing {
            return Err(Refusal::Over);
        }
        match (command.normal(), self.state.opponent()) {
            (Command::Choose(pick), None) => self.check_choice(&pick),
            _ if self.state.plot.talk.is_some() => Err(Refusal::InTalk),
            (Command::Attack(on), _) => self.check_action(Action::Attack, &on),
            (Command::Heal, _) => self.check_action(Action::Heal, &Pick::Only),
            (Command::Use { what, on }, _) => self.check_use(what, on),
            (Command::Flee, _) => self.check_flee(),
            (Command::End, Some(opponent)) if self.dungeon.0.is_tabletop() => {
                self.state.allows_at(&self.dungeon.0, Action::End, None)?;
                Ok(ResolvedCommand::Fight(Action::End, opponent))
            }
            (Command::End, _) => Err(combat::Refusal::NotNow { why: "have no turn to end" }.into()),
            (Command::Search, _) => self.check_search(),
            (_, Some(opponent)) => Err(self.in_battle_with(opponent)),
            (Command::Go(direction), None) => self.check_exit(direction),
            (Command::Take(Pick::Name(name)), None)
                if self.state.floor().is_empty() && self.is_scenery(&name) =>
            {
                Err(Refusal::Scenery)
            }
            _ if self.state.floor().is_empty() => Err(Refusal::NothingToTake),
            (Command::Take(pick), None) => match self.check_take(&pick) {
                Err(Refusal::NotHere { name, nearest: None }) if self.is_scenery(&name) => {
                    Err(Refusal::Scenery)
                }
                places => places.map(ResolvedCommand::Take),
            },
            (Command::TakeAll, None) => Ok(ResolvedCommand::TakeAll),
        }
    }

    /// Whether a command would be accepted, perhaps after a question.
    pub(super) fn understands(&self, command: &Command) -> bool {
        matches!(self.check(command.clone()), Ok(_) | Err(Refusal::Ambiguous { .. }))
    }

    pub(super) fn in_battle_with(&self, at: usize) -> Refusal {
        Refusal::InBattle {
            monster: self.state.foe(&self.dungeon.0, at).told_name(),
            can_flee: self.check_flee().is_ok(),
        }
    }

    fn check_flee(&self) -> Result<ResolvedCommand, Refusal> {
        match self.state.way_back {
            _ if self.dungeon.hero().escapes() == 0 => Err(Refusal::NoFleeing),
            _ if self.state.monsters.is_empty() => Err(Refusal::NothingToFlee),
            _ if self.state.supplies.escapes == 0 => Err(combat::Refusal::NoEscapes.into()),
            None => Err(Refusal::NoWayBack),
            Some(_) => {
                if self.dungeon.0.is_tabletop() {
                    self.state.allows_at(&self.dungeon.0, Action::Flee, None)?;
                }
                Ok(ResolvedCommand::Fight(Action::Flee, self.state.opponent().unwrap_or(0)))
            }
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
        let shut = self.shut_reason(self.state.room, direction);
        if shut.as_ref().is_some_and(String::is_empty) {
            return Err(Refusal::NoExit(direction));
        } else if let Some(foe) = self.monsters().next() {
            return Err(Refusal::Guarded { monster: foe.told_name() });
        } else if let Some(reason) = shut {
            return Err(Refusal::Blocked { reason });
        }
        match door.key {
            Some(key) if !self.state.opens(door) => {
                Err(Refusal::Locked { key: plan.doors.locks[key].key.name.clone() })
            }
            _ => Ok(ResolvedCommand::Go(direction)),
        }
    }

    /// If the `when` of a room's exit does not hold, its `blocked`, which is empty for one that is hidden.
    pub(crate) fn shut_reason(&self, room: RoomId, direction: Direction) -> Option<String> {
        let plan = &*self.dungeon.0;
        let is_shut =
            |exit: &&Exit| exit.direction == direction && !self.state.permits(plan, room, direction);
        plan.rooms[room].exits.iter().find(is_shut).map(|exit| self.state.filled(plan, &exit.blocked))
    }

    /// Every command that would be accepted.
    pub(crate) fn legal_resolved(&self) -> Vec<ResolvedCommand> {
        let (state, names_attacks) = (&self.state, self.names_target(Action::Attack));
        let plain = (Direction::ALL.map(Command::Go).into_iter())
            .chain((!names_attacks).then_some(Command::Attack(Pick::Only)))
            .chain([Command::Heal, Command::TakeAll, Command::Flee, Command::Search]);
        let mut commands = Vec::from_iter(plain.filter_map(|command| self.check(command).ok()));
        if self.status() != Status::Playing {
            return commands;
        }
        commands.extend(state.legal_choices(&self.dungeon.0).map(ResolvedCommand::Choose));
        if state.plot.talk.is_some() {
            return commands;
        }
        // The rest go by their places, since to check each by name would take quadratic time.
        let items = 0..if self.in_battle() { 0 } else { state.floor().len() };
        let takes = items.map(|at| ResolvedCommand::Take([at].into()));
        let is_offered = |&action: &Action| state.offered(&self.dungeon.0, action) == action;
        let uses = state.usable(&self.dungeon.0).map(Action::Use).filter(is_offered);
        let actions = names_attacks.then_some(Action::Attack).into_iter().chain(uses).flat_map(|action| {
            let is_aimed = self.names_target(action);
            let named = (1..=if is_aimed { state.monsters.len() } else { 0 }).map(Pick::Nth);
            let targets = named.chain((!is_aimed).then_some(Pick::Only));
            targets.filter_map(move |on| self.check_action(action, &on).ok())
        });
        commands.extend(takes.chain(actions));
        commands.extend(self.check(Command::End).ok());
        commands
    }
}
