//! Making the draws whose outcomes each have a chance of their own.

use alloc::vec::Vec;

use super::draw::{List, Listed, Request, Weights};
use super::{ExhaustiveDice, totals};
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
        let total = weights.iter().map(|&weight| u64::from(weight)).sum::<u64>() as f64;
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
        let list =
            self.list(Listed::Hands { dice, sides }, |list, meter| list_hands(dice, sides, list, meter))?;
        self.add_listed_draw(request, list);
        Ok(())
    }

    fn add_listed_draw(&mut self, request: Request, list: usize) {
        self.add_draw(request, self.lists[list].chances.len() as u32 - 1, Weights::List(list));
    }
}

/// Every way to share some dice among the faces, from all on the first to all on the last.
fn list_hands(dice: u8, sides: usize, list: &mut List, meter: &mut Meter) -> Result<(), SolveError> {
    let mut hand = Vec::new();
    meter.fill(&mut hand, sides, 0)?;
    hand[0] = dice;
    loop {
        meter.spend(1 + (sides + usize::from(dice)) / 4)?;
        // Each die in turn may be any of those thrown so far, but like dice cannot be told apart.
        let alike = hand.iter().flat_map(|&count| 1..=count);
        let chance = (1..=dice)
            .zip(alike)
            .map(|(thrown, alike)| f64::from(thrown) / (f64::from(alike) * sides as f64));
        meter.push(&mut list.chances, chance.product())?;
        meter.reserve(&mut list.hands, sides)?;
        list.hands.extend_from_slice(&hand);

        let Some(face) = hand[..sides - 1].iter().position(|&count| count > 0) else { return Ok(()) };
        let count = core::mem::take(&mut hand[face]);
        hand[0] = count - 1;
        hand[face + 1] += 1;
    }
}
