//! Dice for running a step again with only its last draw advanced.
//!
//! Most runs are such. These dice make no draw and lend themselves to nobody, so they can live in registers.

use super::draw::{Draw, List, Request, take_none_or_all};
use crate::dice::{Chance, Dice, Roll, SeededDice, nth_possible};

/// Added to the count of draws by one that fits no draw.
const STRAYED: usize = 1 << 16;

pub(super) struct Rerun<'a> {
    pub(super) earlier: &'a [Draw],
    pub(super) last: &'a Draw,
    pub(super) lists: &'a [List],
    /// The last draw's request, and where it stands for this run.
    pub(super) request: Request,
    pub(super) at: u32,
    pub(super) drawn: usize,
}

impl Rerun<'_> {
    /// Whether the run made exactly these draws. If not, its result means nothing.
    #[inline(always)]
    pub(super) fn fits(&self) -> bool {
        self.drawn == self.earlier.len() + 1
    }

    #[inline(always)]
    fn draw(&mut self, request: Request) -> Option<u32> {
        let drawn = self.drawn;
        self.drawn += 1;
        if drawn == self.earlier.len() && request == self.request {
            return Some(self.at);
        }
        self.earlier.get(drawn).filter(|draw| draw.request == request).map(|draw| draw.at)
    }

    /// Marks the run as one that does not fit.
    #[inline(always)]
    pub(super) fn stray(&mut self) {
        self.drawn = self.drawn.wrapping_add(1) | STRAYED;
    }

    /// Any outcome up to the last, to finish such a run with.
    #[inline(always)]
    fn any(&mut self, last: u32) -> u32 {
        self.stray();
        random(self.drawn as u64, last)
    }
}

/// A fixed answer could keep a step that rolls "until a six" looping for ever.
#[cold]
#[inline(never)]
fn random(seed: u64, last: u32) -> u32 {
    SeededDice::new(seed).roll(Roll::below(last.saturating_add(1)))
}

impl Dice for Rerun<'_> {
    #[inline(always)]
    fn roll(&mut self, roll: Roll) -> u32 {
        let rise = match roll.as_pool() {
            Some(pool) if pool.dice == 0 => Some(0),
            Some(pool) => self.draw(Request::pool(pool)),
            None => {
                let draw = self.earlier.get(self.drawn).unwrap_or(self.last);
                self.draw(Request::terms(&roll)).filter(|_| !draw.has_other_shape(&roll, self.lists))
            }
        };
        roll.least() + rise.unwrap_or_else(|| self.any(roll.most() - roll.least()))
    }

    #[inline(always)]
    fn chance(&mut self, chance: Chance) -> bool {
        if let Some(foregone) = chance.foregone() {
            return foregone;
        }
        self.draw(Request::chance(chance)).unwrap_or_else(|| self.any(1)) == 1
    }

    #[inline(always)]
    fn weighted(&mut self, weights: &[u32]) -> Option<usize> {
        match self.draw(Request::weighted(weights)?) {
            Some(at) => nth_possible(weights, at),
            None => SeededDice::new(self.any(u32::MAX).into()).weighted(weights),
        }
    }

    #[inline(always)]
    fn pool(&mut self, dice: u8, faces: &mut [u8]) {
        if dice == 0 || faces.is_empty() {
            return;
        }
        let draw = self.earlier.get(self.drawn).unwrap_or(self.last);
        match self.draw(Request::hand(dice, faces.len())) {
            Some(at) => draw.add_hand(at, self.lists, faces),
            None => SeededDice::new(self.any(u32::MAX).into()).pool(dice, faces),
        }
    }

    #[inline(always)]
    fn take_cards(&mut self, cards: u8, deck: &mut [u32]) {
        let Some(request) = Request::deal(cards, deck) else { return take_none_or_all(cards, deck) };
        let draw = self.earlier.get(self.drawn).unwrap_or(self.last);
        match self.draw(request) {
            Some(at) => draw.take_hand(at, self.lists, deck),
            None => SeededDice::new(self.any(u32::MAX).into()).take_cards(cards, deck),
        }
    }
}
