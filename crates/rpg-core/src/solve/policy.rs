//! How each side chooses.

use alloc::sync::Arc;

use super::Side;

pub(crate) enum Policy<'a, S, A> {
    Best,
    Random,
    Custom {
        choose: Arc<dyn Fn(&S) -> A + Send + Sync + 'a>,
        /// Whether it is also asked where there is only one action.
        always_asked: bool,
    },
}

impl<S, A> Clone for Policy<'_, S, A> {
    fn clone(&self) -> Self {
        match self {
            Self::Best => Self::Best,
            Self::Random => Self::Random,
            Self::Custom { choose, always_asked } => {
                Self::Custom { choose: Arc::clone(choose), always_asked: *always_asked }
            }
        }
    }
}

/// One policy for each side.
pub(super) struct Policies<'a, S, A>([Policy<'a, S, A>; 2]);

impl<'a, S, A> Policies<'a, S, A> {
    pub(super) const BEST: Self = Self([Policy::Best, Policy::Best]);

    #[inline]
    pub(super) fn of(&self, side: Side) -> &Policy<'a, S, A> {
        &self.0[side as usize]
    }

    pub(super) fn set(&mut self, side: Side, policy: Policy<'a, S, A>) {
        self.0[side as usize] = policy;
    }
}

impl<S, A> Clone for Policies<'_, S, A> {
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }
}
