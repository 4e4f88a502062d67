//! Near-best play in a game of any size, by Monte Carlo tree search.

mod expand;
mod experience;
mod graph;
mod judge;
mod killers;
mod node;
mod playout;
mod problem;
mod report;
mod stepper;
mod store;
mod walk;

use alloc::boxed::Box;
use alloc::sync::Arc;
use core::fmt;

use self::problem::Problem;
pub use self::report::{ExpectedStep, SearchedAction};
use self::walk::Walker;
use super::policy::{Agent, Decide, Kind, Stream};
use super::{Policy, Rules, SolveError};

/// Finds good moves in a game that is too large to solve, by playing it out many times and growing a tree of what it
/// learns. It takes both sides to play as well as they can, and sees the whole state, so nothing in it may be hidden.
///
/// Its work is counted in steps and never timed, so a seed gives the same play everywhere. It keeps what it has
/// learnt, so keep one for a whole game. [`Policy::search`] makes it a policy. `'a` is for closures that borrow.
///
/// ```
/// use rpg_core::combat::{Action, Fight, Hero};
/// use rpg_core::monster::Dragon;
/// use rpg_core::solve::{GameRules, TreeSearch};
///
/// let fight = Fight::new(Hero::default(), Dragon)?;
/// let mut search = TreeSearch::new(GameRules::new());
/// for _frame in 0..10 {
///     search.think(&fight, 1000)?;
/// }
/// for each in search.actions(&fight) {
///     println!("{:?} wins about {:.2?}, after {} visits", each.action, each.value, each.visits);
/// }
/// assert!(search.best_so_far(&fight).is_some());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct TreeSearch<'a, R: Rules> {
    problem: Problem<'a, R>,
    walker: Walker<R>,
}

impl<'a, R: Rules> TreeSearch<'a, R> {
    /// A search for the greatest chance of a win.
    pub fn new(rules: R) -> Self {
        Self::of(Problem::new(rules))
    }

    /// A search for the highest total of a reward, as in [`Analysis::highest`](super::Analysis::highest).
    pub fn highest(
        rules: R,
        reward: impl Fn(&R::State, &R::Action, &R::State) -> f64 + Send + Sync + 'a,
    ) -> Self {
        Self::of(Problem { reward: Some(Arc::new(reward)), ..Problem::new(rules) })
    }

    /// Like [`highest`](Self::highest), for the lowest total.
    pub fn lowest(
        rules: R,
        cost: impl Fn(&R::State, &R::Action, &R::State) -> f64 + Send + Sync + 'a,
    ) -> Self {
        Self::of(Problem { reward: Some(Arc::new(cost)), sign: -1.0, ..Problem::new(rules) })
    }

    fn of(problem: Problem<'a, R>) -> Self {
        Self { walker: Walker::new(Stream::default().dice(problem.seed)), problem }
    }

    /// The same search, begun again with another seed than 0 for its own dice. It never rolls the game's.
    #[must_use]
    pub fn with_seed(self, seed: u64) -> Self {
        Self::of(Problem { seed, ..self.problem })
    }

    /// The same search with this many steps for each move, in place of 50,000. A step is about one run of
    /// the rules' [`step`](Rules::step), or one state passed in the tree.
    #[must_use]
    pub fn with_steps(mut self, steps: u64) -> Self {
        self.problem.steps = steps;
        self
    }

    /// The same search with room for this many states, actions and outcomes, in place of a million. Each takes about
    /// 50 bytes, besides the state or action itself. When it is full, it drops a little of what it has not
    /// used lately for each thing that it adds.
    #[must_use]
    pub fn with_capacity(mut self, entries: u32) -> Self {
        self.problem.capacity = entries as usize;
        self
    }

    /// The same search, begun again with a guess at a state's value in place of playing it out: the player's chance
    /// of a win, or the total that is still to come.
    #[must_use]
    pub fn with_guess(self, guess: impl Fn(&R::State) -> f64 + Send + Sync + 'a) -> Self {
        Self::of(Problem { guess: Some(Arc::new(guess)), ..self.problem })
    }

    /// The same search, begun again with a policy that chooses for both sides in its playouts. That is in place of
    /// what it would learn for itself, and helps if you know a quick way to play fairly well.
    ///
    /// [`Policy::best`] is the search's own way. With a [guess](Self::with_guess), there are no playouts.
    #[must_use]
    pub fn with_playouts(self, policy: Policy<'a, R::State, R::Action>) -> Self {
        Self::of(Problem { policy, ..self.problem })
    }

    /// Thinks about a state for some more steps. Many short calls learn exactly what one long call does.
    ///
    /// A call finishes the playout that it is in, and the next call does that much less. Once it has proven the
    /// state's value, it returns at once.
    ///
    /// # Errors
    /// For a fault in the rules, a reward or a guess that is not finite, or an illegal action in a playout.
    pub fn think(&mut self, state: &R::State, steps: u64) -> Result<(), SolveError> {
        self.walker.think(&self.problem, state, steps)
    }

    /// The action that looks best for whoever is to move. `None` until it has thought about this state.
    pub fn best_so_far(&self, state: &R::State) -> Option<R::Action> {
        self.walker.best_so_far(&self.problem, state)
    }

    /// Thinks for [a move's steps](Self::with_steps) if there is a choice, and gives the action that looks best.
    /// `None` once the game is over.
    ///
    /// # Errors
    /// As for [`think`](Self::think).
    pub fn best_action(&mut self, state: &R::State) -> Result<Option<R::Action>, SolveError> {
        if self.problem.rules.ending(state).is_some() {
            return Ok(None);
        }
        self.walker.choose(&self.problem, state).map(Some)
    }

    /// The same search with nothing learnt, to stand in for best play under rules that may allow fewer actions.
    pub(crate) fn for_rules<Q>(&self, rules: Q) -> TreeSearch<'a, Q>
    where
        Q: Rules<State = R::State, Action = R::Action>,
    {
        let Problem { ref reward, sign, ref guess, ref policy, seed, steps, capacity, .. } = self.problem;
        TreeSearch::of(Problem {
            rules,
            reward: reward.clone(),
            sign,
            guess: guess.clone(),
            policy: policy.clone(),
            stands_in: true,
            seed,
            steps,
            capacity,
        })
    }

    pub(crate) fn seed(&self) -> u64 {
        self.problem.seed
    }

    pub(crate) fn into_agent(self) -> Arc<dyn Agent<R::State, R::Action> + 'a>
    where
        R: Send + Sync + 'a,
    {
        Arc::new(self.problem)
    }
}

impl<'a, S, A> Policy<'a, S, A> {
    /// Whatever a search finds best.
    ///
    /// In a [`Simulation`](crate::simulation::Simulation) it begins each game knowing nothing, on dice of its own for
    /// that game and side, and learns from move to move. An exact analysis needs a choice that follows from the state
    /// alone, so there it begins each move so.
    pub fn search<R: Rules<State = S, Action = A> + Send + Sync + 'a>(search: TreeSearch<'a, R>) -> Self {
        Self::of(Kind::Agent(search.into_agent()))
    }
}

impl<R: Rules + Send + Sync> Agent<R::State, R::Action> for Problem<'_, R> {
    fn begin(&self, stream: Stream) -> Decide<'_, R::State, R::Action> {
        let mut walker = Walker::new(stream.dice(self.seed));
        Box::new(move |state| walker.choose(self, state))
    }

    fn work(&self) -> u64 {
        self.steps
    }
}

impl<R: Rules> fmt::Debug for TreeSearch<'_, R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("TreeSearch")
            .field("seed", &self.problem.seed)
            .field("steps", &self.problem.steps)
            .finish_non_exhaustive()
    }
}
