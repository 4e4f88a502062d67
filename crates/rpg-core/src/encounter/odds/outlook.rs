//! How an encounter goes: who falls, how long it lasts, what it costs, and a word for all that.

use alloc::string::{String, ToString};
use alloc::vec;
use alloc::vec::Vec;
use core::fmt;

use super::measure::Measure;
use crate::combat::Supply;
use crate::encounter::Encounter;
use crate::naming::Label;
use crate::playout::Tally;

/// How an encounter goes, beside its chance of a win. Every figure is of the same play.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Outlook {
    /// The chance that the battle is lost.
    pub wipe: f64,
    /// The chance that some member dies. In a lost battle they all do.
    pub death: f64,
    /// The chance that some member ever falls to 0 health.
    pub fall: f64,
    /// The chance that the battle never ends.
    pub stalemate: f64,
    /// The rounds that it lasts on average. `None` if it may never end.
    pub rounds: Option<f64>,
    /// One for each of [`Encounter::party`], in order.
    pub party: Vec<MemberOdds>,
    /// The simulated games that all this is of. `None` if it is exact.
    pub games: Option<u64>,
}

/// How an encounter goes for one member.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct MemberOdds {
    /// The chance of ever falling.
    pub falls: f64,
    /// The chance of dying. A member with no death saves dies by ending the battle at 0 health.
    pub dies: f64,
    /// The average health at the end. `None` if exact odds show that the battle may never end.
    pub health: Option<f64>,
    /// One for each pool, level of slots and counted move that does not refill. Empty where there is no `health`.
    pub spent: Vec<Spent>,
}

/// What a battle takes of something that a member can run out of.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Spent {
    /// What it is called, with a number if that repeats.
    pub name: String,
    /// How much of it the member begins with.
    pub size: u32,
    /// How much is gone at the end, on average.
    pub mean: f64,
}

/// How hard an encounter is: the last of these whose test it meets. It displays as its name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[cfg_attr(feature = "serde", derive(serde::Serialize), serde(rename_all = "snake_case"))]
#[non_exhaustive]
pub enum Verdict {
    /// It meets none.
    Easy,
    /// Somebody falls in 10% of games or more.
    Medium,
    /// Somebody falls in 50%, or somebody dies in 5%.
    Hard,
    /// Somebody dies in 20%, or the party fails to win 10%.
    Deadly,
    /// The party fails to win 50%.
    Overwhelming,
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(["Easy", "Medium", "Hard", "Deadly", "Overwhelming"][*self as usize])
    }
}

impl Outlook {
    /// Of some simulated games of the encounter.
    pub fn of_games(encounter: &Encounter, tally: &Tally) -> Self {
        let mean = |total: u64| total as f64 / tally.games().max(1) as f64;
        let mut totals = tally.measures.iter().copied();
        Self {
            games: Some(tally.games()),
            stalemate: mean(tally.unfinished()),
            rounds: (tally.unfinished() == 0).then(|| mean(tally.rounds())),
            ..Self::of(encounter, &mut |_| totals.next().map(mean))
        }
    }

    /// With no stalemate and no rounds yet. `mean` is asked for each measure's in order, which it may not have.
    pub(super) fn of(encounter: &Encounter, mean: &mut dyn FnMut(&Measure) -> Option<f64>) -> Self {
        let member = MemberOdds { falls: 0.0, dies: 0.0, health: None, spent: Vec::new() };
        let mut party = vec![member; encounter.party().len()];
        let [mut wipe, mut death, mut fall] = [0.0; 3];
        for measure in Measure::all(encounter.sides()) {
            let Some(mean) = mean(&measure) else { continue };
            let chance = mean.min(1.0);
            match measure {
                Measure::Wipe => wipe = chance,
                Measure::AnyDies => death = chance,
                Measure::AnyFalls => fall = chance,
                Measure::Dies(at) => party[at].dies = chance,
                Measure::Falls(at) => party[at].falls = chance,
                Measure::Health(at) => party[at].health = Some(mean),
                Measure::Spent(at, Supply { name, size, .. }) => {
                    party[at].spent.push(Spent { name, size, mean })
                }
            }
        }
        for spent in party.iter_mut().map(|member| &mut member.spent) {
            let labels = Vec::from_iter(
                Label::each(spent.iter().map(|each| &*each.name)).iter().map(ToString::to_string),
            );
            spent.iter_mut().zip(labels).for_each(|(each, label)| each.name = label);
        }
        Self { wipe, death, fall, stalemate: 0.0, rounds: None, games: None, party }
    }

    /// A word for it.
    pub fn verdict(&self) -> Verdict {
        // A chance may be summed to a hair under a threshold that it meets.
        let [fails, death, fall] =
            [self.wipe + self.stalemate, self.death, self.fall].map(|chance| chance + 1e-9);
        if fails >= 0.5 {
            Verdict::Overwhelming
        } else if fails >= 0.1 || death >= 0.2 {
            Verdict::Deadly
        } else if death >= 0.05 || fall >= 0.5 {
            Verdict::Hard
        } else if fall >= 0.1 {
            Verdict::Medium
        } else {
            Verdict::Easy
        }
    }
}
