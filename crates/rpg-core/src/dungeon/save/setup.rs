//! The stored form of a dungeon, with every default filled in. A key with a default was added by format 2.

use alloc::string::String;
use alloc::vec::Vec;

use serde::{Deserialize, Serialize};

use super::format1;
use super::rooms::{StoredItem, StoredRoom};
use super::state::StoredState;
use crate::combat::{FoeReader, FoeWriter, Hero, StoredKind, StoredMove, kinds, probe};
use crate::dice::Roll;
use crate::dungeon::model::{Dungeon, Expansion, Room};
use crate::dungeon::play::DungeonGame;
use crate::monster::Bestiary;
use crate::stored::{GameKind, History, Restored, Stored, Text};
use crate::{Fault, Faults, Playthrough};

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct StoredDungeon {
    title: String,
    start: String,
    goal: String,
    victory: String,
    #[serde(default)]
    defeat: String,
    hero: StoredHero,
    #[serde(default)]
    kinds: Vec<StoredKind>,
    rooms: Vec<StoredRoom>,
    loot: Vec<StoredItem>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct StoredHero {
    name: String,
    description: String,
    health: u32,
    attack: Text<Roll>,
    defense: u32,
    heals: u32,
    #[serde(default)]
    starting_health: Option<u32>,
    #[serde(default)]
    escapes: u32,
    #[serde(default)]
    skills: Vec<StoredMove>,
}

impl Stored for DungeonGame {
    const KIND: GameKind = GameKind::Dungeon;
    type Setup = StoredDungeon;
    type State = StoredState;

    fn check_kinds(play: &Playthrough<Self>) -> Result<(), Fault> {
        let dungeon = play.game().dungeon();
        let foes = dungeon.rooms().iter().flat_map(Room::monsters);
        kinds::check(foes, |foe| probe::against(dungeon.hero().stats(), foe))
    }

    fn resolve_names(&self, history: &mut History<Self>) {
        format1::resolve_names(self.dungeon(), history);
    }

    fn store(play: &Playthrough<Self>) -> Result<(StoredDungeon, StoredState), Fault> {
        let (dungeon, hero) = (play.game().dungeon(), play.game().dungeon().hero());
        Expansion::check(dungeon.rooms())?;
        let mut foes = FoeWriter::default();
        let stored = StoredDungeon {
            title: dungeon.title().into(),
            start: dungeon.start_room().id().into(),
            goal: dungeon.goal_room().id().into(),
            victory: dungeon.0.victory.clone(),
            defeat: dungeon.0.defeat.clone(),
            hero: StoredHero {
                name: hero.name().into(),
                description: hero.description().into(),
                health: hero.stats().health(),
                attack: Text(hero.stats().attack()),
                defense: hero.stats().defense(),
                heals: hero.heals(),
                starting_health: Some(dungeon.0.starting_health),
                escapes: hero.escapes(),
                skills: hero.skills().iter().map(StoredMove::new).collect(),
            },
            rooms: dungeon.rooms().iter().map(|room| StoredRoom::new(room, &mut foes)).collect(),
            kinds: foes.kinds,
            loot: dungeon.0.loot.iter().map(StoredItem::new).collect(),
        };
        Ok((stored, StoredState::new(&dungeon.0, &play.game().state)))
    }

    fn restore(
        stored: StoredDungeon,
        state: StoredState,
        bestiary: &Bestiary,
    ) -> Result<Restored<Self>, Faults> {
        let StoredHero {
            name,
            description,
            health,
            attack,
            defense,
            heals,
            starting_health,
            escapes,
            skills,
        } = stored.hero;
        let hero = Hero::default().with_name(name).with_description(description).with_heals(heals);
        let hero = hero.with_health(health).with_attack(attack.0).with_defense(defense).with_escapes(escapes);
        let hero = skills.into_iter().map(StoredMove::restore).fold(hero, Hero::with_skill);
        let mut builder = Dungeon::builder(stored.title)
            .start(stored.start)
            .goal(stored.goal)
            .victory(stored.victory)
            .defeat(stored.defeat)
            .hero(hero);
        builder.starting_health = starting_health;
        builder.loot = Some(stored.loot.into_iter().map(StoredItem::restore).collect());
        let (foes, mut expansion) = (FoeReader::new(stored.kinds, bestiary)?, Expansion::default());
        for room in stored.rooms {
            builder = builder.room(room.restore(&foes, &mut expansion)?);
        }
        let dungeon = builder.build()?;
        Ok(Self { state: state.restore(&dungeon.0)?, dungeon }.into())
    }
}
