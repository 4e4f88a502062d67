//! What a command is carried out with, between the rounds of a battle.

use alloc::vec::Vec;

use super::event::Event;
use crate::dice::{Change, Dice};
use crate::dungeon::model::{Branch, KindId, Plan, RoomId};
use crate::game::Log;

pub(crate) struct Run<'a> {
    pub plan: &'a Plan,
    pub dice: &'a mut dyn Dice,
    pub log: &'a mut Log<Event>,
    /// With one, effects are noted and not rolled. No condition reads the hero's health, so one such run stands for
    /// every health.
    pub trace: Option<&'a mut Trace>,
}

/// What a command has done, beside changing the state.
#[derive(Default)]
pub(crate) struct Trace {
    pub strokes: Vec<Stroke>,
    /// A command enters at most one room.
    pub entry: Option<Entry>,
    pub outcomes: Vec<Branch>,
    /// The places of the passages that were told.
    pub passages: Vec<usize>,
    /// Each outcome that found nothing to take, with a kind of what it named.
    pub lacking: Vec<(Branch, KindId)>,
}

/// Something that bears on the hero's health.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Stroke {
    Effect(Change),
    /// The maximum becomes this. Health rises with it, and falls only as far as it.
    Maximum(u32),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Entry {
    pub room: RoomId,
    /// Whether the state has no visit to it.
    pub is_first: bool,
    /// How many strokes came before it.
    pub strokes: usize,
}

impl<'a> Run<'a> {
    #[inline]
    pub(crate) fn new(plan: &'a Plan, dice: &'a mut dyn Dice, log: &'a mut Log<Event>) -> Self {
        Self { plan, dice, log, trace: None }
    }

    #[inline]
    pub(super) fn note(&mut self, note: impl FnOnce(&mut Trace)) {
        self.trace.as_deref_mut().map(note);
    }
}

impl Stroke {
    #[inline]
    pub(crate) fn roll(self, dice: &mut dyn Dice) -> u32 {
        if let Self::Effect(change) = self { dice.roll(change.roll()) } else { 0 }
    }

    /// With the total that was [rolled](Self::roll). The dead stay dead.
    #[inline]
    pub(crate) fn health_after(self, health: u32, maximum: u32, total: u32) -> u32 {
        match self {
            _ if health == 0 => 0,
            Self::Effect(Change::Gain(_)) => health.saturating_add(total).min(maximum),
            Self::Effect(Change::Loss(_)) => health.saturating_sub(total),
            Self::Maximum(new) => (health + new.saturating_sub(maximum)).min(new),
        }
    }
}
