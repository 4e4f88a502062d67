//! From what is to be played back to a command that asks for it.

use alloc::vec::Vec;
use core::cell::OnceCell;

use super::execute::ResolvedCommand;
use super::game::DungeonGame;
use super::lists::List;
use super::refusal::Refusal;
use crate::combat::Action;
use crate::dungeon::model::StepId;
use crate::dungeon::parse::Command;
use crate::naming::Pick;

impl DungeonGame {
    /// The plainest command that resolves to one.
    pub(crate) fn command_for(&self, resolved: ResolvedCommand) -> Option<Command> {
        self.wording()(resolved)
    }

    /// Gives the same for many, working out each list's names only once.
    pub(crate) fn wording(&self) -> impl Fn(ResolvedCommand) -> Option<Command> {
        let (picks, choices) = (<[OnceCell<_>; 4]>::default(), OnceCell::new());
        move |resolved| {
            self.command(resolved, &choices, |list, at| {
                picks[list as usize].get_or_init(|| self.picks(list))[at].clone()
            })
        }
    }

    /// The command that resolves to one by places alone.
    pub(super) fn by_places(&self, resolved: ResolvedCommand) -> Option<Command> {
        self.command(resolved, &OnceCell::new(), |_, at| Pick::Nth(at + 1))
    }

    pub(super) fn ambiguous(&self, choices: impl Iterator<Item = ResolvedCommand>) -> Refusal {
        Refusal::Ambiguous { choices: choices.filter_map(self.wording()).collect() }
    }

    /// Whether a command for an action has to name its monster.
    pub(super) fn names_target(&self, action: Action) -> bool {
        (!self.in_battle() || self.state.pack().is_some()) && self.state.needs_target(&self.dungeon.0, action)
    }

    fn command(
        &self,
        resolved: ResolvedCommand,
        choices: &OnceCell<Vec<StepId>>,
        pick: impl Fn(List, usize) -> Pick,
    ) -> Option<Command> {
        use ResolvedCommand::{Choose, Fight, Go, Rest, Search, Take, TakeAll};
        let on = match resolved {
            Fight(action, at) if self.names_target(action) => pick(List::Monsters, at),
            _ => Pick::Only,
        };
        Some(match resolved {
            Go(direction) => Command::Go(direction),
            Take(places) if places.len() == 1 => Command::Take(pick(List::Items, places[0])),
            Take(places) => Command::Take(Pick::several(&places)),
            TakeAll => Command::TakeAll,
            Search => Command::Search,
            Choose(id) => Command::Choose(pick(
                List::Choices,
                choices.get_or_init(|| self.choices()).binary_search(&id).ok()?,
            )),
            Fight(action, _) | Rest(action) => match action {
                Action::Attack => Command::Attack(on),
                Action::Heal => Command::Heal,
                Action::Flee => Command::Flee,
                Action::End => Command::End,
                Action::Use(id) => {
                    let at = self.state.usable(&self.dungeon.0).position(|usable| usable == id)?;
                    Command::Use { what: pick(List::Moves, at), on }
                }
            },
        })
    }
}
