//! How far apart the posts of a drawing are, where it does not draw them all.

use alloc::vec::Vec;
use alloc::{format, vec};

use super::lines::Piece;
use crate::Fault;
use crate::sorting::sort_by_key;

/// What a character says about the posts.
#[derive(Clone, Copy)]
pub(super) enum Clue {
    /// It is in line with them.
    Post,
    /// It is the first of a level wall, so it is on a post or just after one.
    WallStart,
    /// It is the last of a level wall, so it is on a post or just before one.
    WallEnd,
    /// It is between two.
    Mark,
}

impl Clue {
    const ALL: [Self; 4] = [Self::Post, Self::WallStart, Self::WallEnd, Self::Mark];

    fn allows(self, x: usize, spacing: usize) -> bool {
        let offset = x % spacing;
        match self {
            Self::Post => offset == 0,
            Self::WallStart => offset <= 1,
            Self::WallEnd => offset == 0 || offset == spacing - 1,
            Self::Mark => offset != 0,
        }
    }
}

/// Enough to choose by. Reading the rows then checks every character.
const MOST_WEIGHED: usize = 20_000;
/// So many columns of evenly spaced posts are no accident.
const CONVINCING_COLUMNS: usize = 4;

/// For each character across, from the first post to the last, the set of clues that any row has there.
pub(super) struct Clues(Vec<u8>);

impl Clues {
    /// `span` is the distance from the first post to the last.
    pub(super) fn new(span: usize) -> Self {
        Self(vec![0; span + 1])
    }

    pub(super) fn add(&mut self, x: usize, clue: Clue) {
        if let Some(set) = self.0.get_mut(x) {
            *set |= 1 << clue as u8;
        }
    }

    /// Adds both ends of each level wall in a row.
    pub(super) fn add_walls(&mut self, row: Piece<'_>, is_wall: impl Fn(char) -> bool) {
        let mut in_wall = false;
        for (x, c) in row.text.chars().chain([' ']).enumerate() {
            match (core::mem::replace(&mut in_wall, is_wall(c)), in_wall) {
                (false, true) => self.add(x, Clue::WallStart),
                (true, false) => self.add(x - 1, Clue::WallEnd),
                _ => {}
            }
        }
    }

    fn span(&self) -> usize {
        self.0.len() - 1
    }

    fn iter(&self) -> impl Iterator<Item = (usize, Clue)> {
        let sets = self.0.iter().enumerate().filter(|&(_, &set)| set != 0);
        sets.flat_map(|(x, set)| {
            Clue::ALL.into_iter().filter(move |&clue| set & 1 << clue as u8 != 0).map(move |clue| (x, clue))
        })
    }

    /// The widest spacing that every post is in line with.
    pub(super) fn spacing_of_posts(&self) -> usize {
        let posts = self.iter().filter(|(_, clue)| matches!(clue, Clue::Post));
        posts.fold(self.span(), |spacing, (x, _)| greatest_common_divisor(spacing, x))
    }

    /// The widest spacing of two or more that fits; if none does, the nearest, so that reading finds the slip. Where a
    /// drawing has too few walls to show it, this is `usual` if that fits, and comes with a warning on `top`.
    pub(super) fn spacing(&self, usual: usize, top: Piece<'_>) -> (usize, Option<Fault>) {
        let (span, of_posts) = (self.span(), self.spacing_of_posts());
        if of_posts >= 2 && span / of_posts >= CONVINCING_COLUMNS {
            return (of_posts, None);
        }
        let clues: Vec<_> = self.iter().take(MOST_WEIGHED).collect();
        let misfits = |spacing| clues.iter().filter(|&&(x, clue)| !clue.allows(x, spacing)).count();
        let small_divisors = (1..=span.isqrt()).filter(|divisor| span % divisor == 0);
        let mut spacings: Vec<_> = small_divisors.flat_map(|divisor| [divisor, span / divisor]).collect();
        spacings.retain(|&spacing| spacing >= 2);
        sort_by_key(&mut spacings, |&spacing| core::cmp::Reverse(spacing));
        spacings.dedup();

        let widest = spacings.iter().copied().min_by_key(|&spacing| misfits(spacing)).unwrap_or(2);
        spacings.retain(|&spacing| misfits(spacing) == 0);
        let off_centre = |&(x, clue): &(usize, Clue)| {
            matches!(clue, Clue::Mark) && (2 * (x % widest)).abs_diff(widest) > 1
        };
        let is_doubtful = widest == span || (widest >= 8 && clues.iter().any(off_centre));
        let [_, .., narrowest] = spacings[..] else { return (widest, None) };
        if !is_doubtful {
            return (widest, None);
        }
        let spacing = if spacings.contains(&usual) { usual } else { narrowest };
        let columns = span / spacing;
        (
            spacing,
            Some(top.warning(format!("too few walls show how wide a cell is; columns read: {columns}"))),
        )
    }
}

fn greatest_common_divisor(mut a: usize, mut b: usize) -> usize {
    while b != 0 {
        (a, b) = (b, a % b);
    }
    a
}
