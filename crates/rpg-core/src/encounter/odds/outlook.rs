//! How an encounter goes: who falls, how long it lasts, what it costs, and a word for all that.

use alloc::string::String;
use alloc::vec::Vec;
use core::fmt;

use super::measure::Measure;
use crate::encounter::Encounter;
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
    /// What it is called.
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
        let (all, mean) =
            (Measure::all(encounter.sides()), |total| total as f64 / tally.games().max(1) as f64);
        let total = |measure| {
            all.iter().zip(&tally.measures).find(|(each, _)| **each == measure).map(|(_, &total)| total)
        };
        Self {
            games: Some(tally.games()),
            stalemate: mean(tally.unfinished()),
            rounds: (tally.unfinished() == 0).then(|| mean(tally.rounds())),
            ..Self::of(encounter, &mut |measure| total(measure).map(mean))
        }
    }

    /// With no stalemate and no rounds yet. `mean` gives each measure's, if it has one.
    pub(super) fn of(encounter: &Encounter, mean: &mut dyn FnMut(Measure) -> Option<f64>) -> Self {
        let sides = encounter.sides();
        let chance = |mean: Option<f64>| mean.unwrap_or(0.0).min(1.0);
        let [wipe, death, fall] =
            [Measure::Wipe, Measure::AnyDies, Measure::AnyFalls].map(&mut *mean).map(chance);
        let member = |at| MemberOdds {
            falls: chance(mean(Measure::Falls(at))),
            dies: chance(mean(Measure::Dies(at))),
            health: mean(Measure::Health(at)),
            spent: Vec::new(),
        };
        Self {
            wipe,
            death,
            fall,
            stalemate: 0.0,
            rounds: None,
            games: None,
            party: sides.party().map(member).collect(),
        }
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
