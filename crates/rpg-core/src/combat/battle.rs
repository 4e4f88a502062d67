//! A battle of any size: two lists of fighters, and whose turn it is.

use alloc::collections::VecDeque;
use alloc::vec::Vec;

use super::Action;
use super::engine::{self, Choice, Condition, Cursor, Field, Narrator, Roster, round};
use crate::Status;
use crate::dice::Dice;
use crate::monster::{Foe, Move, Stats};

/// The most foes in one battle. With a party, every place still fits a byte.
pub(crate) const MOST_FOES: usize = 200;

/// All that stays the same through a battle.
#[derive(Clone, Copy)]
pub(crate) struct Sides<'a> {
    pub stats: &'a [Stats],
    /// For each member, what [`Action::Use`] picks from, linked.
    pub moves: &'a [Vec<Move>],
    pub foes: &'a [Foe],
    /// The places of those foes who take part, unless all do.
    pub present: Option<&'a VecDeque<usize>>,
}

impl<'a> Roster<'a> for Sides<'a> {
    #[inline(always)]
    fn members(self) -> usize {
        self.stats.len()
    }

    #[inline(always)]
    fn count(self) -> usize {
        self.members() + self.present.map_or(self.foes.len(), VecDeque::len)
    }

    #[inline(always)]
    fn stats(self, at: usize) -> &'a Stats {
        self.foe(at).map_or_else(|| &self.stats[at], Foe::stats)
    }

    #[inline(always)]
    fn moves(self, at: usize) -> &'a [Move] {
        self.foe(at).map_or_else(|| &self.moves[at][..], Foe::moves)
    }

    #[inline(always)]
    fn foe(self, at: usize) -> Option<&'a Foe> {
        let place = at.checked_sub(self.members())?;
        Some(&self.foes[self.present.map_or(place, |present| present[place])])
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Battle<F = Vec<Condition>> {
    pub fighters: F,
    pub cursor: Cursor,
}

impl<F: AsRef<[Condition]> + AsMut<[Condition]>> Field for Battle<F> {
    #[inline(always)]
    fn get(&self, at: usize) -> Condition {
        self.fighters.as_ref()[at]
    }

    /// Unlike an arena's, a monster that falls here makes no more moves, and so forgets.
    #[inline(always)]
    fn set(&mut self, at: usize, condition: Condition) {
        let memory = if condition.health == 0 { 0 } else { condition.memory };
        self.fighters.as_mut()[at] = Condition { memory, ..condition };
    }

    #[inline(always)]
    fn cursor(&self) -> Cursor {
        self.cursor
    }

    #[inline(always)]
    fn set_cursor(&mut self, cursor: Cursor) {
        self.cursor = cursor;
    }
}

impl Sides<'_> {
    /// With everyone unhurt.
    pub(crate) fn begin(self) -> Battle {
        let fighters = (0..self.count()).map(|at| Condition::at(self.stats(at).health())).collect();
        Battle { fighters, cursor: Cursor::default() }
    }

    #[inline]
    pub(crate) fn status(self, field: &impl Field) -> Status {
        match [self.party(), self.foes()].map(|side| field.standing(side).next().is_some()) {
            [false, _] => Status::Lost,
            [true, false] => Status::Won,
            [true, true] => Status::Playing,
        }
    }

    /// One step: a member's choice, or else one that is forced.
    #[inline(always)]
    pub(crate) fn step(
        self,
        field: &mut impl Field,
        choice: Option<Choice>,
        dice: &mut impl Dice,
        narrator: &mut impl Narrator,
    ) {
        let actor = field.cursor().actor.into();
        let is_done = match choice {
            Some(choice) => engine::begin_move(self, field, actor, choice, dice, narrator),
            None => engine::go_on(self, field, actor, dice, narrator),
        };
        if is_done {
            round::pass_turn(self, field, actor, narrator);
        }
    }

    /// Any choice, and then every step up to the next. Returns how many rounds began on the way.
    pub(crate) fn play(
        self,
        battle: &mut Battle,
        mut choice: Option<Choice>,
        dice: &mut impl Dice,
        narrator: &mut impl Narrator,
    ) -> u64 {
        let mut rounds = 0;
        while choice.is_some() || battle.cursor.is_forced(self.members()) {
            let before = battle.cursor;
            self.step(battle, choice.take(), dice, narrator);
            rounds +=
                u64::from(battle.cursor.is_a_round_after(before) && self.status(battle) == Status::Playing);
        }
        rounds
    }

    /// Each target that the member to move could give an action. One for a move that needs none, and none for a heal
    /// that nobody needs.
    #[inline]
    pub(crate) fn targets(self, field: &impl Field, action: Action) -> impl Iterator<Item = usize> + Clone {
        let actor = usize::from(field.cursor().actor);
        let moves = self.moves(actor);
        let used = if let Action::Use(place) = action { Some(&moves[place]) } else { None };
        let (ally, revive) = used.map_or((false, false), |used| (used.ally, used.revive));
        let (side, must_be_hurt) = match (action.aims(moves), ally) {
            (true, _) => (self.foes(), false),
            (false, true) => (self.party(), true),
            (false, false) => (actor..actor + 1, action.only_heals(moves)),
        };
        let is_open = move |&at: &usize| {
            (revive || field.stands(at)) && !(must_be_hurt && field.get(at).health == self.stats(at).health())
        };
        side.filter(is_open).take(if action.falls_on_all(moves) { 1 } else { usize::MAX })
    }
}
