//! The two sorts of fight that a graph is listed for: a duel, and a battle with a pack.

use core::hash::Hash;
use core::ops::Range;

use super::fight_graph::Planes;
use crate::combat::engine::{Decision, decide, resolve};
use crate::combat::{
    Battle, Choice, Condition, Duel, Field, Matchup, Roster, Sides, Silence, Stage, Twins, Vitals,
};
use crate::solve::{ExhaustiveDice, Interner};

/// A state lies in a *plane*, at a *row* and the hero's health.
pub(super) trait Ground<'a>: Copy {
    type State: Field + Clone + Eq + Hash;
    /// Whether a row is the monster's health, so that row 0 is a win. Otherwise a plane has one row.
    const HAS_ROWS: bool;

    fn roster(self) -> impl Roster<'a>;
    fn first_plane(self) -> Self::State;
    fn plane_of(self, state: Self::State) -> Self::State;
    fn is_same_plane(one: &Self::State, other: &Self::State) -> bool;
    fn at(plane: &Self::State, row: u32, health: u32) -> Self::State;
    /// Which of the fight's escapes a hero has made, who has fled.
    fn escape(self, state: &Self::State) -> u32;
    fn decide(self, state: &Self::State, act: Option<Choice>, dice: &mut ExhaustiveDice) -> Decision;
    fn resolve(self, state: Self::State, act: Option<Choice>, decision: Decision) -> Self::State;
    fn planes(planes: Interner<Self::State>) -> Planes;

    #[inline(always)]
    fn row(state: &Self::State) -> u32 {
        if Self::HAS_ROWS { state.get(1).health } else { 0 }
    }

    #[inline(always)]
    fn rows(self) -> u32 {
        if Self::HAS_ROWS { self.roster().stats(1).health() + 1 } else { 1 }
    }
}

impl<'a> Ground<'a> for Matchup<'a> {
    type State = Duel;
    const HAS_ROWS: bool = true;

    #[inline(always)]
    fn roster(self) -> impl Roster<'a> {
        self
    }

    fn first_plane(self) -> Duel {
        Duel::default()
    }

    #[inline(always)]
    fn plane_of(self, duel: Duel) -> Duel {
        duel_plane(duel)
    }

    #[inline(always)]
    fn is_same_plane(one: &Duel, other: &Duel) -> bool {
        one.has_same_conditions(other)
    }

    #[inline(always)]
    fn at(&(mut duel): &Duel, row: u32, health: u32) -> Duel {
        (duel.vitals.monster, duel.vitals.hero) = (row, health);
        duel
    }

    fn escape(self, _: &Duel) -> u32 {
        0
    }

    #[inline(always)]
    fn decide(self, duel: &Duel, act: Option<Choice>, dice: &mut ExhaustiveDice) -> Decision {
        duel.decide(self, act.map(|act| act.action), dice)
    }

    #[inline(always)]
    fn resolve(self, mut duel: Duel, act: Option<Choice>, decision: Decision) -> Duel {
        duel.resolve(self, act.map(|act| act.action), decision);
        duel
    }

    fn planes(planes: Interner<Duel>) -> Planes {
        Planes::Duel(planes)
    }
}

#[inline(always)]
pub(super) fn duel_plane(mut duel: Duel) -> Duel {
    let memory = if duel.cursor().stage == Stage::Fled { 0 } else { duel.vitals.memory };
    duel.vitals = Vitals { hero: 0, monster: 0, memory };
    duel
}

#[derive(Clone, Copy)]
pub(super) struct Pack<'a> {
    pub sides: Sides<'a>,
    /// Of the monsters that are alike between battles.
    pub runs: &'a [Range<usize>],
    pub twins: &'a Twins,
}

impl<'a> Ground<'a> for Pack<'a> {
    type State = Battle;
    const HAS_ROWS: bool = false;

    fn roster(self) -> impl Roster<'a> {
        self.sides
    }

    fn first_plane(self) -> Battle {
        pack_plane(self.sides.begin())
    }

    fn plane_of(self, battle: Battle) -> Battle {
        pack_plane(battle)
    }

    fn is_same_plane(one: &Battle, other: &Battle) -> bool {
        one == other
    }

    fn at(plane: &Battle, _: u32, health: u32) -> Battle {
        let mut battle = plane.clone();
        battle.fighters[0].health = health;
        battle
    }

    /// A digit for each run, the first lowest: how many of it have fallen.
    fn escape(self, battle: &Battle) -> u32 {
        let fallen = |run: &Range<usize>| run.len() - battle.standing(run.clone()).count();
        self.runs.iter().rfold(0, |escape, run| escape * (run.len() + 1) + fallen(run)) as u32
    }

    fn decide(self, battle: &Battle, act: Option<Choice>, dice: &mut ExhaustiveDice) -> Decision {
        let Some(mut act) = act else {
            return decide::forced(self.sides, battle, battle.cursor.actor.into(), None, dice);
        };
        if act.action.falls_on_all(self.sides.moves(0)) {
            act.target = battle.standing(self.sides.foes()).next().unwrap_or(act.target);
        }
        decide::choice(self.sides, battle, 0, act, dice)
    }

    fn resolve(self, mut battle: Battle, act: Option<Choice>, decision: Decision) -> Battle {
        let actor = battle.cursor.actor.into();
        if resolve::step(self.sides, &mut battle, actor, act.map(|act| act.action), decision, &mut Silence) {
            self.twins.pass_turn(self.sides, &mut battle, actor);
        }
        battle
    }

    fn planes(planes: Interner<Battle>) -> Planes {
        Planes::Pack(planes)
    }
}

pub(super) fn pack_plane(mut battle: Battle) -> Battle {
    if battle.cursor.stage == Stage::Fled {
        battle.fighters.iter_mut().for_each(|each| *each = Condition::at(each.health.min(1)));
    }
    battle.fighters[0].health = 0;
    battle
}
