//! A chance as an exact fraction.

use core::fmt;

/// The chance that something happens: "1 in 5".
///
/// Write one with [`chance!`](crate::chance) or [`Chance::percent`]. The fraction is kept in lowest terms, so 20%
/// and 1 in 5 are equal and give the same game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(try_from = "Fraction"))]
pub struct Chance {
    hits: u32,
    out_of: u32,
}

/// A fraction that is not a chance.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a chance is from 0 to 1, out of at least 1")]
#[non_exhaustive]
pub struct ChanceError;

/// A [`Chance`](crate::dice::Chance) that is checked when the program is compiled.
///
/// ```
/// assert_eq!(rpg_core::chance!(1 in 5), rpg_core::dice::Chance::percent(20));
/// ```
/// ```compile_fail
/// rpg_core::chance!(6 in 5);
/// ```
#[macro_export]
macro_rules! chance {
    ($hits:literal in $out_of:expr) => {{
        const CHANCE: $crate::dice::Chance = match $crate::dice::Chance::new($hits, $out_of) {
            ::core::result::Result::Ok(chance) => chance,
            ::core::result::Result::Err(_) => ::core::panic!("a chance is from 0 to 1, out of at least 1"),
        };
        CHANCE
    }};
}

impl Chance {
    /// `hits` in `out_of`.
    ///
    /// # Errors
    /// If `out_of` is 0 or less than `hits`.
    pub const fn new(hits: u32, out_of: u32) -> Result<Self, ChanceError> {
        if out_of == 0 || hits > out_of { Err(ChanceError) } else { Ok(Self::reduced(hits, out_of)) }
    }

    /// So many in a hundred. 100 or more is certain.
    pub const fn percent(percent: u32) -> Self {
        Self::reduced(if percent < 100 { percent } else { 100 }, 100)
    }

    /// The top of the fraction.
    #[inline]
    pub const fn hits(self) -> u32 {
        self.hits
    }

    /// The bottom of the fraction.
    #[inline]
    pub const fn out_of(self) -> u32 {
        self.out_of
    }

    /// The answer, if no die is needed for it.
    #[inline]
    pub(crate) const fn foregone(self) -> Option<bool> {
        if self.out_of == 1 { Some(self.hits == 1) } else { None }
    }

    const fn reduced(hits: u32, out_of: u32) -> Self {
        let (mut a, mut b) = (out_of, hits);
        while b != 0 {
            (a, b) = (b, a % b);
        }
        Self { hits: hits / a, out_of: out_of / a }
    }
}

impl fmt::Display for Chance {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&alloc::format!("{} in {}", self.hits, self.out_of))
    }
}

/// A stored chance, before it is checked.
#[cfg(feature = "serde")]
#[derive(serde::Deserialize)]
#[serde(deny_unknown_fields)]
struct Fraction {
    hits: u32,
    out_of: u32,
}

#[cfg(feature = "serde")]
impl TryFrom<Fraction> for Chance {
    type Error = ChanceError;

    fn try_from(Fraction { hits, out_of }: Fraction) -> Result<Self, ChanceError> {
        Self::new(hits, out_of)
    }
}
