//! The monsters that are being tuned, and the game with each value for them.

use alloc::string::String;
use alloc::vec::Vec;
use core::ops::RangeInclusive;

use super::tunable::Tunable;
use super::tune_error::TuneError;
use super::vary::{Vary, shares};
use crate::limits::MOST_COUNT;
use crate::monster::{Foe, Move, Stats};
use crate::text::{bare, did_you_mean, fold};

pub(super) struct Tuned<'a, T> {
    game: &'a T,
    name: String,
    pub vary: Vary,
    /// The value that the game has.
    pub written: u32,
    /// Those that give a valid game.
    pub values: RangeInclusive<u32>,
    /// Of each entry of these monsters, as written.
    counts: Vec<usize>,
}

impl<'a, T: Tunable> Tuned<'a, T> {
    pub(super) fn new(game: &'a T, monster: &str, vary: Vary) -> Result<Self, TuneError> {
        let (name, values) = (fold(monster), 1..=Stats::LIMIT);
        let mut tuned = Self { game, name, vary, written: 0, values, counts: Vec::new() };
        let entries = Vec::from_iter(game.entries().into_iter().filter(|(foe, _)| tuned.has(foe)));
        let Some((first, _)) = entries.first() else {
            let nearest = did_you_mean(monster, game.every_foe().map(Foe::name)).map(Into::into);
            return Err(TuneError::UnknownMonster { name: monster.into(), nearest });
        };
        tuned.counts = entries.iter().map(|&(_, count)| count).collect();
        tuned.written = first.stats().health();
        if vary == Vary::Count {
            tuned.written = tuned.counts.iter().sum::<usize>() as u32;
            // Other foes may leave less room than that.
            let more = Vec::from_iter(tuned.written + 1..=MOST_COUNT);
            let spare = more.partition_point(|&count| tuned.with_count(count).is_some());
            tuned.values = entries.len() as u32..=tuned.written + spare as u32;
        }
        Ok(tuned)
    }

    pub(super) fn has(&self, foe: &Foe) -> bool {
        bare(&fold(foe.name())) == bare(&self.name)
    }

    /// For one of the values.
    pub(super) fn with(&self, value: u32) -> T {
        match self.vary {
            Vary::Health => {
                self.game.with_foes(|foe| if self.has(&foe) { foe.with_health(value) } else { foe })
            }
            Vary::Count => self.with_count(value).expect("a count below a valid one is valid"),
        }
    }

    /// How many each of their entries has, for one of the values.
    pub(super) fn counts(&self, value: u32) -> Vec<usize> {
        match self.vary {
            Vary::Health => self.counts.clone(),
            Vary::Count => shares(&self.counts, value as usize),
        }
    }

    fn with_count(&self, count: u32) -> Option<T> {
        let mut counts = self.counts(count).into_iter();
        self.game.with_counts(
            |foe, written| if self.has(foe) { counts.next().unwrap_or(written) } else { written },
        )
    }

    /// Whether each try is likely to be an estimate, and so slow that a rough search should come first.
    pub(super) fn is_slow(&self) -> bool {
        self.vary == Vary::Count || self.game.every_foe().any(Foe::is_tabletop)
    }

    /// Whether a longer fight can be better for the hero.
    pub(super) fn may_rise(&self) -> bool {
        let feeds = |used: &Move| used.restores_health() && !used.only_heals();
        self.game.heroes().any(|(hero, stats, moves)| {
            stats.regeneration > 0 || hero.profile().is_tabletop() || moves.iter().any(feeds)
        }) || self.game.every_foe().any(|foe| self.has(foe) && !foe.favours_the_strong())
    }

    /// The damage that the heroes could deal while losing only 1 health a round.
    pub(super) fn most_health_worth_trying(&self) -> u32 {
        let (mut health, mut blow) = (0_u32, 1_u32);
        for (hero, stats, moves) in self.game.heroes() {
            health = health.saturating_add(stats.health().saturating_mul(hero.heals().min(3) + 1));
            blow = blow.saturating_add(
                moves.iter().map(|used| used.most_damage(&stats)).fold(stats.attack().most(), u32::max),
            );
        }
        health.saturating_mul((blow - 1).max(1)).min(Stats::LIMIT)
    }
}
