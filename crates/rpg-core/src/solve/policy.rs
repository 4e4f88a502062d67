//! How a side chooses.

use alloc::boxed::Box;
use alloc::sync::Arc;
use core::fmt;

use super::player::Player;
use super::{Budget, SolveError};
use crate::dice::{Chance, Dice, SeededDice};
use crate::game::Side;

/// How a side chooses among actions `A` in a state `S`, in any game. `'a` is for closures that borrow.
///
/// An [`Analysis`](super::Analysis) or a [`Solver`](crate::odds::Solver) gives its exact odds, and a
/// [`Simulation`](crate::simulation::Simulation) plays it.
pub struct Policy<'a, S, A> {
    pub(crate) kind: Kind<'a, S, A>,
    /// From 0 to 1.
    pub(crate) mistakes: f64,
    /// Makes a player of its own, if it has one, for the whole of the game that a state is of.
    pub(crate) prepare: Option<Prepare<S, A>>,
}

pub(crate) enum Kind<'a, S, A> {
    Best,
    Random,
    Custom(Custom<'a, S, A>),
    Agent(Arc<dyn Agent<S, A> + 'a>),
    /// It cannot choose until it is prepared, since that would be weaker play under the same name.
    Unprepared,
}

pub(super) const UNPREPARED: SolveError = SolveError::Unsupported(
    "careful play is prepared for a whole dungeon or encounter, and has no exact odds; give that to \
     `Simulation::new` or `Solver::odds_or_estimate`",
);

/// A way to choose that rolls none of the game's dice, can fail, and may learn during a game.
pub(crate) trait Agent<S, A>: Send + Sync {
    /// What chooses in one game.
    fn begin(&self, stream: Stream) -> Decide<'_, S, A>;

    /// The units of work that a choice takes.
    fn work(&self) -> u64 {
        1
    }
}

/// It is given a state, the chance of mistakes and the budget.
type Prepare<S, A> = fn(&S, f64, &Budget) -> Prepared<S, A>;
pub(crate) type Prepared<S, A> = Result<Box<dyn Player<S, A>>, SolveError>;
pub(crate) type Decide<'a, S, A> = Box<dyn FnMut(&S) -> Result<A, SolveError> + 'a>;

/// Which dice an agent has for itself. Without these, every simulated game of chess would be the same game.
#[derive(Clone, Copy, Default)]
pub(crate) struct Stream {
    seed: u64,
    number: u64,
}

impl Stream {
    /// For one side of the game that is played on these dice.
    #[inline]
    pub(crate) fn of(game: &SeededDice, side: Side) -> Self {
        Self { seed: game.seed(), number: game.stream().wrapping_mul(2) | side as u64 }
    }

    /// They count down from the last stream, since a game's own dice must not be foretold.
    pub(crate) fn dice(self, own_seed: u64) -> SeededDice {
        let seed = own_seed.wrapping_add(self.seed.wrapping_mul(0x9e37_79b9_7f4a_7c15));
        SeededDice::with_stream(seed, u64::MAX - self.number)
    }
}

/// A policy in one game, with what it has learnt there.
pub(crate) struct Chooser<'a, S, A> {
    policy: &'a Policy<'a, S, A>,
    stream: Stream,
    agent: Option<Decide<'a, S, A>>,
}

/// What a policy makes of a state.
pub(crate) enum Decision<A> {
    Best,
    /// Any legal action, each as likely as the next.
    Any,
    Take(A),
}

impl<S, A> Chooser<'_, S, A> {
    #[inline(always)]
    pub(crate) fn choose(&mut self, state: &S, dice: &mut dyn Dice) -> Result<Decision<A>, SolveError> {
        if self.policy.slips(dice) { Ok(Decision::Any) } else { self.meant(state, dice) }
    }

    /// With no mistake.
    #[inline(always)]
    pub(crate) fn meant(&mut self, state: &S, dice: &mut dyn Dice) -> Result<Decision<A>, SolveError> {
        Ok(match &self.policy.kind {
            Kind::Best => Decision::Best,
            Kind::Random => Decision::Any,
            Kind::Unprepared => return Err(UNPREPARED),
            Kind::Custom(custom) => Decision::Take((custom.choose)(state, dice)),
            Kind::Agent(agent) => {
                Decision::Take(self.agent.get_or_insert_with(|| agent.begin(self.stream))(state)?)
            }
        })
    }
}

type Choose<'a, S, A> = dyn Fn(&S, &mut dyn Dice) -> A + Send + Sync + 'a;

pub(crate) struct Custom<'a, S, A> {
    pub choose: Arc<Choose<'a, S, A>>,
    /// Whether it is also asked where there is only one action.
    pub always_asked: bool,
}

impl<'a, S, A> Policy<'a, S, A> {
    /// Whatever gives the best chance of a win, or the best total. Of ways that are as good, the one that ends sooner.
    pub const fn best() -> Self {
        Self::of(Kind::Best)
    }

    /// Any legal action, each as likely as the next.
    pub const fn random() -> Self {
        Self::of(Kind::Random)
    }

    /// The same action every time.
    pub fn always(action: A) -> Self
    where
        A: Clone + Send + Sync + 'a,
    {
        Self::custom(move |_| action.clone())
    }

    /// Your own choice, which must be legal and follow from the state alone.
    ///
    /// ```
    /// use rpg_core::combat::{Action, Fight, Hero};
    /// use rpg_core::monster::Dragon;
    /// use rpg_core::odds::{Policy, Solver};
    ///
    /// let nervous = Policy::custom(|fight: &Fight| {
    ///     if fight.hero().health() < 10 && fight.heals() > 0 { Action::Heal } else { Action::Attack }
    /// });
    /// let fight = Fight::new(Hero::default(), Dragon)?;
    /// assert!(Solver::new(nervous).odds(&fight)?.win() < Solver::best().odds(&fight)?.win());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn custom(choose: impl Fn(&S) -> A + Send + Sync + 'a) -> Self {
        Self::rolling(move |state, _| choose(state))
    }

    /// Your own choice, which may roll dice. Its odds are still exact.
    ///
    /// ```
    /// use rpg_core::combat::{Action, Fight};
    /// use rpg_core::{chance, odds::Policy};
    ///
    /// let forgetful = Policy::rolling(|fight: &Fight, dice| {
    ///     let should_heal = fight.hero().health() < 30 && fight.heals() > 0;
    ///     if should_heal && dice.chance(chance!(2 in 3)) { Action::Heal } else { Action::Attack }
    /// });
    /// ```
    pub fn rolling(choose: impl Fn(&S, &mut dyn Dice) -> A + Send + Sync + 'a) -> Self {
        Self::of(Kind::Custom(Custom { choose: Arc::new(choose), always_asked: false }))
    }

    /// The same policy for a player who slips: with this chance, a choice is any legal action, each as likely as the
    /// next. Best play then knows that more slips will come. In a dungeon, only the choices in a battle slip.
    ///
    /// # Errors
    /// [`SolveError::BadMistakes`] unless the chance is from 0 to 1.
    pub fn with_mistakes(self, chance: f64) -> Result<Self, SolveError> {
        (0.0..=1.0).contains(&chance).then(|| self.slipping(chance.abs())).ok_or(SolveError::BadMistakes)
    }

    pub(crate) fn slipping(self, mistakes: f64) -> Self {
        Self { mistakes, ..self }
    }

    pub(crate) const fn of(kind: Kind<'a, S, A>) -> Self {
        Self { kind, mistakes: 0.0, prepare: None }
    }

    pub(crate) fn prepared_by(self, prepare: Prepare<S, A>) -> Self {
        Self { prepare: Some(prepare), ..self }
    }

    /// Whether this choice is a mistake, to the nearest billionth. A policy that makes none rolls nothing.
    #[inline]
    pub(crate) fn slips(&self, dice: &mut (impl Dice + ?Sized)) -> bool {
        const PARTS: u32 = 1_000_000_000;
        self.mistakes > 0.0
            && Chance::new(libm::round(self.mistakes * f64::from(PARTS)) as u32, PARTS)
                .is_ok_and(|chance| dice.chance(chance))
    }

    pub(crate) const fn is_best(&self) -> bool {
        matches!(self.kind, Kind::Best)
    }

    pub(crate) const fn is_random(&self) -> bool {
        matches!(self.kind, Kind::Random)
    }

    #[inline]
    pub(crate) fn chooser(&self, stream: Stream) -> Chooser<'_, S, A> {
        Chooser { policy: self, stream, agent: None }
    }

    /// The units of work of a choice.
    pub(crate) fn work(&self) -> u64 {
        if let Kind::Agent(agent) = &self.kind { agent.work() } else { 1 }
    }

    pub(crate) const fn has_exact_odds(&self) -> bool {
        !matches!(self.kind, Kind::Unprepared)
    }

    /// Whether it is best play or careful play. These plan their own way, and what they win is a floor under the best.
    pub(crate) const fn seeks_best(&self) -> bool {
        matches!(self.kind, Kind::Best | Kind::Unprepared)
    }
}

impl<S, A> Clone for Kind<'_, S, A> {
    fn clone(&self) -> Self {
        match self {
            Self::Best => Self::Best,
            Self::Random => Self::Random,
            Self::Unprepared => Self::Unprepared,
            Self::Agent(agent) => Self::Agent(Arc::clone(agent)),
            Self::Custom(custom) => Self::Custom(Custom { choose: Arc::clone(&custom.choose), ..*custom }),
        }
    }
}

impl<S, A> Clone for Policy<'_, S, A> {
    fn clone(&self) -> Self {
        Self { kind: self.kind.clone(), ..*self }
    }
}

impl<S, A> fmt::Debug for Policy<'_, S, A> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self.kind {
            Kind::Best => "Policy::best()",
            Kind::Random => "Policy::random()",
            _ => "Policy(..)",
        })
    }
}
