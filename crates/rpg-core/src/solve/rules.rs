//! What the solver needs to know about a game.

use core::fmt::Debug;
use core::hash::{Hash, Hasher};

use super::SolveError;
use crate::dice::Dice;
use crate::game::Side;
use crate::playout::Ending;

/// The rules of a game of dice and choices, in which nothing is hidden.
///
/// Settings that never change belong in `self`, and all that does in the [`State`](Self::State). Every method's
/// result must follow from its arguments alone. The solver makes only spot checks of that, so rules that break it can
/// get a wrong number in place of [`SolveError::Inconsistent`].
pub trait Rules {
    /// All that the rest of the game depends on. Each different value is solved, so leave out logs and counters.
    type State: Clone + Eq + Hash;
    /// What can be chosen.
    type Action: Clone + PartialEq + Debug;

    /// How the game ended, or `None` while it goes on. The other methods are asked only while it does.
    fn ending(&self, state: &Self::State) -> Option<Ending>;

    /// The legal actions: at least one.
    fn actions(&self, state: &Self::State) -> impl IntoIterator<Item = Self::Action>;

    /// Plays one of the state's actions.
    ///
    /// It is run once for every combination of what it rolls. So a round in which several fighters roll is solved
    /// much sooner as several steps, with one action in the states between them.
    fn step(&self, state: &mut Self::State, action: &Self::Action, dice: &mut impl Dice);

    /// Who chooses here. By default, always the player.
    fn mover(&self, state: &Self::State) -> Side {
        let _ = state;
        Side::Player
    }

    /// For speed only: how many numbers [`index`](Self::index) uses.
    fn index_count(&self) -> usize {
        0
    }

    /// For speed only: a number below [`index_count`](Self::index_count) that no other state has.
    ///
    /// It finds the state in an array. States with `None` are hashed, as all are if the array would take more than
    /// half of the memory budget. Two states with one number are [an error](SolveError::SharedIndex).
    fn index(&self, state: &Self::State) -> Option<usize> {
        let _ = state;
        None
    }

    /// For memory only: whether the solver may forget this state, as it may those inside a turn.
    ///
    /// A *turn* is a state that is kept, with all the forgettable states that follow it. They are dropped once it is
    /// solved. One that comes again in another turn is solved again, so no value depends on this method.
    fn is_forgettable(&self, state: &Self::State) -> bool {
        let _ = state;
        false
    }

    /// For speed only: how many numbers [`turn_index`](Self::turn_index) uses.
    fn turn_index_count(&self) -> usize {
        0
    }

    /// For speed only: like [`index`](Self::index), for a [forgettable](Self::is_forgettable) state. The number need
    /// differ only from those of the other states in the same turn.
    fn turn_index(&self, state: &Self::State) -> Option<usize> {
        let _ = state;
        None
    }

    /// For the memory budget only: the bytes that a state holds on the heap. By default this is estimated from how
    /// much it hashes.
    fn heap_size(&self, state: &Self::State) -> usize {
        estimated_heap_size(state)
    }

    /// Like [`step`](Self::step), which it calls by default. Solvers and simulations call this, so rules that can
    /// find a fault in themselves may report it here.
    ///
    /// # Errors
    /// Never, by default.
    #[inline(always)]
    fn try_step(
        &self,
        state: &mut Self::State,
        action: &Self::Action,
        dice: &mut impl Dice,
    ) -> Result<(), SolveError> {
        self.step(state, action, dice);
        Ok(())
    }
}

impl<R: Rules> Rules for &R {
    type State = R::State;
    type Action = R::Action;

    #[inline]
    fn ending(&self, state: &R::State) -> Option<Ending> {
        (**self).ending(state)
    }

    #[inline]
    fn actions(&self, state: &R::State) -> impl IntoIterator<Item = R::Action> {
        (**self).actions(state)
    }

    #[inline]
    fn step(&self, state: &mut R::State, action: &R::Action, dice: &mut impl Dice) {
        (**self).step(state, action, dice);
    }

    #[inline]
    fn mover(&self, state: &R::State) -> Side {
        (**self).mover(state)
    }

    fn index_count(&self) -> usize {
        (**self).index_count()
    }

    #[inline]
    fn index(&self, state: &R::State) -> Option<usize> {
        (**self).index(state)
    }

    #[inline(always)]
    fn is_forgettable(&self, state: &R::State) -> bool {
        (**self).is_forgettable(state)
    }

    #[inline]
    fn turn_index_count(&self) -> usize {
        (**self).turn_index_count()
    }

    #[inline(always)]
    fn turn_index(&self, state: &R::State) -> Option<usize> {
        (**self).turn_index(state)
    }

    #[inline]
    fn heap_size(&self, state: &R::State) -> usize {
        (**self).heap_size(state)
    }

    #[inline(always)]
    fn try_step(
        &self,
        state: &mut R::State,
        action: &R::Action,
        dice: &mut impl Dice,
    ) -> Result<(), SolveError> {
        (**self).try_step(state, action, dice)
    }
}

/// Twice what a value hashes, for padding and spare capacity, and an allocator's overhead for each length in it.
#[inline]
pub(super) fn estimated_heap_size<T: Hash>(value: &T) -> usize {
    struct Counter(usize);

    impl Hasher for Counter {
        fn write(&mut self, bytes: &[u8]) {
            self.0 += 2 * bytes.len();
        }

        fn write_usize(&mut self, _: usize) {
            self.0 += 32;
        }

        fn finish(&self) -> u64 {
            self.0 as u64
        }
    }

    if !core::mem::needs_drop::<T>() {
        return 0;
    }
    let mut counter = Counter(32);
    value.hash(&mut counter);
    counter.0
}
