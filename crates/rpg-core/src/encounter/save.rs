//! The stored form of an encounter.

use alloc::string::String;
use alloc::vec::Vec;

use serde::{Deserialize, Serialize};

use super::{Encounter, EncounterGame};
use crate::combat::{
    Action, Bounded, FoeReader, FoeWriter, StoredFighter, StoredFoe, StoredHero, StoredKind, kinds, probe,
};
use crate::dice::Chance;
use crate::monster::{Bestiary, Foe};
use crate::stored::{GameKind, Loaded, Stored, require};
use crate::{Fault, Faults, Playthrough};

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct StoredEncounter {
    title: String,
    victory: String,
    defeat: String,
    ambush: Chance,
    party: Vec<StoredHero>,
    kinds: Vec<StoredKind>,
    foes: Vec<StoredFoe>,
    /// How many of those share each roll for initiative. Format 4 added it.
    #[serde(default)]
    entries: Vec<usize>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct StoredState {
    /// The place of the member to move, from 0.
    turn: usize,
    /// The party, and then the foes.
    fighters: Vec<StoredFighter>,
    /// For each member in order: the heals left, if they had any, and the uses left of each counted skill.
    left: Vec<u32>,
}

impl Stored for EncounterGame {
    const KIND: GameKind = GameKind::Encounter;
    type Setup = StoredEncounter;
    type State = StoredState;

    fn store(play: &Playthrough<Self>) -> Result<(StoredEncounter, StoredState), Fault> {
        let (game, mut foes) = (play.game(), FoeWriter::default());
        let written = &game.encounter.0.written;
        kinds::check(&written.foes, |foe| probe::against(written.party[0].stats(), foe))?;
        let party = written.party.iter().zip(&written.starting_healths);
        let setup = StoredEncounter {
            title: written.title.clone(),
            victory: written.victory.clone(),
            defeat: written.defeat.clone(),
            ambush: written.ambush,
            party: party.map(|(hero, &health)| StoredHero::new(hero, health)).collect(),
            foes: written.foes.iter().map(|foe| foes.store(foe)).collect(),
            kinds: foes.kinds,
            entries: written.entries.0.clone(),
        };
        let (turn, fighters) = (game.actor(), StoredFighter::all(game.encounter.sides(), &game.battle));
        let left = counted(&game.encounter).map(|uses| game.battle.get(uses.counter)).collect();
        Ok((setup, StoredState { turn, fighters, left }))
    }

    fn restore(save: Loaded<Self>, bestiary: &Bestiary) -> Result<Playthrough<Self>, Faults> {
        let Loaded::<Self> { setup, state, history } = save;
        let mut builder = Encounter::builder(setup.title);
        (builder.victory, builder.defeat, builder.ambush) = (setup.victory, setup.defeat, setup.ambush);
        for stored in setup.party {
            let (health, hero) = (stored.starting_health, stored.restore());
            builder.starting_healths.push(health.unwrap_or(hero.stats().health()));
            builder.party.push(hero);
        }
        let foes = FoeReader::new(setup.kinds, &setup.foes, bestiary)?;
        for stored in setup.foes {
            builder = builder.foe(foes.restore(stored)?);
        }
        let entries = if setup.entries.is_empty() {
            builder.foes.chunk_by(Foe::eq).map(<[_]>::len).collect()
        } else {
            setup.entries
        };
        let total =
            entries.iter().try_fold(0_usize, |sum, &count| sum.checked_add(count).filter(|_| count > 0));
        require(total == Some(builder.foes.len()), "`entries` does not fit the foes")?;
        builder.entries.0 = entries;
        let encounter = builder.build()?;
        let (mut battle, uses) =
            (encounter.sides().saved_turn(state.fighters, state.turn)?, Vec::from_iter(counted(&encounter)));
        let fits = state.left.len() == uses.len()
            && state.left.iter().zip(&uses).all(|(&left, uses)| left <= uses.most);
        require(fits, "`left` does not fit the party's heals and skills")?;
        uses.into_iter().zip(state.left).for_each(|(uses, left)| battle.set(uses.counter, left));
        Ok(history.resume(Self::new(encounter, battle)))
    }
}

/// What `left` holds.
fn counted(encounter: &Encounter) -> impl Iterator<Item = Bounded> {
    let all =
        encounter.sides().party().flat_map(|at| encounter.sides().combatant(at).uses.iter().enumerate());
    all.filter_map(|(place, uses)| uses.filter(|uses| uses.most > 0 || Action::nth(place) != Action::Heal))
}
