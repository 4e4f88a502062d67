//! What an encounter's positions are taken to be worth.

use alloc::vec::Vec;

use crate::combat::{Battle, Sides};
use crate::encounter::Encounter;
use crate::learn::{Features, Habits, Layout, Network};

#[derive(Clone)]
pub(crate) struct Careful {
    pub(super) features: Features,
    pub(super) layout: Layout,
    pub(super) network: Network,
    /// One for each member.
    pub(super) habits: Vec<Habits>,
}

impl Careful {
    /// With nothing learnt, it values health and fighters who stand, and spends freely.
    pub(crate) fn new(encounter: &Encounter) -> Self {
        let (sides, features) = (encounter.sides(), Features::new(encounter.sides()));
        let weights = features.first_guess(sides);
        let habits = sides.party().map(|at| Habits::new(weights.len(), 3 + sides.moves(at).len())).collect();
        Self { network: Network::new(&weights), layout: Layout::new(&features, sides), features, habits }
    }
}

/// What a finished battle is worth. Nearly all is for the win. The rest, for who fell or how much of the foes was left,
/// gives an easy or a hopeless battle something to go by.
pub(super) fn worth(sides: Sides<'_>, battle: &Battle) -> f32 {
    if !sides.is_beaten(battle, 0) && sides.is_beaten(battle, sides.members()) {
        return 0.95
            - 0.03 * sides.party().filter(|&at| sides.has_ever_fallen(battle, at)).count() as f32
                / sides.members() as f32;
    }
    let full: u64 = sides.foes().map(|at| u64::from(sides.stats(at).health())).sum();
    0.1 - 0.07 * sides.total_health(battle, sides.foes()) as f32 / full as f32
}
