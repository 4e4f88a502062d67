//! A fight that can begin in a situation, and where a real game stands in it.

use alloc::vec::Vec;
use core::ops::Range;

use super::fight_graph::{Layout, Slot};
use super::situations::Passage;
use crate::combat::{Choice, Twins};
use crate::dungeon::model::Plan;
use crate::dungeon::play::{ResolvedCommand, State};
use crate::monster::Foe;

pub(super) struct Engagement {
    /// The first monster's place among the living.
    pub at: usize,
    /// One, or a pack.
    pub foes: Vec<Foe>,
    /// Of a pack's places in its battle, by the monsters that are alike.
    pub runs: Vec<Range<usize>>,
    pub twins: Twins,
    pub acts: Vec<Choice>,
    pub victory: Passage,
    /// None, if the hero cannot flee. Otherwise one for each set of monsters that may have fallen by then.
    pub escapes: Vec<Passage>,
}

impl Engagement {
    pub(super) fn endings(&self) -> impl Iterator<Item = &Passage> {
        self.escapes.iter().chain([&self.victory])
    }

    /// Of a game in this battle, were the hero at this health.
    pub(super) fn slot(&self, layout: &Layout, plan: &Plan, state: &State, health: u32) -> Option<Slot> {
        let Some(mut battle) = state.pack.clone() else {
            let mut duel = state.battle(plan, state.opponent?.at);
            duel.vitals.hero = health;
            return layout.duel_slot(duel);
        };
        self.twins.sort(&mut battle.fighters);
        battle.fighters[0].health = health;
        layout.pack_slot(battle)
    }

    /// The command that begins it with the act at a place.
    pub(super) fn opening(&self, act: usize) -> ResolvedCommand {
        ResolvedCommand::Fight(self.acts[act].action, self.at + self.acts[act].target - 1)
    }

    /// The same for a game that may be in this battle already.
    #[inline]
    pub(super) fn command(&self, act: usize, state: &State) -> ResolvedCommand {
        let (Some(opponent), Choice { action, target }) = (state.opponent, self.acts[act]) else {
            return self.opening(act);
        };
        let in_pack = state.pack.as_ref().map(|real| {
            let mut sorted = real.fighters.clone();
            self.twins.sort(&mut sorted);
            self.twins.same(target, &sorted, &real.fighters) - 1
        });
        // An act that needs no target has the first monster's place, though that one may have fallen.
        ResolvedCommand::Fight(action, in_pack.filter(|&at| state.stands(at)).unwrap_or(opponent.at))
    }
}
