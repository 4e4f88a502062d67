//! The stored form of an arena game.

use alloc::format;
use alloc::vec::Vec;

use serde::{Deserialize, Serialize};

use super::game::ArenaGame;
use super::position::Position;
use super::round::State;
use super::setup::Arena;
use crate::combat::{
    FoeReader, FoeWriter, HERO, Healths, MONSTER, StoredFoe, StoredKind, StoredMarks, StoredTraits, kinds,
    probe,
};
use crate::dice::Roll;
use crate::monster::{Bestiary, Foe};
use crate::stored::{GameKind, Loaded, Stored, added, impossible, require};
use crate::{Fault, Faults, Playthrough, Status};

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct StoredArena {
    health: u32,
    starting_health: u32,
    attack: Roll,
    defense: u32,
    magic: u32,
    hoard: Roll,
    spawns: Vec<StoredSpawn>,
    /// Added by format 2.
    #[serde(default)]
    kinds: Vec<StoredKind>,
    #[serde(default, deserialize_with = "added")]
    traits: StoredTraits,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct StoredSpawn {
    weight: u32,
    boss: bool,
    monster: StoredFoe,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct StoredState {
    health: u32,
    magic: u32,
    /// The monster's row in `spawns`, from 0.
    spawn: u16,
    monster_health: u32,
    memory: u32,
    hoard: u32,
    gold: u64,
    kills: Vec<u64>,
    /// The hero's, which in format 3 stood for the marks.
    #[serde(default, deserialize_with = "added", skip_serializing)]
    poison: u32,
    /// The hero's, and the monster's.
    #[serde(default, deserialize_with = "added")]
    marks: [StoredMarks; 2],
}

impl Stored for ArenaGame {
    const KIND: GameKind = GameKind::Arena;
    type Setup = StoredArena;
    type State = StoredState;

    fn store(play: &Playthrough<Self>) -> Result<(StoredArena, StoredState), Fault> {
        let game = play.game();
        let (settings, state) = (&*game.arena().0, &game.position.state);
        let spawns = settings.spawns.iter();
        kinds::check(spawns.clone().map(|spawn| spawn.foe()), |foe| probe_alone(game.arena(), foe))?;
        let mut foes = FoeWriter::default();
        let arena = StoredArena {
            health: settings.hero.health(),
            starting_health: game.arena().opening().hero().health(),
            attack: settings.hero.attack(),
            defense: settings.hero.defense(),
            magic: settings.magic,
            hoard: settings.hoard,
            spawns: spawns
                .map(|s| StoredSpawn { weight: s.weight(), boss: s.is_boss(), monster: foes.store(s.foe()) })
                .collect(),
            kinds: foes.kinds,
            traits: StoredTraits::new(&settings.hero),
        };
        let (Healths { hero: health, monster: monster_health }, memory) =
            (state.battle.healths(), game.position.memory());
        let marks =
            [HERO, MONSTER].map(|at| StoredMarks::new(game.arena().met(state).sides(), &state.battle, at));
        let (magic, spawn, kills) = (state.magic, state.row() as u16, game.kills.clone());
        let (poison, hoard, gold) = (0, game.hoard, game.gold);
        Ok((
            arena,
            StoredState { health, magic, spawn, monster_health, memory, poison, hoard, gold, kills, marks },
        ))
    }

    fn restore(save: Loaded<Self>, bestiary: &Bestiary) -> Result<Playthrough<Self>, Faults> {
        let Loaded::<Self> { setup: arena, state: stored, history } = save;
        let arena = arena.restore(bestiary)?;
        let StoredState { health, magic, spawn, monster_health, memory, poison, hoard, gold, kills, marks } =
            stored;
        let met = arena
            .spawns()
            .get(usize::from(spawn))
            .ok_or_else(|| impossible("`spawn` is not in the spawn table"))?;
        let settings = &*arena.0;
        let hoards = u64::from(settings.hoard.least())..=settings.hoard.most().into();

        require(health <= settings.hero.health(), "the hero's `health` is over the maximum")?;
        require(magic <= settings.magic, "`magic` is more than the hero started with")?;
        require(
            monster_health <= met.foe().stats().health(),
            "`monster_health` is over the monster's maximum",
        )?;
        let [hero, monster] = marks;
        let fighters = [hero.restore(health, 0, poison)?, monster.restore(monster_health, memory, 0)?];
        let state = State {
            battle: met.sides().saved_battle(fighters.into())?,
            magic,
            foe: Some(spawn),
            reply: None,
        };
        require(
            state.status() != Status::Won || met.is_boss(),
            "the monster is dead, yet the fight goes on",
        )?;
        require(hoards.contains(&hoard.into()), "`hoard` is not one that can be rolled")?;
        require(kills.len() == arena.spawns().len(), "`kills` does not have one count for each spawn")?;
        for (row, (each, &count)) in (0..).zip(arena.spawns().iter().zip(&kills)) {
            let winning = row == spawn && state.status() == Status::Won;
            require(count <= u32::MAX.into(), "`kills` counts more than any game can")?;
            require(
                !each.is_boss() || count == u64::from(winning),
                "`kills` disagrees with whether the boss is alive",
            )?;
        }
        let all: u64 = kills.iter().sum();
        require(
            (all * hoards.start()..=all * hoards.end()).contains(&gold),
            "`gold` is not what the kills could give",
        )?;
        Ok(history.resume(Self { position: Position { arena, state }, hoard, gold, kills }))
    }
}

impl StoredArena {
    fn restore(self, bestiary: &Bestiary) -> Result<Arena, Fault> {
        let hero = self.traits.restore(self.health, self.attack, self.defense);
        let foes = FoeReader::new(self.kinds, self.spawns.iter().map(|spawn| &spawn.monster), bestiary)?;
        let mut arena = Arena::builder()
            .hero(hero)
            .starting_health(self.starting_health)
            .magic(self.magic)
            .hoard(self.hoard);
        for StoredSpawn { weight, boss, monster } in self.spawns {
            let foe = foes.restore(monster)?;
            arena = if boss { arena.boss(weight, foe) } else { arena.spawn(weight, foe) };
        }
        arena.build().map_err(|error| Fault::error(None, format!("the saved arena is not valid: {error}")))
    }
}

/// An arena orders its blows otherwise than a fight does, and its monsters may count on that.
fn probe_alone(arena: &Arena, foe: &Foe) -> u64 {
    let alone = Arena::builder().hero(arena.0.hero).starting_health(arena.opening().hero().health());
    let alone = alone.boss(1, foe.clone()).build();
    alone.map_or(0, |alone| {
        probe::run(&alone, &super::action::Action::Attack, |game| {
            [game.hero().health(), game.monster().health(), game.position.memory()]
        })
    })
}
