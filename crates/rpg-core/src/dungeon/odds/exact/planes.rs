//! Where a fight's battles lie in its table: in a *plane*, at a *row* and the hero's health.
//!
//! Against one monster a row is its health, so that row 0 is a win. Against a pack a plane has one row.

use core::ops::Range;

use crate::combat::{Action, Battle, Choice, Decision, HERO, Healths, Sides, Silence, Stage, Twins};
use crate::solve::ExhaustiveDice;

#[derive(Clone, Copy)]
pub(super) struct Planes<'a> {
    pub sides: Sides<'a>,
    /// Of a pack's monsters that are alike between battles.
    pub runs: &'a [Range<usize>],
    pub twins: &'a Twins,
}

impl Planes<'_> {
    #[inline]
    pub(super) fn have_rows(self) -> bool {
        self.sides.count() == 2
    }

    #[inline]
    pub(super) fn rows(self) -> u32 {
        if self.have_rows() { self.sides.stats(1).health() + 1 } else { 1 }
    }

    #[inline]
    pub(super) fn row(self, battle: &Battle) -> u32 {
        if self.have_rows() { battle.healths().monster } else { 0 }
    }

    #[inline]
    pub(super) fn health(self, battle: &Battle) -> u32 {
        battle.healths().hero
    }

    /// The battle at a row and a health in the plane of another.
    #[inline(always)]
    pub(super) fn at(self, mut battle: Battle, row: u32, health: u32) -> Battle {
        let monster = if self.have_rows() { row } else { battle.healths().monster };
        battle.set_healths(Healths { hero: health, monster });
        battle
    }

    #[inline(always)]
    pub(super) fn plane_of(self, mut battle: Battle) -> Battle {
        if battle.plain_actor().is_none() && battle.cursor().stage == Stage::Fled {
            battle = self.fled(battle.take()).take();
        }
        self.at(battle, 0, 0)
    }

    /// Once the hero has fled, all that matters is who fell.
    #[cold]
    fn fled(self, battle: Battle) -> Battle {
        let mut fled = self.sides.blank();
        fled.set_cursor(battle.cursor());
        self.sides
            .standing(&battle, self.sides.foes())
            .for_each(|at| self.sides.set_health(&mut fled, at, 1));
        fled
    }

    /// Which of the fight's escapes a hero has made: a digit for each run, the first lowest, of how many have fallen.
    pub(super) fn escape(self, battle: &Battle) -> u32 {
        let fallen = |run: &Range<usize>| run.len() - self.sides.standing(battle, run.clone()).count();
        self.runs.iter().rfold(0, |escape, run| escape * (run.len() + 1) + fallen(run)) as u32
    }

    pub(super) fn decide(
        self,
        battle: &Battle,
        mut act: Option<Choice>,
        dice: &mut ExhaustiveDice,
    ) -> Decision {
        if let Some(act) = act.as_mut().filter(|act| act.action.falls_on_all(self.sides.moves(HERO))) {
            act.target = self.sides.standing(battle, self.sides.foes()).next().unwrap_or(act.target);
        }
        self.sides.decide(battle, act, None, dice)
    }

    #[inline(always)]
    pub(super) fn resolve(self, battle: &Battle, act: Option<Choice>, decision: &Decision) -> Battle {
        let action = act.map(|act| act.action);
        self.sides
            .resolve_plainly(battle, action, decision)
            .unwrap_or_else(|| self.by_engine(battle.clone(), action, decision).take())
    }

    #[inline(never)]
    fn by_engine(self, mut battle: Battle, action: Option<Action>, decision: &Decision) -> Battle {
        if self.sides.resolve(&mut battle, action, decision, &mut Silence) {
            self.twins.pass_turn(self.sides, &mut battle);
        }
        battle
    }
}
