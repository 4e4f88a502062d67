//! Like foes in a row, which a solver need not tell apart.

use alloc::vec::Vec;
use core::ops::Range;

use super::battle::{Battle, Counter};
use super::effect::{Mark, Trigger};
use super::engine::Silence;
use super::sides::Sides;
use crate::monster::{Foe, Move};

/// Runs of foes whose counters can be sorted, at a member's choice, without changing any chance.
#[derive(Clone, Default)]
pub(crate) struct Twins(Vec<Run>);

#[derive(Clone)]
struct Run {
    first: usize,
    /// All the counters of each.
    wholes: Vec<Counter>,
}

impl Sides<'_> {
    /// The foes in runs, where each fights as the one before it does and passes a further test with it.
    pub(crate) fn runs(self, is_like_last: impl Fn(usize) -> bool) -> Vec<Range<usize>> {
        let key = |at| self.foe(at).map(Foe::fight_key);
        let mut runs: Vec<Range<usize>> = Vec::new();
        for at in self.foes() {
            match runs.last_mut() {
                Some(run) if key(at) == key(at - 1) && is_like_last(at) => run.end += 1,
                _ => runs.push(at..at + 1),
            }
        }
        runs
    }

    /// About how many ways the healths of a side's runs can stand.
    pub(crate) fn health_combinations(self, runs: impl Iterator<Item = Range<usize>>) -> f64 {
        let ways = |run: Range<usize>| {
            let attacks = self.enemies(run.start).map(|at| self.stats(at).attack());
            let stride =
                attacks.map(|attack| if attack.is_fixed() { attack.least().max(1) } else { 1 }).min();
            let healths = f64::from(self.stats(run.start).health().div_ceil(stride.unwrap_or(1)));
            (1..=run.len()).map(|nth| (healths + nth as f64) / nth as f64).product::<f64>()
        };
        runs.map(ways).product()
    }
}

impl Twins {
    /// Order matters wherever a rule takes the first of equals that differ, or like foes' moves can differ.
    pub(crate) fn among(sides: Sides<'_>, runs: &[Range<usize>]) -> Self {
        let any = |side: Range<usize>, test: fn(&Move) -> bool| side.flat_map(|at| sides.moves(at)).any(test);
        if sides.is_tabletop()
            || !sides.foes().filter_map(|at| sides.foe(at)).all(Foe::has_known_code)
            || any(sides.foes(), |used| used.ally)
        {
            return Self::default();
        }
        let takes_first_of_equals = any(sides.party(), |used| used.combo.is_some());
        let is_even = |run: &&Range<usize>| {
            let foe = sides.combatant(run.start);
            let is_marked = foe.marks.iter().any(|slot| slot.mark != Mark::Struck);
            // Who drains what is left of a member depends on who comes first.
            let shares_a_drain = sides.members() > 1 && sides.foe(run.start).is_some_and(Foe::may_drain);
            let strikes_alike = foe.memory.most == 0
                && foe.effects.iter().all(|armed| armed.effect.trigger != Trigger::Strikes);
            run.len() > 1 && strikes_alike && !shares_a_drain && !(is_marked && takes_first_of_equals)
        };
        let run = |run: &Range<usize>| {
            Some(Run {
                first: run.start,
                wholes: run.clone().map(|at| sides.combatant(at).whole).collect::<Option<_>>()?,
            })
        };
        Self(runs.iter().filter(is_even).filter_map(run).collect())
    }

    /// By insertion, since a step leaves them nearly in order.
    #[inline]
    pub(crate) fn sort(&self, battle: &mut Battle) {
        for Run { wholes, .. } in &self.0 {
            for next in 1..wholes.len() {
                let (bits, mut at) = (battle.bits(wholes[next]), next);
                while at > 0 && battle.bits(wholes[at - 1]) > bits {
                    battle.set_bits(wholes[at], battle.bits(wholes[at - 1]));
                    at -= 1;
                }
                if at < next {
                    battle.set_bits(wholes[at], bits);
                }
            }
        }
    }

    /// Passes the turn on, sorting the foes unless they are in the middle of their moves.
    #[inline]
    pub(crate) fn pass_turn(&self, sides: Sides<'_>, battle: &mut Battle) {
        let actor = battle.actor();
        if actor < sides.members() {
            self.sort(battle);
        }
        sides.pass_turn(battle, &mut Silence);
        if battle.actor() <= actor.min(sides.members() - 1) {
            self.sort(battle);
        }
    }

    /// The place in one battle of the fighter at a place in another, whose twins are in another order.
    pub(crate) fn same(&self, at: usize, from: &Battle, to: &Battle) -> usize {
        let in_run = |Run { first, wholes }: &Run| {
            let bits = from.bits(*wholes.get(at.checked_sub(*first)?)?);
            Some(first + wholes.iter().position(|&whole| to.bits(whole) == bits)?)
        };
        self.0.iter().find_map(in_run).unwrap_or(at)
    }
}
