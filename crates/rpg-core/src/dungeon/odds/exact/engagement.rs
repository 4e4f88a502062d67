//! A fight that can begin in a situation, and where a real game stands in it.

use alloc::sync::Arc;
use alloc::vec::Vec;
use core::ops::Range;

use super::fight_graph::{Layout, Slot};
use super::passage::Passage;
use super::planes::Planes;
use crate::combat::{Battle, Choice, Roster, Twins};
use crate::dungeon::play::{ResolvedCommand, State};
use crate::monster::Stats;

pub(super) struct Engagement {
    /// The first monster's place among the living.
    pub at: usize,
    pub roster: Arc<Roster>,
    /// Of a pack's places in its battle, by the monsters that are alike.
    pub runs: Vec<Range<usize>>,
    pub twins: Twins,
    pub acts: Vec<Choice>,
    /// For each layer of the situation's [`counted`](super::situations::Situation::counted).
    pub aftermaths: Vec<Aftermath>,
}

pub(super) struct Aftermath {
    pub victory: Passage,
    /// None, if the hero cannot flee. Otherwise one for each set of monsters that may have fallen by then.
    pub escapes: Vec<Passage>,
}

impl Engagement {
    pub(super) fn passages(&self) -> impl Iterator<Item = &Passage> {
        self.aftermaths.iter().flat_map(|after| after.escapes.iter().chain([&after.victory]))
    }

    #[inline]
    pub(super) fn planes<'a>(&'a self, hero: &'a Stats) -> Planes<'a> {
        Planes { sides: self.roster.sides_with(hero), runs: &self.runs, twins: &self.twins }
    }

    /// The battle that a game is in, as this fight has it. The game may be in another dungeon, of which this is a simpler one.
    #[inline]
    fn battle(&self, state: &State) -> Option<Battle> {
        let combat = state.combat.as_ref()?;
        if Arc::ptr_eq(&combat.roster, &self.roster) {
            return Some(combat.battle.clone());
        }
        let (ours, theirs) = (self.roster.sides(), state.sides(combat));
        let fighters = (0..theirs.count()).map(|at| theirs.snapshot(&combat.battle, at));
        ours.battle_of(fighters).ok().filter(|_| ours.count() == theirs.count())
    }

    /// Of a game in this battle, were the hero at this health.
    pub(super) fn slot(&self, layout: &Layout, state: &State, health: u32) -> Option<Slot> {
        let (mut battle, planes) = (self.battle(state)?, self.planes(&state.stats));
        self.twins.sort(&mut battle);
        let row = planes.row(&battle);
        layout.slot(planes, planes.at(battle, row, health))
    }

    /// The command that begins it with the act at a place.
    pub(super) fn opening(&self, act: usize) -> ResolvedCommand {
        ResolvedCommand::Fight(self.acts[act].action, self.at + self.acts[act].target - 1)
    }

    /// The same for a game that may be in this battle already.
    #[inline]
    pub(super) fn command(&self, act: usize, state: &State) -> ResolvedCommand {
        let (Some(opponent), Choice { action, target }) = (state.opponent(), self.acts[act]) else {
            return self.opening(act);
        };
        let in_pack = state.pack().and_then(|_| self.battle(state)).map(|real| {
            let mut sorted = real.clone();
            self.twins.sort(&mut sorted);
            self.twins.same(target, &sorted, &real) - 1
        });
        // An act that needs no target has the first monster's place, though that one may have fallen.
        ResolvedCommand::Fight(action, in_pack.filter(|&at| state.stands(at)).unwrap_or(opponent))
    }
}
