//! What a search knows of one state.

use alloc::vec::Vec;

use super::experience::ActionId;
use crate::solve::Side;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct NodeId(pub u32);

#[derive(Clone, Copy, Default)]
pub(super) struct Estimate {
    /// For the player. It means nothing before the first visit.
    pub value: f64,
    pub visits: u32,
    /// If the value is proven, the most steps that the game then lasts.
    pub proof: Option<u16>,
}

#[derive(Clone)]
pub(super) struct Node<S, A> {
    pub state: S,
    pub estimate: Estimate,
    /// The guess or the playout that it began with.
    pub first_value: f64,
    /// The last walk that made it or passed it.
    pub walk: u64,
    /// How many outcomes lead here.
    pub parents: u32,
    pub mover: Side,
    pub is_vacant: bool,
    /// Empty until its second visit, and once it is pruned.
    pub edges: Vec<Edge<A>>,
}

#[derive(Clone)]
pub(super) struct Edge<A> {
    pub action: A,
    pub id: ActionId,
    pub estimate: Estimate,
    pub outcomes: Outcomes,
}

#[derive(Clone)]
pub(super) enum Outcomes {
    /// The action rolls no dice.
    One(Outcome),
    /// Each is weighted by its chance.
    All(Vec<Outcome>),
    /// Those that have come up, each weighted by how often.
    Samples(Vec<Outcome>),
}

#[derive(Clone, Copy)]
pub(super) struct Outcome {
    pub to: NodeId,
    pub visits: u32,
    pub weight: f64,
    pub reward: f64,
    pub closes_cycle: bool,
}

impl<S, A> Node<S, A> {
    pub(super) fn new(state: S, walk: u64) -> Self {
        Self {
            state,
            estimate: Estimate::default(),
            first_value: 0.0,
            walk,
            parents: 0,
            mover: Side::Player,
            is_vacant: false,
            edges: Vec::new(),
        }
    }
}

impl Default for Outcomes {
    fn default() -> Self {
        Self::Samples(Vec::new())
    }
}

impl Outcomes {
    #[inline]
    pub(super) fn as_slice(&self) -> &[Outcome] {
        match self {
            Self::One(only) => core::slice::from_ref(only),
            Self::All(many) | Self::Samples(many) => many,
        }
    }

    #[inline]
    pub(super) fn as_mut_slice(&mut self) -> &mut [Outcome] {
        match self {
            Self::One(only) => core::slice::from_mut(only),
            Self::All(many) | Self::Samples(many) => many,
        }
    }
}
