//! An encounter without one of the party's moves.

use alloc::vec::Vec;

use super::tables::EncounterTables;
use crate::combat::{Ability, Battle, Choice, HasAbilities};
use crate::encounter::{Command, Encounter, EncounterGame};
use crate::fault::Findings;
use crate::game::Step;
use crate::solve::{Side, SolveError};

impl Encounter {
    /// What its members could be without, member by member: each skill that they can choose, and their heals.
    pub fn abilities(&self) -> Vec<Ability> {
        self.party().iter().enumerate().flat_map(|(at, member)| member.abilities(at)).collect()
    }
}

impl HasAbilities<EncounterGame> for Encounter {
    fn abilities(&self) -> Vec<Ability> {
        self.abilities()
    }

    fn without(game: &EncounterGame, ability: &Ability) -> Self {
        let mut builder = game.encounter().to_builder();
        builder.party[ability.member] = builder.party[ability.member].clone().without(ability);
        builder.finish(Findings::default()).expect("nothing is checked")
    }

    fn is_use(game: &EncounterGame, command: &Command, ability: &Ability) -> bool {
        game.actor() == ability.member
            && game.check(command).is_ok_and(|choice| ability.is_used_by(game.actor(), choice.action))
    }

    fn mean_uses(
        tables: &mut EncounterTables,
        abilities: &[Ability],
    ) -> Result<Option<Vec<f64>>, SolveError> {
        let start = tables.state(None);
        let mean = |ability: &Ability| {
            let is_use = |battle: &Battle, step: &Step<Choice>| {
                step.chosen().is_some_and(|choice| ability.is_used_by(battle.actor(), choice.action))
            };
            tables.analysis.mean_count(&start, Side::Player, &is_use)
        };
        abilities.iter().map(mean).collect::<Result<_, _>>().map(Some)
    }
}
