//! Making the draws whose outcomes each have a chance of their own.

use alloc::vec::Vec;

use super::draw::{List, Listed, Request, Weights, sum};
use super::{ExhaustiveDice, hands, totals};
use crate::dice::Shape;
use crate::solve::SolveError;
use crate::solve::budget::Meter;

impl ExhaustiveDice {
    /// The place of a list, which is filled the first time that it is asked for.
    #[inline]
    fn list(
        &mut self,
        of: Listed,
        fill: impl FnOnce(&mut List, &mut Meter) -> Result<(), SolveError>,
    ) -> Result<usize, SolveError> {
        self.meter.spend(self.lists.len() / 8)?;
        if let Some(known) = self.lists.iter().position(|list| list.of == of) {
            return Ok(known);
        }
        self.meter.hold(size_of::<List>())?;
        let mut list = List { of, chances: Vec::new(), hands: Vec::new() };
        fill(&mut list, &mut self.meter)?;
        self.lists.push(list);
        Ok(self.lists.len() - 1)
    }

    pub(super) fn totals(&mut self, shape: Shape) -> Result<usize, SolveError> {
        self.list(Listed::Totals(shape), |list, meter| {
            list.chances = totals::of(&shape, meter)?.into();
            Ok(())
        })
    }

    #[inline(never)]
    pub(super) fn first_weighted(&mut self, request: Request, weights: &[u32]) -> Result<(), SolveError> {
        self.may_add_draw()?;
        let list = self.list(Listed::Weights { draw: self.draws.len() }, |_, _| Ok(()))?;
        let total = sum(weights) as f64;
        let chances = &mut self.lists[list].chances;
        chances.clear();
        self.meter.reserve(chances, weights.len())?;
        chances.extend(weights.iter().filter(|&&weight| weight > 0).map(|&weight| f64::from(weight) / total));
        self.add_listed_draw(request, list);
        Ok(())
    }

    #[inline(never)]
    pub(super) fn first_hand(&mut self, request: Request, dice: u8, sides: usize) -> Result<(), SolveError> {
        self.may_add_draw()?;
        let mut count = 0;
        let fill = |list: &mut List, meter: &mut Meter| hands::of_pool(dice, sides, list, &mut count, meter);
        let list =
            self.list(Listed::Hands { dice, sides }, fill).inspect_err(|_| self.note_unlisted(count))?;
        self.add_listed_draw(request, list);
        Ok(())
    }

    #[inline(never)]
    pub(super) fn first_deal(&mut self, request: Request, cards: u8, deck: &[u32]) -> Result<(), SolveError> {
        self.may_add_draw()?;
        let list = self.list(Listed::Weights { draw: self.draws.len() }, |_, _| Ok(()))?;
        let mut count = 0;
        hands::of_deck(cards, deck, &mut self.lists[list], &mut count, &mut self.meter)
            .inspect_err(|_| self.note_unlisted(count))?;
        self.add_listed_draw(request, list);
        Ok(())
    }

    /// Counts the outcomes of a draw that failed before any was run.
    pub(super) fn note_unlisted(&mut self, outcomes: u64) {
        self.growth.running = self.growth.running.max(outcomes);
    }

    fn add_listed_draw(&mut self, request: Request, list: usize) {
        self.add_draw(request, self.lists[list].chances.len() as u32 - 1, Weights::List(list));
    }
}
