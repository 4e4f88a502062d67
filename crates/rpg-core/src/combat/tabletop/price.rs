//! What moves and traits cost.

use alloc::string::String;
use alloc::vec::Vec;

use super::referee::{Referee, Scene};
use crate::combat::action::Action;
use crate::combat::battle::{Battle, Counter};
use crate::combat::note::Note;
use crate::combat::rulebook::seat::{Price, Purse};
use crate::combat::rulebook::words;
use crate::combat::sides::Sides;
use crate::dice::Chance;
use crate::monster::{Refill, Timing};

/// Something that a fighter spends: heals, a move's uses or charge, a pool, or the slots of one level.
#[derive(Clone, Debug)]
pub(crate) struct Supply {
    pub name: String,
    pub size: u32,
    pub refills: Refill,
    /// For slots.
    pub level: Option<u32>,
    counter: Counter,
    counts_down: bool,
}

impl Supply {
    pub(crate) fn left(&self, battle: &Battle) -> u32 {
        if self.counts_down { battle.get(self.counter) } else { self.size - battle.get(self.counter) }
    }
}

impl Sides<'_> {
    /// All that the fighter at a place can spend, in any battle.
    pub(crate) fn stocks(self, at: usize) -> Vec<Supply> {
        let counted = self.combatant(at).uses.iter().enumerate().filter_map(|(place, uses)| {
            let name = if let Action::Use(place) = Action::nth(place) {
                self.moves(at)[place].name()
            } else {
                "heals"
            };
            uses.map(|uses| Supply {
                name: name.into(),
                size: uses.most,
                refills: Refill::Never,
                level: None,
                counter: uses.counter,
                counts_down: true,
            })
        });
        let seat = self.roster.table.as_ref().map(|table| &table.seats[at]);
        let purses =
            seat.iter().flat_map(|seat| seat.purses.iter().enumerate()).map(|(place, purse)| Supply {
                level: seat
                    .and_then(|seat| (1..).zip(&seat.slots).find(|&(_, &slots)| slots == place))
                    .map(|(level, _)| level),
                name: purse.name.clone(),
                size: purse.size,
                refills: purse.refills,
                counter: purse.spent,
                counts_down: false,
            });
        purses.chain(counted).filter(|supply| supply.size > 0).collect()
    }
}

impl<'a> Scene<'a, '_> {
    fn left(self, purse: &Purse) -> u32 {
        purse.size - self.battle.get(purse.spent)
    }

    /// The lowest that will do.
    fn slot(self, at: usize, level: u32, is_exact: bool) -> Option<&'a Purse> {
        let seat = self.seat(at);
        let levels = seat.slots.iter().skip(level as usize - 1).take(if is_exact { 1 } else { usize::MAX });
        levels.map(|&place| &seat.purses[place]).find(|purse| self.left(purse) > 0)
    }

    /// Whether a fighter has the part of the round that a price takes, and has not yet cast its one spell.
    #[inline]
    pub(super) fn has_time(self, at: usize, price: &Price) -> bool {
        let (counters, is_clear) = (&self.seat(at).counters, |counter| self.battle.get(counter) == 0);
        (price.slot.is_none() || is_clear(counters.cast))
            && match price.takes {
                Some(Timing::Action) => is_clear(counters.action),
                Some(Timing::Bonus) => {
                    at == self.battle.actor()
                        && is_clear(counters.bonus)
                        && self.can_act(at)
                        && !self.is_forbidden(at, words::BONUS)
                }
                Some(Timing::Reaction) => {
                    is_clear(counters.reaction)
                        && is_clear(counters.surprised)
                        && self.can_act(at)
                        && !self.is_forbidden(at, words::REACTION)
                }
                _ => true,
            }
    }

    #[inline]
    pub(super) fn has_means(self, at: usize, price: &Price) -> bool {
        let purses = &self.seat(at).purses;
        price
            .amounts
            .iter()
            .all(|&(place, amount)| purses.get(place).is_some_and(|purse| self.left(purse) >= amount))
            && price.slot.is_none_or(|level| self.slot(at, level, price.is_exact).is_some())
    }

    #[inline]
    pub(super) fn can_pay(self, at: usize, price: &Price) -> bool {
        self.has_means(at, price) && self.has_time(at, price)
    }
}

impl Referee<'_, '_> {
    /// For a price that can be paid.
    #[inline]
    pub(super) fn pay(&mut self, at: usize, price: &Price) {
        let counters = &self.seat(at).counters;
        match price.takes {
            Some(Timing::Action) if self.battle.get(counters.surge) > 0 => self.battle.unset(counters.surge),
            Some(Timing::Action) => self.battle.set(counters.action, 1),
            Some(Timing::Bonus) => self.battle.set(counters.bonus, 1),
            Some(Timing::Reaction) => self.battle.set(counters.reaction, 1),
            _ => {}
        }
        if price.slot.is_some() || !price.amounts.is_empty() {
            self.pay_means(at, price);
        }
    }

    /// All but its time.
    pub(super) fn pay_means(&mut self, at: usize, price: &Price) {
        let (seat, counters) = (self.seat(at), &self.seat(at).counters);
        let slot = price.slot.and_then(|level| self.scene().slot(at, level, price.is_exact));
        if slot.is_some() && at == self.battle.actor() {
            self.battle.set(counters.cast, 1);
        }
        let amounts = price.amounts.iter().map(|&(place, amount)| (&seat.purses[place], amount));
        for (purse, amount) in amounts.chain(slot.map(|purse| (purse, 1))) {
            self.battle.set(purse.spent, self.battle.get(purse.spent) + amount);
        }
    }

    /// As a fighter's turn begins.
    pub(super) fn refill(&mut self, at: usize) {
        for purse in &self.seat(at).purses {
            match purse.refills {
                Refill::OwnTurn => self.battle.unset(purse.spent),
                Refill::Recharge(least)
                    if self.battle.get(purse.spent) > 0
                        && Chance::new(7 - least, 6).is_ok_and(|chance| self.dice.chance(chance)) =>
                {
                    self.battle.unset(purse.spent);
                    self.note(at, || Note::Recharged { name: purse.name.clone() });
                }
                _ => {}
            }
        }
    }
}
