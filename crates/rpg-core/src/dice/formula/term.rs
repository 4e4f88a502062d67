//! The dice of a formula, apart from its numbers.
//!
//! Each term *rises* from 0 to its span, whether it is added or subtracted. A total is the formula's least plus
//! whatever is left of the rises after the shortfall, so throwing needs no signed numbers.

use core::fmt;

use crate::dice::{Dice, Roll};

pub(super) const MOST_DICE: u32 = 100;
const MOST_TERMS: usize = 8;

/// Dice of one kind, of which some or all count.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Term {
    pub sides: u32,
    pub count: u8,
    pub kept: u8,
    /// False where all are kept, so that equal terms compare equal.
    pub keeps_lowest: bool,
    pub subtracted: bool,
}

impl Term {
    pub(crate) const fn keeps_all(self) -> bool {
        self.kept == self.count
    }

    /// The largest rise.
    pub(crate) const fn span(self) -> u64 {
        self.kept as u64 * (self.sides as u64 - 1)
    }

    /// What the term adds to the total at a rise of 0.
    pub(super) const fn lowest(self) -> i64 {
        if self.subtracted { -(self.kept as i64 * self.sides as i64) } else { self.kept as i64 }
    }

    /// Throws the dice, and gives the rise.
    pub(super) fn throw<D: Dice + ?Sized>(self, dice: &mut D) -> u32 {
        let (count, kept) = (usize::from(self.count), usize::from(self.kept));
        let total = if self.keeps_all() {
            dice.roll(Roll::spread(self.count.into(), self.count.into(), self.sides))
        } else {
            let faces = &mut [0; MOST_DICE as usize][..count];
            faces.fill_with(|| dice.roll(Roll::spread(1, 1, self.sides)));
            faces.sort_unstable();
            if self.keeps_lowest { &faces[..kept] } else { &faces[count - kept..] }.iter().sum()
        };
        if self.subtracted { u32::from(self.kept) * self.sides - total } else { total - u32::from(self.kept) }
    }
}

/// Always with its sign.
impl fmt::Display for Term {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}d{}", if self.subtracted { '-' } else { '+' }, self.count, self.sides)?;
        if !self.keeps_all() {
            write!(f, "k{}{}", if self.keeps_lowest { 'l' } else { 'h' }, self.kept)?;
        }
        Ok(())
    }
}

/// All that a formula's chances depend on. A boost does not change it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Shape {
    terms: [Term; MOST_TERMS],
    length: u8,
    /// How far below 0 the total can be before it is floored.
    pub shortfall: u32,
}

impl Shape {
    pub(super) const EMPTY: Self = Self {
        terms: [Term { sides: 1, count: 0, kept: 0, keeps_lowest: false, subtracted: false }; MOST_TERMS],
        length: 0,
        shortfall: 0,
    };

    #[inline]
    pub(super) const fn is_empty(&self) -> bool {
        self.length == 0
    }

    pub(crate) const fn terms(&self) -> &[Term] {
        self.terms.split_at(self.length as usize).0
    }

    /// Adds a term, or says that there is no room.
    pub(super) const fn push(&mut self, term: Term) -> bool {
        let fits = (self.length as usize) < MOST_TERMS;
        if fits {
            self.terms[self.length as usize] = term;
            self.length += 1;
        }
        fits
    }
}
