//! What the [`Solver`](crate::odds::Solver) needs of each of our games.

use alloc::vec::Vec;
use core::fmt::{Debug, Display};

use crate::dice::{Dice, pick};
use crate::solve::{
    ActionValue, Budget, Chooser, Decision, Distribution, Kind, Odds, Policy, Prepared, Progress, SolveError,
};

/// The units of work of one step of a lone hero's battle by the tabletop's rules, where the solver counts one.
pub(crate) const TABLETOP_STEP_WORK: u64 = 12;

pub(crate) type PolicyOf<G> = Policy<'static, G, <G as Method>::Action>;

/// What a question is about: a game as it stands, or one that has yet to roll its opening.
#[derive(Clone)]
pub(crate) struct Start<G> {
    /// Before the opening, any state of the game.
    pub state: G,
    pub is_opened: bool,
}

impl<G: Method> Start<G> {
    pub(crate) fn at(game: &G) -> Self {
        Self { state: game.clone(), is_opened: game.is_opened() }
    }

    pub(crate) fn game(&self) -> Option<&G> {
        self.is_opened.then_some(&self.state)
    }

    /// The game, if there is a choice to make in it.
    pub(crate) fn playing(&self) -> Option<&G> {
        self.game().filter(|game| !game.is_over())
    }

    pub(crate) fn is_over(&self) -> bool {
        self.game().is_some_and(G::is_over)
    }
}

/// The state of one of our games, as a policy is shown it.
pub(crate) trait Method: Clone + Send + Sync + 'static {
    type Action: Clone + PartialEq + Debug + Display + Send + Sync + 'static;
    type Tables: Tables<Self>;

    /// Whether an estimate may be wide, because what stands in for best play is too slow for thousands of games.
    const MAY_BE_ROUGH: bool = false;

    fn is_over(&self) -> bool;
    fn legal_actions(&self) -> Vec<Self::Action>;
    /// True of more than the legal actions, where those can be worded in other ways.
    fn allows(&self, action: &Self::Action) -> bool;
    /// What plays in place of best play, past the budget.
    fn stand_in(&self) -> PolicyOf<Self>;

    fn is_opened(&self) -> bool {
        true
    }

    /// Falls as the game gets easier to solve.
    fn size(&self) -> usize {
        0
    }

    /// What is played in place of the policy's choice, if it slips.
    fn mistake(&self, policy: &PolicyOf<Self>, dice: &mut dyn Dice) -> Option<Self::Action> {
        policy.slips(dice).then(|| pick(dice, &self.legal_actions()).cloned())?
    }

    /// What a policy means to play in a game that goes on. `best` is asked if that is whatever is best.
    fn meant(
        &self,
        chooser: &mut Chooser<'_, Self, Self::Action>,
        dice: &mut dyn Dice,
        best: impl FnOnce() -> Result<Option<Self::Action>, SolveError>,
    ) -> Result<Option<Self::Action>, SolveError> {
        match chooser.meant(self, dice)? {
            Decision::Best => best(),
            Decision::Any => Ok(pick(dice, &self.legal_actions()).cloned()),
            Decision::Take(action) => Ok(Some(action)),
        }
    }
}

/// A game under one policy, as far as it has been solved.
pub(crate) trait Tables<G: Method>: Sized + Send + Sync {
    fn new(game: &G, policy: &PolicyOf<G>) -> Self;
    fn are_for(&self, game: &G) -> bool;
    /// Comes before each question.
    fn begin(&mut self, start: &Start<G>, budget: &Budget) -> Result<(), SolveError>;
    fn last_cost(&self) -> Progress;

    fn odds(&mut self, start: &Start<G>) -> Result<Odds, SolveError>;
    fn rounds(&mut self, start: &Start<G>) -> Result<f64, SolveError>;
    fn health_left(&mut self, start: &Start<G>) -> Result<Distribution, SolveError>;
    /// For a game that goes on.
    fn actions(&mut self, game: &G) -> Result<Vec<ActionValue<G::Action>>, SolveError>;
    /// For best play in a game that goes on. `None` if it gives up.
    fn best_action(&mut self, game: &G) -> Result<Option<G::Action>, SolveError>;
    /// For a policy with no player of its own.
    fn into_player(self, start: &Start<G>, policy: PolicyOf<G>) -> Prepared<G, G::Action>;

    /// A copy with nothing solved.
    fn afresh(&self, game: &G, policy: &PolicyOf<G>) -> Self {
        Self::new(game, policy)
    }

    /// A state of the game without whatever the hero is to avoid, for a policy to prepare its own player from.
    fn permitted(&self, game: &G) -> G {
        game.clone()
    }
}

pub(crate) trait HasCarefulPlay: Method {
    fn careful(&self, mistakes: f64, budget: &Budget) -> Prepared<Self, Self::Action>;
}

#[allow(private_bounds, reason = "only our own games have it")]
impl<G: HasCarefulPlay<Action = A>, A> Policy<'static, G, A> {
    /// Nearly the best play, in a dungeon or an encounter of any size. What it wins is a floor under the best chance.
    ///
    /// A [`Solver`](crate::odds::Solver) or a [`Simulation`](crate::simulation::Simulation) prepares it for the game,
    /// within the budget's work. It has no exact odds. Where it cannot be prepared, as in an
    /// [`Analysis`](crate::solve::Analysis), it fails with [`SolveError::Unsupported`].
    pub fn careful() -> Self {
        Self::of(Kind::Unprepared).prepared_by(G::careful)
    }
}
