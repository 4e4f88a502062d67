//! A battle, and one of its seats, in the making.

use super::reach::Reach;
use super::seat::{Counters, Price, Purse, Seat};
use super::words::{self, Vocabulary, Words};
use crate::combat::battle::Counter;
use crate::combat::effect::{Dose, Mark, Spent};
use crate::combat::entrant::Entrant;
use crate::monster::{Cost, Refill, Timing};
use crate::text::fold;
use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

/// One counter holds the bits of so many sources.
pub(super) const SOURCES: usize = 32;

pub(in crate::combat) struct Compiler<'a> {
    pub(super) entrants: &'a [Entrant],
    pub(super) members: usize,
    pub(super) reach: Reach<'a>,
    pub(super) vocabulary: Vocabulary,
    /// How many roll for initiative; 0 if nobody does.
    pub(super) groups: usize,
}

/// One seat in the making.
pub(super) struct Draft<'a> {
    pub(super) compiler: &'a Compiler<'a>,
    pub(super) entrant: &'a Entrant,
    pub(super) counter: &'a mut dyn FnMut(Dose) -> Counter,
    pub(super) seat: Seat,
    /// All that its own tests ask of a move.
    pub(super) asked: Words,
}

impl Draft<'_> {
    pub(super) fn purse(&mut self, spent: Spent, name: String, size: u32, refills: Refill) -> usize {
        let spent = (self.counter)(Mark::Spent(spent).at(size));
        self.seat.purses.push(Purse { name, spent, size, refills });
        self.seat.purses.len() - 1
    }

    /// The pools come first, in their order.
    pub(super) fn add_purses(&mut self) {
        let profile = &*self.entrant.profile;
        for pool in &profile.pools {
            self.purse(Spent::Pool(fold(&pool.name)), pool.name.clone(), pool.size, pool.refills);
        }
        for (level, &size) in (1..).zip(&profile.slots) {
            let place = self.purse(Spent::Slots(level), format!("level {level} slots"), size, Refill::Never);
            self.seat.slots.push(place);
        }
    }

    pub(super) fn price(&self, takes: Option<Timing>, cost: Option<&Cost>, slot: Option<u32>) -> Price {
        let pools = &self.entrant.profile.pools;
        // A condition from another fighter may cost a pool that its bearer lacks.
        let place = |name| pools.iter().position(|pool| fold(&pool.name) == fold(name)).unwrap_or(usize::MAX);
        let amounts = cost.map(|cost| (place(&cost.pool), cost.amount)).into_iter().collect();
        Price { takes, amounts, slot, is_exact: false }
    }

    pub(super) fn add_counters(&mut self, is_member: bool) {
        let Self { compiler, seat, asked, .. } = &*self;
        let mut prices = Vec::from_iter(seat.rules.iter().filter_map(|rule| rule.price.as_ref()));
        let mut acts =
            Vec::from_iter(seat.acts.iter().chain(seat.rules.iter().filter_map(|rule| rule.does.as_deref())));
        let mut surges = false;
        while let Some(act) = acts.pop() {
            prices.push(&act.price);
            surges |= act.made.extras.extra_action;
            acts.extend(act.on_hit.iter().chain(&act.on_miss).chain(&act.parts));
        }
        let [bonus, reaction] = [Timing::Bonus, Timing::Reaction]
            .map(|takes| prices.iter().any(|price| price.takes == Some(takes)));
        let (casts, dies, is_first) = (
            prices.iter().any(|price| price.slot.is_some()),
            seat.has_death_saves,
            asked & words::FIRST != 0,
        );
        let (waits, groups) = (compiler.vocabulary.asks_waiting, compiler.groups as u32);
        let mut counter = |mark: Mark, most: u32| (self.counter)(mark.at(most));
        counter(Mark::Raised, dies.into());
        self.seat.counters = Counters {
            rank: counter(Mark::Rank, groups.saturating_sub(1)),
            action: counter(Mark::Used(Timing::Action), 1),
            bonus: counter(Mark::Used(Timing::Bonus), bonus.into()),
            reaction: counter(Mark::Used(Timing::Reaction), reaction.into()),
            surge: counter(Mark::Surge, surges.into()),
            cast: counter(Mark::Cast, casts.into()),
            surprised: counter(Mark::Surprised, is_member.into()),
            has_moved: counter(Mark::HasMoved, waits.into()),
            has_attacked: counter(Mark::HasAttacked, is_first.into()),
            passed: counter(Mark::Passed, 3 * u32::from(dies)),
            failed: counter(Mark::Failed, 2 * u32::from(dies)),
            dead: counter(Mark::Dead, dies.into()),
            temporary: counter(Mark::Temporary, 0),
            withered: counter(Mark::Withered, 0),
            subdued: counter(Mark::Subdued, 0),
            stun: counter(Mark::Stun, 0),
        };
    }
}
