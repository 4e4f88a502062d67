//! Telling a battle that has stopped getting anywhere from one that is only slow.

use crate::dice::SeededDice;

/// A battle that would take more rounds than this on average is a stalemate.
pub(crate) const LONGEST_BATTLE: u64 = 100_000;

/// Counts a battle's *idle* rounds: those in a row in which neither side's health has come to a new low.
#[derive(Clone, Copy)]
pub(crate) struct Stalemate {
    /// The idle rounds after which a battle is given up.
    patience: u64,
    lowest: [u64; 2],
    idle: u64,
    /// The most idle rounds in this battle, and in any that ended.
    longest: u64,
    longest_ended: u64,
}

impl Default for Stalemate {
    fn default() -> Self {
        Self::after(300)
    }
}

impl Stalemate {
    pub(crate) const fn after(patience: u64) -> Self {
        Self { patience, lowest: [u64::MAX; 2], idle: 0, longest: 0, longest_ended: 0 }
    }

    /// With thirty times the patience that any battle needed in some trial games, so that bad luck is not taken for a
    /// stalemate. `play` plays one game for at most so many turns, and returns how many it took.
    pub(crate) fn from_trials<E>(
        turn_work: u64,
        mut play: impl FnMut(&mut Self, u64, &mut SeededDice) -> Result<u64, E>,
    ) -> Result<Self, E> {
        const GAMES: u64 = 100;
        const WORK: u64 = 3_000_000;
        let (limit, mut work, mut longest) = ((20 * WORK / turn_work).min(3 * LONGEST_BATTLE), 0, 0);
        for game in 0..GAMES {
            let mut stalemate = Self::after(limit);
            work += turn_work * play(&mut stalemate, limit, &mut SeededDice::with_stream(u64::MAX, game))?;
            longest = stalemate.longest_ended.max(longest);
            if work > WORK {
                break;
            }
        }
        Ok(Self::after(Self::default().patience.max(30 * longest)))
    }

    /// After each round, with all the health of each side.
    #[inline]
    pub(crate) fn note(&mut self, healths: [u64; 2]) {
        let lowest = [self.lowest[0].min(healths[0]), self.lowest[1].min(healths[1])];
        self.idle = if core::mem::replace(&mut self.lowest, lowest) == lowest { self.idle + 1 } else { 0 };
        self.longest = self.longest.max(self.idle);
    }

    #[inline]
    pub(crate) fn end_battle(&mut self) {
        *self = Self { longest_ended: self.longest_ended.max(self.longest), ..Self::after(self.patience) };
    }

    #[inline]
    pub(crate) fn idle_rounds(&self) -> u64 {
        self.idle
    }

    #[inline]
    pub(crate) fn is_reached(&self) -> bool {
        self.idle >= self.patience
    }
}
