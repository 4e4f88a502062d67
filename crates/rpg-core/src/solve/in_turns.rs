//! A game whose turns are all alike inside, by construction.

use core::fmt::{self, Debug};
use core::hash::Hash;

use super::budget::Meter;
use super::interner::Interner;
use super::{Analysis, Budget, Ending, ExhaustiveDice, Rules, Side, SolveError};
use crate::dice::Dice;

/// A game of turns whose steps do not depend on the game so far, as the throws of Yahtzee ignore the score card.
///
/// [`InTurns`] makes it [`Rules`]. The solver then runs the steps inside a turn only once, for all the turns.
pub trait TurnRules {
    /// What lasts from one turn to the next.
    type Game: Clone + Eq + Hash;
    /// How far a turn has got. Each begins at the default.
    type Turn: Clone + Eq + Hash + Default;
    /// What can be chosen.
    type Action: Clone + PartialEq + Debug;

    /// How the game ended, or `None` while it goes on.
    fn ending(&self, game: &Self::Game) -> Option<Ending>;

    /// The actions that go on with a turn. Where there are none, the turn must be finished.
    fn actions(&self, turn: &Self::Turn) -> impl IntoIterator<Item = Self::Action>;

    /// Plays one of those.
    fn step(&self, turn: &mut Self::Turn, action: &Self::Action, dice: &mut impl Dice);

    /// The actions that finish a turn: at least one.
    fn finishes(&self, game: &Self::Game, turn: &Self::Turn) -> impl IntoIterator<Item = Self::Action>;

    /// Plays one of those.
    fn finish(&self, game: &mut Self::Game, turn: &Self::Turn, action: &Self::Action, dice: &mut impl Dice);

    /// Whose turn it is. By default, always the player's.
    fn mover(&self, _game: &Self::Game) -> Side {
        Side::Player
    }

    /// As for [`Rules::index_count`].
    fn index_count(&self) -> usize {
        0
    }

    /// As for [`Rules::index`].
    fn index(&self, _game: &Self::Game) -> Option<usize> {
        None
    }
}

/// The [`Rules`] of some [`TurnRules`]. A state is the game, and the turn in hand.
pub struct InTurns<T: TurnRules> {
    rules: T,
    /// Every way that a turn can stand.
    turns: Interner<T::Turn>,
}

impl<T: TurnRules> InTurns<T> {
    /// Lists every way that a turn can stand.
    ///
    /// # Errors
    /// If they are past the default [`Budget`], or for a fault in the rules.
    pub fn new(rules: T) -> Result<Self, SolveError> {
        let (mut turns, mut dice) =
            (Interner::default(), ExhaustiveDice::new(Meter::new(&Budget::default())));
        let mut next = turns.add(T::Turn::default(), 0, &mut dice.meter)? as usize;
        while let Some(turn) = turns.values().get(next).cloned() {
            for action in rules.actions(&turn) {
                let step = |dice: &mut ExhaustiveDice| {
                    let mut after = turn.clone();
                    rules.step(&mut after, &action, dice);
                    after
                };
                dice.each(step, |_, after, meter| turns.intern(after, 0, meter).map(drop))?;
            }
            next += 1;
        }
        Ok(Self { rules, turns })
    }

    /// An analysis for a win, like [`Analysis::new`] but quicker.
    pub fn for_a_win(&self) -> Analysis<'_, &Self> {
        Analysis::new(self).with_alike_turns()
    }

    /// An analysis for the highest total, like [`Analysis::highest`] but quicker. Only finishing a turn scores: `score`
    /// is given the rules, the game before, the turn, the action and the game after.
    pub fn highest<'a>(
        &'a self,
        score: impl Fn(&T, &T::Game, &T::Turn, &T::Action, &T::Game) -> f64 + Send + Sync + 'a,
    ) -> Analysis<'a, &'a Self, f64>
    where
        Self: Sync,
    {
        let reward =
            move |(game, turn): &(T::Game, T::Turn), action: &T::Action, after: &(T::Game, T::Turn)| {
                if self.goes_on(turn) { 0.0 } else { score(&self.rules, game, turn, action, &after.0) }
            };
        Analysis::highest(self, reward).with_alike_turns()
    }

    #[inline(always)]
    fn goes_on(&self, turn: &T::Turn) -> bool {
        self.rules.actions(turn).into_iter().next().is_some()
    }
}

impl<T: TurnRules> Rules for InTurns<T> {
    type State = (T::Game, T::Turn);
    type Action = T::Action;

    #[inline]
    fn ending(&self, (game, _): &Self::State) -> Option<Ending> {
        self.rules.ending(game)
    }

    #[inline]
    fn actions(&self, (game, turn): &Self::State) -> impl IntoIterator<Item = T::Action> {
        let finishes = (!self.goes_on(turn)).then(|| self.rules.finishes(game, turn));
        self.rules.actions(turn).into_iter().chain(finishes.into_iter().flatten())
    }

    #[inline(always)]
    fn step(&self, (game, turn): &mut Self::State, action: &T::Action, dice: &mut impl Dice) {
        if self.goes_on(turn) {
            self.rules.step(turn, action, dice);
        } else {
            self.rules.finish(game, &core::mem::take(turn), action, dice);
        }
    }

    fn mover(&self, (game, _): &Self::State) -> Side {
        self.rules.mover(game)
    }

    fn index_count(&self) -> usize {
        self.rules.index_count()
    }

    #[inline]
    fn index(&self, state: &Self::State) -> Option<usize> {
        self.rules.index(&state.0).filter(|_| !self.is_forgettable(state))
    }

    #[inline]
    fn is_forgettable(&self, (_, turn): &Self::State) -> bool {
        *turn != T::Turn::default()
    }

    fn turn_index_count(&self) -> usize {
        self.turns.values().len()
    }

    #[inline]
    fn turn_index(&self, (_, turn): &Self::State) -> Option<usize> {
        Some(self.turns.find(turn)? as usize)
    }
}

impl<T: TurnRules> Debug for InTurns<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("InTurns").finish_non_exhaustive()
    }
}
