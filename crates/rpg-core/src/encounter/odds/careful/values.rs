//! What an encounter's positions are taken to be worth.

use crate::combat::{Battle, Sides};
use crate::encounter::Encounter;
use crate::learn::{Features, Network};

#[derive(Clone)]
pub(crate) struct Careful {
    pub(super) features: Features,
    pub(super) network: Network,
}

impl Careful {
    /// With nothing learnt, it values health and fighters who stand, and spends freely.
    pub(crate) fn new(encounter: &Encounter) -> Self {
        let features = Features::new(encounter.sides());
        Self { network: Network::new(&features.first_guess(encounter.sides())), features }
    }
}

/// What a finished battle is worth. Nearly all is for the win. The rest, for who fell or how much of the foes was left,
/// gives an easy or a hopeless battle something to go by.
pub(super) fn worth(sides: Sides<'_>, battle: &Battle) -> f32 {
    let left = sides.total_health(battle, sides.foes());
    if left == 0 {
        return 0.95
            - 0.03 * sides.party().filter(|&at| sides.has_ever_fallen(battle, at)).count() as f32
                / sides.members() as f32;
    }
    let full: u64 = sides.foes().map(|at| u64::from(sides.stats(at).health())).sum();
    0.1 - 0.07 * left as f32 / full as f32
}
