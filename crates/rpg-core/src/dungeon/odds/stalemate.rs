//! Telling a battle that has stopped getting anywhere from one that is only slow.

use alloc::vec::Vec;

use foldhash::fast::FixedState;
use hashbrown::HashMap;

use crate::combat::{Fight, Rounds, Snapshot};
use crate::dungeon::model::Plan;
use crate::dungeon::play::State;
use crate::game::Step;
use crate::monster::{FightKey, Move, Stats};
use crate::solve::{Budget, Policy, SolveError};

/// The rounds without a new low for either fighter, after which the battle is solved for its length.
const IDLE_ROUNDS: u64 = 100;
/// A battle that would take longer than this on average is a stalemate.
pub(super) const LONGEST: f64 = 100_000.0;
/// The idle rounds that are allowed where the battle is too large to solve.
const UNSOLVED_PATIENCE: u64 = 5000;

pub(super) struct Stalemates {
    /// What the hero can keep doing, besides a plain attack.
    moves: Vec<Move>,
    patiences: HashMap<(Stats, FightKey, [Snapshot; 2]), u64, FixedState>,
    /// The lowest healths in the battle in hand.
    lowest: [u32; 2],
    idle: u64,
    patience: u64,
}

impl Stalemates {
    pub(super) fn new(skills: &[Move]) -> Self {
        let is_free = |skill: &Move| skill.uses().is_none() && skill.aims();
        let moves = Move::all_linked(skills).into_iter().filter(is_free).collect();
        Self { moves, patiences: HashMap::default(), lowest: [u32::MAX; 2], idle: 0, patience: 0 }
    }

    /// A game may begin in a battle, and the lows of the last game are not its own.
    pub(super) fn begin_game(&mut self) {
        self.lowest = [u32::MAX; 2];
    }

    /// To be asked before each command of a game.
    #[inline]
    pub(super) fn has_stalled(&mut self, plan: &Plan, state: &State) -> bool {
        let Some(opponent) = state.opponent() else {
            self.lowest = [u32::MAX; 2];
            return false;
        };
        let theirs = state.combat.as_ref().map_or(0, |combat| {
            state.sides(combat).total_health(&combat.battle, state.sides(combat).foes()) as u32
        });
        let lowest = [self.lowest[0].min(state.health), self.lowest[1].min(theirs)];
        self.idle = if core::mem::replace(&mut self.lowest, lowest) == lowest { self.idle + 1 } else { 0 };
        if self.idle == IDLE_ROUNDS {
            self.patience =
                if state.pack().is_some() { UNSOLVED_PATIENCE } else { self.patience(plan, state, opponent) };
        }
        self.idle >= IDLE_ROUNDS.max(self.patience)
    }

    /// Thirty times the battle's average length, so that bad luck is never taken for a stalemate.
    #[cold]
    fn patience(&mut self, plan: &Plan, state: &State, at: usize) -> u64 {
        let (foe, mut battle) = (state.foe(plan, at), state.snapshots(plan, at));
        // So that many games ask the same question.
        battle[1].health = foe.stats().health();
        *self.patiences.entry((state.stats, foe.fight_key(), battle.clone())).or_insert_with(|| {
            let fight = Fight::fresh(state.stats, 0, self.moves[..].into(), foe.clone()).standing_as(battle);
            let Some(analysis) = fight.analysis(&Policy::random()) else { return UNSOLVED_PATIENCE };
            let mut analysis = analysis.with_budget(Budget::default().with_work(2_000_000));
            let state = Rounds::state(&fight, analysis.rules());
            match analysis.expected(&state, |_, &step, _| f64::from(step != Step::Proceed)) {
                Ok(rounds) if rounds <= LONGEST => (30.0 * rounds) as u64 + 1000,
                Ok(_) | Err(SolveError::EndlessTotal) => 0,
                Err(_) => UNSOLVED_PATIENCE,
            }
        })
    }
}
