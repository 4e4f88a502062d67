//! A fighter as the tabletop's rules read it: its moves, traits and conditions, tied to its counters.

use alloc::boxed::Box;
use alloc::string::String;
use alloc::vec::Vec;

use super::words::{Clause, Words};
use crate::combat::battle::Counter;
use crate::combat::effect::Mark;
use crate::monster::{Harm, Move, Refill, Rolls, Save, Timing, Trait, Until};

#[derive(Debug)]
pub(in crate::combat) struct Table {
    /// By place.
    pub(in crate::combat) seats: Vec<Seat>,
    pub(in crate::combat) has_initiative: bool,
    /// The fighters who have an aura, and the foes who have legendary moves.
    pub(in crate::combat) auras: Vec<usize>,
    pub(in crate::combat) legends: Vec<usize>,
    /// What has been spent of the pools that every turn refills.
    pub(in crate::combat) each_turn: Vec<Counter>,
    /// The place among the battle's conditions of the one that the dying have.
    pub(in crate::combat) prone: usize,
}

#[derive(Debug, Default)]
pub(in crate::combat) struct Seat {
    /// By [`Action::place`](crate::combat::Action::place).
    pub acts: Vec<Act>,
    /// The place of the act that the plain attack is a copy of.
    pub plain: Option<usize>,
    /// The places of those that take no action.
    pub beside_action: Vec<usize>,
    /// The place of the one that a stat block's order always picks, unless something is forbidden.
    pub routine: Option<usize>,
    pub rules: Vec<Rule>,
    /// For each [`Hook`], the rules that bear on it.
    pub hooks: [Vec<Gated>; Hook::COUNT],
    pub statuses: Vec<Status>,
    /// By a condition's place among the battle's, its place among `statuses`.
    pub status_of: Vec<Option<u8>>,
    /// All that ends any of those.
    pub endings: Endings,
    /// The conditions of anybody's that it may be the source of.
    pub given: Vec<Given>,
    pub purses: Vec<Purse>,
    /// From level 1, each as a place among `purses`.
    pub slots: Vec<usize>,
    pub tags: Words,
    pub saves: [i32; 6],
    pub initiative: i32,
    /// Whether its turn comes straight after that of the foe before it.
    pub shares_turn: bool,
    pub has_death_saves: bool,
    pub has_tactics: bool,
    pub has_bonus: bool,
    /// Whether some enemy may be closed to one of its moves.
    pub is_choosy: bool,
    pub counters: Counters,
}

/// One for each [`Mark`] of the same name. Those that a fighter has no need of are always 0.
#[derive(Debug, Default)]
pub(in crate::combat) struct Counters {
    pub rank: Counter,
    pub action: Counter,
    pub bonus: Counter,
    pub reaction: Counter,
    pub surge: Counter,
    pub cast: Counter,
    pub surprised: Counter,
    pub has_moved: Counter,
    pub has_attacked: Counter,
    pub temporary: Counter,
    pub withered: Counter,
    pub passed: Counter,
    pub failed: Counter,
    pub dead: Counter,
    pub subdued: Counter,
    pub stun: Counter,
}

/// A compiled [`Move`].
#[derive(Clone, Debug)]
pub(in crate::combat) struct Act {
    pub words: Words,
    pub to_hit: Option<i32>,
    pub aims: bool,
    /// Whether it does anything for its own side, or for nobody.
    pub helps: bool,
    pub harms: Vec<Harm>,
    /// The least of the fighter's attack, if `harms` has that in parts. Anything above it is a boost.
    pub unboosted: Option<u32>,
    pub when: Vec<Clause>,
    pub price: Price,
    /// By their places among the battle's conditions.
    pub inflicts: Option<usize>,
    pub gains: Option<usize>,
    pub cures: Words,
    pub on_hit: Vec<Act>,
    pub on_miss: Vec<Act>,
    /// Of a combo.
    pub parts: Vec<Act>,
    /// How many blows, or areas, it makes in turn.
    pub steps: usize,
    /// Twice the mean of its damage to one target.
    pub force: u64,
    pub made: Move,
}

#[derive(Clone, Debug, Default)]
pub(in crate::combat) struct Price {
    pub takes: Option<Timing>,
    /// Each with its place among the purses.
    pub amounts: Vec<(usize, u32)>,
    pub slot: Option<u32>,
    /// Whether no higher slot will do.
    pub is_exact: bool,
}

/// Anything that is spent.
#[derive(Debug)]
pub(in crate::combat) struct Purse {
    pub name: String,
    /// Of what has been.
    pub spent: Counter,
    pub size: u32,
    pub refills: Refill,
}

/// One part of a trait or a condition.
#[derive(Debug)]
pub(in crate::combat) struct Rule {
    pub when: Vec<Clause>,
    pub price: Option<Price>,
    /// Each has the [bit](bit) of some [`Rolls`].
    pub advantage: u8,
    pub disadvantage: u8,
    pub criticals: u8,
    pub resist: Words,
    pub immune: Words,
    pub vulnerable: Words,
    pub absorb: Words,
    pub forbids: Words,
    pub does: Option<Box<Act>>,
    /// Its place among the bearer's statuses, if it is a condition's.
    pub status: Option<usize>,
    pub written: Trait,
}

pub(in crate::combat) const fn bit(rolls: Rolls) -> u8 {
    1 << rolls as u8
}

/// A rule's place, with the counter that must be set for it to hold.
#[derive(Clone, Copy, Debug)]
pub(in crate::combat) struct Gated {
    pub gate: Option<Counter>,
    pub rule: u32,
}

/// Where rules are consulted.
#[derive(Clone, Copy)]
pub(in crate::combat) enum Hook {
    Attacks,
    Attacked,
    Saves,
    Deals,
    Takes,
    Skips,
    Forbids,
    /// As a turn begins.
    Begins,
    Triggers,
    Aura,
}

impl Hook {
    pub(in crate::combat) const COUNT: usize = Self::Aura as usize + 1;
}

/// A condition that a fighter can have.
#[derive(Debug)]
pub(in crate::combat) struct Status {
    /// Of its level.
    pub counter: Counter,
    pub words: Words,
    pub endings: Endings,
    pub save: Option<Save>,
    pub fades: bool,
    pub mark: Mark,
    /// Those of its sources, and of the sources that are due.
    pub sources: Vec<Counter>,
    pub dues: Vec<Counter>,
}

/// One source's bit in a status of somebody's.
#[derive(Clone, Copy, Debug)]
pub(in crate::combat) struct Given {
    pub bearer: usize,
    pub status: usize,
    pub endings: Endings,
    pub sources: Counter,
    /// Its bit is set here once the turn has begun whose end will end it.
    pub dues: Counter,
    pub bit: u32,
}

/// A set of [`Until`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(in crate::combat) struct Endings(u16);

impl Endings {
    pub(in crate::combat) const SOURCE_STOPS: Self = Self::of(&[Until::SourceStops, Until::Concentration]);
    /// The fallen have no more turns, so what waits for one ends too.
    pub(in crate::combat) const SOURCE_FALLS: Self =
        Self::of(&[Until::SourceFalls, Until::SourcesTurnBegins, Until::SourcesNextTurnEnds])
            .and(Self::SOURCE_STOPS);

    pub(in crate::combat) const fn of(all: &[Until]) -> Self {
        match all {
            [] => Self(0),
            [first, rest @ ..] => Self::only(*first).and(Self::of(rest)),
        }
    }

    pub(in crate::combat) const fn only(until: Until) -> Self {
        Self(1 << until as u16)
    }

    pub(in crate::combat) const fn and(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    pub(in crate::combat) const fn meets(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }

    pub(in crate::combat) const fn has(self, until: Until) -> bool {
        self.meets(Self::only(until))
    }
}

impl Table {
    /// For a move that is under way: its place, its step and its target.
    pub(in crate::combat) fn underway_bounds(&self) -> [u32; 5] {
        let long =
            self.seats.iter().flat_map(|seat| seat.acts.iter().enumerate()).filter(|(_, act)| act.steps > 1);
        let widen = |[places, steps, ..]: [usize; 5], (place, act): (usize, &Act)| {
            [places.max(place), steps.max(act.steps - 1), 0, self.seats.len() - 1, 0]
        };
        long.fold([0; 5], widen).map(|most| most as u32)
    }
}

impl Act {
    /// What it does at one of its steps.
    pub(in crate::combat) fn part(&self, mut step: usize) -> &Self {
        let is_due = |part: &&Self| step.checked_sub(part.steps).map(|rest| step = rest).is_none();
        self.parts.iter().find(is_due).unwrap_or(self)
    }
}
