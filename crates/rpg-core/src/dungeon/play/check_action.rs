//! Deciding what an attack, a heal or a `use` means, and whether it may be played.

use alloc::vec::Vec;

use super::execute::ResolvedCommand;
use super::game::DungeonGame;
use super::lists::List;
use super::refusal::Refusal;
use crate::combat::Action;
use crate::dungeon::model::Item;
use crate::dungeon::parse::Command;
use crate::naming::{Missing, Names, Pick};

impl DungeonGame {
    pub(super) fn check_use(&self, what: Pick, on: Pick) -> Result<ResolvedCommand, Refusal> {
        let usable = Vec::from_iter(self.state.usable(&self.dungeon.0));
        let (what, on) = Pick::regroup(what, on, || self.names(List::Moves));
        let found = what.places(usable.len(), || self.names(List::Moves));
        let found = found.map_err(|missing| self.why_not_usable(missing, usable.is_empty()))?;
        let &first = found.first().ok_or(Refusal::NothingToUse)?;
        if !self.are_alike(List::Moves, &found) {
            let picks = self.picks(List::Moves);
            let choice = |at: usize| Command::Use { what: picks[at].clone(), on: on.clone() };
            return Err(Refusal::Ambiguous { choices: found.into_iter().map(choice).collect() });
        }
        self.check_action(Action::Use(usable[first]), &on)
    }

    fn why_not_usable(&self, Missing { name, nearest }: Missing, has_none: bool) -> Refusal {
        let carried =
            Vec::from_iter(self.inventory().filter(|item| item.use_move().is_none()).map(Item::name));
        match Names::unnumbered(carried.iter().copied()).nearest(&name).filter(|_| !Pick::is_place(&name)) {
            Some(found) => Refusal::WorksByItself { item: carried[found.places[0]].into() },
            None if has_none => Refusal::NothingToUse,
            None => Refusal::NotUsable { name, nearest },
        }
    }

    pub(super) fn check_action(&self, action: Action, on: &Pick) -> Result<ResolvedCommand, Refusal> {
        let plan = &*self.dungeon.0;
        if !plan.is_tabletop() {
            self.state.allows(plan, action)?;
            return self.resolve_action(action, on);
        }
        let resolved = self.resolve_action(self.state.offered(plan, action), on)?;
        match resolved {
            ResolvedCommand::Fight(action, at) => self.state.allows_at(plan, action, Some(at))?,
            _ => self.state.allows_at(plan, action, None)?,
        }
        Ok(resolved)
    }

    fn resolve_action(&self, action: Action, on: &Pick) -> Result<ResolvedCommand, Refusal> {
        let (plan, opponent) = (&*self.dungeon.0, self.state.opponent());
        let name = |id: usize| plan.moves[id].name.clone();
        match (action, opponent) {
            (Action::Use(id), _) if !plan.moves[id].aims() && *on != Pick::Only => {
                Err(Refusal::NeedsNoTarget { name: name(id) })
            }
            (_, Some(opponent)) if *on == Pick::Only => Ok(ResolvedCommand::Fight(action, opponent)),
            (_, None) if action.only_heals(&plan.moves) => Ok(ResolvedCommand::Rest(action)),
            (Action::Use(id), None) if !plan.moves[id].aims() => Err(Refusal::NotInBattle { name: name(id) }),
            _ if self.state.monsters.is_empty() => Err(Refusal::NothingToAttack),
            _ => self.check_target(action, on).map(|at| ResolvedCommand::Fight(action, at)),
        }
    }

    /// The monster that a pick means: in a battle the opponent if it can, and otherwise another of a pack.
    fn check_target(&self, action: Action, on: &Pick) -> Result<usize, Refusal> {
        let (state, mut found) = (&self.state, self.fitting(List::Monsters, on)?);
        match state.opponent() {
            Some(opponent) if found.contains(&opponent) => return Ok(opponent),
            Some(opponent) if state.pack().is_none() => return Err(self.in_battle_with(opponent)),
            _ => found.retain(|&at| state.stands(at)),
        }
        let &first = found.first().ok_or(Refusal::Fallen)?;
        // Naming one of a pack changes nothing of a move that falls on them all, nor of a roll for initiative.
        let only_rolls = || {
            *on == Pick::Only
                && !self.in_battle()
                && self.faces_pack()
                && state.rolls_initiative(&self.dungeon.0, first)
        };
        if !state.needs_target(&self.dungeon.0, action) || only_rolls() {
            return Ok(state.opponent().unwrap_or(0));
        }
        // Programs that drive a game count on a bare `attack` to ask.
        let must_ask = action == Action::Attack && *on == Pick::Only && found.len() > 1;
        let stands_alike = |&at: &usize| {
            state.pack().is_none_or(|pack| state.sides(pack).stand_alike(&pack.battle, 1 + at, 1 + first))
        };
        if must_ask || !self.are_alike(List::Monsters, &found) || !found[1..].iter().all(stands_alike) {
            return Err(self.ambiguous(found.into_iter().map(|at| ResolvedCommand::Fight(action, at))));
        }
        Ok(first)
    }
}
