//! Ways of choosing an action.

use alloc::sync::Arc;
use core::fmt;

use super::Solvable;

/// How the hero chooses in a [`Fight`](crate::combat::Fight) or an arena, for the solver and for simulations.
#[derive(Clone)]
pub struct Policy<S: Solvable>(pub(crate) Kind<S>);

type Chooser<S> = dyn Fn(&S) -> <S as Solvable>::Action + Send + Sync;

#[derive(Clone)]
pub(crate) enum Kind<S: Solvable> {
    Best,
    Random,
    Custom(Arc<Chooser<S>>),
}

impl<S: Solvable> Policy<S> {
    /// Whatever gives the best chance of a win.
    pub fn best() -> Self {
        Self(Kind::Best)
    }

    /// Any legal action, each as likely as the next.
    pub fn random() -> Self {
        Self(Kind::Random)
    }

    /// The same action every round.
    pub fn always(action: S::Action) -> Self {
        Self::custom(move |_| action)
    }

    /// Your own choice, which must be legal and follow from the argument alone.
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
    pub fn custom(choose: impl Fn(&S) -> S::Action + Send + Sync + 'static) -> Self {
        Self(Kind::Custom(Arc::new(choose)))
    }
}

impl<S: Solvable> fmt::Debug for Policy<S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self.0 {
            Kind::Best => "Policy::best()",
            Kind::Random => "Policy::random()",
            Kind::Custom(_) => "Policy::custom(..)",
        })
    }
}
