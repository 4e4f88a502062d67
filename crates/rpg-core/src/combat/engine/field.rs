//! Who fights, and how they stand. Fighters go by their places: the party, and then the foes.

use core::ops::Range;

use crate::combat::Action;
use crate::monster::{Fighter, Foe, Move, Stats};

/// All that stays the same through a battle.
pub(crate) trait Roster<'a>: Copy {
    fn members(self) -> usize;
    fn count(self) -> usize;
    fn stats(self, at: usize) -> &'a Stats;
    /// Linked.
    fn moves(self, at: usize) -> &'a [Move];
    /// `None` for a member.
    fn foe(self, at: usize) -> Option<&'a Foe>;

    #[inline(always)]
    fn party(self) -> Range<usize> {
        0..self.members()
    }

    #[inline(always)]
    fn foes(self) -> Range<usize> {
        self.members()..self.count()
    }

    #[inline(always)]
    fn allies(self, of: usize) -> Range<usize> {
        if of < self.members() { self.party() } else { self.foes() }
    }

    #[inline(always)]
    fn enemies(self, of: usize) -> Range<usize> {
        if of < self.members() { self.foes() } else { self.party() }
    }

    /// A target, which is a constant where there is only one enemy.
    #[inline(always)]
    fn enemy(self, of: usize, target: usize) -> usize {
        if self.enemies(of).len() == 1 { self.enemies(of).start } else { target }
    }
}

/// All that changes in a battle, but what the party has to spend.
pub(crate) trait Field {
    fn get(&self, at: usize) -> Condition;
    fn set(&mut self, at: usize, condition: Condition);
    fn cursor(&self) -> Cursor;
    fn set_cursor(&mut self, cursor: Cursor);

    /// The fighters as a monster sees them.
    #[inline(always)]
    fn sight<'a>(&self, roster: impl Roster<'a>) -> impl Fn(usize) -> Fighter {
        move |at| Fighter::new(self.get(at).health, *roster.stats(at))
    }

    #[inline(always)]
    fn change<T>(&mut self, at: usize, change: impl FnOnce(&mut Condition) -> T) -> T {
        let mut condition = self.get(at);
        let result = change(&mut condition);
        self.set(at, condition);
        result
    }

    #[inline(always)]
    fn stands(&self, at: usize) -> bool {
        self.get(at).health > 0
    }

    #[inline(always)]
    fn standing(&self, side: Range<usize>) -> impl Iterator<Item = usize> + Clone {
        side.filter(|&at| self.stands(at))
    }

    /// The first of equals. `None` if nobody stands.
    #[inline(always)]
    fn weakest(&self, side: Range<usize>) -> Option<usize> {
        self.standing(side).min_by_key(|&at| self.get(at).health)
    }
}

/// One fighter as it is now.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Condition {
    pub health: u32,
    pub poison: u32,
    pub memory: u32,
    pub stance: Stance,
    pub is_stunned: bool,
    /// By the move of several targets that is under way.
    pub is_struck: bool,
    /// Only a member is marked so.
    pub was_raised: bool,
}

impl Condition {
    #[inline(always)]
    pub(crate) fn at(health: u32) -> Self {
        Self { health, ..Self::default() }
    }

    #[inline]
    pub(crate) fn has_ever_fallen(self) -> bool {
        self.health == 0 || self.was_raised
    }
}

/// How a member's move leaves them placed for the rest of the round.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Stance {
    pub block: u32,
    pub exposed: u32,
}

impl Stance {
    pub(crate) const PLAIN: Self = Self { block: 0, exposed: 1 };
}

impl Default for Stance {
    #[inline(always)]
    fn default() -> Self {
        Self::PLAIN
    }
}

/// What comes next. Within a round, a later one is greater.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Cursor {
    pub stage: Stage,
    pub actor: u8,
    pub underway: Option<Underway>,
}

impl Cursor {
    #[inline(always)]
    pub(crate) fn at(stage: Stage, actor: usize) -> Self {
        Self { stage, actor: actor as u8, underway: None }
    }

    /// Whether the next step is one that nobody chooses, in a battle with so many members.
    #[inline(always)]
    pub(crate) fn is_forced(self, members: usize) -> bool {
        self.stage != Stage::Fled && (usize::from(self.actor) >= members || self.underway.is_some())
    }

    /// Whether one step from an `earlier` cursor has begun another round, in a battle that goes on.
    #[inline]
    pub(crate) fn is_a_round_after(self, earlier: Self) -> bool {
        self.underway.is_none() && (self.stage, self.actor) <= (earlier.stage, earlier.actor)
    }
}

/// Which pass over the fighters it is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Stage {
    #[default]
    Usual,
    /// The foes' second moves, after the whole party was stunned.
    Again,
    /// The foes' moves at a hero who flees.
    Parting,
    PartingAgain,
    /// The hero has got away.
    Fled,
}

impl Stage {
    /// The reverse of `as u8`.
    #[inline(always)]
    pub(crate) fn numbered(number: u8) -> Self {
        match number {
            0 => Self::Usual,
            1 => Self::Again,
            2 => Self::Parting,
            3 => Self::PartingAgain,
            _ => Self::Fled,
        }
    }

    #[inline(always)]
    pub(crate) fn may_stun(self) -> bool {
        matches!(self, Self::Usual | Self::Parting)
    }
}

/// A move that has more blows to come.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Underway {
    /// Of a combo; otherwise 0.
    pub part: u8,
    /// How many targets that part has had.
    pub blows: u8,
    /// Among the actor's moves.
    pub place: u32,
    /// The one that was chosen.
    pub target: u8,
    /// The damage that the part has rolled once for all its targets.
    pub shared: Option<u32>,
}

/// A member's move. Its target is an enemy if it aims, an ally if it heals one, and otherwise the member.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Choice {
    pub action: Action,
    pub target: usize,
}
