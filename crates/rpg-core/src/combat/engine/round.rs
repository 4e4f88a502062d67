//! Whose turn it is.
//!
//! 1. Each member who stands has a turn.
//! 2. Each foe who stands has a turn. If the whole party is then stunned, the foes move again, and cannot stun.
//! 3. The round ends, with its effects.

use core::ops::Range;

use super::decide::Decision;
use super::happening::Narrator;
use crate::combat::battle::{Battle, Cursor, Phase, Stage};
use crate::combat::effect::{Change, Mark, Trigger};
use crate::combat::roster::Armed;
use crate::combat::sides::Sides;

impl Sides<'_> {
    /// Goes on from a fighter whose turn is over to the next that stands, through the end of the round if need be.
    /// At the tabletop, that is a step of its own.
    #[inline]
    pub(crate) fn pass_turn(self, battle: &mut Battle, narrator: &mut impl Narrator) {
        if self.is_tabletop() {
            return;
        }
        let (stage, actor) = (battle.cursor().stage, battle.actor());
        for armed in &self.combatant(actor).effects {
            if armed.effect.trigger == Trigger::TurnEnds && armed.holds(battle) {
                self.apply(battle, armed, 0, narrator);
            }
        }
        if !self.give_turn(battle, stage, actor + 1..self.count()) {
            self.end_pass(battle, stage, narrator);
        }
    }

    fn end_pass(self, battle: &mut Battle, stage: Stage, narrator: &mut impl Narrator) {
        let is_stunned = |at| self.level(battle, at, &Mark::Stun) > 0;
        if stage.may_stun() && self.standing(battle, self.party()).all(is_stunned) {
            self.party().for_each(|at| self.set_level(battle, at, &Mark::Stun, 0));
            let again = if stage.is_parting() { Stage::PartingAgain } else { Stage::Again };
            if self.give_turn(battle, again, self.foes()) {
                return;
            }
        }
        if stage.is_parting() {
            self.finish(battle);
            return battle.set_cursor(Cursor::at(Stage::Fled, 0));
        }
        for armed in &self.roster.round_end {
            if armed.holds(battle)
                && self.stands(battle, armed.bearer)
                && !self.apply(battle, armed, 0, narrator)
            {
                return self.finish(battle);
            }
        }
        self.give_turn(battle, Stage::Usual, 0..self.count());
    }

    /// To the first of some fighters who stands, if any does.
    #[inline(always)]
    fn give_turn(self, battle: &mut Battle, stage: Stage, fighters: Range<usize>) -> bool {
        let Some(at) = self.standing(battle, fighters).next() else { return false };
        self.go_to_phase(battle, Cursor::at(stage, at), 0);
        true
    }

    /// To the next effect that begins a turn, from a place among the fighter's, or else to its move. While the hero
    /// flees, nothing hurts or heals but the foes' moves.
    #[inline(always)]
    fn go_to_phase(self, battle: &mut Battle, cursor: Cursor, from: u16) {
        let is_due = |armed: &Armed| {
            armed.effect.trigger == Trigger::TurnBegins
                && armed.holds(battle)
                && (armed.effect.change == Change::LoseTurn || !cursor.stage.is_parting())
        };
        let due = self.combatant(cursor.actor.into()).effects[from.into()..].iter().position(is_due);
        battle.set_cursor(Cursor {
            phase: due.map_or(Phase::Move, |due| Phase::Effect(from + due as u16)),
            ..cursor
        });
    }

    /// [Resolves](Self::resolve) the effect at a place among the actor's.
    pub(super) fn begin_turn_with(
        self,
        battle: &mut Battle,
        place: u16,
        decision: &Decision,
        narrator: &mut impl Narrator,
    ) -> bool {
        let armed = &self.combatant(battle.actor()).effects[usize::from(place)];
        if !self.apply(battle, armed, decision.strike.points.unwrap_or(0) as u32, narrator) {
            self.finish(battle);
            return false;
        }
        let is_over = armed.effect.change == Change::LoseTurn || !self.stands(battle, armed.bearer);
        if !is_over {
            self.go_to_phase(battle, battle.cursor(), place + 1);
        }
        is_over
    }
}
