//! Careful play, for an encounter of any size.
//!
//! It plays the encounter against itself to learn a guess at what any position is worth. Then it tries each move on a
//! spread of dice, and makes the one whose outcomes are worth most. It knows no rule, so it weighs every sort of move and
//! monster alike. Whatever it wins, best play wins too.

mod lookahead;
mod practice;

pub(super) use self::lookahead::Lookahead;
use crate::combat::{Battle, Choice, Sides};
use crate::encounter::{Command, Encounter, EncounterGame};
use crate::learn::{Features, Network, Spread, best_of};

#[derive(Clone)]
pub(crate) struct Careful {
    features: Features,
    network: Network,
}

impl Careful {
    /// With nothing learnt, it values health and fighters who stand, and spends freely.
    pub(crate) fn new(encounter: &Encounter) -> Self {
        let features = Features::new(encounter.sides(), &[]);
        Self { network: Network::new(&features.first_guess(encounter.sides())), features }
    }

    /// For a game that goes on.
    pub(super) fn choose(
        &self,
        game: &EncounterGame,
        only_strikes: bool,
        lookahead: &mut Lookahead,
    ) -> Choice {
        lookahead.weigh(self, game, only_strikes, &Spread::SHIFTS);
        best_of(&lookahead.candidates).choice
    }

    pub(crate) fn command(&self, game: &EncounterGame) -> Command {
        game.wording()(self.choose(game, false, &mut Lookahead::default()))
    }
}

/// What a finished battle is worth. Nearly all is for the win. The rest, for who fell or how much of the foes was left,
/// gives an easy or a hopeless battle something to go by.
fn worth(sides: Sides<'_>, battle: &Battle) -> f32 {
    let left = sides.total_health(battle, sides.foes());
    if left == 0 {
        return 0.95
            - 0.03 * sides.party().filter(|&at| sides.has_ever_fallen(battle, at)).count() as f32
                / sides.members() as f32;
    }
    let full: u64 = sides.foes().map(|at| u64::from(sides.stats(at).health())).sum();
    0.1 - 0.07 * left as f32 / full as f32
}
