//! The choices that are worth telling apart.

use alloc::vec::Vec;

use super::Spread;
use crate::combat::{Action, Battle, Choice, Sides};

/// How many of the candidates are weighed again, on more dice.
const FINALISTS: usize = 3;

#[derive(Clone, Copy)]
pub(crate) struct Candidate {
    pub choice: Choice,
    /// How many legal choices it stands for.
    pub count: u32,
    pub worth: f32,
}

/// Adds an action's different targets. Past `most_targets`, it keeps those that hit hardest for their health.
#[inline]
pub(crate) fn add_candidates(
    candidates: &mut Vec<Candidate>,
    (sides, battle): (Sides<'_>, &Battle),
    action: Action,
    most_targets: usize,
    are_of_a_sort: impl Fn(usize, usize) -> bool,
) {
    let first = candidates.len();
    // An area that catches all who stand is the same wherever it is aimed.
    let reach =
        if let Action::Use(place) = action { sides.moves(battle.actor())[place].targets as usize } else { 1 };
    let is_everywhere =
        reach > 1 && sides.is_tabletop() && reach >= sides.standing(battle, sides.foes()).count();
    for target in sides.targets(battle, action) {
        let is_like = |known: &&mut Candidate| {
            is_everywhere
                || (are_of_a_sort(known.choice.target, target)
                    && sides.stand_alike(battle, known.choice.target, target))
        };
        match candidates[first..].iter_mut().find(is_like) {
            Some(known) => known.count += 1,
            None => candidates.push(Candidate { choice: Choice { action, target }, count: 1, worth: 0.0 }),
        }
    }
    if candidates.len() > first + most_targets {
        let health_per_blow = |at: usize| {
            (u64::from(sides.health(battle, at)) << 20) / (1 + u64::from(sides.stats(at).attack().most()))
        };
        candidates[first..].sort_by_key(|each| health_per_blow(each.choice.target));
        candidates.truncate(first + most_targets);
    }
}

/// The first of equals. There must be one.
pub(crate) fn best_of(candidates: &[Candidate]) -> Candidate {
    candidates.iter().fold(candidates[0], |best, &other| if other.worth > best.worth { other } else { best })
}

/// The best of some choices. All are weighed on a few dice, and then the leaders on more, for so many `passes` as that
/// then says. `weigh` gives a choice's mean worth over so many samples at a shift.
#[inline]
pub(crate) fn race(
    mut candidates: Vec<Candidate>,
    samples: u32,
    passes: impl FnOnce() -> u32,
    mut weigh: impl FnMut(Choice, u32, u32) -> f32,
) -> Choice {
    if candidates.len() > 1 {
        candidates
            .iter_mut()
            .for_each(|each| each.worth = weigh(each.choice, samples / 2, Spread::SHIFTS[0]) / 2.0);
        candidates.sort_by(|one, other| other.worth.total_cmp(&one.worth));
        candidates.truncate(FINALISTS);
        let passes = passes();
        for pass in 0..passes {
            let shift = Spread::SHIFTS[1].wrapping_add(pass * (u32::MAX / samples / passes));
            candidates.iter_mut().for_each(|each| each.worth += weigh(each.choice, samples, shift));
        }
    }
    best_of(&candidates).choice
}
