//! A story, compiled. Whatever it remembers is a bounded variable: the author's own, the keys that are held, the choices
//! that have been made `once`, and all that `has`, `visited` and `cleared` ask about.

use alloc::collections::BTreeMap;
use alloc::string::String;
use alloc::vec::Vec;
use core::ops::Range;

use super::condition::{Condition, VariableId};
use super::direction::Direction;
use super::item::Item;
use super::room::RoomId;
use super::source::{Reference, Source};
use crate::dice::{Chance, Change};

/// A place in [`Script::steps`]. Saves hold these, so their order is fixed: by room, its `on_entry`, `on_clear` and
/// `choices`, each followed by its further choices and then by those of its `otherwise`.
pub(crate) type StepId = usize;
/// A place in [`Script::kinds`].
pub(crate) type KindId = usize;
/// A place in [`Plan::endings`](super::Plan::endings).
pub(crate) type EndingId = usize;
/// Places in [`Script::passages`].
pub(crate) type Text = Range<usize>;

#[derive(Clone, Debug, Default)]
pub(crate) struct Script {
    /// One for each lock, with its [`KeyId`](super::KeyId). Then come the author's, and then the rest.
    pub variables: Vec<Counter>,
    /// The places of the author's.
    pub declared: Range<VariableId>,
    pub names: BTreeMap<String, VariableId>,
    pub steps: Vec<Step>,
    pub passages: Vec<Passage>,
    pub rooms: Vec<Stage>,
    pub endings: Vec<Text>,
    pub kinds: Vec<Kind>,
    /// By their folded names.
    pub kinds_named: BTreeMap<String, Vec<KindId>>,
    /// Whether it has a choice, an event or an exit with a `when`, or lacks a goal. Otherwise its variables bear only on
    /// its prose.
    pub steers: bool,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Counter {
    pub start: u32,
    pub max: u32,
}

/// What a room has of the story.
#[derive(Clone, Debug, Default)]
pub(crate) struct Stage {
    pub description: Text,
    pub scenery: Vec<Text>,
    pub on_entry: Vec<StepId>,
    pub on_clear: Vec<StepId>,
    pub choices: Vec<StepId>,
    pub gates: Vec<Gate>,
    /// Each item that an outcome here gives.
    pub gifts: Vec<Item>,
    /// The flags for `visited` and `cleared`, if a condition asks.
    pub visited: Option<VariableId>,
    pub cleared: Option<VariableId>,
}

/// An exit's `when`.
#[derive(Clone, Debug)]
pub(crate) struct Gate {
    pub direction: Direction,
    pub when: Guard,
}

#[derive(Clone, Debug)]
pub(crate) struct Guard {
    pub condition: Condition,
    pub written: Reference,
}

#[derive(Clone, Debug)]
pub(crate) struct Passage {
    pub when: Option<Guard>,
    pub text: String,
}

/// A choice or an event.
#[derive(Clone, Debug, Default)]
pub(crate) struct Step {
    pub room: RoomId,
    /// The outcome whose talk it is a part of.
    pub parent: Option<Branch>,
    /// Empty for an event.
    pub label: String,
    pub when: Option<Guard>,
    /// The flag that closes it.
    pub once: Option<VariableId>,
    pub parley: bool,
    pub cost: Vec<Price>,
    pub test: Option<Trial>,
    /// If its test passes, and if not.
    pub outcomes: [Consequence; 2],
    pub source: Source,
}

/// One of a step's two outcomes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Branch {
    pub step: StepId,
    pub has_failed: bool,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Price {
    pub counter: VariableId,
    pub amount: u32,
}

#[derive(Clone, Debug)]
pub(crate) enum Trial {
    Chance(Chance),
    Condition(Guard),
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Consequence {
    pub writes: Vec<Write>,
    /// For each name, the kinds that have it. The first that is carried is lost.
    pub take: Vec<Vec<KindId>>,
    /// Places among its room's [`gifts`](Stage::gifts).
    pub give: Range<usize>,
    pub dismiss: bool,
    pub text: Text,
    pub effect: Option<Change>,
    pub next: Next,
}

#[derive(Clone, Debug, Default)]
pub(crate) enum Next {
    #[default]
    Stay,
    End(EndingId),
    Go(RoomId),
    Talk(Vec<StepId>),
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Write {
    Set(VariableId, u32),
    Add(VariableId, i32),
}

/// Equal items that the story watches: they `set` or `add`, or a `has` or a `take` names them.
#[derive(Clone, Debug)]
pub(crate) struct Kind {
    pub item: Item,
    /// How many are carried, if they are named.
    pub carried: Option<VariableId>,
    pub writes: Vec<Write>,
}

impl Consequence {
    /// Whether it does nothing but tell.
    pub(crate) fn is_idle(&self) -> bool {
        let changes = self.writes.len() + self.take.len() + self.give.len();
        changes == 0 && !self.dismiss && self.effect.is_none() && matches!(self.next, Next::Stay)
    }
}

impl Write {
    pub(crate) fn variable(self) -> VariableId {
        let (Self::Set(id, _) | Self::Add(id, _)) = self;
        id
    }
}

impl Script {
    pub(crate) fn outcome(&self, Branch { step, has_failed }: Branch) -> &Consequence {
        &self.steps[step].outcomes[usize::from(has_failed)]
    }

    /// The further choices of an outcome.
    pub(crate) fn replies(&self, talk: Branch) -> &[StepId] {
        if let Next::Talk(replies) = &self.outcome(talk).next { replies } else { &[] }
    }

    /// `None` unless the story watches it.
    #[inline]
    pub(crate) fn kind_of(&self, item: &Item) -> Option<KindId> {
        let named =
            (!self.kinds.is_empty()).then(|| self.kinds_named.get(&crate::text::fold(item.name())))??;
        named.iter().copied().find(|&kind| self.kinds[kind].item == *item)
    }

    #[inline]
    pub(crate) fn gate(&self, room: RoomId, direction: Direction) -> Option<&Guard> {
        self.rooms[room].gates.iter().find(|gate| gate.direction == direction).map(|gate| &gate.when)
    }

    /// Whether it has anything of a story but scenery.
    #[inline]
    pub(crate) fn is_story(&self) -> bool {
        self.steers || self.variables.len() > self.declared.start || !self.endings.is_empty()
    }
}
