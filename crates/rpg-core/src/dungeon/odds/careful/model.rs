//! A battle as the plan has it: its threat falls from level to level, and the hero's health changes on the way.
//!
//! The steps are sampled from the real engine, at positions that came up in practice.

use alloc::collections::BTreeMap;
use alloc::vec::Vec;

use foldhash::fast::FixedState;
use hashbrown::HashMap;

use super::round::Round;
use super::table::{Change, split};
use super::threat::{LONGEST_WAIT, Sparring, Threat};
use crate::combat::{Action, Battle, Choice, HERO};
use crate::dice::{Chance, Dice};
use crate::dungeon::model::Plan;
use crate::learn::Spread;
use crate::monster::Stats;

/// A step that takes more rounds than this is judged by how it began.
const LONGEST_STEP: u32 = 12;

/// How finely battles are modelled.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Resolution {
    pub most_levels: usize,
    /// The health from one column of a table to the next.
    pub unit: u32,
    /// How many positions each level is sampled from.
    pub positions: usize,
}

impl Resolution {
    /// Besides level 0, at which the battle is over.
    pub(super) fn levels(self, threat: &Threat) -> usize {
        ((self.most_levels as f32 / 16.0).max(2.0) * threat.rounds + 2.0).min(self.most_levels as f32)
            as usize
    }

    /// Of a battle that goes on.
    #[inline]
    pub(super) fn level(self, threat: &Threat, size: f32) -> f32 {
        (size * self.scale(threat)).clamp(1.0, self.levels(threat) as f32)
    }

    /// From a threat's size to its level.
    pub(super) fn scale(self, threat: &Threat) -> f32 {
        self.levels(threat) as f32 / threat.largest_size()
    }
}

/// What the hero does in one step of a model.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Step {
    /// The best moves that are free, until the threat has fallen by a level, so that no step leads in a circle. The first
    /// may be given, since a hero near death may want a safer or a bolder one.
    Free(Option<Action>),
    /// An action that is counted, so many times.
    Spend(Action, u32),
}

#[derive(Clone, Copy)]
pub(super) struct Outcome {
    pub level: usize,
    pub change: Change,
}

/// Positions of one level that differ only in health. A move may suit just one case, such as when a blow is announced.
pub(super) struct Case {
    pub chance: f32,
    pub outcomes: Vec<Outcome>,
}

/// A step's cases at each level, the first being level 1. Every step of a threat has the same cases.
pub(super) type Model = Vec<Vec<Case>>;

/// One trial of a step.
#[derive(Clone, Copy)]
struct Sample {
    level: f32,
    health: Round,
    rounds: u32,
}

struct Sampler<'a> {
    threat: &'a Threat,
    sparring: Sparring<'a>,
    resolution: Resolution,
    step: Step,
    mistakes: Chance,
    /// By the position, any action that is given, and whether the hero must strike.
    choices: HashMap<(Battle, Option<Action>, bool), Choice, FixedState>,
}

/// The work is added to a count.
pub(super) fn sampled(
    (plan, hero): (&Plan, &Stats),
    threat: &Threat,
    step: Step,
    resolution: Resolution,
    mistakes: f64,
    work: &mut u64,
) -> Model {
    let (sparring, mistakes) = (threat.sparring(plan, hero), Chance::percent((100.0 * mistakes) as u32));
    let mut sampler = Sampler { threat, sparring, resolution, step, mistakes, choices: HashMap::default() };
    let model = (1..=resolution.levels(threat)).map(|level| sampler.cases(level)).collect();
    *work += sampler.sparring.work;
    model
}

impl Sampler<'_> {
    fn cases(&mut self, level: usize) -> Vec<Case> {
        let (threat, sides, mut samples) = (self.threat, self.sparring.sides, Vec::new());
        let (level, count) = (level as f32, (self.resolution.positions * 8 / (sides.count() + 6)).max(1));
        let (near, mut cases) =
            (threat.positions_near(level / self.resolution.scale(threat), count), Vec::new());
        for (turn, start) in (level as u32 * 64..).zip(near.iter().cycle().take(count)) {
            let mut rest = start.1.clone();
            sides.foes().for_each(|at| sides.set_health(&mut rest, at, 0));
            cases.push(rest);
            let dice = Round::dice(Round::samples(sides.count()), turn.wrapping_mul(0x9e37_79b9));
            samples.extend(dice.map(|dice| self.sample(start, level, dice)));
        }
        if matches!(self.step, Step::Free(_)) {
            finish_slow_steps(&mut samples, level);
        }
        let case = |first: usize| {
            let alike =
                samples.chunks(samples.len() / count).zip(&cases).filter(|each| *each.1 == cases[first]);
            let own = Vec::from_iter(alike.flat_map(|each| each.0).copied());
            Case {
                chance: own.len() as f32 / samples.len() as f32,
                outcomes: tallied(
                    own.iter().map(|sample| (sample.level, sample.health)),
                    self.resolution.unit,
                ),
            }
        };
        (0..count).filter(|&at| !cases[..at].contains(&cases[at])).map(case).collect()
    }

    /// A position stands in for a level that it is only near, so only its change of size counts.
    fn sample(&mut self, (size, start): &(f32, Battle), level: f32, mut dice: [Spread; 2]) -> Sample {
        let (threat, sides, scale) = (self.threat, self.sparring.sides, self.resolution.scale(self.threat));
        let (mut battle, mut sample, mut waited) =
            (start.clone(), Sample { level, health: Round::default(), rounds: 0 }, 0);
        loop {
            let action = match self.step {
                Step::Free(first) => first.filter(|_| sample.rounds == 0),
                Step::Spend(action, _) => Some(action),
            };
            let choice = self.choose(&battle, action, waited >= LONGEST_WAIT, &mut dice[0]);
            waited = if choice.action.aims(sides.moves(HERO)) { 0 } else { waited + 1 };
            sample.health = sample.health.then(self.sparring.play(&mut battle, choice, &mut dice));
            sample.rounds += 1;
            if choice.action == Action::Flee || self.sparring.is_won(&battle) {
                return Sample { level: 0.0, ..sample };
            }
            let change = (threat.size(sides, &battle, |at| at) - size) * scale;
            sample.level = (level + change).min(self.resolution.levels(threat) as f32);
            let is_over = match self.step {
                Step::Free(_) => sample.level.max(1.0) <= level - 1.0,
                Step::Spend(_, times) => sample.rounds == times,
            };
            if is_over {
                return Sample { level: sample.level.max(1.0), ..sample };
            } else if sample.rounds == LONGEST_STEP {
                return sample;
            }
        }
    }

    fn choose(
        &mut self,
        battle: &Battle,
        action: Option<Action>,
        only_strikes: bool,
        dice: &mut Spread,
    ) -> Choice {
        if matches!(self.step, Step::Free(_))
            && dice.chance(self.mistakes)
            && let Some(slip) = self.sparring.any(battle, None, dice)
        {
            return slip;
        }
        let known = self.choices.entry((battle.clone(), action, only_strikes));
        *known.or_insert_with(|| self.sparring.choose(battle, action, only_strikes))
    }
}

/// Takes the steps that were cut short on to the next level, at the pace of them all. With no pace, they are lost.
fn finish_slow_steps(samples: &mut [Sample], level: f32) {
    let progress: f32 = samples.iter().map(|sample| level - sample.level).sum();
    let harm: f32 = samples.iter().map(|sample| sample.health.harm()).sum();
    for sample in samples.iter_mut().filter(|sample| sample.level > level - 1.0) {
        let rest = if progress > 0.0 { (sample.level - level + 1.0) / progress * harm } else { f32::MAX };
        sample.health = sample.health.then(Round { gain: 0.0, loss: rest });
        sample.level = level - 1.0;
    }
    samples.iter_mut().for_each(|sample| sample.level = sample.level.max(0.0));
}

/// Of samples that are equally likely, each a level and what it did to the hero.
pub(super) fn tallied(samples: impl ExactSizeIterator<Item = (f32, Round)>, unit: u32) -> Vec<Outcome> {
    let (mut chances, count) = (BTreeMap::new(), samples.len() as f32);
    for (level, health) in samples {
        for (level, share) in split(level) {
            for change in Change::near(health, unit, share / count) {
                *chances.entry((level, change.gain, change.loss)).or_insert(0.0) += change.chance;
            }
        }
    }
    let outcome = |((level, gain, loss), chance)| Outcome { level, change: Change { chance, gain, loss } };
    chances.into_iter().map(outcome).collect()
}
