//! A fighter as it is given to a battle.

use alloc::sync::Arc;
use alloc::vec::Vec;

use super::effect::Dose;
use crate::monster::{Foe, Move, Profile, Stats};

#[derive(Clone, Debug)]
pub(crate) struct Entrant {
    pub stats: Stats,
    /// A [repertoire](Move::repertoire).
    pub moves: Arc<[Move]>,
    pub profile: Arc<Profile>,
    /// `None` for a member.
    pub foe: Option<Foe>,
    /// A member's, if the battle is to count them and the uses of the moves. A lone hero's outlast a battle, and are
    /// counted by whoever plays it.
    pub heals: Option<u32>,
    /// Marks that it may have though no move here leaves them.
    pub carried: Vec<Dose>,
    /// Whether it is a foe that shares its roll for initiative with the one before it.
    pub shares_turn: bool,
}

impl Entrant {
    pub(crate) fn member(stats: Stats, moves: Arc<[Move]>, heals: Option<u32>) -> Self {
        Self {
            stats,
            moves,
            profile: Arc::default(),
            foe: None,
            heals,
            carried: Vec::new(),
            shares_turn: false,
        }
    }

    pub(crate) fn foe(foe: &Foe) -> Self {
        let (stats, moves, profile) = (*foe.stats(), foe.moves().clone(), foe.shared_profile());
        Self {
            stats,
            moves,
            profile,
            foe: Some(foe.clone()),
            heals: None,
            carried: Vec::new(),
            shares_turn: false,
        }
    }

    /// Of each of a member's [actions](super::Action::nth).
    pub(super) fn counts(&self) -> Vec<Option<u32>> {
        let Some(heals) = self.heals else { return Vec::new() };
        [None, Some(heals)].into_iter().chain(self.moves.iter().map(Move::uses)).collect()
    }

    pub(crate) fn is_tabletop(&self) -> bool {
        self.foe.as_ref().map_or_else(
            || self.profile.is_tabletop() || self.moves.iter().any(Move::is_tabletop),
            Foe::is_tabletop,
        )
    }
}
