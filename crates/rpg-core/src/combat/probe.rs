//! Telling monsters apart by how they fight, since their code cannot be compared.
//!
//! A probe plays the real game, so a monster meets only what play could show it. Made-up turns would reach further,
//! but a sound monster may panic on a memory that it never set.

use super::action::Action;
use super::fight::Fight;
use crate::dice::{Chance, Dice, Roll, SeededDice};
use crate::monster::{Foe, Stats};
use crate::{Game, Setup};

const ROUNDS: usize = 128;

/// FNV-1a, a number at a time. Saves hold its results, so what it is fed may not change.
#[derive(Clone, Copy)]
struct Digest(u64);

impl Digest {
    const EMPTY: Self = Self(0xcbf2_9ce4_8422_2325);

    fn add(&mut self, numbers: impl IntoIterator<Item = u32>) {
        let step = |hash: u64, number: u32| (hash ^ u64::from(number)).wrapping_mul(0x100_0000_01b3);
        self.0 = numbers.into_iter().fold(self.0, step);
    }
}

/// Dice that note what they are asked, which tells 30% from 31% at the first roll.
struct NotingDice {
    dice: SeededDice,
    digest: Digest,
}

impl Dice for NotingDice {
    fn roll(&mut self, roll: Roll) -> u32 {
        roll.throw_pools(&mut |pool| {
            if pool.dice > 0 {
                self.digest.add([pool.least, pool.dice, pool.sides]);
            }
            self.dice.roll(Roll::of(pool))
        })
    }

    fn chance(&mut self, chance: Chance) -> bool {
        if chance.foregone().is_none() {
            self.digest.add([chance.hits(), chance.out_of()]);
        }
        self.dice.chance(chance)
    }
}

/// A digest of a fixed run of attacks, which starts again whenever the game ends.
pub(crate) fn run<G: Game>(
    setup: &impl Setup<Game = G>,
    attack: &G::Command,
    healths_and_memory: fn(&G) -> [u32; 3],
) -> u64 {
    let mut dice = NotingDice { dice: SeededDice::new(0), digest: Digest::EMPTY };
    let mut game = setup.start(&mut dice);
    for _ in 0..ROUNDS {
        if game.apply(attack.clone(), &mut dice).is_err() {
            game = setup.start(&mut dice);
        }
        dice.digest.add(healths_and_memory(&game));
    }
    dice.digest.0
}

pub(crate) fn in_fight(fight: &Fight) -> u64 {
    run(fight, &Action::Attack, |fight| [fight.hero().health(), fight.monster().health(), fight.memory()])
}

pub(crate) fn against(hero: &Stats, foe: &Foe) -> u64 {
    in_fight(&Fight::fresh(*hero, 0, [].into(), foe.clone()))
}

/// A digest of what a foe's monster says of itself.
#[cfg(feature = "serde")]
pub(crate) fn of_looks(foe: &Foe) -> u64 {
    let (name, stats, ability) =
        (foe.monster().name(), foe.monster().default_stats(), foe.monster().ability());
    let (attack, mut digest) = (stats.attack(), Digest::EMPTY);
    digest.add([
        stats.health(),
        stats.defense(),
        attack.least(),
        attack.most(),
        attack.as_pool().map_or(1, |pool| pool.dice),
    ]);
    digest.add(name.chars().chain(['\0']).chain(ability.unwrap_or_default().chars()).map(u32::from));
    digest.0
}
