//! What a lone hero spends for good: their slots, and the pools and the traits' uses that never refill.

use alloc::vec::Vec;

use crate::combat::battle::Battle;
use crate::combat::rulebook::seat::Purse;
use crate::combat::sides::Sides;
use crate::monster::Refill;

impl<'a> Sides<'a> {
    /// They are in the same order whoever the foes are.
    fn reserves(self) -> impl Iterator<Item = &'a Purse> {
        let own = self.roster.table.iter().flat_map(|table| {
            let seat = &table.seats[0];
            // The uses of a condition come last, and end with the battle.
            let passing =
                seat.rules.iter().filter(|rule| rule.status.is_some() && rule.written.uses.is_some());
            &seat.purses[..seat.purses.len() - passing.count()]
        });
        own.filter(|purse| purse.refills == Refill::Never)
    }

    /// How much of each the first member has spent, with no zeros at the end.
    pub(crate) fn spent_reserves(self, battle: &Battle) -> Vec<u32> {
        let mut spent = Vec::from_iter(self.reserves().map(|purse| battle.get(purse.spent)));
        while spent.pop_if(|last| *last == 0).is_some() {}
        spent
    }

    /// The reverse. No more is spent than there is.
    pub(crate) fn spend_reserves(self, battle: &mut Battle, spent: &[u32]) {
        for (purse, &spent) in self.reserves().zip(spent.iter().chain(core::iter::repeat(&0))) {
            battle.set(purse.spent, spent.min(purse.size));
        }
    }
}
