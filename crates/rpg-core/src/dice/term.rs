//! The dice of a roll, apart from its numbers.
//!
//! Each term *rises* from 0 to its span, whether it is added or subtracted. A total is the roll's least plus
//! whatever is left of the rises after the shortfall, so throwing needs no signed numbers.

use core::fmt;
use core::hash::{Hash, Hasher};

pub(super) const MOST_DICE: u32 = 100;
const MOST_TERMS: usize = 8;

/// Like dice that are added up, which is what most rolls are.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Pool {
    pub least: u32,
    /// Each die adds `0..sides` to `least`. A fixed value has no dice and one side.
    pub dice: u32,
    pub sides: u32,
}

impl Pool {
    #[inline]
    pub(super) const fn new(least: u32, dice: u32, sides: u32) -> Self {
        if sides <= 1 { Self { least, dice: 0, sides: 1 } } else { Self { least, dice, sides } }
    }

    #[inline(always)]
    pub(super) fn throw(self, mut die: impl FnMut(u32) -> u32) -> u32 {
        let mut total = self.least;
        for _ in 0..self.dice {
            total += die(self.sides) - 1;
        }
        total
    }

    #[inline]
    pub(crate) const fn most(self) -> u32 {
        self.least + self.dice * (self.sides - 1)
    }
}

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
    #[inline]
    pub(super) const fn added(count: u32, sides: u32) -> Self {
        Self { sides, count: count as u8, kept: count as u8, keeps_lowest: false, subtracted: false }
    }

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
    fn throw(self, total_of: &mut dyn FnMut(Pool) -> u32) -> u32 {
        let (count, kept) = (usize::from(self.count), usize::from(self.kept));
        let total = if self.keeps_all() {
            total_of(Pool::new(self.count.into(), self.count.into(), self.sides))
        } else {
            let faces = &mut [0; MOST_DICE as usize][..count];
            faces.fill_with(|| total_of(Pool::new(1, 1, self.sides)));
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

/// All that a roll's chances depend on. A boost does not change it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Shape {
    terms: [Term; MOST_TERMS],
    length: u8,
    /// How far below 0 the total can be before it is floored.
    pub shortfall: u32,
    /// It is here and not in the roll, where it would take more room.
    pub(super) spelling: Spelling,
}

/// How a roll was written. Comparisons ignore it, since `1d6` and `1-6` roll alike.
#[derive(Clone, Copy, Debug, Eq)]
pub(super) struct Spelling {
    pub starts_with_range: bool,
}

impl PartialEq for Spelling {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl Hash for Spelling {
    fn hash<H: Hasher>(&self, _: &mut H) {}
}

impl Shape {
    pub(super) const EMPTY: Self = Self {
        terms: [Term { sides: 1, count: 0, kept: 0, keeps_lowest: false, subtracted: false }; MOST_TERMS],
        length: 0,
        shortfall: 0,
        spelling: Spelling { starts_with_range: false },
    };

    #[inline]
    pub(super) const fn is_empty(&self) -> bool {
        self.length == 0
    }

    pub(crate) const fn terms(&self) -> &[Term] {
        self.terms.split_at(self.length as usize).0
    }

    /// Throws the terms, and gives what is left of their rises after the shortfall.
    #[inline(never)]
    pub(super) fn throw(self, total_of: &mut dyn FnMut(Pool) -> u32) -> u32 {
        self.terms().iter().map(|term| term.throw(total_of)).sum::<u32>().saturating_sub(self.shortfall)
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
