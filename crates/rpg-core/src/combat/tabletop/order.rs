//! Whose turn it is: initiative, and the end of a pass.

use super::d20::Edge;
use super::referee::{Moment, Referee, Scene};
use crate::Status;
use crate::combat::battle::{Battle, Cursor, Phase, Stage};
use crate::combat::effect::Change;
use crate::combat::engine::{Happening, Narrator};
use crate::combat::note::Note;
use crate::combat::rulebook::words;
use crate::combat::sides::Sides;
use crate::dice::Dice;
use crate::monster::Rolls;
use crate::roll;
use alloc::vec::Vec;

impl<'a> Sides<'a> {
    /// Begins any battle: rolls for initiative if it has that, and gives the first turn.
    pub(crate) fn open(
        self,
        battle: &mut Battle,
        is_ambush: bool,
        dice: &mut dyn Dice,
        narrator: &mut impl Narrator,
    ) {
        match &self.roster.table {
            None => battle.set_cursor(Cursor::at(Stage::Usual, if is_ambush { self.members() } else { 0 })),
            Some(table) => self.refereed(table, battle, dice, narrator, |referee| referee.open(is_ambush)),
        }
    }

    /// Every place, in the order of turns.
    pub(crate) fn order(self, battle: &Battle) -> Vec<usize> {
        let mut places = Vec::from_iter(0..self.count());
        if let Some(scene) = self.scene(battle) {
            places.sort_by_key(|&at| scene.rank(at));
        }
        places
    }

    pub(crate) fn has_initiative(self) -> bool {
        self.roster.table.as_ref().is_some_and(|table| table.has_initiative)
    }
}

impl Scene<'_, '_> {
    #[inline]
    fn rank(self, at: usize) -> u32 {
        self.battle.get(self.seat(at).counters.rank) << 8 | at as u32
    }

    /// Who has the turn after a fighter, or else the first, in one pass.
    fn next(self, stage: Stage, after: Option<usize>) -> Option<usize> {
        let first = if stage == Stage::Usual { 0 } else { self.sides.members() };
        let (least, fighters) = (
            after.map_or(0, |at| self.rank(at) + 1),
            self.table.seats.iter().zip(&self.sides.roster.fighters),
        );
        if let Some(next) = after
            .map(|at| at + 1)
            .filter(|&at| at < self.sides.count() && self.seat(at).shares_turn && self.stands(at))
        {
            return Some(next);
        }
        // With no branch on the dice's doing, which a processor could not foresee.
        let mut nearest = u32::MAX;
        for (at, (seat, fighter)) in fighters.enumerate().skip(first) {
            let has_turns = (self.battle.get(fighter.health) > 0)
                | (seat.has_death_saves && self.battle.get(seat.counters.dead) == 0);
            let distance = (self.battle.get(seat.counters.rank) << 8 | at as u32).wrapping_sub(least);
            nearest = nearest.min(distance | u32::from(!has_turns).wrapping_neg());
        }
        (nearest < 1 << 16).then(|| (nearest + least) as usize & 255)
    }
}

impl Referee<'_, '_> {
    fn open(&mut self, is_ambush: bool) {
        let (seats, mut rolls) = (&self.table.seats, Vec::new());
        for (at, seat) in
            seats.iter().enumerate().filter(|(_, seat)| self.table.has_initiative && !seat.shares_turn)
        {
            let mut edge = Edge::default();
            let own = seat.rules.iter().filter(|rule| {
                rule.status.is_none() && self.scene().passes(&rule.when, at, Moment::alone(at))
            });
            own.for_each(|rule| edge.add(rule, Rolls::Initiative));
            let die = match edge.words() {
                0 => roll!("1d20"),
                words::ADVANTAGE => roll!("2d20kh1"),
                _ => roll!("2d20kl1"),
            };
            rolls.push((at, self.dice.roll(die) as i32 + seat.initiative));
        }
        rolls.sort_by_key(|&(_, total)| -total);
        for (rank, &(first, total)) in (0..).zip(&rolls) {
            self.note(first, || Note::Initiative { total });
            for seat in seats[first..][..1]
                .iter()
                .chain(seats[first + 1..].iter().take_while(|seat| seat.shares_turn))
            {
                self.battle.set(seat.counters.rank, rank);
            }
        }
        self.sides.party().for_each(|at| self.battle.set(seats[at].counters.surprised, is_ambush.into()));
        self.begin_pass(Stage::Usual);
    }

    fn begin_pass(&mut self, stage: Stage) {
        let first = self.scene().next(stage, None).unwrap_or(0);
        self.battle.set_cursor(Cursor { phase: Phase::Begins, ..Cursor::at(stage, first) });
    }

    /// From a turn that has ended, to the start of the next or else to the end of the pass.
    pub(super) fn pass_on(&mut self, from: usize, stage: Stage) {
        let has_fled = from < self.sides.members() && stage.is_parting();
        match self.scene().next(stage, Some(from).filter(|_| !has_fled)) {
            _ if self.sides.status(self.battle) != Status::Playing => {}
            Some(next) => {
                self.battle.set_cursor(Cursor { phase: Phase::Begins, ..Cursor::at(stage, next) });
                self.begin_turn(next);
            }
            None => self.battle.set_cursor(Cursor { phase: Phase::Between, ..Cursor::at(stage, 0) }),
        }
    }

    /// After everyone's turn, as in any battle.
    pub(super) fn end_pass(&mut self, stage: Stage) {
        let sides = self.sides;
        let is_stunned = |at| self.battle.get(self.seat(at).counters.stun) > 0;
        if !self.table.has_initiative
            && stage.may_stun()
            && sides.standing(self.battle, sides.party()).all(is_stunned)
        {
            sides.party().for_each(|at| self.battle.unset(self.seat(at).counters.stun));
            return self.begin_pass(if stage.is_parting() { Stage::PartingAgain } else { Stage::Again });
        } else if stage.is_parting() {
            sides.finish(self.battle);
            return self.battle.set_cursor(Cursor::at(Stage::Fled, 0));
        }
        for armed in &sides.roster.round_end {
            let at = armed.bearer;
            if !armed.holds(self.battle) || !self.stands(at) || sides.status(self.battle) != Status::Playing {
                continue;
            }
            let amount = armed.amount(self.battle, 0) as u32;
            match (armed.effect.change, &armed.slot) {
                (Change::Heal, _) => self.heal(at, at, amount),
                (Change::Hurt, Some(slot)) => {
                    self.tell(Happening::Hurt { at, mark: &slot.mark, damage: amount });
                    self.hurt(at, amount, Moment::alone(at));
                }
                _ => _ = sides.apply(self.battle, armed, 0, &mut self.listener.as_deref_mut()),
            }
        }
        self.begin_pass(Stage::Usual);
    }
}
