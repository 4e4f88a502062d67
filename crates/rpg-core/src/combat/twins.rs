//! Like foes in a row, which a solver need not tell apart.

use alloc::vec::Vec;
use core::ops::Range;

use super::battle::{Battle, Sides};
use super::engine::{Condition, Roster, Silence, round};
use crate::monster::{Foe, Move};

/// Runs of places whose conditions can be sorted, at a member's choice, without changing any chance.
#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub(crate) struct Twins(Vec<Range<usize>>);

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
    /// Order matters wherever a rule takes the first of equals that differ, or like foes make different moves.
    pub(crate) fn among(sides: Sides<'_>, runs: &[Range<usize>]) -> Self {
        let any = |side: Range<usize>, test: fn(&Move) -> bool| side.flat_map(|at| sides.moves(at)).any(test);
        let afflicts = any(sides.party(), |used| used.poison > 0 || used.stun.hits() > 0);
        let are_blind = sides.foes().filter_map(|at| sides.foe(at)).all(Foe::favours_the_strong);
        if !are_blind
            || any(sides.foes(), |used| used.ally)
            || (afflicts && any(sides.party(), |used| used.combo.is_some()))
        {
            return Self::default();
        }
        let announces = |run: &Range<usize>| any(run.start..run.start + 1, |used| used.then.is_some());
        Self(runs.iter().filter(|run| run.len() > 1 && !announces(run)).cloned().collect())
    }

    #[inline]
    pub(crate) fn sort(&self, fighters: &mut [Condition]) {
        self.0.iter().for_each(|run| fighters[run.clone()].sort_unstable());
    }

    /// Passes the turn on, sorting the foes unless they are in the middle of their moves.
    #[inline(always)]
    pub(crate) fn pass_turn<F: AsRef<[Condition]> + AsMut<[Condition]>>(
        &self,
        sides: Sides<'_>,
        battle: &mut Battle<F>,
        actor: usize,
    ) {
        if actor < sides.members() {
            self.sort(battle.fighters.as_mut());
        }
        round::pass_turn(sides, battle, actor, &mut Silence);
        if usize::from(battle.cursor.actor) <= actor.min(sides.members() - 1) {
            self.sort(battle.fighters.as_mut());
        }
    }

    /// The place among some fighters of the one at a place among the same in another order.
    pub(crate) fn same(&self, at: usize, from: &[Condition], to: &[Condition]) -> usize {
        let run = self.0.iter().find(|run| run.contains(&at));
        run.and_then(|run| run.clone().find(|&other| to[other] == from[at])).unwrap_or(at)
    }
}
