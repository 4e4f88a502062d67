//! Measuring moves and rooms by playing them on dice of our own, so that any monster can be judged, solvable or not.

use alloc::vec::Vec;

use crate::Status;
use crate::combat::{Action, Choice, Fight, Healths, Mark, Silence, Snapshot};
use crate::dice::{Dice, FnDice};
use crate::dungeon::model::{Plan, Room};
use crate::dungeon::play::State;
use crate::game::{Log, Unread};
use crate::monster::{Foe, Move, Stats};
use crate::solve::{Budget, ExhaustiveDice, Meter};

const SAMPLES: u32 = 48;
/// A longer fight is judged by its beginning.
const WHOLE_FIGHT: u32 = 24;

#[derive(Clone, Copy)]
pub(crate) struct Matchup<'a> {
    pub hero: &'a Stats,
    pub foe: &'a Foe,
    pub moves: &'a [Move],
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Vitals {
    pub hero: u32,
    pub monster: u32,
    pub memory: u32,
}

#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub(crate) struct Poison {
    pub hero: u32,
    pub monster: u32,
}

/// As much of a battle as the rules of thumb look at.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Duel {
    pub vitals: Vitals,
    pub poison: Poison,
}

impl Vitals {
    pub(crate) fn against(hero: u32, foe: &Foe) -> Self {
        Self { hero, monster: foe.stats().health(), memory: 0 }
    }
}

impl Duel {
    pub(crate) fn new(vitals: Vitals, poison: Poison) -> Self {
        Self { vitals, poison }
    }

    fn fight(self, Matchup { hero, foe, moves }: Matchup<'_>) -> Fight {
        let one =
            |health, memory, poison| Snapshot { health, memory, marks: [Mark::Poison.at(poison)].into() };
        let Self { vitals, poison } = self;
        Fight::fresh(*hero, 0, moves.into(), foe.clone()).standing_as([
            one(vitals.hero, 0, poison.hero),
            one(vitals.monster, vitals.memory, poison.monster),
        ])
    }
}

impl State {
    pub(crate) fn battle(&self, plan: &Plan, at: usize) -> Duel {
        let [hero, monster] = self.snapshots(plan, at);
        let poison = |one: &Snapshot| {
            one.marks.iter().find(|dose| dose.mark == Mark::Poison).map_or(0, |dose| dose.level)
        };
        let vitals = Vitals { hero: hero.health, monster: monster.health, memory: monster.memory };
        Duel::new(vitals, Poison { hero: poison(&hero), monster: poison(&monster) })
    }
}

/// Each step has dice of its own, so two trials that differ in one move have the same luck in the others.
fn dice(sample: u32, step: u32) -> impl Dice {
    let mut counter = u64::from(sample) << 40 | u64::from(step) << 20;
    FnDice::new(move || {
        // SplitMix64: a `SeededDice` for every step would cost more than the step.
        counter = counter.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = (counter ^ (counter >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ (mixed >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        (mixed >> 32) as u32
    })
}

fn mean(sample: impl FnMut(u32) -> f64) -> f64 {
    (0..SAMPLES).map(sample).sum::<f64>() / f64::from(SAMPLES)
}

/// The health that each side loses on average, less what it regains.
#[derive(Clone, Copy, Default)]
pub(crate) struct Exchange {
    pub taken: f64,
    pub dealt: f64,
    pub rounds: f64,
}

impl Exchange {
    /// An action and then plain attacks, for at most so many rounds. The hero's health is put back before each.
    pub(crate) fn of(matchup: Matchup<'_>, start: Duel, first: Action, rounds: u32) -> Self {
        let mut total = Self::default();
        let share = 1.0 / f64::from(SAMPLES);
        let fight = start.fight(matchup);
        let sides = fight.sides();
        for sample in 0..SAMPLES {
            let mut battle = fight.battle.clone();
            for round in 0..rounds {
                let action = if round == 0 { first } else { Action::Attack };
                sides.step(
                    &mut battle,
                    Some(Choice { action, target: 1 }),
                    &mut dice(sample, 2 * round),
                    &mut Silence,
                );
                let mut dice = dice(sample, 2 * round + 1);
                sides.play(&mut battle, None, &mut dice, &mut Silence);
                total.taken += share * (f64::from(start.vitals.hero) - f64::from(battle.healths().hero));
                total.rounds += share;
                battle.set_healths(Healths { hero: start.vitals.hero, ..battle.healths() });
                if sides.status(&battle) == Status::Won {
                    break;
                }
            }
            total.dealt += share * (f64::from(start.vitals.monster) - f64::from(battle.healths().monster));
        }
        total
    }

    /// A fight with a fresh monster, by plain attacks.
    pub(crate) fn whole(matchup: Matchup<'_>) -> Self {
        let start = Duel::new(Vitals::against(matchup.hero.health(), matchup.foe), Poison::default());
        Self::of(matchup, start, Action::Attack, WHOLE_FIGHT)
    }

    /// A fight with several at once, each given with its health. The one that hurts most for its health falls first.
    pub(crate) fn with_pack(pack: impl Iterator<Item = (Self, u32)>) -> Self {
        let mut pack = Vec::from_iter(pack.map(|(fight, health)| Self {
            taken: fight.taken_each_round(),
            dealt: health.into(),
            rounds: f64::from(health) * fight.rounds / fight.dealt.max(1.0),
        }));
        pack.sort_by(|one, other| (other.taken * one.rounds).total_cmp(&(one.taken * other.rounds)));
        pack.iter().fold(Self::default(), |all, one| {
            let rounds = all.rounds + one.rounds;
            Self { taken: all.taken + one.taken * rounds, dealt: all.dealt + one.dealt, rounds }
        })
    }

    /// The hero's health that a point of the monster's costs. Finite even if the monster never weakens.
    pub(crate) fn price(self) -> f64 {
        self.taken / self.dealt.max(1.0)
    }

    pub(crate) fn taken_each_round(self) -> f64 {
        self.taken / self.rounds
    }
}

/// The worst that a round can go, as far as the ends of every roll show.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Worst {
    pub taken: u32,
    pub dealt: u32,
}

impl Worst {
    pub(crate) fn of(matchup: Matchup<'_>, start: Duel, action: Action) -> Self {
        let (mut worst, fight) = (None::<Self>, start.fight(matchup));
        let play = |dice: &mut ExhaustiveDice| {
            let mut battle = fight.battle.clone();
            fight.sides().step(&mut battle, Some(Choice { action, target: 1 }), dice, &mut Silence);
            let dealt = start.vitals.monster.saturating_sub(battle.healths().monster);
            fight.sides().play(&mut battle, None, dice, &mut Silence);
            Self { taken: start.vitals.hero.saturating_sub(battle.healths().hero), dealt }
        };
        let mut dice = ExhaustiveDice::ends_only(Meter::new(&Budget::default().with_work(4000)));
        // A monster with endless outcomes is judged by those seen before the budget ends.
        let _ = dice.each(play, |_, round, _| {
            let Self { taken, dealt } = worst.unwrap_or(round);
            worst = Some(Self { taken: taken.max(round.taken), dealt: dealt.min(round.dealt) });
            Ok(())
        });
        worst.unwrap_or(Self { taken: 0, dealt: 0 })
    }
}

/// What an action that only heals restores on average, if none is wasted.
pub(crate) fn healing(action: Action, moves: &[crate::monster::Move]) -> f64 {
    mean(|sample| {
        let mut health = 0;
        action.heal(moves, &mut health, u32::MAX, &mut dice(sample, 0), &mut Log::<Unread>::discarded());
        health.into()
    })
}

/// The health that a room's effect gives or, if negative, takes on average.
pub(crate) fn effect(room: &Room) -> f64 {
    const HALF: u32 = u32::MAX / 2;
    if room.effect().most() == 0 {
        return 0.0;
    }
    mean(|sample| {
        let mut health = HALF;
        room.affect(&mut health, u32::MAX, &mut dice(sample, 0), &mut Log::discarded());
        f64::from(health) - f64::from(HALF)
    })
}
