//! What playing and practising an encounter both ask of a game.

use crate::combat::{Silence, Start};
use crate::dice::SeededDice;
use crate::encounter::{Encounter, EncounterGame};
use crate::{Game, Status};

impl EncounterGame {
    /// Before the ambush is rolled.
    pub(crate) fn unopened(encounter: &Encounter) -> Start<Self> {
        Start { state: Self::fresh(encounter), is_opened: false }
    }

    /// A copy of a game, or else a new one with its ambush played. With it come the rounds begun.
    pub(super) fn begin(encounter: &Encounter, start: Option<&Self>, dice: &mut SeededDice) -> (Self, u64) {
        let mut game = start.cloned().unwrap_or_else(|| Self::fresh(encounter));
        if start.is_none() {
            encounter.open(&mut game.battle, dice);
        }
        let rounds = u64::from(game.status() == Status::Playing) + game.play(None, dice, &mut Silence);
        (game, rounds)
    }

    /// All that each side has.
    pub(super) fn healths(&self) -> [u64; 2] {
        let sides = self.encounter.sides();
        [sides.party(), sides.foes()].map(|side| sides.total_health(&self.battle, side))
    }
}
