//! Enumerating dice: re-running a step until it has been given every outcome of whatever it rolls.
//!
//! Each roll or chance that the step asks for is a draw. After a run the last draw moves to its next outcome. One that
//! has had them all is dropped, because what is rolled after a die may depend on that die.

mod draw;
mod hands;
mod lists;
mod rerun;
mod totals;

use alloc::boxed::Box;
use alloc::vec::Vec;

use self::draw::{Draw, List, Request, Weights, take_none_or_all};
use self::rerun::Rerun;
use super::budget::Meter;
use super::growth::Growth;
use super::{Rules, SolveError};
use crate::dice::{Chance, Dice, Pool, Roll, SeededDice, nth_possible};

/// Rolls and chances in one step.
const MOST_DRAWS: usize = 256;
/// Runs between two looks at the budget.
const LONGEST_SWEEP: u32 = 1024;

/// The [`Dice`] that the solver hands to your code. Over many runs, they give every outcome once.
#[derive(Debug)]
pub struct ExhaustiveDice {
    pub(crate) meter: Meter,
    pub(super) growth: Growth,
    draws: Vec<Draw>,
    drawn: usize,
    lists: Vec<List>,
    fault: Option<Box<Fault>>,
}

#[derive(Debug)]
struct Fault {
    error: SolveError,
    /// Finishes the run. A fixed answer could keep a step that rolls "until a six" looping for ever.
    dice: SeededDice,
}

impl ExhaustiveDice {
    pub(crate) fn new(meter: Meter) -> Self {
        Self { meter, growth: Growth::default(), draws: Vec::new(), drawn: 0, lists: Vec::new(), fault: None }
    }

    /// Calls `visit` with each result of `step` and its chance. A result may come more than once.
    #[inline(always)]
    pub(crate) fn each<T: PartialEq>(
        &mut self,
        step: impl Fn(&mut Self) -> T,
        visit: impl FnMut(f64, T, &mut Meter) -> Result<(), SolveError>,
    ) -> Result<(), SolveError> {
        self.each_with_rerun(step, None::<fn(&mut Rerun<'_>) -> T>, visit)
    }

    /// The same, for a step of our own, which is known to repeat itself. It is run once for each result.
    pub(crate) fn each_once<T>(
        &mut self,
        step: &dyn Fn(&mut Self) -> T,
        visit: &mut dyn FnMut(f64, T, &mut Meter) -> Result<(), SolveError>,
    ) -> Result<(), SolveError> {
        self.draws.clear();
        self.drawn = 0;
        loop {
            let result = step(self);
            self.end_run()?;
            visit(self.chance_so_far(), result, &mut self.meter)?;
            if !self.advance() {
                return Ok(());
            }
        }
    }

    /// Calls `visit` with each state that an action can lead to, and its chance.
    #[inline(always)]
    pub(super) fn each_outcome<R: Rules>(
        &mut self,
        rules: &R,
        state: &R::State,
        action: &R::Action,
        visit: impl FnMut(f64, R::State, &mut Meter) -> Result<(), SolveError>,
    ) -> Result<(), SolveError> {
        self.growth.running = 0;
        let done = self.each_with_rerun(
            #[inline(always)]
            |dice| {
                let mut next = state.clone();
                if let Err(error) = rules.try_step(&mut next, action, dice) {
                    dice.fail(error);
                }
                next
            },
            Some(
                #[inline(always)]
                |dice: &mut Rerun<'_>| {
                    let mut next = state.clone();
                    if rules.try_step(&mut next, action, dice).is_err() {
                        dice.stray();
                    }
                    next
                },
            ),
            visit,
        );
        self.growth.end_step(action);
        done
    }

    /// Like [`each`](Self::each), for a step that can be run on other dice too: `rerun` is the same step.
    #[inline(always)]
    fn each_with_rerun<T: PartialEq>(
        &mut self,
        step: impl Fn(&mut Self) -> T,
        rerun: Option<impl Fn(&mut Rerun<'_>) -> T>,
        mut visit: impl FnMut(f64, T, &mut Meter) -> Result<(), SolveError>,
    ) -> Result<(), SolveError> {
        self.draws.clear();
        self.drawn = 0;
        // Hidden state need not change what a step asks the dice for, so the first outcome is run twice.
        let mut first = None;
        if rerun.is_none() || self.meter.is_spot_check() {
            first = Some(step(self));
            self.end_run()?;
        }
        loop {
            let result = step(self);
            self.end_run()?;
            if first.take().is_some_and(|first| first != result) {
                return Err(SolveError::Inconsistent);
            }
            self.growth.running += 1;
            visit(self.chance_so_far(), result, &mut self.meter)?;
            if let Some(rerun) = &rerun {
                self.sweep(rerun, &mut visit)?;
            }
            if !self.advance() {
                return Ok(());
            }
        }
    }

    /// Advances the last draw, for as long as the step makes the same draws.
    #[inline(always)]
    fn sweep<T>(
        &mut self,
        rerun: &impl Fn(&mut Rerun<'_>) -> T,
        visit: &mut impl FnMut(f64, T, &mut Meter) -> Result<(), SolveError>,
    ) -> Result<(), SolveError> {
        let Some((last, earlier)) = self.draws.split_last_mut() else { return Ok(()) };
        let (lists, Draw { request, at: from, before, .. }) = (&self.lists[..], *last);
        let (listed, rest) = last.weights.split(lists);
        let (mut at, end) = (from, last.last.min(from.saturating_add(LONGEST_SWEEP)));
        let mut dice = Rerun { earlier, last, lists, request, at, drawn: 0 };
        while at < end {
            (dice.at, dice.drawn) = (at + 1, 0);
            let result = rerun(&mut dice);
            if !dice.fits() {
                break;
            }
            at += 1;
            visit(before * listed.get(at as usize).copied().unwrap_or(rest), result, &mut self.meter)?;
        }
        last.at = at;
        self.growth.running += u64::from(at - from);
        self.meter.spend((at - from) as usize * (earlier.len() + 2))
    }

    #[inline(always)]
    fn end_run(&mut self) -> Result<(), SolveError> {
        let drawn = core::mem::take(&mut self.drawn);
        if drawn != self.draws.len() || self.fault.is_some() {
            return Err(self.fault.take().map_or(SolveError::Inconsistent, |fault| fault.error));
        }
        self.meter.spend(1 + drawn)
    }

    #[inline(always)]
    fn advance(&mut self) -> bool {
        while let Some(draw) = self.draws.last_mut() {
            if draw.at < draw.last {
                draw.at += 1;
                draw.chance = draw.before * draw.weights.of(draw.at, &self.lists);
                return true;
            }
            self.draws.pop();
        }
        false
    }

    #[inline(always)]
    fn chance_so_far(&self) -> f64 {
        self.draws.last().map_or(1.0, |draw| draw.chance)
    }

    /// Where the next draw stands, if an earlier run has made it.
    #[inline(always)]
    fn known(&mut self, request: Request) -> Option<u32> {
        let at = self.draws.get(self.drawn).filter(|draw| draw.request == request)?.at;
        self.drawn += 1;
        Some(at)
    }

    #[inline(never)]
    fn first_pool(&mut self, request: Request, pool: Pool) -> u32 {
        self.first_roll(request, Roll::of(pool))
    }

    #[inline(always)]
    fn first_roll(&mut self, request: Request, roll: Roll) -> u32 {
        let added = self.may_add_draw().and_then(|()| match roll.as_pool() {
            Some(Pool { dice: 1, sides, .. }) => Ok((sides - 1, Weights::Even(1.0 / f64::from(sides)))),
            _ => Ok((roll.most() - roll.least(), Weights::List(self.totals(roll.shape())?))),
        });
        match added {
            Ok((last, weights)) => {
                self.add_draw(request, last, weights);
                roll.least()
            }
            Err(error) => {
                self.note_unlisted(u64::from(roll.most() - roll.least()) + 1);
                self.fail(error).roll(roll)
            }
        }
    }

    #[inline(never)]
    fn first_chance(&mut self, request: Request, chance: Chance) -> bool {
        if let Err(error) = self.may_add_draw() {
            return self.fail(error).chance(chance);
        }
        let shares = [chance.out_of() - chance.hits(), chance.hits()];
        let weights = shares.map(|share| f64::from(share) / f64::from(chance.out_of()));
        self.add_draw(request, 1, Weights::Two(weights));
        false
    }

    #[inline]
    fn may_add_draw(&self) -> Result<(), SolveError> {
        match self.drawn {
            drawn if drawn < self.draws.len() || self.fault.is_some() => Err(SolveError::Inconsistent),
            MOST_DRAWS => Err(SolveError::UnboundedRolls),
            _ => Ok(()),
        }
    }

    #[inline]
    fn add_draw(&mut self, request: Request, last: u32, weights: Weights) {
        let before = self.chance_so_far();
        let chance = before * weights.of(0, &self.lists);
        self.draws.push(Draw { request, at: 0, last, before, chance, weights });
        self.drawn += 1;
    }

    /// Notes the first fault, and gives the dice to go on with.
    #[cold]
    fn fail(&mut self, error: SolveError) -> &mut SeededDice {
        &mut self.fault.get_or_insert_with(|| Box::new(Fault { error, dice: SeededDice::new(0) })).dice
    }

    /// Draws a roll that is more than one pool.
    #[inline(never)]
    fn draw_terms(&mut self, roll: Roll) -> u32 {
        let request = Request::terms(&roll);
        let is_another =
            self.draws.get(self.drawn).is_some_and(|draw| draw.has_other_shape(&roll, &self.lists));
        match if is_another { None } else { self.known(request) } {
            Some(at) => roll.least() + at,
            None => self.first_roll(request, roll),
        }
    }
}

impl Dice for ExhaustiveDice {
    /// One weighted draw, however many dice the roll has.
    #[inline(always)]
    fn roll(&mut self, roll: Roll) -> u32 {
        let Some(pool) = roll.as_pool() else { return self.draw_terms(roll) };
        if pool.dice == 0 {
            return pool.least;
        }
        let request = Request::pool(pool);
        match self.known(request) {
            Some(at) => pool.least + at,
            None => self.first_pool(request, pool),
        }
    }

    #[inline(always)]
    fn chance(&mut self, chance: Chance) -> bool {
        let request = Request::chance(chance);
        chance.foregone().unwrap_or_else(|| match self.known(request) {
            Some(at) => at == 1,
            None => self.first_chance(request, chance),
        })
    }

    #[inline]
    fn weighted(&mut self, weights: &[u32]) -> Option<usize> {
        let request = Request::weighted(weights)?;
        match self.known(request).map_or_else(|| self.first_weighted(request, weights).map(|()| 0), Ok) {
            Ok(at) => nth_possible(weights, at),
            Err(error) => self.fail(error).weighted(weights),
        }
    }

    /// One weighted draw among the different hands.
    #[inline]
    fn pool(&mut self, dice: u8, faces: &mut [u8]) {
        if dice == 0 || faces.is_empty() {
            return;
        }
        let request = Request::hand(dice, faces.len());
        match self.known(request).map_or_else(|| self.first_hand(request, dice, faces.len()).map(|()| 0), Ok)
        {
            Ok(at) => self.draws[self.drawn - 1].add_hand(at, &self.lists, faces),
            Err(error) => self.fail(error).pool(dice, faces),
        }
    }

    /// One weighted draw among the different hands.
    #[inline]
    fn take_cards(&mut self, cards: u8, deck: &mut [u32]) {
        let Some(request) = Request::deal(cards, deck) else { return take_none_or_all(cards, deck) };
        match self.known(request).map_or_else(|| self.first_deal(request, cards, deck).map(|()| 0), Ok) {
            Ok(at) => self.draws[self.drawn - 1].take_hand(at, &self.lists, deck),
            Err(error) => self.fail(error).take_cards(cards, deck),
        }
    }
}
